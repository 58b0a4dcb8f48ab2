// The fleet has a Colonize task, colonists and a colony ship, over a planet that is nobody's.
fleet.task.action == "colonize" && fleet.colonists > 0 && fleet.ships.some(|ship| ship.design.colonizer)
    && fleet.planet != () && fleet.planet.race == ()
