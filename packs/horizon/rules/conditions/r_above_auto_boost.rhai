// R is strictly above Auto Boost, and the boosters could go on.
pools::percent(ship, "r") > ship.auto_boost && components::can_start(ship, params.component)
