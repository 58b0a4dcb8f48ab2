// Leaves part of the packet's minerals on its planet, and kills people in proportion to its weight.
let planet = packet.destination;
cargo::recover(planet, packet, params.recovered);
let dead = planets::kill(planet, (cargo::mineral_weight(packet) * params.deaths_per_kt).to_int());
log(planet, "packet", if dead > 0 { `A mineral packet has killed ${dead} on ${planet}` } else { `A mineral packet has reached ${planet}` });
waypoints::vanish(packet);
true
