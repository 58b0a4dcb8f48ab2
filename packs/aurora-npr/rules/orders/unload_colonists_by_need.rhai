// Unloads at the nearest colony with room that the first row of `colonist_choices` accepts, or else the next row.
if fleet.colonists == 0 { return false; }
let species = fleet.species;
let homes = if params.exclusions { colonists::homes(fleet) } else { fleet.race.populations.filter(|colony| colony.species == species) };
for choice in all("colonist_choices") {
    let accepted = homes
        .filter(|colony| !choice.small || colony.people < settings::large_colony && colony.colonist_status != "source")
        .filter(|colony| !choice.marked || colony.colonist_status == "destination")
        .filter(|colony| !choice.unclaimed || !orders::claimed(colony, "unload_colonists", colony.race));
    let colony = colonists::with_room(accepted, fleet).nearest_anywhere(fleet);
    if colony != () { return orders::send(fleet, "unload_colonists", colony); }
}
orders::no_destination(fleet, rule)
