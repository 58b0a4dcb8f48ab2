// Builds the queue in order, until minerals or resources run out. Part-paid work carries over to next year.
let before = planet.resources;
while !planet.projects.is_empty {
    let project = planet.projects.first();
    let design = project.design;
    if cargo::minerals().some(|mineral| planet[mineral.key] < design[mineral.key]) { break; }
    let payment = min(planet.resources, design.resources - project.spent);
    planet.resources -= payment;
    project.spent += payment;
    if project.spent < design.resources { break; }

    planets::launch(planet, design);
    project.spent = 0;
    if project.quantity > 1 { project.quantity -= 1; } else { delete(project); }
}
planet.resources < before
