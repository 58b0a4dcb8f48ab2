// What a player does, through the commands.

fn standing(fleet, order, values) {
    command("add_standing", #{ fleet: fleet, order: order, values: values })
}

/// `more` holds any further arguments of the command.
fn conditional(fleet, when, order, more) {
    command("add_conditional", #{ fleet: fleet, when: when, order: order } + more)
}

/// The last row of the fleet's rule list, without its priority.
fn last_row(fleet) {
    command("rule_list", #{ fleet: fleet })[-1].extract(1)
}
