// Any ship that is short of its loadout is down to `percent` of it.
fleet.ships.some(|ship| ship.ordnance_wanted > 0 && ship.ordnance * 100 <= ship.loadout * params.percent)
