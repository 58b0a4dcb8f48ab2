// Puts `percent` of the race's industry to work.
if race.production_percent == params.percent { return; }
race.production_percent = params.percent;
race.log("production_changed", `${race} sets its production to ${params.percent.to_int()}%`);
