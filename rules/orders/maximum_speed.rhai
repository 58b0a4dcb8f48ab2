// Sets the fleet to its top speed. It queues nothing, so it keeps nothing.
fleet.speed = fleet.max_speed;
false
