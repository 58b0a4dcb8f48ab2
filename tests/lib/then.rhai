// Short ways to run an order and see what came of it.

/// Each queued order as "action target".
fn queue(fleet) {
    fleet.queue.map(|order| `${order.action} ${order.target}`)
}

/// What one standing order queues for an idle fleet.
fn plan(fleet, order) {
    fleet.queue.clear();
    fleet.standing = [#{ order: order }];
    run_pass("standing");
    queue(fleet)
}

/// Orders after the transit from Home to Near.
fn in_near(orders) {
    ["standard_transit to Near"] + orders
}

fn texts() {
    events().map(|event| event.text)
}

fn logged(text) {
    assert(text in texts(), `no event says "${text}", among ${texts()}`);
}

/// How many events have reported a search of other systems that found nothing.
fn no_destinations() {
    texts().filter(|text| text.ends_with("as there is no suitable destination")).len
}

/// Checks that the fleet's present order ends after exactly so many seconds.
fn takes(fleet, seconds) {
    let order = fleet.queue[0];
    advance(seconds - 1);
    assert(exists(order), "the order ended early");
    advance(2);
    assert(!exists(order), "the order has not ended");
}

/// Each rule of a list as `[priority, order id]`.
fn rules(list) {
    list.map(|rule| [rule.priority, rule.order?.id])
}

/// Checks that a fleet or a template has exactly the rules of `given::fleet_with_rules`.
fn has_the_given_rules(owner) {
    assert_eq([rules(owner.standing), rules(owner.conditional)], [[[1, 4], [2, 6]], [[3, 33], [4, 42]]]);
    assert_eq(owner.conditional.map(|rule| [rule.when, rule.waypoint]), [["fuel_30", true], ["fuel_100", false]]);
}

/// The events of one fleet, without any that a mod logs for others.
fn events_of(fleet) {
    events().filter(|event| event.entity == fleet)
}

fn texts_of(fleet) {
    events_of(fleet).map(|event| event.text)
}

/// Checks that the fleet's present order fails at once, for this reason.
fn fails(fleet, reason) {
    advance(1);
    assert_eq([queue(fleet), texts_of(fleet)], [[], [reason]]);
}
