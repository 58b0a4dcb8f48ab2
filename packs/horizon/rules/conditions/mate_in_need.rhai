// A fleet mate in the system needs something that this ship is fitted to give.
!components::aimed_at(ship, "mate").is_empty && !supply::needy_mates(ship, ship.fleet.ships).is_empty
