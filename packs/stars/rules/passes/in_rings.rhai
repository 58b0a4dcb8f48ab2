// The members of rings in id order, once for each part of their move.
let members = all("fleet").filter(|fleet| fleet.in_ring).to_array();
let turns = [];
for part in 0..settings::ring_steps { turns += members; }
turns
