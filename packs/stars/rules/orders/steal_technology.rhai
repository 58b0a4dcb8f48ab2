// By chance, gains a level in the first technology in which one of the side's victims is ahead.
let race = side.race;
let field = all("technologies").find(|field| side.victims.some(|victim| victim[field.key] > race[field.key]));
if field == () || !maths::chance(params.percent) { return false; }
race[field.key] += 1;
race.has_stolen = true;
log(race, "technology_stolen", `The ${race} have learned ${field.description} from wreckage`);
true
