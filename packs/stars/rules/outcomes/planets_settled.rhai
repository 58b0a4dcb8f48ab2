// The planet has an owner.
planet.race != ()
