// Launches a packet of each mineral, if the planet can pay. It first moves next year.
if planet.resources < params.resources || cargo::minerals().some(|mineral| planet[mineral.key] < params.kt) { return false; }
let packet = create("packet", #{
    name: `a packet from ${planet}`, destination: planet.packet_destination, warp: params.warp,
    system: planet.system, x: planet.x, y: planet.y,
});
for mineral in cargo::minerals() { cargo::shift(planet, packet, mineral, params.kt); }
planet.resources -= params.resources;
log(planet, "packet", `${planet} has flung a mineral packet at ${packet.destination}`);
true
