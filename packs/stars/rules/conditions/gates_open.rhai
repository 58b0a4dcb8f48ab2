// The waypoint asks for a jump, and both ends have a stargate that is the fleet's own or a friend's.
fn has_gate(planet, race) {
    planet.starbase?.stargate == true && !races::hostile(planet.race, race)
}

let target = fleet.course.target;
fleet.course.stargate && target?.kind == "planet" && has_gate(target, fleet.race)
    && fleet.planet != () && has_gate(fleet.planet, fleet.race)
