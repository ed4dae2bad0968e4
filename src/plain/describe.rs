//! A round in words, for those who listen to it and do not see the board.

use tictactoe::{Cell, Line, Mark, Outcome, Rules, Variant};

use crate::{
    matches::{Match, Round, Seat},
    notation::DigitLayout,
};

/// What is asked about with `row` or `column`.
#[derive(Clone, Copy)]
pub enum RowOrColumn {
    Row(usize),
    Column(usize),
    Unnamed,
}

pub fn introduction(variant: Variant) -> String {
    let guide = variant.guide();
    let name = if variant.is_resizable() {
        "Tic-tac-toe"
    } else {
        &guide.name
    };
    format!("{name}: {}. Type help for the commands.", guide.summary)
}

/// Move `index` of `round`, counted from 0.
pub fn played(round: &Round, index: usize, digits: DigitLayout) -> String {
    const PLACES: [[&str; 3]; 3] = [
        ["top left", "top", "top right"],
        ["left", "centre", "right"],
        ["bottom left", "bottom", "bottom right"],
    ];
    let (cell, rules) = (round.moves()[index], round.game().grid());
    let name = &round.players()[round.seat_after(index)].name;
    if rules == Rules::CLASSIC {
        format!(
            "{name} played {}, {}",
            digits.label(rules, cell),
            PLACES[cell.row][cell.col]
        )
    } else {
        let mut then = round.clone();
        then.rewind(index + 1);
        let mut boards = then.game().small_boards().into_iter();
        match boards.find(|board| board.winner.is_some() && board.within(cell).is_some()) {
            Some(won) => format!("{name} played {cell} and won {won}"),
            None => format!("{name} played {cell}"),
        }
    }
}

pub fn taken_back(round: &Round, cells: &[Cell], digits: DigitLayout) -> String {
    format!(
        "Took back {}",
        listed(round, cells.iter().rev().copied(), digits)
    )
}

/// A sentence for each winning line.
pub fn winning_lines(round: &Round, digits: DigitLayout) -> Vec<String> {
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

pub fn moves(round: &Round, digits: DigitLayout) -> String {
    let numbered = |index: usize| {
        let mark = round.settings().mark_of(round.seat_after(index));
        format!(
            "{}. {mark} {}",
            index + 1,
            digits.label(round.game().grid(), round.moves()[index])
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
pub fn row_or_column(round: &Round, part: RowOrColumn, digits: DigitLayout) -> String {
    let game = round.game();
    let (name, holds): (String, &dyn Fn(&Cell) -> bool) = match part {
        RowOrColumn::Unnamed => {
            return "Name the row or the column, as in row 2 or column b".to_owned();
        }
        RowOrColumn::Row(row) => (format!("Row {}", row + 1), &move |cell| cell.row == row),
        RowOrColumn::Column(col) => (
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

fn listed(round: &Round, cells: impl IntoIterator<Item = Cell>, digits: DigitLayout) -> String {
    let names: Vec<String> = cells
        .into_iter()
        .map(|cell| digits.label(round.game().grid(), cell))
        .collect();
    names.join(", ")
}
