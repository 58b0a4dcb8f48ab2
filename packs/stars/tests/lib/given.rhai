// Short ways to set up a galaxy. Everything lies on the x axis unless its fields say otherwise.

/// The empty world, with no comets and no automatic building.
fn galaxy() {
    load("empty");
    set("orders.comet_strike.params.percent", 0);
    set("orders.build_factories.params.resources", 1_000_000);
    set("orders.build_mines.params.resources", 1_000_000);
}

fn place(kind, x, fields) {
    create(kind, #{ system: "Galaxy", x: x, y: 0 } + fields)
}

/// A planet of 10,000 people.
fn colony(race, x, fields) {
    place("planet", x, #{ race: race, colonists: 10_000 } + fields)
}

/// A fleet of one ship.
fn fleet(race, design, x, fields) {
    let fleet = place("fleet", x, #{ race: race } + fields);
    create("ship", #{ fleet: fleet, design: design });
    fleet
}

fn scout(x) {
    fleet("Us", "scout", x, #{})
}

fn freighter(x) {
    fleet("Us", "freighter", x, #{})
}

fn colonizer(x) {
    fleet("Us", "colony_ship", x, #{ colonists: 2_500 })
}

fn troops(x, colonists) {
    fleet("Us", "freighter", x, #{ colonists: colonists })
}

/// Adds a waypoint at a target, and gives its number.
fn send(fleet, target, warp) {
    command("add_waypoint", #{ fleet: fleet, target: target, warp: warp })
}

/// Adds a waypoint at a point on the axis.
fn head_for(fleet, x, warp) {
    command("add_waypoint", #{ fleet: fleet, x: x, y: 0, warp: warp })
}

/// Adds a waypoint at warp 5, with a task.
fn errand(fleet, target, task, details) {
    command("set_task", #{ fleet: fleet, number: send(fleet, target, 5), task: task } + details);
}

fn task_here(fleet, task, details) {
    command("set_task", #{ fleet: fleet, task: task } + details);
}

fn by_hand(fleet, partner, amount) {
    command("load_by_hand", #{ fleet: fleet, partner: partner, cargo: "ironium", amount: amount })
}

/// Makes each fleet chase the next at warp 5, and the last chase the first.
fn ring(fleets) {
    for index in 0..fleets.len { send(fleets[index], fleets[(index + 1) % fleets.len], 5); }
}

/// A bomber and 20,000 troops that are a year from a planet at 0, and on their way.
fn assault(planet) {
    let bomber = fleet("Us", "bomber", 20, #{});
    let troops = troops(20, 20_000);
    send(bomber, planet, 5);
    errand(troops, planet, "transport", #{ unload: ["colonists"] });
    troops
}
