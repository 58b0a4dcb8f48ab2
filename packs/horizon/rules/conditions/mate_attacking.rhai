// A fleet mate in the system has its weapons on a target.
!fleets::attacking_mates(ship).is_empty
