// Makes a new fleet of some of a fleet's ships, with the rules that its options say to copy.
if fleet.civilian { refuse(`${fleet} belongs to a shipping line`); }
if ships.is_empty { refuse("Please select a ship to detach"); }
let stranger = ships.find(|ship| ship.fleet != fleet);
if stranger != () { refuse(`${stranger} is not in ${fleet}`); }

let detached = fleets::form(fleet.race, name ?? label(ships[0]), fleet);
detached.entry_point = fleet.entry_point;
fleets::transfer(ships, detached);
if !squadron || fleet.include_squadrons {
    if fleet.copy_standing { lists::copy(fleet, detached, "standing"); }
    if fleet.copy_conditional { lists::copy(fleet, detached, "conditional"); }
}
detached
