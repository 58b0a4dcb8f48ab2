// Loads colonists at the nearest colony that is marked as a source of them.
colonists::pick_up(fleet, fleet.race.populations.filter(|colony| colony.colonist_status == "source"))
