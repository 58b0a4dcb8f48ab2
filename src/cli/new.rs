//! `watchbill new`

use std::path::{Path, PathBuf};

use clap::Args;
use watchbill::{Pack, Result, printable, tools};

use crate::{
    options::{self, Options},
    output,
};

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
        let workspace = options::workspace();
        let runtime = options.runtime(self.copy.as_deref())?;
        let packs = runtime.packs();
        let made = match &self.copy {
            Some(pack) => tools::copy_pack(packs, pack, &self.folder)?,
            None => tools::new_mod(packs, &self.folder)?,
        };

        // What it builds on may be in a folder where no search by name would look.
        let bases = packs.list().iter().filter(|pack| pack.name() != made.name);
        let bases =
            bases.filter_map(Pack::folder).filter(|base| Some(*base) != workspace.as_deref());
        let bases: String = bases.map(|base| format!(" --mod {}", word(base))).collect();
        let folder = word(&self.folder);
        let next = [
            (format!("watchbill check {folder}{bases}"), "find mistakes"),
            (format!("watchbill test {folder}{bases}"), "run its tests"),
            (format!("watchbill run --pack {folder}{bases}"), "play the demo world with it"),
            (format!("watchbill docs --pack {folder}{bases}"), "see what its scripts can use"),
        ];
        if options.json {
            let next = next.map(|(command, _)| command);
            let tools::NewPack { name, folder, files } = made;
            let made =
                serde_json::json!({ "name": name, "folder": folder, "files": files, "next": next });
            return output::json(&made).map(|()| true);
        }

        let (name, folder) = (&made.name, &made.folder);
        let mut lines = Vec::new();
        if self.copy.is_some() {
            let files = output::count(made.files.len(), "file");
            lines.push(format!("Copied the {files} of `{name}` to {folder}"));
        } else {
            lines.push(format!("Made the mod `{name}` in {folder}"));
            lines.extend(made.files.iter().map(|file| format!("  {file}")));
        }
        lines.extend([String::new(), "Edit the files, and then:".into()]);
        let width = next.iter().map(|(command, _)| command.chars().count()).max().unwrap_or(0);
        lines.extend(next.map(|(command, purpose)| format!("  {command:width$}  # {purpose}")));
        lines.iter().try_for_each(|line| output::result(&printable(line))).map(|()| true)
    }
}

/// A path as one word of a shell's command, which cannot be taken for an option.
fn word(path: &Path) -> String {
    let path = path.display().to_string();
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    shlex::try_quote(&path).map_or_else(|_| path.clone(), String::from)
}
