// Draws up a side for each race here. Its firepower is fixed now, so all sides fire at once.
let battle = create("battle", #{ planet: fleet.planet, system: fleet.system, x: fleet.x, y: fleet.y });
battle.name = if fleet.planet == () { `(${fleet.x.to_int()}, ${fleet.y.to_int()})` } else { fleet.planet.name };
for race in all("race").filter(|race| combat::is_present(race, fleet)) {
    let side = create("side", #{ battle: battle, race: race, firepower: combat::firepower(race, fleet) });
    for member in fleet.company.filter(|member| member.race == race) { member.side = side; }
}
log(fleet.planet ?? fleet, "battle", `A battle took place at ${battle}`);
true
