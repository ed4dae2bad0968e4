//! A round in words, for those who listen to it and do not see the board.

use tictactoe::{Cell, Line, Mark, Outcome};

use crate::{
    app::Digits,
    matches::{Match, Round, Seat},
};

/// What is asked about with `row` or `column`.
#[derive(Clone, Copy)]
pub enum Stripe {
    Row(usize),
    Column(usize),
    Unnamed,
}

/// Move `place` of `round`, counted from 0.
pub fn played(round: &Round, place: usize, digits: Digits) -> String {
    const PLACES: [[&str; 3]; 3] = [
        ["top left", "top", "top right"],
        ["left", "centre", "right"],
        ["bottom left", "bottom", "bottom right"],
    ];
    let (cell, rules) = (round.moves()[place], round.game().grid());
    let name = &round.players()[round.seat_after(place)].name;
    if Digits::apply_to(rules) {
        format!(
            "{name} played {}, {}",
            digits.label(rules, cell),
            PLACES[cell.row][cell.col]
        )
    } else {
        let mut then = round.clone();
        then.rewind(place + 1);
        let mut boards = then.game().small_boards().into_iter();
        match boards.find(|board| board.winner.is_some() && board.within(cell).is_some()) {
            Some(won) => format!("{name} played {cell} and won {won}"),
            None => format!("{name} played {cell}"),
        }
    }
}

pub fn taken_back(round: &Round, cells: &[Cell], digits: Digits) -> String {
    format!(
        "Took back {}",
        listed(round, cells.iter().rev().copied(), digits)
    )
}

/// A sentence for each winning line.
pub fn winning_lines(round: &Round, digits: Digits) -> Vec<String> {
    let Outcome::Win(win) = round.game().outcome() else {
        return Vec::new();
    };
    let game = round.game();
    let sentence = |&line: &Line| {
        // A line of small boards has no cells to name.
        let cells = game
            .small_boards()
            .is_empty()
            .then(|| format!(": {}", listed(round, line.cells(), digits)));
        format!("{}{}", game.describe_line(line), cells.unwrap_or_default())
    };
    win.lines().iter().map(sentence).collect()
}

/// A sentence for each side that has won small boards.
pub fn boards_won(round: &Round) -> Vec<String> {
    let boards = round.game().small_boards();
    let sentence = |mark| {
        let won: Vec<String> = boards
            .iter()
            .filter(|board| board.winner == Some(mark))
            .map(ToString::to_string)
            .collect();
        (!won.is_empty()).then(|| format!("{mark} has won {}", won.join(", ")))
    };
    [Mark::X, Mark::O]
        .into_iter()
        .filter_map(sentence)
        .collect()
}

pub fn moves(round: &Round, digits: Digits) -> String {
    let numbered = |place: usize| {
        let mark = round.settings().mark_of(round.seat_after(place));
        format!(
            "{}. {mark} {}",
            place + 1,
            digits.label(round.game().grid(), round.moves()[place])
        )
    };
    let moves: Vec<String> = (0..round.moves().len()).map(numbered).collect();
    if moves.is_empty() {
        "No move has been made yet".to_owned()
    } else {
        format!("Moves: {}", moves.join(", "))
    }
}

/// Only the marks are named, since most of a large board is empty.
pub fn stripe(round: &Round, stripe: Stripe, digits: Digits) -> String {
    let game = round.game();
    let (name, holds): (String, &dyn Fn(&Cell) -> bool) = match stripe {
        Stripe::Unnamed => return "Name the row or the column, as in row 2 or column b".to_owned(),
        Stripe::Row(row) => (format!("Row {}", row + 1), &move |cell| cell.row == row),
        Stripe::Column(col) => (
            format!(
                "Column {}",
                Cell::new(0, col).to_string().trim_end_matches('1')
            ),
            &move |cell| cell.col == col,
        ),
    };
    let cells: Vec<Cell> = game.grid().cells().filter(holds).collect();
    let marks_of = |mark| {
        let held: Vec<Cell> = cells
            .iter()
            .copied()
            .filter(|&cell| game.mark_at(cell) == Some(mark))
            .collect();
        (!held.is_empty()).then(|| format!("{mark} on {}", listed(round, held, digits)))
    };
    let marks: Vec<String> = [Mark::X, Mark::O]
        .into_iter()
        .filter_map(marks_of)
        .collect();
    match (cells.is_empty(), marks.is_empty()) {
        (true, _) => format!("{name} is not on the board"),
        (false, true) => format!("{name} is empty"),
        (false, false) => format!("{name}: {}", marks.join("; ")),
    }
}

pub fn score(match_: &Match) -> String {
    let (score, round) = (match_.score(), match_.round());
    let wins =
        Seat::BOTH.map(|seat| format!("{}: {}", round.players()[seat].name, score.wins[seat]));
    let goal = round
        .settings()
        .first_to
        .map(|wins| format!(". First to {wins}"));
    format!(
        "Score. {}, draws: {}{}",
        wins.join(", "),
        score.draws,
        goal.unwrap_or_default()
    )
}

fn listed(round: &Round, cells: impl IntoIterator<Item = Cell>, digits: Digits) -> String {
    let names: Vec<String> = cells
        .into_iter()
        .map(|cell| digits.label(round.game().grid(), cell))
        .collect();
    names.join(", ")
}
