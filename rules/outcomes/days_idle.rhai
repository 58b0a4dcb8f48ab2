// Each idle second of a fleet, in days.
1.0 / settings::day
