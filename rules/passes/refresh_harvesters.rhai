// Once more than a month has passed since the last time, civilian harvesters get their rule back.
let economy = all("civilian_economy").first();
if now() - (economy?.harvesters_refreshed ?? 0.0) <= settings::month { return; }
if economy == () { economy = create("civilian_economy", #{}); }
economy.harvesters_refreshed = now();
for fleet in all("fleet").filter(|fleet| fleet.civilian_function == "harvester") { civilians::restore_harvester_rule(fleet); }
