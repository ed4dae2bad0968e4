//! Starting a game: opening the store, and choosing the front end.

use std::{
    env,
    io::{self, IsTerminal},
};

use super::flags::PlayingFlags;
use crate::{
    control::{Context, LaunchTarget, Seed},
    matches::Match,
    notation::DigitLayout,
    plain,
    runtime::EventLoop,
    store::{self, SavedState, Store},
    tui,
};

/// `start` says what to begin with, given the match that was played last.
pub fn play(
    flags: &PlayingFlags,
    seed: Option<u64>,
    start: impl FnOnce(Option<Match>) -> LaunchTarget,
) -> anyhow::Result<()> {
    // A limit on file size would kill the game. With its signal caught, it is handled as a full disk is.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;

    let (
        store,
        SavedState {
            match_,
            mut options,
            skills,
        },
    ) = if is_at_terminal() && !flags.no_save {
        Store::open()
    } else {
        Default::default()
    };
    // These flags hold for one run, since no flag would turn them off again.
    options.ascii |= flags.ascii;
    if flags.numpad {
        options.digits = DigitLayout::Numpad;
    }
    let seed = Seed {
        value: seed.unwrap_or_else(|| fastrand::u64(..)),
        is_deterministic: seed.is_some(),
    };
    let mut cx = Context::new(options, seed, store::today);
    cx.skills = skills;
    let event_loop = EventLoop::new(cx, store);
    let start = start(match_);
    // These come from the flags, so the player has just typed their bots' commands.
    match &start {
        LaunchTarget::NewMatch(settings) => event_loop.start_bots(&settings.players)?,
        LaunchTarget::Import(round) => event_loop.start_bots(round.players())?,
        _ => {}
    }

    if has_full_screen(flags) {
        tui::play(start, event_loop)
    } else {
        plain::play(start, event_loop)
    }
}

pub fn has_full_screen(flags: &PlayingFlags) -> bool {
    let is_dumb_terminal = env::var_os("TERM").is_some_and(|term| term == "dumb");
    is_at_terminal() && !flags.plain && !is_dumb_terminal
}

fn is_at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}
