//! `watchbill import`

use std::path::PathBuf;

use clap::Args;
use watchbill::{
    Error, Result, Runtime, printable,
    tools::{self, ImportReport, Omission},
};

use crate::{
    options::Options,
    output,
    progress::Progress,
    text::{count, listed, section},
};

/// How many of those that lost a row are named. `--json` has them all.
const MOST_SUBJECTS: usize = 5;

#[derive(Args)]
pub struct Import {
    /// The game's SQLite database, which is only read
    database: PathBuf,
    /// The name or id of the game to read, if the file has several
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Where to save the world: as JSON if the name ends in `.json`, else as RON
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
}

impl Import {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut runtime = options.runtime(None)?;
        if let (Ok(database), Ok(save)) = (self.database.canonicalize(), self.save.canonicalize())
            && database == save
        {
            let save = self.save.display();
            return Err(Error::new(format!(
                "cannot save to `{save}`, which is the database itself"
            )));
        }
        Runtime::check_save_path(&self.save)?;

        let progress = Progress::new(0, "queries");
        let tell = |done, total| progress.set(done, total);
        let report = tools::import(&mut runtime, &self.database, self.game.as_deref(), tell)?;
        output::save(&runtime, &self.save)?;
        drop(progress);

        output::warn(&report.warnings);
        output::inform(&format!("saved {}", self.save.display()));
        options.print(&report, || describe(&report)).map(|()| true)
    }
}

fn describe(report: &ImportReport) -> String {
    let imported = report.imported.iter();
    let imported = imported.map(|(kind, count)| vec![kind.to_string(), count.to_string()]);
    let omissions = |title, list: &[Omission]| {
        section(title, &["from", ">rows", "why", "whose"], list.iter().map(omission))
    };
    let total = |list: &[Omission]| list.iter().map(|omission| omission.count).sum();
    format!(
        "{}{}{}Imported `{}`: {} left out, {}.",
        section("Imported", &["kind", ">count"], imported),
        omissions("Left out", &report.left_out),
        omissions("Changed", &report.changed),
        printable(&report.game.name),
        count(total(&report.left_out), "row"),
        count(total(&report.changed), "other change"),
    )
}

fn omission(Omission { query, label, reason, count, subjects }: &Omission) -> Vec<String> {
    let named = subjects.iter().map(|subject| match &*subject.name {
        "" => subject.entity.clone(),
        name => format!("{name} ({})", subject.entity),
    });
    let from = if label.is_empty() { query.to_string() } else { format!("{query}: {label}") };
    vec![from, count.to_string(), reason.clone(), listed(named, MOST_SUBJECTS)]
}
