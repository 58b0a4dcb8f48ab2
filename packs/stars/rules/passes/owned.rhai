// Only a planet with an owner has an economy.
planet.race != ()
