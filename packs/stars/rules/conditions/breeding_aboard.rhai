// The fleet carries colonists of an Inner Strength race.
fleet.colonists > 0 && fleet.race.inner_strength
