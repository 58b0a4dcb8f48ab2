// The planet's starbase has no armor left.
planet.starbase != () && planet.starbase_damage >= planet.starbase.armor
