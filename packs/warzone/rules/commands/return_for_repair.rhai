// Sends a droid for repair. A commander takes its whole team, damaged or not, and they meet at the rally point.
if trips::start(droid, trips::for_repair(droid)) == () { refuse(`${droid} has nowhere to return to`); }
for member in droid.team {
    let trip = trips::start(member, trips::for_repair(member));
    if trip != () { trip.with_team = true; }
}
