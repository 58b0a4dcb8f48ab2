//! `watchbill diff`

mod report;

use std::path::PathBuf;

use clap::Args;
use watchbill::{
    Error, Pack, Result, Runtime, increments,
    tools::{self, Trial},
};

use crate::{
    length::Length, options::Options, output, progress::Progress, run::report::diagnose_faults,
    text::Clock,
};

/// Each variant compiles the packs, and holds a copy of the world for each thread.
const MAX_VARIANTS: usize = 256;

#[derive(Args)]
#[command(
    after_help = "The base is the game without any --set or --mod. Each --set may have several values, as in `settings.name=1,2,3`, and each combination is a variant."
)]
pub struct Diff {
    /// A scenario or a save, in RON or JSON [default: the base's demo]
    world: Option<PathBuf>,
    #[command(flatten)]
    length: Length,
    /// Play each variant from so many seeds, counting from --seed or 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seeds: Option<u64>,
    /// Also write each run's outcomes to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Diff {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let runtimes = self.runtimes(options)?;
        self.csv.iter().try_for_each(Runtime::check_save_path)?;
        let variants: Vec<_> = runtimes.iter().map(|(name, runtime)| (&**name, runtime)).collect();
        let packs = variants[0].1.packs();
        let first = options.seed.unwrap_or_default();
        let seeds = (0..self.seeds.unwrap_or_default()).map(|index| first.wrapping_add(index));
        let (total, step) = self.length.of(packs);
        let mut trial = Trial { total, step, seeds: seeds.collect(), series: false };
        trial.seeds.extend(options.seed.filter(|_| self.seeds.is_none()));

        let runs = variants.len() * trial.seeds.len().max(1);
        let progress = Progress::new(runs * increments(total, step)?.len(), "increments");
        let comparison = tools::diff(&variants, &trial, &|| progress.tick())?;
        drop(progress);

        if let Some(path) = &self.csv {
            output::file(path, &comparison.to_csv()?)?;
        }
        let clock = Clock::of(packs);
        options.print(&comparison, || report::describe(&comparison, clock))?;
        let mut all_well = true;
        for variant in &comparison.variants {
            if let Some(run) = variant.runs.iter().find(|run| !run.faults.is_empty()) {
                output::inform(&format!("under {}{}:", variant.name, report::with_seed(run.seed)));
                diagnose_faults(run.faults.iter(), clock);
                all_well = false;
            }
        }
        Ok(all_well)
    }

    /// The base and then each variant, with the world loaded.
    fn runtimes(&self, options: &Options) -> Result<Vec<(String, Runtime)>> {
        if options.set.is_empty() && options.mods.is_empty() {
            return Err(Error::new(
                "there is nothing to compare the base with: give `--set` or `--mod`",
            ));
        }
        let mods = options.mods.iter().map(|path| format!("mod {}", path.display()));
        let mut runtimes = Vec::new();
        for set in combinations(&options.set)? {
            let name = Vec::from_iter(mods.clone().chain(set.iter().cloned())).join(" ");
            let options = Options { set, quiet: !runtimes.is_empty(), ..options.clone() };
            runtimes.push((name, options.runtime(None)?));
        }
        let mut base = base_options(options, runtimes[0].1.packs().list())?.runtime(None)?;
        options.load(&mut base, self.world.as_deref())?;
        for (_, runtime) in &mut runtimes {
            // A mod's own demo would be another world.
            match &self.world {
                Some(path) => runtime.load_file(path),
                None => runtime.load_demo_of(base.packs()),
            }?;
        }
        runtimes.insert(0, ("base".into(), base));
        Ok(runtimes)
    }
}

/// Loads what a variant does but for its mods, since those may be all that names the game.
fn base_options(options: &Options, packs: &[Pack]) -> Result<Options> {
    let kept = packs.iter().filter(|pack| !options.mods.iter().any(|named| pack.answers_to(named)));
    let mut kept = kept.map(|pack| pack.folder().map_or(pack.name().into(), PathBuf::from));
    let pack = kept
        .next()
        .ok_or_else(|| Error::new("without the mods there is no game to be the base"))?;
    Ok(Options {
        pack: Some(pack),
        mods: kept.collect(),
        set: Vec::new(),
        quiet: true,
        ..options.clone()
    })
}

/// Every way to take one value of each assignment.
fn combinations(assignments: &[String]) -> Result<Vec<Vec<String>>> {
    let mut combinations = vec![Vec::new()];
    for assignment in assignments {
        let choices: Vec<String> = match assignment.split_once('=') {
            Some((path, list)) => values(list).map(|value| format!("{path}={value}")).collect(),
            // The loader says what is wrong with it.
            None => vec![assignment.clone()],
        };
        if combinations.len() * choices.len() > MAX_VARIANTS {
            return Err(Error::new(format!("these values make more than {MAX_VARIANTS} variants")));
        }
        let extended = |so_far: &Vec<String>| {
            Vec::from_iter(
                choices.iter().map(|choice| [&so_far[..], std::slice::from_ref(choice)].concat()),
            )
        };
        combinations = combinations.iter().flat_map(extended).collect();
    }
    Ok(combinations)
}

/// Splits at the commas that are outside brackets and quotes.
fn values(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    list.split(move |letter| {
        match letter {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = quoted,
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted
    })
}
