// The race has put enough into research for its next level.
race.research >= races::next_level_cost(race)
