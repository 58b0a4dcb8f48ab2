//! How time and memory grow with the world: `cargo bench`.
//!
//! Each figure is the median of several processes, in which the sizes take turns. A process of its
//! own has a peak memory that can be read, and no heap left warm by an earlier load.

mod generator;

use std::{env, error::Error, fs, path::Path, process::Command, time::Instant};

use generator::{DAY, SIZES, Sampler, WORKLOADS, Workload, generate, named};
use watchbill::{Loader, Runtime};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How many processes there are for each figure, and how many samples each takes of what can be repeated.
const ROUNDS: usize = 5;
const SAMPLES: usize = 15;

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
        median(|| timed(|| Ok(Runtime::new(Loader::new().load()?)?)))?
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
        let format = if measure.ends_with("ron") { "ron" } else { "json" };
        let mut figures = SIZES.map(|_| (Vec::new(), Vec::new()));
        for _ in 0..ROUNDS {
            for ((name, size), (times, peaks)) in SIZES.into_iter().zip(&mut figures) {
                let file = folder.path().join(format!("{name}-{workload}.{format}"));
                if !file.exists() {
                    generate(size, named(&WORKLOADS, workload)?, 1).runtime()?.save_file(&file)?;
                }
                let (ms, megabytes) = measure_apart(measure, name, &file)?;
                times.push(ms);
                peaks.push(megabytes);
            }
        }
        let [(small, _), (late, late_mb), (huge, huge_mb)] =
            figures.map(|(times, peaks)| (middle(times), middle(peaks)));
        println!(
            "{measure:14}{small:10.3}{late:10.2}{huge:10.2}{:8.1}{late_mb:10.0}{huge_mb:10.0}{:8.1}",
            huge / late,
            huge_mb / late_mb
        );
    }
    Ok(())
}

/// The milliseconds and the megabytes, from another process.
fn measure_apart(measure: &str, size: &str, file: &Path) -> Result<(f64, f64)> {
    let output = Command::new(env::current_exe()?).args([measure, size]).arg(file).output()?;
    let text = String::from_utf8(output.stdout)?;
    let failure = || String::from_utf8_lossy(&output.stderr).into_owned();
    let (ms, megabytes) = text.trim().split_once(' ').ok_or_else(failure)?;
    Ok((ms.parse()?, megabytes.parse()?))
}

fn measure_one(measure: &str, size: &str, file: &str) -> Result<f64> {
    let mut game = Runtime::new(Loader::new().load()?)?;
    let load = timed(|| Ok(game.load_file(file)?))?;
    let copy = file.replace("campaign.", "copy.");
    match measure {
        "load json" | "load ron" => Ok(load),
        "save json" | "save ron" => timed(|| Ok(game.save_file(&copy)?)),
        "increment" => {
            // By then nearly every colony is claimed, and searches go far.
            (0..120).try_for_each(|_| game.advance(DAY).map(drop))?;
            median(|| timed(|| Ok(game.advance(DAY)?)))
        }
        "mirrored tick" => mirrored_tick(&mut game),
        "48 sub-pulses" => median(|| timed(|| Ok(game.advance(DAY)?))),
        "1 sub-pulse" => median(|| timed(|| Ok(game.advance(DAY / 48.0)?))),
        pass => {
            let workload: Workload = named(&WORKLOADS, pass)?;
            let world = generate(named(&SIZES, size)?, workload, 1);
            let mut sampler = Sampler::new(&world, workload, 2);
            median(|| {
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
    median(|| {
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

fn median(mut sample: impl FnMut() -> Result<f64>) -> Result<f64> {
    Ok(middle((0..SAMPLES).map(|_| sample()).collect::<Result<_>>()?))
}

fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Only Linux tells it this way. Elsewhere it is not a number.
fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    kilobytes.map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}
