//! What can be typed at the line-by-line game.

use tictactoe::Cell;

use super::describe::BoardPart;
use crate::{
    control::{MatchCommand, MatchController},
    matches::MatchChange,
    notation::text::{cut, escaped},
};

/// What a line asks for.
#[derive(Clone)]
pub enum LineCommand {
    Play(MatchCommand),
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
    /// `None` for the word alone.
    Join(Option<String>),
    Show(InfoRequest),
    Quit,
}

/// A command that changes nothing in the match.
#[derive(Clone, Copy)]
pub enum InfoRequest {
    Board,
    BoardPart(BoardPart),
    Moves,
    LastMove,
    Score,
    Share,
    /// Saves the round as SGF.
    Export,
    Help,
    Quiet(bool),
    /// Not a command, but the answer to a move that is typed after the result.
    RoundIsOver,
}

const fn change(change: MatchChange) -> LineCommand {
    LineCommand::Play(MatchCommand::Change(change))
}

/// Each command's word, and then its key in the full-screen game if it has one.
static COMMANDS: &[(&[&str], LineCommand)] = &[
    (&["undo", "u"], change(MatchChange::Undo)),
    (&["redo", "y"], change(MatchChange::Redo)),
    (&["restart", "r"], LineCommand::Play(MatchCommand::Restart)),
    (&["swap", "s"], change(MatchChange::SwapSymbols)),
    (&["hint", "t"], LineCommand::Play(MatchCommand::Hint)),
    (&["values", "a"], LineCommand::Values),
    (&["review", "v"], LineCommand::Review),
    (&["retry"], LineCommand::Retry),
    (&["next"], LineCommand::Play(MatchCommand::NextMistake)),
    (&["back"], LineCommand::Back),
    (&["puzzle", "puzzles"], LineCommand::Puzzles),
    (&["draw", "d"], change(MatchChange::CallDraw)),
    (&["resign"], LineCommand::Resign),
    (&["board"], LineCommand::Show(InfoRequest::Board)),
    (&["moves"], LineCommand::Show(InfoRequest::Moves)),
    (&["last"], LineCommand::Show(InfoRequest::LastMove)),
    (&["score"], LineCommand::Show(InfoRequest::Score)),
    (&["share"], LineCommand::Show(InfoRequest::Share)),
    (&["sgf"], LineCommand::Show(InfoRequest::Export)),
    (&["quiet"], LineCommand::Show(InfoRequest::Quiet(true))),
    (&["boards"], LineCommand::Show(InfoRequest::Quiet(false))),
    (&["help", "?"], LineCommand::Show(InfoRequest::Help)),
    (&["quit", "q"], LineCommand::Quit),
];

/// These ask questions, which a script would not expect.
static AT_A_TERMINAL: &[(&[&str], LineCommand)] = &[
    (&["new"], LineCommand::NewMatch),
    (&["matches"], LineCommand::ListMatches),
    (&["rename"], LineCommand::Rename),
    (&["host"], LineCommand::Host),
    (&["join"], LineCommand::Join(None)),
];

fn commands(
    is_interactive: bool,
) -> impl Iterator<Item = &'static (&'static [&'static str], LineCommand)> {
    AT_A_TERMINAL
        .iter()
        .filter(move |_| is_interactive)
        .chain(COMMANDS)
}

/// Whatever is no command is taken for a move.
pub fn parse(line: &str, controller: &MatchController, is_interactive: bool) -> LineCommand {
    let word = line.to_lowercase();
    if let Some(board_part) = board_part(&word) {
        return LineCommand::Show(InfoRequest::BoardPart(board_part));
    }
    let is_over = controller.round().is_over();
    match word.as_str() {
        "y" | "yes" if controller.has_offer_to_answer() => {
            LineCommand::Play(MatchCommand::AnswerOffer(true))
        }
        "n" | "no" if controller.has_offer_to_answer() => {
            LineCommand::Play(MatchCommand::AnswerOffer(false))
        }
        "swap" if controller.round().must_choose() => LineCommand::Play(typed_move(line)),
        "run" if controller.stopped_bot().is_some() => LineCommand::Play(MatchCommand::RunBot),
        "connect" if controller.session().is_some() => LineCommand::Play(MatchCommand::Resume),
        word if is_interactive && word.contains("join ") => {
            LineCommand::Join(Some(line.to_owned()))
        }
        "n" | "no" if is_over => LineCommand::Quit,
        "" | "y" | "yes" if is_over => LineCommand::Play(MatchCommand::Restart),
        "" if controller.is_watched() => LineCommand::Play(MatchCommand::TogglePause),
        word => match commands(is_interactive).find(|(words, _)| words.contains(&word)) {
            Some((_, command)) => command.clone(),
            None if is_over => LineCommand::Show(InfoRequest::RoundIsOver),
            None => LineCommand::Play(typed_move(line)),
        },
    }
}

/// The answer to a move at a question such as "Play another round?".
pub const ROUND_IS_OVER: &str =
    "The round is over, so no move can be made. Answer yes or no, or type help";

pub fn typed_move(line: &str) -> MatchCommand {
    MatchCommand::PlaceTyped(cut(&escaped(line), 20).replace('…', "..."))
}

/// What `word` asks about, if it begins with row or column, or names one of Ultimate's boards.
pub fn board_part(word: &str) -> Option<BoardPart> {
    if let Some(name) = word.strip_prefix("board")
        && !["", "s"].contains(&name)
    {
        return Some(BoardPart::SmallBoard(name.trim().parse().ok()));
    }
    if let Some(number) = word.strip_prefix("row") {
        let row = number
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        return Some(row.map_or(BoardPart::Unnamed, BoardPart::Row));
    }
    let top = format!("{}1", word.strip_prefix("column")?.trim()).parse::<Cell>();
    Some(top.map_or(BoardPart::Unnamed, |cell| BoardPart::Column(cell.col)))
}

pub fn names(is_interactive: bool) -> String {
    let words: Vec<&str> = commands(is_interactive)
        .map(|(words, _)| words[0])
        .collect();
    words.join(", ")
}

pub fn is_yes(line: &str) -> bool {
    matches!(line.to_lowercase().as_str(), "y" | "yes")
}

pub fn is_quit(line: &str) -> bool {
    matches!(line.to_lowercase().as_str(), "q" | "quit")
}
