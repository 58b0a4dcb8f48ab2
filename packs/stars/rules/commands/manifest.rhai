// Shows the fleet's cargo as if its player's transfers by hand had all succeeded.
all("cargo").map(|cargo| [cargo.description, player::seen(fleet.race, fleet, cargo)])
