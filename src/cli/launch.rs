//! How a game begins: from the flags, from the saved match, or with the set-up.

use super::Flags;
use crate::{
    app::{
        App, Digits, Screen, Seed,
        screens::{PlayScreen, SetupScreen},
    },
    runtime::EventLoop,
    store::{Saved, Store},
};

/// The game as the flags and the saved files want it, ready to run.
pub fn launch(flags: &Flags, at_terminal: bool) -> anyhow::Result<EventLoop> {
    let settings = flags.game.settings()?;
    let (
        store,
        Saved {
            match_,
            mut options,
        },
    ) = if at_terminal && !flags.no_save {
        Store::open()
    } else {
        Default::default()
    };
    // These flags hold for one run, since no flag would turn them off again.
    options.ascii |= flags.ascii;
    if flags.numpad {
        options.digits = Digits::Numpad;
    }
    let seed = Seed {
        value: flags.seed.unwrap_or_else(|| fastrand::u64(..)),
        exact: flags.seed.is_some(),
    };
    let first = match (settings, match_) {
        (Some(settings), _) => PlayScreen::new_match(settings),
        (None, Some(match_)) => PlayScreen::resuming(match_),
        (None, None) => Screen::Setup(SetupScreen::first()),
    };
    Ok(EventLoop::new(App::new(first, options, seed), store))
}
