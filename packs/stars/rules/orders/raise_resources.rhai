// Works out what the planet's people and factories can spend this year.
planet.resources = (planet.colonists / params.colonists_per_resource + planet.factories * params.per_factory).to_int();
true
