// Moves one weapon or ECCM unit to a fire control. With no control it is left unassigned.
if component.is_control { refuse(`${component} is not a weapon or an ECCM unit`); }
if control != () {
    if !control.is_control || control.ship != component.ship { refuse(`${control} is not a fire control of ${component.ship}`); }
    for part in [component, control] {
        if part.damaged { refuse(`${part} is damaged`); }
    }
    if component.type == "eccm" {
        if control.assigned.some(|part| part.type == "eccm" && part != component) { refuse(`${control} already has ECCM`); }
    } else if component.category?.control != control.type {
        refuse(`${control} cannot direct ${component}`);
    }
}
component.fire_control = control;
