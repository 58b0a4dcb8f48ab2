// A trip whose building is gone starts again for another. Any other order ends with its target.
if order.action.trip == () { return done(); }
let diverted = droid.diverted;
let with_team = order.with_team;
let trip = trips::start(droid, order.action.key);
if trip == () { return failed(`${droid} has nowhere to return to`); }
trip.with_team = with_team;
droid.diverted = diverted;
done()
