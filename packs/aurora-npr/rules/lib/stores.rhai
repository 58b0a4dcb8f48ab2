// Refuelling goes faster with better technology, for players and NPRs alike.

fn seconds(fleet, store, amount) {
    let technology = if store == "fuel" { fleet.race.refuelling_technology } else { 1.0 };
    previous::seconds(fleet, store, amount) / technology
}
