// The salvage loses part of its minerals.
cargo::decay(salvage, params.percent);
true
