// Mends every damaged ground unit in reach, whether or not it came for that.
for patient in work::patients(structure, settings::repair_range) {
    work::repair(structure, patient, structure.design.repair_rate * increment());
}
true
