//! What can be typed at the line-by-line game.

use crate::{
    app::board::{Board, BoardAction},
    matches::Command,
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
    Help,
    Quit,
}

const fn command(command: Command) -> Wish {
    Wish::Board(BoardAction::Command(command))
}

/// Each command's word, and then its key in the full-screen game if it has one.
static COMMANDS: [(&[&str], Wish); 9] = [
    (&["undo", "u"], command(Command::Undo)),
    (&["redo", "y"], command(Command::Redo)),
    (&["restart", "r"], Wish::Board(BoardAction::Restart)),
    (&["swap", "s"], command(Command::SwapSymbols)),
    (&["hint", "t"], Wish::Board(BoardAction::Hint)),
    (&["draw", "d"], command(Command::CallDraw)),
    (&["resign"], Wish::Resign),
    (&["help", "?"], Wish::Help),
    (&["quit", "q"], Wish::Quit),
];

/// These ask questions, which a script would not expect.
static AT_A_TERMINAL: [(&[&str], Wish); 3] = [
    (&["new"], Wish::NewMatch),
    (&["matches"], Wish::ListMatches),
    (&["rename"], Wish::Rename),
];

fn commands(
    is_interactive: bool,
) -> impl Iterator<Item = &'static (&'static [&'static str], Wish)> {
    AT_A_TERMINAL
        .iter()
        .filter(move |_| is_interactive)
        .chain(&COMMANDS)
}

/// Whatever is no command is taken for a move.
pub fn understand(line: &str, board: &Board, is_interactive: bool) -> Wish {
    let word = line.to_lowercase();
    let is_over = board.round().is_over();
    match word.as_str() {
        "n" | "no" if is_over => Wish::Quit,
        "" | "y" | "yes" if is_over => Wish::Board(BoardAction::Restart),
        "" if board.is_paused => Wish::Board(BoardAction::Pause),
        word => match commands(is_interactive).find(|(words, _)| words.contains(&word)) {
            Some((_, wish)) => wish.clone(),
            None => Wish::Board(BoardAction::Typed(
                cut(&escaped(line), 20).replace('…', "..."),
            )),
        },
    }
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
