// Moves minerals at once, with no freighter, to the colonies that have less than `stock_years` of work for their factories.
let per_factory = settings::points_per_factory * settings::tons_per_build_point * params.stock_years;
let spare = race.populations.sum(|colony| max(0.0, colony.minerals - colony.factories * per_factory));
let wanted = race.populations.sum(|colony| max(0.0, colony.factories * per_factory - colony.minerals));
let moved = min(spare, wanted);
if moved == 0 { return; }
race.populations.update("minerals", |colony| {
    let excess = colony.minerals - colony.factories * per_factory;
    max(0.0, colony.minerals - excess * moved / if excess > 0 { spare } else { wanted })
});
