// A damaged ground unit is within the station's reach.
!work::patients(structure, settings::repair_range).is_empty
