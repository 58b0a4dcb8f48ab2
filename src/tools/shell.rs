//! Command lines for the user to run next.

use std::path::Path;

use crate::pack::Pack;

/// A command for the pack in a folder, as a shell would take it. It also names the folders of the
/// other packs, since no search by name may look there.
pub fn command_line<'a>(
    verb: &str,
    folder: &Path,
    packs: impl IntoIterator<Item = &'a Pack>,
) -> String {
    let others = packs.into_iter().filter_map(Pack::folder);
    let others = others.filter(|other| ![folder, Path::new(".")].contains(other));
    let mods = String::from_iter(others.map(|other| format!(" --mod {}", word(other))));
    format!("watchbill {verb} {}{mods}", word(folder))
}

/// A path as one word of a shell's command, which cannot be taken for an option.
fn word(path: &Path) -> String {
    let path = path.display().to_string();
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    shlex::try_quote(&path).map_or_else(|_| path.clone(), String::from)
}
