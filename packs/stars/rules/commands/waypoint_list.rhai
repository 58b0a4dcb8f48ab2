// Shows each waypoint's number, place, warp and task.
let rows = [];
let first = if fleet.task == () { 1 } else { 0 };
for waypoint in fleet.queue {
    let place = if waypoint.target != () { label(waypoint.target) } else { `Space (${waypoint.x.to_int()}, ${waypoint.y.to_int()})` };
    rows.push([first + rows.len, place, `Warp ${waypoint.warp}`, waypoint.action.description]);
}
rows
