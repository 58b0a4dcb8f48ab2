// The fleet can reach `system` in no more than `jumps` transits.
if !exists(params.system) { return false; }
let way = fleet.route(params.system);
way != () && way.transits <= params.jumps
