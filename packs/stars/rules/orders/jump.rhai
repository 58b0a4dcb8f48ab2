// Takes the fleet to the far gate at once, for no fuel.
put_at(fleet, fleet.course.target);
log(fleet, "stargate", `${fleet} has jumped to ${fleet.course.target} by stargate`);
true
