// Giving a fleet orders, and telling the player about them.

/// Queues the way to a target and an action there. Gives `true`, for an order to end with.
fn send(fleet, action, target) {
    head_for(fleet, target);
    fleet.enqueue(action, target);
    true
}

/// Queues the way to a place or a system. A way into another system replaces the queue.
fn head_for(fleet, target) {
    if target.kind == "system" || target.system != fleet.system {
        fleet.queue.clear();
    }
    // A civilian that has just been ordered out of the system is not routed back in.
    if !fleet.civilian || fleet.queue_end().system == fleet.system {
        fleet.route_to(target);
    }
    true
}

/// `send`, with an event; or, with no target, the report that there is none.
fn send_or_report(fleet, rule, action, target) {
    if target == () { return no_destination(fleet, rule); }
    announce(fleet, "standing", target);
    send(fleet, action, target)
}

fn announce(fleet, list, target) {
    fleet.log("orders_assigned", `As per ${list} orders ${fleet} is moving to ${target}`);
}

/// Reports that a search of other systems found nothing. Gives `false`, for an order to end with.
fn no_destination(fleet, rule) {
    if !fleet.race.npr {
        let order = rule.order.label("description", rule.params);
        fleet.log("orders_not_possible", `${fleet} is unable to carry out its standing order (${order}) as there is no suitable destination`);
    }
    false
}

/// Whether one of the race's fleets has orders to carry out an action at a target.
fn claimed(target, action, race) {
    target.inbound.some(|order| order.action == action && order.owner.race == race)
}

/// Whether the player wants to hear when this fleet runs out of things to do.
fn watched(fleet) {
    !fleet.race.npr && !fleet.civilian
}

fn standing_summary(fleet) {
    let summary = "";
    for rule in fleet.standing {
        if rule.order != () { summary += `${rule.order.label("description", rule.params)}    `; }
    }
    summary
}
