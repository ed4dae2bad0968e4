//! What is chosen before a match: who plays, with which symbol, at which game.

use std::num::NonZeroU32;

use tictactoe::{Mark, Rules, Variant};

use super::{Players, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSettings {
    pub players: Players,
    /// The first player's symbol.
    pub symbol: Mark,
    /// Who opens round 1.
    pub opener: Seat,
    pub variant: Variant,
    /// Each round begins with Swap2, which decides the sides. `symbol` is then that of the first mark.
    pub swap2: bool,
    /// The wins that end the match. Without a number it is endless.
    pub first_to: Option<NonZeroU32>,
}

impl MatchSettings {
    /// The seat's symbol without Swap2. [`Round::mark_of`](super::Round::mark_of) is right with it too.
    pub fn mark_of(&self, seat: Seat) -> Mark {
        match seat {
            Seat::First => self.symbol,
            Seat::Second => self.symbol.other(),
        }
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        if mark == self.symbol {
            Seat::First
        } else {
            Seat::Second
        }
    }

    /// Fails if a bot's protocol cannot play the game.
    pub fn check_bots(&self) -> Result<(), &'static str> {
        let mut bots = Seat::BOTH
            .into_iter()
            .filter_map(|seat| self.players[seat].kind.bot());
        bots.try_for_each(|bot| bot.protocol.check(self.variant, self.swap2))
    }
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            players: Players::default(),
            symbol: Mark::X,
            opener: Seat::First,
            variant: Variant::Standard(Rules::CLASSIC),
            swap2: false,
            first_to: None,
        }
    }
}
