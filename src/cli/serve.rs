//! `watchbill serve`

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use clap::Args;
use watchbill::{
    Result,
    tools::{Server, Studio, Watcher},
};

use crate::{options::Options, output};

#[derive(Args)]
pub struct Serve {
    /// A scenario or a save, in RON or JSON [default: the pack's demo]
    world: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 4280)]
    port: u16,
}

impl Serve {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut runtime = options.runtime(None)?;
        options.load(&mut runtime, self.world.as_deref())?;
        let studio = Arc::new(Studio::new(runtime, options.loader(None), Path::new("."))?);
        let server = Server::bind(self.port)?;

        let folders = studio.pack_folders();
        if folders.is_empty() {
            output::inform("every pack is built in: to edit one as it runs, see `watchbill new`");
        } else {
            let (mut watcher, studio) = (Watcher::new()?, studio.clone());
            folders.iter().try_for_each(|folder| watcher.add(folder))?;
            thread::spawn(move || {
                reload_on_change(watcher, &studio).map_err(|error| output::diagnose(&error))
            });
        }
        let url = server.url();
        options.print(&serde_json::json!({ "url": url }), || format!("the studio is at {url}"))?;
        server.run(studio).map(|()| true)
    }
}

fn reload_on_change(mut watcher: Watcher, studio: &Studio) -> Result<()> {
    loop {
        let (changed, folders) = (watcher.wait()?, studio.pack_folders());
        // Tests are no part of the rules, and the studio writes some itself.
        let tests =
            Vec::from_iter(folders.iter().flat_map(|folder| folder.join("tests").canonicalize()));
        if changed.iter().all(|path| tests.iter().any(|tests| path.starts_with(tests))) {
            continue;
        }
        match studio.reload() {
            Ok(()) => output::inform("reloaded"),
            Err(error) => output::diagnose(&error),
        }
        // The edit may have added a dependency.
        studio.pack_folders().iter().try_for_each(|folder| watcher.add(folder))?;
    }
}
