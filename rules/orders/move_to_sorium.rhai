// Goes to the system's most accessible sorium and stays; or else to the nearest system that has some.
let race = fleet.race;
let giants = all("body")
    .filter(|body| body.gas_giant && body.sorium > 0 && race in body.surveyed_by)
    .filter(|body| !(params.avoid_banned && race in body.banned_by))
    .filter(|body| colonies::people_in(body.system, race) >= params.minimum_population);

let best = giants.within(fleet.system).max_by(|body| body.sorium_accessibility);
if best != () {
    fleet.standing.clear();
    return orders::send(fleet, "move_to_location", best);
}
let system = all("system").filter(|system| !giants.within(system).is_empty).nearest_elsewhere(fleet);
if system == () { return orders::no_destination(fleet, rule); }
orders::head_for(fleet, system)
