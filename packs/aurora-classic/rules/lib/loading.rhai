// How the game reads a save. These work on a world file's rows as they are written.

/// Defect 1: waypoints load before fleets, so one that belongs to a fleet finds no owner.
fn drop_fleet_waypoints() {
    let addresses = #{};
    for id in written_ids("waypoint") {
        let waypoint = written_row("waypoint", id);
        if waypoint.get("fleet") == () { continue; }
        drop_row("waypoint", id);
        if "name" in waypoint { addresses[`waypoint:${waypoint.name}`] = `waypoint:${id}`; }
    }
    if !addresses.is_empty() { readdress(addresses); }
}

/// A scenario may give an order's target by name, but only an id can stand for something that is gone.
fn readdress(addresses) {
    for id in written_ids("fleet") {
        let fleet = written_row("fleet", id);
        for list in ["queue", "parked"] {
            for (order, index) in fleet.get(list) ?? [] {
                let address = addresses.get(`${order.get("target")}`);
                if address != () { fleet[list][index].target = address; }
            }
        }
        write_row("fleet", fleet);
    }
}

/// Defect 2: these fields start afresh, even from a file that has them.
fn forget(kind, fields) {
    for id in written_ids(kind) {
        let row = written_row(kind, id);
        for field in fields { row.remove(field); }
        write_row(kind, row);
    }
}

/// Defect 5: reads some rule lists of every row of a kind as one table, which an error cuts short.
fn read_table(kind, lists, is_save) {
    let ended = false;
    for id in written_ids(kind) {
        let row = written_row(kind, id);
        for list in lists {
            if type_of(row.get(list)) != "array" { continue; }
            let read = if ended { #{ rules: [] } } else { read_list(kind, list, row[list], is_save) };
            row[list] = read.rules;
            if "error" in read {
                warn(`${kind} ${id} has ${read.error}, so the rest of its table of ${list} rules is not loaded`);
                ended = true;
            }
        }
        write_row(kind, row);
    }
}

/// The `rules` of one list that load, and any `error` that stopped the rest.
fn read_list(kind, list, written, is_save) {
    let rules = [];
    for (rule, index) in written {
        rule.priority = rule.get("priority") ?? index + 1;
        if is_unknown("orders", rule.get("order"), is_save) {
            if kind == "template" { return #{ rules: rules, error: `the unknown order ${rule.order}` }; }
            if list == "standing" || is_unknown("conditions", rule.get("when"), is_save) { continue; }
            // Only the condition of a conditional rule is checked, so this one is left to fail in the pass.
            rule = #{ priority: rule.priority, when: "none", order: "none", missing_order: `${rule.order}` };
        }
        if is_unknown("conditions", rule.get("when"), is_save) { continue; }
        let priority = rule.priority;
        if rules.some(|other| other.priority == priority) { return #{ rules: rules, error: `two rules of priority ${priority}` }; }
        rules.push(rule);
    }
    #{ rules: rules }
}

/// An unknown key in a scenario is a typo, and is left for the loader to refuse.
fn is_unknown(catalogue, name, is_save) {
    (type_of(name) == "i64" || is_save && type_of(name) == "string") && lookup(catalogue, name) == ()
}
