// A colony mines, researches and builds. Its race takes the taxes and pays the bills.
let race = population.race;
let years = increment() / settings::year;
let minerals = population.minerals + (population.mines + population.automated_mines) * settings::tons_per_mine * years;
let capacity = population.factories * settings::points_per_factory * race.production_percent / 100 * years;
let built = min(capacity, minerals / settings::tons_per_build_point);
population.minerals = max(0.0, minerals - built * settings::tons_per_build_point);
population.build_points += built;

let researched = population.research_labs * settings::points_per_lab * years;
let price = if race.npr { settings::npr_wealth_per_research_point } else { settings::wealth_per_research_point };
race.research_points += researched;
race.wealth += population.people * settings::wealth_per_person * years - researched * price - built * settings::wealth_per_build_point;
