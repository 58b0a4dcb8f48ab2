// Buys as many levels of the technology under study as the research pays for.
while race.research >= races::next_level_cost(race) {
    race.research -= races::next_level_cost(race);
    race[race.studying.key] += 1;
}
log(race, "research", `The ${race} have advanced in ${race.studying.description}`);
true
