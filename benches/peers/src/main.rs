//! Times one pass in Watchbill and in each peer, turn about, on a world that changes between
//! samples. After every sample it checks that all have queued the same orders and logged the same events.

#[path = "../../generator/mod.rs"]
mod generator;
mod lua;
mod rust;

use std::{error::Error, time::Instant};

use generator::{Changes, DAY, SIZES, Sampler, WORKLOADS, World, generate, named};
use watchbill::{Happening, Record, Runtime};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The first samples lower scripts, compile traces and fill caches, and are not counted.
const WARM_UP: usize = 10;
const SAMPLES: usize = 41;

/// An order: its action, the id of its target, and that of its exit or 0.
type Queued = (String, u32, u32);

/// Each fleet's queue, and the text of each event of the last pass.
type Outcome = (Vec<Vec<Queued>>, Vec<String>);

trait Peer {
    fn change(&mut self, changes: &Changes) -> Result<()>;

    /// The part that is timed.
    fn run(&mut self, pass: &str) -> Result<()>;

    fn outcome(&mut self) -> Result<Outcome>;
}

struct Watchbill {
    game: Runtime,
    records: Vec<Record>,
}

impl Peer for Watchbill {
    fn change(&mut self, changes: &Changes) -> Result<()> {
        Ok(changes.apply(&mut self.game)?)
    }

    fn run(&mut self, pass: &str) -> Result<()> {
        self.records = self.game.run_pass(pass, DAY)?;
        Ok(())
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let text = |record: Record| {
            if let Happening::Event { text, .. } = record.what {
                Some(text.to_string())
            } else {
                None
            }
        };
        Ok((queues(&self.game)?, self.records.drain(..).filter_map(text).collect()))
    }
}

fn queues(game: &Runtime) -> Result<Vec<Vec<Queued>>> {
    let describe = |order: watchbill::QueuedOrder| -> Result<Queued> {
        let exit = game.get(order.order, "exit")?.as_entity();
        Ok((
            order.action.to_string(),
            order.target.map_or(0, |target| target.id()),
            exit.map_or(0, |exit| exit.id()),
        ))
    };
    game.all("fleet")?
        .into_iter()
        .map(|fleet| game.queue(fleet)?.into_iter().map(describe).collect())
        .collect()
}

fn peers(world: &World) -> Result<Vec<(String, Box<dyn Peer>)>> {
    let mut peers: Vec<(String, Box<dyn Peer>)> = vec![(
        "watchbill".into(),
        Box::new(Watchbill { game: world.runtime()?, records: Vec::new() }),
    )];
    if lua::NAME == "lua54" {
        peers.push(("rust".into(), Box::new(rust::Game::new(world))));
    }
    // A huge world in Lua takes seconds to collect between samples.
    if world.system.len() > SIZES[1].1.systems as usize {
        return Ok(peers);
    }
    peers.push((format!("{}-tables", lua::NAME), Box::new(lua::Script::tables(world)?)));
    peers.push((format!("{}-host", lua::NAME), Box::new(lua::Script::host(world)?)));
    Ok(peers)
}

fn main() -> Result<()> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let (size, wanted, seed) =
        (named(&SIZES, &argument(1, "late"))?, argument(2, "all"), argument(3, "1").parse()?);
    let workloads = &WORKLOADS[..4];
    if wanted != "all" {
        named(workloads, &wanted)?;
    }
    for &(name, workload) in workloads.iter().filter(|(name, _)| wanted == "all" || wanted == *name)
    {
        let world = generate(size, workload, seed);
        let mut sampler = Sampler::new(&world, workload, seed + 1);
        let mut peers = peers(&world)?;
        let mut times = vec![Vec::new(); peers.len()];
        for _ in 0..WARM_UP + SAMPLES {
            let changes = sampler.next();
            let mut expected = None;
            for ((peer_name, peer), times) in peers.iter_mut().zip(&mut times) {
                peer.change(&changes)?;
                let start = Instant::now();
                peer.run(sampler.pass())?;
                times.push(start.elapsed().as_secs_f64());
                let outcome = peer.outcome()?;
                check(expected.get_or_insert_with(|| outcome.clone()), &outcome)
                    .map_err(|difference| format!("{name}: {peer_name} {difference}"))?;
            }
        }
        let ours = median(times[0][WARM_UP..].to_vec());
        for ((peer, _), theirs) in peers.iter().zip(&times).skip(1) {
            let ratio = median(
                theirs
                    .iter()
                    .zip(&times[0])
                    .skip(WARM_UP)
                    .map(|(theirs, ours)| theirs / ours)
                    .collect(),
            );
            eprintln!(
                "# {name}: {peer} {:.3} ms, watchbill {:.3} ms",
                median(theirs[WARM_UP..].to_vec()) * 1e3,
                ours * 1e3
            );
            println!("{name} {peer} {ratio:.2}");
        }
    }
    Ok(())
}

fn check(expected: &Outcome, found: &Outcome) -> std::result::Result<(), String> {
    match expected.0.iter().zip(&found.0).position(|(expected, found)| expected != found) {
        Some(fleet) => Err(format!(
            "gave fleet {} {:?}, not {:?}",
            fleet + 1,
            found.0[fleet],
            expected.0[fleet]
        )),
        None if expected != found => {
            Err(format!("logged other events: {} against {}", found.1.len(), expected.1.len()))
        }
        None => Ok(()),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
