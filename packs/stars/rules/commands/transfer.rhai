// Enters a transfer by hand, checked against what its player can see. Gives what the fleet then seems to carry.
let race = fleet.race;
let other = player::partner(fleet, partner);
let from = if params.loading { other } else { fleet };
let to = if params.loading { fleet } else { other };
if !cargo::may_take(race, from, cargo) { refuse(`${fleet} cannot take ${cargo.description} from ${from}`); }
if !cargo::may_give(race, to, cargo) { refuse(`${fleet} cannot give ${cargo.description} to ${to} by hand`); }
let stock = player::seen(race, from, cargo);
if stock < amount { refuse(`${from} has only ${stock} ${cargo.description}`); }

create("transfer", #{ race: race, from: from, to: to, cargo: cargo, amount: amount });
if to.kind == "fleet" && all("cargo").sum(|each| cargo::kt(each, player::seen(race, to, each))) > to.hold {
    refuse(`${to} has no room for that`);
}
player::seen(race, fleet, cargo)
