//! What is said about a puzzle: its task, and how the player's try at it stands.

mod help;
pub mod progress;

pub use help::refutation;
use tictactoe::{Mark, Puzzle, PuzzleKind, Variant};

use super::{Status, Tone, counted, play};
use crate::{
    control::{Attempt, Notice, Origin, Phase, SolveStatus},
    matches::progress::{Assistance, Day},
    notation::DigitLayout,
};

/// For the help of both front ends.
pub const RULES: &str = "You play X. Win in the number of moves that is given, or find the move that stops O. \
    A hint gives the theme, then the line, then the cell, which counts as helped. Your level rises if you need no \
    hint, and falls after a wrong move, a skip or the solution. Your own mistakes come back until you solve them.";

pub fn title(origin: &Origin, today: Day) -> &'static str {
    match origin {
        Origin::Generated(spec) if spec.day() == Some(today) => "Today's puzzle",
        Origin::Generated(spec) if spec.day().is_some() => "Daily puzzle",
        Origin::Generated(_) => "Puzzle",
        Origin::Mistake(_) => "Your mistake",
    }
}

pub fn goal(attempt: &Attempt) -> String {
    match (attempt.puzzle.kind(), attempt.puzzle.solutions()) {
        (PuzzleKind::Win, _) => format!("X to move and win in {}", attempt.moves_left()),
        (_, [_]) => "X to move: find the only defence".to_owned(),
        _ => "X to move: find a defence".to_owned(),
    }
}

/// The goal in plain words, with the length of a line.
fn task(attempt: &Attempt) -> String {
    let (variant, k) = (attempt.game().variant(), attempt.game().rules().k());
    let (kind, moves) = (attempt.puzzle.kind(), attempt.moves_left());
    let in_time = match moves {
        1 => "in 1 move".to_owned(),
        _ => format!("within {moves} moves"),
    };
    match (kind, variant) {
        (PuzzleKind::Win, Variant::Ultimate) => format!("Win {k} small boards in a row {in_time}"),
        (PuzzleKind::Win, Variant::UltimateMostBoards) => {
            format!("Win by a line or by most boards {in_time}")
        }
        (PuzzleKind::Win, Variant::Misere) => format!("Force O to make {k} in a row {in_time}"),
        (PuzzleKind::Win, _) => format!("Make {k} in a row {in_time}"),
        (_, Variant::Ultimate) => {
            format!("Stop O from winning {k} small boards in a row {in_time}")
        }
        (_, Variant::UltimateMostBoards) => {
            format!("Stop O from winning by a line or by most boards {in_time}")
        }
        (_, Variant::Misere) => format!("Keep O from forcing you to make {k} in a row {in_time}"),
        _ => format!("Stop O from making {k} in a row {in_time}"),
    }
}

/// `notice` is the answer to the player's last command. Of a refutation, `moves_shown` are on the board.
pub fn status(
    attempt: &Attempt,
    origin: &Origin,
    notice: Option<&Notice>,
    moves_shown: usize,
    digits: DigitLayout,
) -> Status {
    match (&attempt.phase, attempt.status) {
        (Phase::Solving, _) if attempt.game().turn() == Mark::X => {
            players_turn(attempt, origin, notice, digits)
        }
        (Phase::Solving, _) => Status::new(
            Tone::Player(Mark::O),
            "O is looking for an answer…",
            Vec::new(),
        ),
        (Phase::Refuted(wrong), _) => refutation(attempt, wrong, moves_shown, digits),
        (Phase::Solution(line), SolveStatus::Unsolved | SolveStatus::SolutionSeen) => {
            let moves = help::solution(attempt.game(), line, digits);
            Status::new(Tone::Neutral, "The solution", vec![moves])
        }
        (_, SolveStatus::Solved(assistance)) => {
            let remark = share_line(attempt, origin).unwrap_or_else(|| effort(assistance));
            let verdict = if assistance.is_helped() {
                "Solved, with help."
            } else {
                "Solved!"
            };
            let headline = format!("{verdict} {}", achievement(&attempt.puzzle));
            Status::new(Tone::Player(Mark::X), headline, vec![remark])
        }
        (Phase::WaitingForSolution, _) => {
            let remark = "Looking for the solution…".to_owned();
            Status::new(Tone::Neutral, goal(attempt), vec![remark])
        }
        (Phase::Solved, _) => {
            let remark = "It does not count, since you had seen the solution".to_owned();
            Status::new(Tone::Neutral, achievement(&attempt.puzzle), vec![remark])
        }
    }
}

fn players_turn(
    attempt: &Attempt,
    origin: &Origin,
    notice: Option<&Notice>,
    digits: DigitLayout,
) -> Status {
    let details = match (notice, attempt.hint()) {
        (Some(notice), _) => play::notice_sentences(notice, attempt.controller.round(), digits),
        (None, Some((step, clue))) => help::hint(attempt, step, clue, digits),
        (None, None) => instructions(attempt, origin, digits),
    };
    match notice.and_then(play::complaint) {
        Some(complaint) => Status::new(Tone::Warning, complaint, details),
        None => Status::new(Tone::Player(Mark::X), goal(attempt), details),
    }
}

fn instructions(attempt: &Attempt, origin: &Origin, digits: DigitLayout) -> Vec<String> {
    let label = |cell| digits.label(attempt.game().variant(), cell);
    let rule = play::rule_for_next_move(&attempt.controller, digits)
        .into_iter()
        .next();
    if let Some(&reply) = attempt.moves_made().last() {
        let so_far = [
            "Right so far".to_owned(),
            format!("O played {}", label(reply)),
        ];
        return so_far
            .into_iter()
            .chain(rule)
            .chain([task(attempt)])
            .collect();
    }
    let remark = match (origin, attempt.puzzle.kind()) {
        (Origin::Mistake(mistake), _) => {
            format!("In your round you played {}", label(mistake.played))
        }
        (_, PuzzleKind::Win) => "Only one first move is quick enough".to_owned(),
        _ => "All moves but one lose".to_owned(),
    };
    [task(attempt)]
        .into_iter()
        .chain(rule)
        .chain([remark])
        .collect()
}

fn achievement(puzzle: &Puzzle) -> String {
    match puzzle.kind() {
        PuzzleKind::Win => format!("X wins in {}", puzzle.length()),
        _ => "O is stopped".to_owned(),
    }
}

fn effort(assistance: Assistance) -> String {
    match aids(assistance)[..] {
        [] => "With no slip, and no help".to_owned(),
        ref aids => format!("With {}", aids.join(" and ")),
    }
}

/// As in "a hint" and "2 slips".
fn aids(assistance: Assistance) -> Vec<String> {
    let hint = assistance.hint.map(|_| {
        if assistance.is_helped() {
            "help"
        } else {
            "a hint"
        }
    });
    let slips =
        (assistance.wrong_moves > 0).then(|| counted(assistance.wrong_moves as usize, "slip"));
    hint.map(str::to_owned).into_iter().chain(slips).collect()
}

/// How a day's puzzle went, once it is solved. It names no move and no theme.
pub fn share_line(attempt: &Attempt, origin: &Origin) -> Option<String> {
    let (Origin::Generated(spec), SolveStatus::Solved(assistance)) = (origin, attempt.status)
    else {
        return None;
    };
    let name = progress::puzzle_name(spec.series, spec.length);
    let mut line = format!("{} {}: {name}, solved", env!("CARGO_BIN_NAME"), spec.day()?);
    if assistance != Assistance::default() {
        line += &format!(" with {}", aids(assistance).join(" and "));
    }
    Some(line)
}
