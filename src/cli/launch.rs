//! How a game begins: from the flags, from the saved match, or with the set-up.

use super::{Flags, moves};
use crate::{
    app::{
        App, Digits, Screen, Seed,
        screens::{PlayScreen, SetupScreen},
    },
    matches::{Round, Settings},
    runtime::EventLoop,
    store::{Saved, Store},
};

/// The game as the flags and the saved files want it, ready to run.
pub fn launch(flags: &Flags, at_terminal: bool) -> anyhow::Result<EventLoop> {
    let settings = flags.game.settings()?;
    let moves = flags.game.moves.as_ref().zip(settings.as_ref());
    let brought_in = moves
        .map(|(text, settings)| round_of(text, settings, flags.numpad))
        .transpose()?;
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
    let app = match (settings, brought_in, match_) {
        (_, Some(round), _) => App::with_round(round, options, seed),
        (Some(settings), ..) => App::new(PlayScreen::new_match(settings), options, seed),
        (.., Some(match_)) => App::new(PlayScreen::resuming(match_), options, seed),
        _ => App::new(Screen::Setup(SetupScreen::first()), options, seed),
    };
    Ok(EventLoop::new(app, store))
}

/// The round of `--moves`. Its digits mean the same on every machine, whatever the saved options say.
fn round_of(text: &str, settings: &Settings, is_numpad: bool) -> anyhow::Result<Round> {
    let digits = if is_numpad {
        Digits::Numpad
    } else {
        Digits::Phone
    };
    let moves = moves::parse(text, settings.variant.grid(), digits)?;
    let game = moves::play(moves, settings.variant, settings.mark_of(settings.opener))?;
    Ok(Round::of_game(settings.clone(), game))
}
