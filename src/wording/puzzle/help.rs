//! What a puzzle explains: the steps of a hint, the solution, and the moves that refute a wrong one.

use tictactoe::{Cell, Game, Mark, MoveTheme, Outcome, PuzzleKind, Tactic, Variant};

use crate::{
    coach::{
        after_line,
        reasons::{merit, oversight},
    },
    control::{Attempt, Clue, Refutation},
    matches::progress::HintStep,
    notation::DigitLayout,
    wording::{
        Status, Tone, coach,
        coach::reasons::{name, tactic_phrase},
    },
};

pub fn hint(attempt: &Attempt, step: HintStep, clue: &Clue, digits: DigitLayout) -> Vec<String> {
    let game = attempt.game();
    match step {
        HintStep::Theme => vec![format!("Hint 1 of 3: look for {}", theme(attempt, clue))],
        HintStep::Line => vec![
            format!(
                "Hint 2 of 3: play {}",
                place_of_line(game, &clue.line, digits)
            ),
            "Hint 3 counts as help".to_owned(),
        ],
        HintStep::Cell => {
            let cell = coach::label_with_key(game, clue.cell, digits);
            let does = which_does(game, clue.cell, clue.theme.as_ref(), digits);
            vec![format!("Hint 3 of 3: play {cell}{does}")]
        }
    }
}

fn theme(attempt: &Attempt, clue: &Clue) -> String {
    let is_ultimate = attempt.game().variant().is_ultimate();
    let first = match clue
        .theme
        .as_ref()
        .map(|tactic| (tactic.theme, name(tactic)))
    {
        Some((MoveTheme::Fork, name)) => return format!("{name}, with two ways to win"),
        Some((MoveTheme::PreparesFork, name)) => return name,
        Some((MoveTheme::WinsBoard, _)) => "a small board to win".to_owned(),
        Some((MoveTheme::TakesKeyCell, _)) => "a cell that O needs".to_owned(),
        Some((MoveTheme::StopsFork, _)) => "a move that stops a fork".to_owned(),
        // Such a move of Ultimate is mostly about where O must answer.
        Some((MoveTheme::ThreatensBoard | MoveTheme::SendsSafely, _)) | None if is_ultimate => {
            return "the right board to send O to".to_owned();
        }
        Some((_, name)) => name,
        None => "a quiet move".to_owned(),
    };
    match &clue.later_fork {
        Some(fork) => format!("{first} that leads to {}", name(fork)),
        None => first,
    }
}

/// As in "on the row from a3 to f3".
fn place_of_line(game: &Game, line: &[Cell], digits: DigitLayout) -> String {
    let [first, .., last] = *line else {
        return "at the edge".to_owned();
    };
    let direction = match (first.row == last.row, first.col == last.col) {
        (true, _) => "row",
        (_, true) => "column",
        _ => "diagonal",
    };
    let [first, last] = [first, last].map(|cell| digits.label(game.variant(), cell));
    format!("on the {direction} from {first} to {last}")
}

/// As in ", which makes a fork", or nothing.
fn which_does(game: &Game, cell: Cell, tactic: Option<&Tactic>, digits: DigitLayout) -> String {
    let phrase =
        tactic.map(|tactic| format!(", which {}", tactic_phrase(game, cell, tactic, digits)));
    phrase.unwrap_or_default()
}

/// A single move comes with its reason.
pub fn solution(game: &Game, line: &[Cell], digits: DigitLayout) -> String {
    let moves = coach::line_of_moves(game, line, digits);
    match *line {
        [cell] => moves + &which_does(game, cell, merit(game, cell).as_ref(), digits),
        _ => moves,
    }
}

/// What is said once `moves_shown` moves of `wrong` are on the board: the last of them, with its reason.
pub fn refutation(
    attempt: &Attempt,
    wrong: &Refutation,
    moves_shown: usize,
    digits: DigitLayout,
) -> Status {
    let label = |cell| digits.label(attempt.game().variant(), cell);
    let headline = match attempt.puzzle.kind() {
        PuzzleKind::Win => format!(
            "{} does not win in {}",
            label(wrong.line[0]),
            attempt.moves_left()
        ),
        _ => format!("{} does not stop O", label(wrong.line[0])),
    };
    let index = moves_shown.clamp(1, wrong.line.len()) - 1;
    let (game, cell) = (
        after_line(attempt.game(), &wrong.line[..index]),
        wrong.line[index],
    );
    let does = which_does(&game, cell, merit(&game, cell).as_ref(), digits);
    let this_move = match (index, game.turn()) {
        (0, _) => wrong_move(&game, cell, digits),
        (_, Mark::O) => format!("O answers {}{does}", label(cell)),
        (_, Mark::X) => format!("X tries {}{does}", label(cell)),
    };
    let is_last = index + 1 == wrong.line.len();
    let ending = is_last.then(|| ending(&after_line(&game, &[cell]), wrong.winner).to_owned());
    Status::new(
        Tone::Warning,
        headline,
        [this_move].into_iter().chain(ending).collect(),
    )
}

/// It does not name the better move, which the player is still to find.
fn wrong_move(game: &Game, cell: Cell, digits: DigitLayout) -> String {
    let allows_fork = || {
        game.themes(cell)
            .into_iter()
            .find(|tactic| tactic.theme == MoveTheme::AllowsFork)
    };
    let phrase = |tactic| tactic_phrase(game, cell, &tactic, digits);
    match (
        oversight(game, cell).or_else(allows_fork),
        merit(game, cell),
    ) {
        (Some(flaw), _) if flaw.theme == MoveTheme::MissesWin => {
            "It misses a win in one".to_owned()
        }
        (Some(flaw), _) => format!("It {}", phrase(flaw)),
        (None, Some(merit)) => format!("It {}, but that is not enough", phrase(merit)),
        (None, None) if game.variant() == Variant::Misere => {
            "It leaves O the better cells".to_owned()
        }
        (None, None) => "It makes no threat that O must answer".to_owned(),
    }
}

fn ending(game: &Game, winner: Option<Mark>) -> &'static str {
    match (game.outcome(), winner) {
        (Outcome::Draw, _) => "It is a draw",
        (Outcome::Win(_), Some(Mark::O)) => "O has won",
        (_, Some(Mark::O)) => "O goes on to win",
        (_, Some(Mark::X)) => "X still wins, but not in time",
        (_, None) => "X has no win in time",
    }
}
