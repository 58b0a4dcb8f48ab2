//! A world loads or is refused. One that loads can be played, and its save opens as it was written.
#![no_main]

use std::cell::RefCell;

use watchbill::{Format, Loader, Runtime};

thread_local! {
    static GAME: RefCell<Runtime> = Runtime::new(Loader::new().load().unwrap()).unwrap().into();
}

libfuzzer_sys::fuzz_target!(|text: &str| GAME.with_borrow_mut(|game| {
    let name = if text.starts_with('{') { "world.json" } else { "world.ron" };
    if let Err(error) = game.load_text(name, text) {
        return drop(error.to_string());
    }
    drop(game.advance(86_400.0));
    let save = game.save_text(Format::of(name));
    game.load_text(name, &save).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(game.save_text(Format::of(name)), save);
}));
