// Goes once round `stops`, from the one after the last that it reached. A stop that is gone or cut off is left out.
let next = rule.state.get("next") ?? 0;
for passed in [false, true] {
    for (stop, index) in params.stops {
        if (index < next) == passed && exists(stop) && fleet.route_to(stop) { fleet.enqueue("patrol", stop, #{ stop: index }); }
    }
}
!fleet.queue.is_empty || orders::no_destination(fleet, rule)
