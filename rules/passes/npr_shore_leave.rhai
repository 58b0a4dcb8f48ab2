// NPR crews are always rested.
all("ship").filter(|ship| ship.fleet.race.npr).update("last_shore_leave", |ship| now());
