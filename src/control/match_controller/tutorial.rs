//! Whether Ultimate's sending rule is explained move by move, as it is in a player's first round.

use crate::{
    control::Context,
    matches::Match,
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tutorial {
    /// The store has not yet been asked whether a player is new.
    Undecided,
    /// It answers only if one is.
    Asked,
    Off,
    On,
}

impl Tutorial {
    /// Asks the store once whether a player is new, and ends with the round.
    pub fn update(&mut self, match_: &Match, cx: &mut Context) {
        let round = match_.round();
        if !round.settings().variant.is_ultimate() || round.number() > 1 || round.is_over() {
            *self = Self::Off;
        } else if *self == Self::Undecided {
            *self = Self::Asked;
            let settings = Box::new(round.settings().clone());
            cx.ask_store(StoreRequest::FindNewcomer(match_.id(), settings));
        }
    }

    pub fn on_store(&mut self, event: &StoreEvent, match_: &Match) {
        if *self == Self::Asked && *event == StoreEvent::Newcomer(match_.id()) {
            *self = Self::On;
        }
    }
}
