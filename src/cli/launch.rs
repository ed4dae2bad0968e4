//! How a game begins: from the flags, from the saved match, or with a question.

use super::Flags;
use crate::{
    app::{App, Digits, Match, Options, Seed},
    store::{Saved, Store},
};

/// The app as the flags and the saved files want it, and its store.
pub fn launch(flags: &Flags, at_terminal: bool) -> anyhow::Result<(App, Store)> {
    let settings = flags.game.settings()?;
    let (store, Saved { contest, options }) = if at_terminal && !flags.no_save {
        Store::open()
    } else {
        Default::default()
    };
    // These flags hold for one run, since no flag would turn them off again.
    let digits = if flags.numpad {
        Digits::Numpad
    } else {
        options.digits
    };
    let options = Options {
        digits,
        ascii: flags.ascii || options.ascii,
        ..options
    };
    let chance = Seed {
        seed: flags.seed.unwrap_or_else(|| fastrand::u64(..)),
        exact: flags.seed.is_some(),
    };
    let app = match (settings, contest) {
        (Some(settings), _) => App::playing(Match::new(settings), options, chance),
        (None, Some(contest)) => App::resuming(contest, options, chance),
        (None, None) => App::setting_up(options, chance),
    };
    Ok((app, store))
}
