//! A round in words, for those who listen to it and do not see the board.

use tictactoe::{Action, Cell, Line, Mark, Outcome, Rules, Variant};

use crate::{
    matches::{Match, Round, Seat},
    notation::{DigitLayout, place_name},
    wording::{play::ULTIMATE_CELL_NAMES, ultimate::board_won_by},
};

const NO_MOVE_YET: &str = "No move has been made yet";

/// What is asked about with `row`, `column` or `board 5`.
#[derive(Clone, Copy)]
pub enum BoardPart {
    Row(usize),
    Column(usize),
    /// `row` or `column` without a number or a letter.
    Unnamed,
    /// One of Ultimate's boards, if a single character followed `board`.
    SmallBoard(Option<char>),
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
    let (cell, variant) = (round.moves()[index], round.game().variant());
    let name = &round.players()[round.seat_to_move_at(index)].name;
    let label = digits.label(variant, cell);
    if variant.rules() == Rules::CLASSIC {
        format!("{name} played {label}, {}", place_name(cell))
    } else {
        match board_won_by(round, index) {
            Some(won) => format!("{name} played {label} and won {}", digits.board_label(won)),
            None => format!("{name} played {label}"),
        }
    }
}

pub fn last_move(round: &Round, digits: DigitLayout) -> String {
    match round.moves().len().checked_sub(1) {
        Some(index) => played(round, index, digits),
        None => NO_MOVE_YET.to_owned(),
    }
}

pub fn taken_back(round: &Round, actions: &[Action], digits: DigitLayout) -> String {
    let name = |action: &Action| match *action {
        Action::Place(cell) => digits.label(round.game().variant(), cell),
        Action::Choose(_) => "the choice in Swap2".to_owned(),
    };
    let names = Vec::from_iter(actions.iter().rev().map(name));
    format!("Took back {}", names.join(", "))
}

/// A sentence for each winning line. A win by count has none.
pub fn winning_lines(round: &Round, digits: DigitLayout) -> Vec<String> {
    let Outcome::Win(win) = round.game().outcome() else {
        return Vec::new();
    };
    if win.is_by_count() {
        return Vec::new();
    }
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
pub fn boards_won(round: &Round, digits: DigitLayout) -> Vec<String> {
    let boards = round.game().small_boards();
    let sentence = |mark| {
        let won: Vec<String> = boards
            .iter()
            .filter(|board| board.winner == Some(mark))
            .map(|&board| digits.board_label(board))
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
        let mark = round.game().mover_of(index);
        format!(
            "{}. {mark} {}",
            index + 1,
            digits.label(round.game().variant(), round.moves()[index])
        )
    };
    let moves: Vec<String> = (0..round.moves().len()).map(numbered).collect();
    if moves.is_empty() {
        NO_MOVE_YET.to_owned()
    } else {
        format!("Moves: {}", moves.join(", "))
    }
}

pub fn board_part(round: &Round, part: BoardPart, digits: DigitLayout) -> String {
    let cells = round.game().rules().cells();
    match part {
        BoardPart::Unnamed => "Name the row or the column, as in row 2 or column b".to_owned(),
        BoardPart::Row(row) => {
            let name = format!("Row {}", row + 1);
            marks_in(round, &name, cells.filter(|cell| cell.row == row), digits)
        }
        BoardPart::Column(col) => {
            let top = Cell::new(0, col).to_string();
            let name = format!("Column {}", top.trim_end_matches('1'));
            marks_in(round, &name, cells.filter(|cell| cell.col == col), digits)
        }
        BoardPart::SmallBoard(name) => small_board(round, name, digits),
    }
}

fn small_board(round: &Round, name: Option<char>, digits: DigitLayout) -> String {
    let boards = round.game().small_boards();
    if boards.is_empty() {
        return "This game has only one board. Type board, row 2 or column b".to_owned();
    }
    let place = name.and_then(|name| digits.place(name));
    let Some(&board) = boards.iter().find(|board| Some(board.place) == place) else {
        return "Name a board from 1 to 9, as in board 5".to_owned();
    };
    let name = digits.board_label(board).replacen('b', "B", 1);
    let cells = Rules::CLASSIC.cells().map(|within| board.cell(within));
    let marks = marks_in(round, &name, cells, digits);
    match board.winner {
        Some(winner) => format!("{marks}. {winner} has won it"),
        None if board.is_closed => format!("{marks}. It is full"),
        None => marks,
    }
}

/// Only the marks are named, since most of a large board is empty.
fn marks_in(
    round: &Round,
    name: &str,
    cells: impl Iterator<Item = Cell>,
    digits: DigitLayout,
) -> String {
    let cells: Vec<Cell> = cells.collect();
    let marks_of = |mark| {
        let held: Vec<Cell> = cells
            .iter()
            .copied()
            .filter(|&cell| round.game().mark_at(cell) == Some(mark))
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

/// The part of `help` that says how to make a move, and how to ask about a part of the board.
pub fn how_to_type(variant: Variant, digits: DigitLayout) -> String {
    let (moving, parts) = if variant.is_ultimate() {
        let one = digits.cell(1).map_or("", place_name);
        (
            format!(
                "{ULTIMATE_CELL_NAMES} Number 1 is at the {one}. To move, type a board and a cell, such as 53."
            ),
            "board 5",
        )
    } else {
        let or_digit = if variant.rules() == Rules::CLASSIC {
            "a number from 1 to 9, or "
        } else {
            ""
        };
        (
            format!("To move, type {or_digit}a column letter and a row number, such as b2."),
            "row 2 or column b",
        )
    };
    format!("{moving} To hear a part of the board, type {parts}. Quiet stops the printed boards.")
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
        .map(|cell| digits.label(round.game().variant(), cell))
        .collect();
    names.join(", ")
}
