//! How time and memory grow with the world: `cargo bench`.
//!
//! Each figure comes from a process of its own, so that its peak memory can be read.

mod generator;

use std::{env, error::Error, fs, process::Command, time::Instant};

use generator::{DAY, SIZES, Sampler, WORKLOADS, Workload, generate, named};
use watchbill::{Loader, Runtime};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What is timed, and on which workload.
const MEASURES: [(&str, &str); 12] = [
    ("load json", "campaign"),
    ("load ron", "campaign"),
    ("save json", "campaign"),
    ("save ron", "campaign"),
    ("conditional", "conditional"),
    ("survey", "survey"),
    ("routing", "routing"),
    ("exhausted", "exhausted"),
    ("increment", "campaign"),
    ("mirrored tick", "conditional"),
    ("48 sub-pulses", "cruising"),
    ("1 sub-pulse", "cruising"),
];

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [measure, size, file] = &args[..] {
        println!("{} {}", measure_one(measure, size, file)?, peak_megabytes());
        return Ok(());
    }
    println!(
        "start-up: {:.1} ms\n",
        median(21, || timed(|| Ok(Runtime::new(Loader::new().load()?)?)))?
    );
    println!(
        "{:14}{:>10}{:>10}{:>10}{:>8}{:>10}{:>10}{:>8}",
        "ms, then MB", "small", "late", "huge", "growth", "late", "huge", "growth"
    );
    let folder = tempfile::tempdir()?;
    for (measure, workload) in MEASURES
        .into_iter()
        .filter(|(measure, _)| args.iter().all(|filter| measure.contains(filter)))
    {
        let mut figures = Vec::new();
        for (name, size) in SIZES {
            let file = folder.path().join(format!(
                "{name}-{workload}.{}",
                if measure.ends_with("ron") { "ron" } else { "json" }
            ));
            if !file.exists() {
                generate(size, named(&WORKLOADS, workload)?, 1).runtime()?.save_file(&file)?;
            }
            let output =
                Command::new(env::current_exe()?).args([measure, name]).arg(file).output()?;
            let text = String::from_utf8(output.stdout)?;
            let (ms, megabytes) = text
                .trim()
                .split_once(' ')
                .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
            figures.push((ms.parse::<f64>()?, megabytes.parse::<f64>()?));
        }
        let [(small, _), (late, late_mb), (huge, huge_mb)] = figures[..] else { continue };
        println!(
            "{measure:14}{small:10.3}{late:10.2}{huge:10.2}{:8.1}{late_mb:10.0}{huge_mb:10.0}{:8.1}",
            huge / late,
            huge_mb / late_mb
        );
    }
    Ok(())
}

fn measure_one(measure: &str, size: &str, file: &str) -> Result<f64> {
    let mut game = Runtime::new(Loader::new().load()?)?;
    game.load_file(file)?;
    let copy = file.replace("campaign.", "copy.");
    match measure {
        "load json" | "load ron" => median(5, || timed(|| Ok(game.load_file(file)?))),
        "save json" | "save ron" => median(5, || timed(|| Ok(game.save_file(&copy)?))),
        "increment" => {
            // The first days, when every fleet sets out at once, are not like the rest.
            (0..20).try_for_each(|_| game.advance(DAY).map(drop))?;
            median(21, || timed(|| Ok(game.advance(DAY)?)))
        }
        "mirrored tick" => mirrored_tick(&mut game),
        "48 sub-pulses" => median(21, || timed(|| Ok(game.advance(DAY)?))),
        "1 sub-pulse" => median(21, || timed(|| Ok(game.advance(DAY / 48.0)?))),
        pass => {
            let workload: Workload = named(&WORKLOADS, pass)?;
            let world = generate(named(&SIZES, size)?, workload, 1);
            let mut sampler = Sampler::new(&world, workload, 2);
            median(41, || {
                sampler.next().apply(&mut game)?;
                timed(|| Ok(game.run_pass(sampler.pass(), DAY)?))
            })
        }
    }
}

/// A game writes every ship's fuel and every fleet's position, runs an increment with no movement,
/// and reads the queues that have changed. One fleet in twenty has finished an order.
fn mirrored_tick(game: &mut Runtime) -> Result<f64> {
    game.skip_step("movement")?;
    let mut mirrored = Vec::new();
    for (kind, name) in [("ship", "fuel"), ("fleet", "x"), ("fleet", "y")] {
        let field = game.field::<f64>(kind, name)?;
        let values =
            game.all(kind)?.into_iter().map(|entity| Ok((entity, game.read(entity, &field)?)));
        mirrored.push((values.collect::<Result<Vec<_>>>()?, field));
    }
    let (fleets, mut tick) = (game.all("fleet")?, 0);
    median(41, || {
        tick += 1;
        timed(|| {
            for (values, field) in &mut mirrored {
                for (entity, value) in values {
                    *value *= 0.999;
                    game.write(*entity, field, *value)?;
                }
            }
            for &fleet in fleets.iter().skip(tick % 20).step_by(20) {
                if !game.queue(fleet)?.is_empty() {
                    game.complete_order(fleet)?;
                }
            }
            game.advance(DAY)?;
            game.changed_queues()
                .into_iter()
                .map(|fleet| Ok(game.queue(fleet)?))
                .collect::<Result<Vec<_>>>()
        })
    })
}

/// In milliseconds.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let result = work()?;
    let elapsed = start.elapsed();
    drop(result);
    Ok(elapsed.as_secs_f64() * 1e3)
}

fn median(samples: usize, mut sample: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..samples).map(|_| sample()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[samples / 2])
}

/// Only Linux tells it this way. Elsewhere it is not a number.
fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    kilobytes.map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}
