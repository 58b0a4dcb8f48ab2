// Repairs the nearest damaged unit, and keeps its primary order meanwhile.
let patient = work::patient(droid);
patient != () && orders::approach(droid, "repair_droid", patient, settings::repair_range)
