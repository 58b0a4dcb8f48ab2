// Making fleets, and moving ships between them.

/// A new fleet with no rules, where another place is.
fn place(race, name, spot) {
    let fleet = create("fleet", #{ race: race, name: name, system: spot.system });
    fleet.put_at(spot);
    fleet
}

/// The same, except that an NPR's starts in the Reinforcement Group, with its rules.
fn form(race, name, spot) {
    let fleet = place(race, name, spot);
    if race.npr { groups::assign(fleet, ()); }
    fleet
}

/// A new ship, with full tanks and stores and a rested crew.
fn launch(fleet, class, name) {
    create("ship", #{
        fleet: fleet, class: class, name: name, fuel: class.fuel_capacity, msp: class.msp_capacity,
        last_shore_leave: now(), last_overhaul: now(),
    })
}

/// Moves some ships of one fleet to another, with all that they carry. Any that leave their
/// mothership are launched, and any tow between the two fleets is cast off.
fn transfer(ships, to) {
    let from = ships[0].fleet;
    for ship in ships { ship.fleet = to; }
    let carried = from.ships.filter(|ship| ship.mothership?.fleet == to);
    while !carried.is_empty { carried.update("fleet", |ship| to); }
    for fleet in [from, to] {
        for ship in fleet.ships {
            if ship.mothership?.fleet != fleet { ship.mothership = (); }
            if ship.towed_by?.fleet != fleet { ship.towed_by = (); }
        }
    }
}
