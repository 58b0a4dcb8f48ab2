// Where colonists can be picked up, and where there is room for them.

/// Sends a fleet with free berths to the nearest of some colonies whose people it can take aboard.
fn pick_up(fleet, sources) {
    if stores::space(fleet, "colonists") == 0 { return false; }
    let empty = fleet.colonists == 0;
    let species = fleet.species;
    let source = sources.filter(|colony| colony.colonists > 0 && (empty || colony.species == species)).nearest_anywhere(fleet);
    source != () && orders::send(fleet, "load_colonists", source)
}

/// The colonies where a fleet may land the people aboard, if there is room.
fn homes(fleet) {
    let species = fleet.species;
    let civilian = fleet.civilian;
    fleet.race.populations.filter(|colony| {
        colony.species == species
            && colony.body.class != "comet"
            && !(civilian && (colony.restricted || systems::restricted(colony.race, colony.system)))
    })
}

/// Those of some colonies that could take everyone aboard. Each order changes that, so it is best tested last.
fn with_room(colonies, fleet) {
    let aboard = fleet.colonists;
    colonies.filter(|colony| room(colony) > aboard)
}

/// How many more a colony can take, counting those on their way. It may be below zero.
fn room(colony) {
    let inbound = colony.inbound.filter(|order| order.action == "unload_colonists").sum(|order| order.owner.colonists);
    surface_room(colony) + colony.habitat_capacity - colony.habitat_colonists - inbound
}

/// The lesser of the room on the body, shared with its other colonies, and in the infrastructure.
fn surface_room(colony) {
    let on_body = colony.body.capacity - colony.body.populations.sum(|other| other.colonists);
    if colony.colony_cost == 0 { return on_body; }
    let infrastructure = if colony.body.low_gravity { colony.low_gravity_infrastructure } else { colony.infrastructure };
    min(on_body, infrastructure * settings::colonists_per_infrastructure / colony.colony_cost - colony.colonists)
}
