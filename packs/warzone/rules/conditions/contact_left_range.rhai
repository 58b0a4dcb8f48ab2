// The tower's target has left its range. Hiding behind a hill is not enough.
structure.target != () && distance(structure, structure.target) > structure.design.sensor_range
