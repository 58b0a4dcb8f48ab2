// Removes each waypoint that is older than the param for its purpose, unless a fleet is bound for it.
let expired = all("waypoint").filter(|waypoint| {
    waypoint.purpose in params && now() - waypoint.created > params[waypoint.purpose] && waypoint.inbound.is_empty
});
for waypoint in expired { delete(waypoint); }
