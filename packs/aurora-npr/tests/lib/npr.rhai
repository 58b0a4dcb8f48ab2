// Short ways to make the Terrans of the world `chain` an NPR.

/// Loads it, and gives its fleet, whose one ship holds so much of its 100,000 litres.
fn fleet(litres) {
    let fleet = given::fleet();
    fleet.race.npr = true;
    fleet.ships[0].fuel = litres;
    fleet
}

fn race() {
    fleet(100_000).race
}

/// A colony that can refuel a fleet.
fn depot(name, system, x, litres) {
    given::colony(name, system, x, #{ refuelling_station: true, fuel: litres })
}

/// An idle tanker that holds up to 2,000,000 litres, and keeps 200,000 for itself.
fn tanker(name, system, x, litres) {
    given::other_fleet(name, system, x, #{ tanker: true, fuel_capacity: 2e6, minimum_fuel: 200_000 }, #{ fuel: litres })
}

/// A harvester of the same size at a gas giant of its own, making 500 litres an hour.
fn harvester(name, x, litres) {
    let fleet = given::other_fleet(name, "Home", x, #{ harvest_rate: 1000, fuel_capacity: 2e6, minimum_fuel: 200_000 }, #{ fuel: litres });
    fleet.put_at(given::giant(`${name} Giant`, "Home", x, #{ sorium: 1e6 }));
    fleet
}

/// What the NPR's decisions leave in a fleet's queue.
fn decide(fleet) {
    run_pass("npr");
    then::queue(fleet)
}

/// The texts of the events of one kind.
fn said(kind) {
    events().filter(|event| event.kind == kind).map(|event| event.text)
}
