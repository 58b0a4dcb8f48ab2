// An NPR has no use for a fleet with no ships.
for fleet in all("fleet").filter(|fleet| fleet.ships.is_empty && fleet.race.npr) { delete(fleet); }
