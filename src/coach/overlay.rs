//! The overlay that shows what each free cell leads to.

use tictactoe::{Analysis, Game, RatedMove, Value};

use super::Effort;

/// How many of the best moves stand out among many.
pub const TOP_MOVES: usize = 5;
/// Up to this many moves, each shows its worth even if that is only an estimate.
const MAX_ESTIMATES_SHOWN: usize = 16;

#[derive(Clone, Debug)]
pub struct ValueOverlay {
    pub is_on: bool,
    cached: Option<RatedPosition>,
}

/// It holds its position, so it is never shown on another.
#[derive(Clone, Debug)]
struct RatedPosition {
    game: Game,
    effort: Effort,
    moves: Vec<RatedMove>,
}

impl ValueOverlay {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            cached: None,
        }
    }

    /// A quick search first, and a full one if that leaves some move unproved.
    pub fn next_search(&self, game: &Game) -> Option<Effort> {
        if !self.is_on || game.is_over() {
            return None;
        }
        match self.cached_for(game) {
            None => Some(Effort::Quick),
            Some(rated) if rated.effort == Effort::Quick && rated.moves.iter().any(is_unproved) => {
                Some(Effort::Full)
            }
            Some(_) => None,
        }
    }

    pub fn record(&mut self, game: &Game, effort: Effort, moves: &[RatedMove]) {
        self.cached = Some(RatedPosition {
            game: game.clone(),
            effort,
            moves: moves.to_vec(),
        });
    }

    /// A `hint` for `game` has searched its move more deeply, and one screen must not name two best moves.
    pub fn reconcile_with(&mut self, game: &Game, hint: &Analysis) {
        if let Some(rated) = self.cached.as_mut().filter(|rated| rated.game == *game) {
            rated.moves = hint.reconcile(&rated.moves);
        }
    }

    /// The moves of `game`, best first. There are none while it is off, or the engine is at work.
    pub fn moves(&self, game: &Game) -> &[RatedMove] {
        let rated = self.cached_for(game).filter(|_| self.is_on);
        rated.map_or(&[], |rated| &rated.moves)
    }

    fn cached_for(&self, game: &Game) -> Option<&RatedPosition> {
        self.cached.as_ref().filter(|rated| rated.game == *game)
    }
}

fn is_unproved(rated: &RatedMove) -> bool {
    !rated.value.is_proved()
}

/// Those of `moves` that are shown, each with its rank from 0. Of many estimates only the best few are.
/// The other losses are then left out too, or the cells that show nothing would look safer than they are.
pub fn shown_moves(moves: &[RatedMove]) -> impl Iterator<Item = (usize, RatedMove)> {
    let shows_all =
        moves.len() <= MAX_ESTIMATES_SHOWN || !moves[TOP_MOVES..].iter().any(is_unproved);
    let is_shown = move |(rank, rated): &(usize, RatedMove)| {
        shows_all || *rank < TOP_MOVES || matches!(rated.value, Value::WinsIn(_) | Value::Draws)
    };
    let rated = moves.iter().filter(|it| it.value != Value::Unrated);
    rated.copied().enumerate().filter(is_shown)
}

/// Those of the [`shown_moves`] that help to choose. On a large board, losses would fill every cell, and so would
/// any one result of a round that is decided.
pub fn moves_on_board(moves: &[RatedMove]) -> impl Iterator<Item = (usize, RatedMove)> {
    let is_few = moves.len() <= MAX_ESTIMATES_SHOWN;
    let helps = move |&(rank, rated): &(usize, RatedMove)| {
        is_few || rank == 0 || !rated.value.is_loss() && rank < MAX_ESTIMATES_SHOWN
    };
    shown_moves(moves).filter(helps)
}
