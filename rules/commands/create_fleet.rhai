// Makes a fleet with no ships, on a body or at a point. An NPR's takes the rules of its operational group.
if group != () && !race.npr { refuse("Only an NPR fleet has an operational group"); }
let fleet = create("fleet", #{ race: race, name: name } + window::spot(system ?? body?.system, body, x, y));
if race.npr { groups::assign(fleet, group); }
fleet
