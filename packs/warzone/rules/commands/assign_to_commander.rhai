// Attaches a droid to a commander. A fighter takes the commander's settings; artillery and VTOLs keep their own.
if commander.role.in_team != "leads" || commander.player != droid.player { refuse(`${commander} is not a commander of ${droid.player}`); }
if !(droid.role.in_team in ["fights", "supports"]) { refuse(`${droid} cannot join a commander`); }
teams::detach(droid);
droid.commander = commander;
if droid.role.in_team == "fights" { teams::share_settings(commander, droid); }
orders::stand_down(droid);
