// Fires on the starbase here, if it is an enemy's.
let planet = side.battle.planet;
if planet?.starbase == () || !races::hostile(side.race, planet.race) { return false; }
planet.starbase_damage = combat::shoot(side, planet.race, planet.starbase, planet.starbase_damage);
true
