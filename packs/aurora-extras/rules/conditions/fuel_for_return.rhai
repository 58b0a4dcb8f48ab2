// One more increment on its present order could leave the fleet too little fuel to reach a colony that refuels.
let endurance = fleet.endurance;
if endurance == () { return false; }
let home = depots::of(fleet.race).nearest_anywhere(fleet);
home != () && endurance * 100 < depots::round_trip(fleet, home) * (100 + params.margin)
