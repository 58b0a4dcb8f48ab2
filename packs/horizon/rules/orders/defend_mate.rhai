// Orbits and attacks an attacker of the first fleet mate that is under attack.
let mate = fleets::foremost(fleets::attacked_mates(ship));
mate != () && combat::attack(ship, combat::choose(ship, mate.attackers))
