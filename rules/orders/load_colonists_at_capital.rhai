// Loads colonists at the race's capital.
colonists::pick_up(fleet, fleet.race.populations.filter(|colony| colony.capital))
