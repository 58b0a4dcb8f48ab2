// The packet loses part of its minerals.
cargo::decay(packet, params.percent);
true
