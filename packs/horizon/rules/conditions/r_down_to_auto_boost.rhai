// The boosters are on, with R at or below Auto Boost.
params.component in ship.running && pools::percent(ship, "r") <= ship.auto_boost
