//! What can be typed at the line-by-line game.

use tictactoe::Cell;

use super::telling::Stripe;
use crate::{
    app::{
        board::{Board, BoardAction},
        friend::read_invitation,
    },
    matches::{Address, Code, Command},
    text::{cut, escaped},
};

/// What a line asks for.
#[derive(Clone)]
pub enum Wish {
    Board(BoardAction),
    NewMatch,
    Rename,
    Resign,
    ListMatches,
    Values,
    Review,
    Retry,
    /// From practice to the match.
    Back,
    Puzzles,
    Host,
    Join(Result<(Address, Code), &'static str>),
    Know(Enquiry),
    Quit,
}

/// What changes nothing in the match.
#[derive(Clone, Copy)]
pub enum Enquiry {
    Board,
    Stripe(Stripe),
    Moves,
    Score,
    Share,
    Help,
    Quiet(bool),
}

const fn command(command: Command) -> Wish {
    Wish::Board(BoardAction::Command(command))
}

/// Each command's word, and then its key in the full-screen game if it has one.
static COMMANDS: &[(&[&str], Wish)] = &[
    (&["undo", "u"], command(Command::Undo)),
    (&["redo", "y"], command(Command::Redo)),
    (&["restart", "r"], Wish::Board(BoardAction::Restart)),
    (&["swap", "s"], command(Command::SwapSymbols)),
    (&["hint", "t"], Wish::Board(BoardAction::Hint)),
    (&["values", "a"], Wish::Values),
    (&["review", "v"], Wish::Review),
    (&["retry"], Wish::Retry),
    (&["back"], Wish::Back),
    (&["puzzle", "puzzles"], Wish::Puzzles),
    (&["draw", "d"], command(Command::CallDraw)),
    (&["resign"], Wish::Resign),
    (&["board"], Wish::Know(Enquiry::Board)),
    (&["moves"], Wish::Know(Enquiry::Moves)),
    (&["score"], Wish::Know(Enquiry::Score)),
    (&["share"], Wish::Know(Enquiry::Share)),
    (&["quiet"], Wish::Know(Enquiry::Quiet(true))),
    (&["boards"], Wish::Know(Enquiry::Quiet(false))),
    (&["help", "?"], Wish::Know(Enquiry::Help)),
    (&["quit", "q"], Wish::Quit),
];

/// These ask questions, which a script would not expect.
static AT_A_TERMINAL: &[(&[&str], Wish)] = &[
    (&["new"], Wish::NewMatch),
    (&["matches"], Wish::ListMatches),
    (&["rename"], Wish::Rename),
    (&["host"], Wish::Host),
    (
        &["join"],
        Wish::Join(Err("type join, the address and the code")),
    ),
];

fn commands(
    is_interactive: bool,
) -> impl Iterator<Item = &'static (&'static [&'static str], Wish)> {
    AT_A_TERMINAL
        .iter()
        .filter(move |_| is_interactive)
        .chain(COMMANDS)
}

/// Whatever is no command is taken for a move.
pub fn understand(line: &str, board: &Board, is_interactive: bool) -> Wish {
    let word = line.to_lowercase();
    if let Some(stripe) = stripe(&word) {
        return Wish::Know(Enquiry::Stripe(stripe));
    }
    let is_over = board.round().is_over();
    match word.as_str() {
        "y" | "yes" if board.offer_to_answer().is_some() => {
            Wish::Board(BoardAction::AnswerOffer(true))
        }
        "n" | "no" if board.offer_to_answer().is_some() => {
            Wish::Board(BoardAction::AnswerOffer(false))
        }
        "connect" if board.role().is_some() => Wish::Board(BoardAction::Resume),
        word if is_interactive && word.starts_with("join ") => Wish::Join(read_invitation(word)),
        "n" | "no" if is_over => Wish::Quit,
        "" | "y" | "yes" if is_over => Wish::Board(BoardAction::Restart),
        "" if board.is_watched() => Wish::Board(BoardAction::Pause),
        word => match commands(is_interactive).find(|(words, _)| words.contains(&word)) {
            Some((_, wish)) => wish.clone(),
            None => Wish::Board(typed_move(line)),
        },
    }
}

pub fn typed_move(line: &str) -> BoardAction {
    BoardAction::Typed(cut(&escaped(line), 20).replace('…', "..."))
}

/// What `word` asks about, if it begins with row or column.
pub fn stripe(word: &str) -> Option<Stripe> {
    if let Some(number) = word.strip_prefix("row") {
        let row = number
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        return Some(row.map_or(Stripe::Unnamed, Stripe::Row));
    }
    let top = format!("{}1", word.strip_prefix("column")?.trim()).parse::<Cell>();
    Some(top.map_or(Stripe::Unnamed, |cell| Stripe::Column(cell.col)))
}

pub fn list(is_interactive: bool) -> String {
    let words: Vec<&str> = commands(is_interactive)
        .map(|(words, _)| words[0])
        .collect();
    words.join(", ")
}

pub fn is_yes(line: &str) -> bool {
    matches!(line.to_lowercase().as_str(), "y" | "yes")
}
