// An NPR or civilian harvester that lies idle at a body with no sorium gets the rule to find some.
let dry = all("fleet")
    .filter(|fleet| !orders::watched(fleet) && fleet.ships.some(|ship| ship.class.harvest_rate > 0))
    .filter(|fleet| fleet.queue.is_empty && fleet.orbits != () && fleet.orbits.sorium == 0);
for fleet in dry { civilians::restore_harvester_rule(fleet); }
