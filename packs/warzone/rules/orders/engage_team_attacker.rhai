// Turns on whoever has just hit one of its team.
combat::engage(droid, teams::leader(droid)?.team_attacker)
