// Loads passengers at the nearest colony of at least `minimum_population`.
colonists::pick_up(fleet, fleet.race.populations.filter(|colony| colony.colonists >= params.minimum_population))
