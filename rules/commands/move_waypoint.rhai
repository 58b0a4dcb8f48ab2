// Moves a waypoint to a body or a point of its system. It gets no younger.
let spot = window::spot(waypoint.system, body, x, y);
if body == () {
    waypoint.x = spot.x;
    waypoint.y = spot.y;
} else {
    waypoint.put_at(body);
}
