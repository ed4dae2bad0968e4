//! The engine's work for the puzzles.

use std::sync::atomic::{AtomicBool, Ordering};

use tictactoe::{AnyGame, AnyPuzzle, BestPlay, Budget};

use crate::{
    matches::{Round, RoundRecord},
    progress::{OwnMistake, PuzzleGame, PuzzlePosition, PuzzleSpec},
};

/// A move that takes longer to prove a mistake would make too hard a puzzle.
const MISTAKE_STEPS: u64 = 300_000;
/// Far more than any puzzle needs. It only stops the search of a position from an edited file.
const PROOF_STEPS: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleTask {
    Generate(PuzzleSpec),
    Prove(PuzzlePosition),
    /// Best play in a game that goes on from the puzzle.
    Solve(AnyPuzzle, AnyGame),
    FindMistakes(RoundRecord),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleAnswer {
    Puzzle(AnyPuzzle),
    NotAPuzzle,
    BestPlay(BestPlay),
    Mistakes(Vec<OwnMistake>),
}

impl PuzzleTask {
    /// A puzzle must be exact, so no clock ends this work. If it is cancelled, the answer means nothing.
    pub fn run(&self, cancelled: &AtomicBool) -> Option<PuzzleAnswer> {
        let budget = |steps| Budget::steps(steps).cancelled_by(cancelled);
        match self {
            Self::Generate(spec) => {
                generate_puzzle(*spec, budget(u64::MAX)).map(PuzzleAnswer::Puzzle)
            }
            Self::Prove(PuzzlePosition { game, kind, length }) => {
                let puzzle = AnyPuzzle::prove(game, *kind, *length, budget(PROOF_STEPS));
                Some(puzzle.map_or(PuzzleAnswer::NotAPuzzle, PuzzleAnswer::Puzzle))
            }
            Self::Solve(puzzle, game) => puzzle
                .best_play(game, budget(u64::MAX))
                .map(PuzzleAnswer::BestPlay),
            Self::FindMistakes(record) => {
                let mistakes = own_mistakes(&record.round, cancelled);
                Some(PuzzleAnswer::Mistakes(mistakes))
            }
        }
    }
}

pub fn generate_puzzle(spec: PuzzleSpec, budget: Budget<'_>) -> Option<AnyPuzzle> {
    let generate = match spec.series.game {
        PuzzleGame::KInARow => AnyPuzzle::k_in_a_row,
        PuzzleGame::Ultimate => AnyPuzzle::ultimate,
    };
    generate(spec.series.kind, spec.length, spec.seed.value(), budget)
}

/// The proved mistakes of the people at this keyboard.
fn own_mistakes(round: &Round, cancelled: &AtomicBool) -> Vec<OwnMistake> {
    let budget = Budget::steps(MISTAKE_STEPS).cancelled_by(cancelled);
    let (mut game, mut mistakes) = (round.game().clone(), Vec::new());
    while !cancelled.load(Ordering::Relaxed)
        && let Some(played) = game.undo()
    {
        let mover = &round.players()[round.seat_after(game.moves().len())];
        if mover.is_human()
            && let Some(puzzle) = AnyPuzzle::from_mistake(&game, played, budget)
        {
            let position = PuzzlePosition::from(&puzzle);
            mistakes.push(OwnMistake { position, played });
        }
    }
    mistakes
}
