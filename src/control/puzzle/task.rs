//! The engine's work for the puzzles.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use tictactoe::{BestPlay, Budget, Game, Puzzle, PuzzleKind};

use crate::{
    coach::{habit_of_flaw, rewound},
    matches::{
        Round, RoundRecord,
        progress::{Habit, OwnMistake, PuzzleGame, PuzzlePosition, PuzzleSpec},
    },
};

/// A move that takes longer to prove a mistake would make too hard a puzzle.
const MISTAKE_STEPS: u64 = 300_000;
/// A long round is searched in slices of this time, so that the search can stop and later go on.
const SEARCH_SLICE: Duration = Duration::from_millis(250);
/// Far more than any puzzle needs. It only stops the search of a position from an edited file.
const PROOF_STEPS: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleTask {
    Generate(PuzzleSpec),
    Prove(PuzzlePosition),
    /// Best play in a game that goes on from the puzzle.
    Solve(Puzzle, Game),
    /// Among so many first moves of the round.
    FindMistake(RoundRecord, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleAnswer {
    Puzzle(Puzzle),
    NotAPuzzle,
    BestPlay(BestPlay),
    Searched(MistakeSearch),
}

/// One slice of the search for a round's mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MistakeSearch {
    pub found: Option<OwnMistake>,
    /// How many first moves of the round are still to be searched.
    pub moves_left: usize,
    pub took: Duration,
}

impl PuzzleTask {
    /// A puzzle must be exact, so no clock ends a proof. If it is cancelled, the answer means nothing.
    pub fn run(&self, cancelled: &AtomicBool) -> Option<PuzzleAnswer> {
        let budget = |steps| Budget::steps(steps).cancelled_by(cancelled);
        match self {
            Self::Generate(spec) => {
                generate_puzzle(*spec, budget(u64::MAX)).map(PuzzleAnswer::Puzzle)
            }
            Self::Prove(PuzzlePosition { game, kind, length }) => {
                let puzzle = Puzzle::prove(game, *kind, *length, budget(PROOF_STEPS));
                Some(puzzle.map_or(PuzzleAnswer::NotAPuzzle, PuzzleAnswer::Puzzle))
            }
            Self::Solve(puzzle, game) => puzzle
                .best_play(game, budget(u64::MAX))
                .map(PuzzleAnswer::BestPlay),
            Self::FindMistake(record, moves_left) => Some(PuzzleAnswer::Searched(find_mistake(
                &record.round,
                *moves_left,
                cancelled,
            ))),
        }
    }
}

pub fn generate_puzzle(spec: PuzzleSpec, budget: Budget<'_>) -> Option<Puzzle> {
    let (kind, seed) = (spec.series.kind, spec.seed.value());
    match spec.series.game {
        PuzzleGame::KInARow => Puzzle::k_in_a_row(kind, spec.length, seed, budget),
        PuzzleGame::Only(variant) => Puzzle::generate(variant, kind, spec.length, seed, budget),
    }
}

/// Looks for a proved mistake of a person at this keyboard among the first `moves_left` of `round`, from
/// the last of them back.
fn find_mistake(round: &Round, moves_left: usize, cancelled: &AtomicBool) -> MistakeSearch {
    let (budget, started) = (
        Budget::steps(MISTAKE_STEPS).cancelled_by(cancelled),
        Instant::now(),
    );
    let (mut game, mut found) = (rewound(round.game(), moves_left), None);
    while found.is_none()
        && started.elapsed() < SEARCH_SLICE
        && let Some(played) = game.undo()
    {
        let mover = &round.players()[round.seat_to_move_at(game.moves().len())];
        // In Swap2 the first marks are meant to leave the sides even.
        if mover.is_human()
            && game.moves().len() >= round.swap2_marks()
            && let Some(puzzle) = Puzzle::from_mistake(&game, played, budget)
        {
            let position = PuzzlePosition::from(&puzzle);
            found = Some(OwnMistake { position, played });
        }
    }
    MistakeSearch {
        found,
        moves_left: game.moves().len(),
        took: started.elapsed(),
    }
}

/// The plainest flaw of the move, or else the kind of puzzle that it failed.
pub fn habit_of(OwnMistake { position, played }: &OwnMistake) -> Habit {
    let flaws = position.game.themes(*played);
    let plain = flaws
        .iter()
        .filter_map(habit_of_flaw)
        .filter(|&habit| habit <= Habit::AllowingFork)
        .min();
    plain.unwrap_or(match position.kind {
        PuzzleKind::Win => Habit::MissingForcedWin,
        _ => Habit::AllowingForcedWin,
    })
}
