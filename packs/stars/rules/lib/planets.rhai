// Owning planets and building on them.

/// Whether a fleet orbits a planet of its own race.
fn is_own(fleet) {
    fleet.planet?.race == fleet.race
}

/// Whether it orbits one that it would attack.
fn is_enemy(fleet) {
    races::hostile(fleet.race, fleet.planet?.race)
}

fn has_own_starbase(fleet) {
    is_own(fleet) && fleet.planet.starbase != ()
}

fn set_starbase(planet, design) {
    planet.starbase = design;
    planet.starbase_damage = 0;
}

/// Gives a planet to a race, or to nobody. Its mines, factories and minerals stay.
fn hand_over(planet, race, colonists) {
    planet.race = race;
    planet.colonists = colonists;
    planet.packet_destination = ();
    set_starbase(planet, ());
    for project in planet.projects { delete(project); }
}

fn abandon(planet) {
    log(planet, "abandoned", `The ${planet.race} have nobody left on ${planet}`);
    hand_over(planet, (), 0);
}

/// Kills up to so many people, and gives how many died.
fn kill(planet, people) {
    let dead = min(people, planet.colonists);
    planet.colonists -= dead;
    if planet.colonists == 0 && planet.race != () { abandon(planet); }
    dead
}

/// Pays for one of a design and puts it in orbit. A ship is a fleet of its own.
fn launch(planet, design) {
    for mineral in cargo::minerals() { planet[mineral.key] -= design[mineral.key]; }
    log(planet, "built", `${planet} has built a new ${design.description}`);
    if design.starbase {
        set_starbase(planet, design);
        return;
    }
    let fleet = create("fleet", #{ race: planet.race, system: planet.system, x: planet.x, y: planet.y });
    fleet.name = `${design.description} #${fleet.id}`;
    create("ship", #{ fleet: fleet, design: design });
}
