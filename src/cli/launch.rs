//! How a game begins: from the flags, from the saved match, or with the set-up.

use super::{Flags, PlayingFlags, moves, puzzle::PuzzleFlags};
use crate::{
    app::{
        App, Digits, Screen, Seed,
        friend::Plan,
        screens::{PlayScreen, SetupScreen},
    },
    matches::{Round, Settings},
    runtime::EventLoop,
    store::{SavedState, Store},
};

/// The game as the flags and the saved files want it, ready to run.
pub fn launch(flags: &Flags, at_terminal: bool) -> anyhow::Result<EventLoop> {
    let settings = flags.game.settings()?;
    let moves = flags.game.moves.as_ref().zip(settings.as_ref());
    let brought_in = moves
        .map(|(text, settings)| round_of(text, settings, flags.playing.numpad))
        .transpose()?;
    let (store, SavedState { match_, options }) = open_store(&flags.playing, at_terminal);
    let seed = seed_of(flags.seed);
    let app = match (settings, brought_in, match_) {
        (_, Some(round), _) => App::with_round(round, options, seed),
        (Some(settings), ..) => App::new(PlayScreen::new_match(settings), options, seed),
        (.., Some(match_)) => App::new(PlayScreen::resuming(match_), options, seed),
        _ => App::new(Screen::Setup(SetupScreen::first()), options, seed),
    };
    Ok(EventLoop::new(app, store))
}

/// Puzzles, with the set-up beneath them. No match is resumed, so none is touched.
pub fn launch_puzzles(flags: &PuzzleFlags, at_terminal: bool) -> EventLoop {
    let (store, SavedState { match_, options }) = open_store(&flags.playing, at_terminal);
    let setup = match match_ {
        Some(match_) => SetupScreen::without_a_match(match_.round().settings()),
        None => SetupScreen::first(),
    };
    let mut app = App::new(Screen::Setup(setup), options, seed_of(flags.seed));
    app.open_puzzles(flags.recipe());
    EventLoop::new(app, store)
}

/// With `goes_on`, a kept match that the plan means is opened instead of a new one.
pub fn launch_with_a_friend(
    plan: Plan,
    goes_on: bool,
    flags: &PlayingFlags,
    at_terminal: bool,
) -> EventLoop {
    let (store, SavedState { options, .. }) = open_store(flags, at_terminal);
    EventLoop::new(App::with_plan(plan, goes_on, options, seed_of(None)), store)
}

fn open_store(flags: &PlayingFlags, at_terminal: bool) -> (Store, SavedState) {
    let (store, mut saved) = if at_terminal && !flags.no_save {
        Store::open()
    } else {
        Default::default()
    };
    // These flags hold for one run, since no flag would turn them off again.
    saved.options.ascii |= flags.ascii;
    if flags.numpad {
        saved.options.digits = Digits::Numpad;
    }
    (store, saved)
}

fn seed_of(flag: Option<u64>) -> Seed {
    Seed {
        value: flag.unwrap_or_else(|| fastrand::u64(..)),
        exact: flag.is_some(),
    }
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
