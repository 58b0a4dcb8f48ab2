// Mends a share of the starbase's armor.
planet.starbase_damage = max(0.0, planet.starbase_damage - maths::share(planet.starbase.armor, params.percent));
true
