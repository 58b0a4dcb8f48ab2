//! A pack loads or is refused, and then its demo plays. The input is its files, with a zero byte
//! between them and each one's path on its first line.
#![no_main]

use watchbill::{Loader, Pack, Result, Runtime};

fn play(input: &[u8]) -> Result<()> {
    let files = input.split(|byte| *byte == 0).filter_map(|file| {
        let (path, text) = file.split_at(file.iter().position(|byte| *byte == b'\n')?);
        Some((String::from_utf8_lossy(path), text))
    });
    let pack = Pack::from_files(files)?;
    let mut game = Runtime::new(Loader::new().pack(pack.name()).provide(pack).load()?)?;
    game.load_demo()?;
    game.advance(game.packs().step()).map(drop)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| drop(play(input).map_err(|error| error.to_string())));
