//! Writes a seeded world for the `aurora` pack.
//!
//! `cargo run --release --example generate -- late campaign 1 world.ron`

#[path = "../benches/generator/mod.rs"]
mod generator;

use generator::{SIZES, WORKLOADS, generate, named};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [size, workload, seed, file] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: generate SIZE WORKLOAD SEED FILE".into());
    };
    let world = generate(named(&SIZES, size)?, named(&WORKLOADS, workload)?, seed.parse()?);
    Ok(world.runtime()?.save_file(file)?)
}
