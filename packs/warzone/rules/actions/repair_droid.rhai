// Mends a unit while it stays in reach. Once it is whole the turret has no order, even if it was guarding.
let patient = order.target;
if !patient.damaged {
    droid.primary = "none";
    return done();
}
if distance(droid, patient) > order.range + settings::reach_tolerance { return failed(`${patient} has moved away`); }
work::repair(droid, patient, droid.template.repair_rate * settings::work_interval);
wait(settings::work_interval)
