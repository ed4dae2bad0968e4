//! Generates a puzzle of any game. The [candidates](super::candidates) from one game after another are
//! checked until one has a single solution of the wanted length.
//!
//! All the work is counted in steps, so a seed gives the same puzzle on any machine.

use fastrand::Rng;

use super::{
    PuzzleKind,
    candidates::candidates,
    gomoku,
    move_prover::{Budgeted, MoveProver},
};
use crate::{
    Budget, Cell, Game, Variant,
    engine::{budget::TimeManager, tactics},
};

/// With fewer moves to choose from, guessing would do.
const MIN_CHOICES: usize = 4;
/// A defence must hold for this many moves beyond the puzzle's length, so that it is more than a delay.
const DEFENCE_MARGIN: u32 = 2;
/// A position that takes longer to check is skipped. It would be too hard for a person, too.
const MAX_CHECKING_STEPS: u64 = 30_000;
/// A position of Ultimate costs a small part of a usual step.
const MAX_ULTIMATE_CHECKING_STEPS: u64 = 300_000;
/// On a large board there are many more moves to rule out.
const MAX_GOMOKU_CHECKING_STEPS: u64 = 400_000;

/// A position of `variant`, and its only solution.
pub fn generate(
    variant: Variant,
    kind: PuzzleKind,
    length: u32,
    rng: &mut Rng,
    manager: &mut TimeManager,
) -> Budgeted<(Game, Cell)> {
    let max_steps = match variant {
        Variant::Ultimate | Variant::UltimateMostBoards => MAX_ULTIMATE_CHECKING_STEPS,
        _ if gomoku::large_board(variant).is_some() => MAX_GOMOKU_CHECKING_STEPS,
        _ => MAX_CHECKING_STEPS,
    };
    loop {
        for game in candidates(variant, kind, length, rng, manager)? {
            let checking = &mut TimeManager::new(Budget::steps(max_steps));
            let solution = only_solution(&game, kind, length, checking);
            manager.spend(checking.steps() + 1)?;
            if let Ok(Some(solution)) = solution {
                return Ok((game, solution));
            }
        }
    }
}

fn only_solution(
    game: &Game,
    kind: PuzzleKind,
    length: u32,
    manager: &mut TimeManager,
) -> Budgeted<Option<Cell>> {
    // Anyone would find a block.
    let must_block = || {
        game.variant().is_resizable()
            && !tactics::winning_cells(game, game.turn().other()).is_empty()
    };
    if game.legal_moves().len() < MIN_CHOICES || kind == PuzzleKind::Win && must_block() {
        return Ok(None);
    }
    let prover = &mut MoveProver::new(game);
    let is_gomoku = gomoku::large_board(game.variant()).is_some();
    if is_gomoku && kind == PuzzleKind::Win {
        // Ruling out every other move takes longest, so the first solution is looked at before that.
        let first = kind.solutions(prover, length, 1, manager)?;
        if !first
            .iter()
            .any(|&cell| gomoku::begins_as_taught(game, cell, length))
        {
            return Ok(None);
        }
    }
    let [solution] = kind.solutions(prover, length, 2, manager)?[..] else {
        return Ok(None);
    };
    let one_move_shorter = kind.solutions(prover, length - 1, 2, manager)?;
    let is_sound = match kind {
        PuzzleKind::Win => one_move_shorter.is_empty(),
        // Some wrong move must take the whole length to lose, and the solution must not simply win.
        PuzzleKind::Defend if one_move_shorter.len() <= 1 => false,
        PuzzleKind::Defend if is_gomoku => gomoku::defence_lasts(game, solution),
        PuzzleKind::Defend => {
            !prover.wins_by(solution, length + 1, manager)?
                && !prover.loses_by(solution, length + DEFENCE_MARGIN, manager)?
        }
    };
    Ok(is_sound.then_some(solution))
}
