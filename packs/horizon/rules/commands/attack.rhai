// Aims the ship's weapons and switches them all on, whatever that costs. The ship keeps its course.
checks::in_sight(ship, target);
checks::may_attack(ship, target);
ship.target = target;
for fitting in components::aimed_at(ship, "target") { components::force_on(ship, fitting.component); }
