//! `watchbill new`

use std::path::PathBuf;

use clap::Args;
use watchbill::{
    Result, printable,
    tools::{self, NewPack},
};

use crate::{options::Options, text::count};

/// The commands to try on the new pack, and what each is for.
const NEXT: [(&str, &str); 4] = [
    ("check", "find mistakes"),
    ("test", "run its tests"),
    ("run --pack", "play the demo world with it"),
    ("docs --pack", "see what its scripts can use"),
];

#[derive(Args)]
pub struct New {
    /// A folder that is new or empty. The mod is named after it, and builds on the packs loaded
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write out this pack to edit, and not a mod
    #[arg(long, value_name = "PACK")]
    copy: Option<PathBuf>,
}

impl New {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let runtime = options.runtime(self.copy.as_deref())?;
        let packs = runtime.packs();
        let made = match &self.copy {
            Some(pack) => tools::copy_pack(packs, pack, &self.folder)?,
            None => tools::new_mod(packs, &self.folder)?,
        };
        let bases = packs.list().iter().filter(|pack| pack.name() != made.name);
        let next = NEXT.map(|(verb, _)| tools::command_line(verb, &self.folder, bases.clone()));
        let NewPack { name, folder, files } = &made;
        let json =
            serde_json::json!({ "name": name, "folder": folder, "files": files, "next": next });
        options.print(&json, || self.describe(&made, &next)).map(|()| true)
    }

    fn describe(&self, NewPack { name, folder, files }: &NewPack, next: &[String]) -> String {
        let mut lines = Vec::new();
        if self.copy.is_some() {
            lines
                .push(format!("Copied the {} of `{name}` to {folder}", count(files.len(), "file")));
        } else {
            lines.push(format!("Made the mod `{name}` in {folder}"));
            lines.extend(files.iter().map(|file| format!("  {file}")));
        }
        lines.extend([String::new(), "Edit the files, and then:".into()]);
        let width = next.iter().map(|command| command.chars().count()).max().unwrap_or(0);
        let next = next.iter().zip(NEXT);
        lines
            .extend(next.map(|(command, (_, purpose))| format!("  {command:width$}  # {purpose}")));
        Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
    }
}
