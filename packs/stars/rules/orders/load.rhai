// Loads each cargo that the task names and the fleet may take, in that order, as far as there is room.
let partner = waypoints::partner(fleet);
let before = fleet.laden;
for cargo in fleet.task.load.filter(|cargo| cargo::may_take(fleet.race, partner, cargo)) {
    if cargo::shift(partner, fleet, cargo, fleet.task.amount) > 0 {
        log(fleet, "cargo", `${fleet} has loaded ${cargo.description} from ${partner}`);
    }
}
fleet.laden > before
