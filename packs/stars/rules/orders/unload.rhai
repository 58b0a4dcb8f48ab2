// Unloads each cargo that the task names and the partner can accept. Troops wait for the landings.
let task = fleet.task;
let partner = waypoints::partner(fleet);
if partner == () { return false; }
for cargo in task.unload.filter(|cargo| waypoints::owes(task, cargo)) {
    if fleet[cargo.key] > 0 {
        if !cargo::may_give(fleet.race, partner, cargo) { continue; }
        let moved = cargo::shift(fleet, partner, cargo, task.amount);
        if moved > 0 { log(fleet, "cargo", `${fleet} has unloaded ${moved} ${cargo.description} to ${partner}`); }
    }
    task.delivered.push(cargo);
}
true
