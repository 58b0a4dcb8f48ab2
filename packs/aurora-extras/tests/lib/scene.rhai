// Things to put in the world `chain`, where the fleet flies 3,600,000 km in an hour on 10 litres.

/// A colony that refuels.
fn depot(name, system, x) {
    given::colony(name, system, x, #{ fuel: 1e6, spaceport: true })
}

/// A hostile contact that a race sees.
fn hostile(system, race) {
    create("contact", #{ system: system, race: race, hostile: true })
}

/// The targets at which an action has been carried out, in order.
fn done_at(action) {
    let mark = `: done ${action} at `;
    trace().filter(|line| line.contains(mark)).map(|line| line.split(mark)[1])
}
