// A fleet mate in the system has lately been shot at.
!fleets::attacked_mates(ship).is_empty
