// Lands the colonists as troops. The stronger side holds the planet, less what the weaker was a match for.
let planet = fleet.planet;
let troops = min(fleet.colonists, fleet.task.amount ?? fleet.colonists);
fleet.colonists -= troops;
waypoints::end_landing(fleet);
let survivors = ((troops * params.strength - planet.colonists * 100) / params.strength).to_int();
if survivors > 0 {
    log(planet, "invaded", `${fleet} has taken ${planet} from the ${planet.race}`);
    planets::hand_over(planet, fleet.race, survivors);
} else {
    log(planet, "invaded", `The troops of ${fleet} have died on ${planet}`);
    planets::kill(planet, maths::whole_share(troops, params.strength));
}
true
