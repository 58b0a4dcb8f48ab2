// Draws a free known star in range, generates its system until that holds a home world, and founds the race there.
if name == "" { refuse("A race needs a name"); }
if all("race").some(|race| race.name == name) { refuse(`There is already a race called ${name}`); }
let range = [min_light_years ?? settings::npr_min_light_years, max_light_years ?? settings::npr_max_light_years];
let stars = all("known_stars")
    .filter(|star| homes::between(star.light_years, range))
    .filter(|star| !all("system").some(|system| system.known_star == star || system.name == star.description));
if stars.is_empty { refuse(`No free known star lies between ${range[0]} and ${range[1]} light years from Sol`); }
let star = stars[random(stars.len)];
let system = create("system", #{ name: star.description, known_star: star });

for attempt in 0..params.attempts {
    generator::generate(system, params);
    let home = system.bodies.find(|body| homes::habitable(body) && homes::reachable(body));
    if home == () { continue; }

    let race = create("race", #{ name: name, npr: true, wealth: params.wealth });
    let species = create("species", #{ name: name });
    home.atmosphere = params.atmosphere;
    home.capacity = params.capacity;
    survey::record(home, race);
    race.log("race_placed", `${race} starts on ${home}, found at attempt ${attempt + 1}`);
    return create("population", params.capital + #{ name: home.name, race: race, species: species, body: home, capital: true });
}
refuse(`${system} had no suitable home world in ${params.attempts} attempts`);
