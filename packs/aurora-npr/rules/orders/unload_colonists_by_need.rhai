// Unloads at the nearest colony with room that the first row of `colonist_choices` accepts, or else the next row.
let aboard = fleet.colonists;
let species = fleet.species;
if aboard == 0 { return false; }
let suitable = if params.exclusions {
    colonists::homes(fleet)
} else {
    fleet.race.populations.filter(|colony| colony.species == species && colonists::room(colony) > aboard)
};
for choice in all("colonist_choices") {
    let colony = suitable
        .filter(|colony| !choice.small || colony.people < settings::large_colony && colony.colonist_status != "source")
        .filter(|colony| !choice.marked || colony.colonist_status == "destination")
        .filter(|colony| !choice.unclaimed || !orders::claimed(colony, "unload_colonists", colony.race))
        .nearest_anywhere(fleet);
    if colony != () { return orders::send(fleet, "unload_colonists", colony); }
}
orders::no_destination(fleet, rule)
