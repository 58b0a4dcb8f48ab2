// Mends a share of the starbase's armor.
planet.starbase_damage = max(0.0, planet.starbase_damage - planet.starbase.armor * params.percent / 100);
true
