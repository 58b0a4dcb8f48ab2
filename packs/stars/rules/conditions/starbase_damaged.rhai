// The planet has a starbase that needs repair.
planet.starbase != () && planet.starbase_damage > 0
