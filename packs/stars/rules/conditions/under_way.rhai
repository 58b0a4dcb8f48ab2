// The fleet has ships, and nothing has stopped it this year.
!fleet.halted && !fleet.ships.is_empty
