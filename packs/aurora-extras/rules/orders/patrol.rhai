// Goes once round `stops`, from the one after the last that it reached. A stop that is gone or cut off is left out.
let next = rule.state.get("next") ?? 0;
let count = params.stops.len;
for leg in 0..count {
    let index = (next + leg) % count;
    let stop = params.stops[index];
    if exists(stop) && fleet.route_to(stop) { fleet.enqueue("patrol", stop, #{ stop: index }); }
}
!fleet.queue.is_empty || orders::no_destination(fleet, rule)
