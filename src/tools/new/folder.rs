//! Fills an empty folder, wholly or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use crate::pack::{Error, Result, bail};

pub(crate) fn fill(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let mut present = fs::read_dir(folder).into_iter().flatten().flatten();
    if folder.is_file()
        || present.any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let error = Error::new(format!(
            "`{}` already exists, and is not an empty folder",
            folder.display()
        ));
        return Err(error.help("choose another name"));
    }
    add(folder, files)
}

/// Adds files to a folder, unless it has any of them already.
pub(crate) fn add(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let mut made = Made::default();
    for (name, bytes) in files {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            bail!("the pack's file `{name}` would be outside its folder");
        }
        let path = folder.join(name);
        made.file(&path, bytes).map_err(|cause| Error::io("write", &path, &cause))?;
    }
    made.0.clear();
    Ok(())
}

/// The folders and files made so far, which are taken back when this is dropped.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn file(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        for folder in Vec::from_iter(path.ancestors().skip(1)).into_iter().rev() {
            if !folder.as_os_str().is_empty() && !folder.exists() {
                fs::create_dir(folder)?;
                self.0.push(folder.into());
            }
        }
        let mut file = File::create_new(path)?;
        self.0.push(path.into());
        file.write_all(bytes)
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            // The error that led here is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
