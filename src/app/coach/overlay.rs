//! The overlay: what each free cell leads to.

use tictactoe::{AnyGame, Outcome, RatedMove, Value};

use crate::app::{Effort, Task};

/// How many of the best moves stand out among many.
pub const FEW: usize = 5;
/// Up to this many moves, each shows its worth even if that is only an estimate.
const MOST_ESTIMATES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    pub is_on: bool,
    known: Option<Known>,
}

/// It holds its position, so it is never shown on another.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Known {
    game: AnyGame,
    effort: Effort,
    moves: Vec<RatedMove>,
}

impl Overlay {
    /// What it needs from the engine to show `game`.
    pub fn task(&self, game: &AnyGame) -> Option<Task> {
        if !self.is_on || game.outcome() != Outcome::Open {
            return None;
        }
        let effort = match self.known_of(game) {
            None => Effort::Glance,
            Some(known)
                if known.effort == Effort::Glance && known.moves.iter().any(is_estimate) =>
            {
                Effort::Full
            }
            Some(_) => return None,
        };
        Some(Task::Values(game.clone(), effort))
    }

    pub fn record(&mut self, game: &AnyGame, effort: Effort, moves: Vec<RatedMove>) {
        self.known = Some(Known {
            game: game.clone(),
            effort,
            moves,
        });
    }

    /// The moves of `game`, best first. There are none while it is off, or still at work.
    pub fn moves(&self, game: &AnyGame) -> &[RatedMove] {
        self.known_of(game)
            .filter(|_| self.is_on)
            .map_or(&[], |known| &known.moves)
    }

    fn known_of(&self, game: &AnyGame) -> Option<&Known> {
        self.known.as_ref().filter(|known| known.game == *game)
    }
}

fn is_estimate(rated: &RatedMove) -> bool {
    rated.worth.value() == Value::Unknown
}

/// Those of `moves` that are shown, each with its rank from 0. Of many estimates only the best few are.
/// The other losses are then left out too, or the cells that show nothing would look safer than they are.
pub fn notable(moves: &[RatedMove]) -> impl Iterator<Item = (usize, RatedMove)> {
    let shows_all = moves.len() <= MOST_ESTIMATES || !moves[FEW..].iter().any(is_estimate);
    let is_notable = move |(rank, rated): &(usize, RatedMove)| {
        shows_all || *rank < FEW || matches!(rated.worth.value(), Value::Win | Value::Draw)
    };
    moves.iter().copied().enumerate().filter(is_notable)
}
