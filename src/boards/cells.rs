//! What the cells of a board mean: which texts are the same symbol, and which are empty.

use std::collections::HashMap;

use tictactoe::{FieldError, Outcome, Rules, find_winner};
use unicode_normalization::UnicodeNormalization;

use super::{Board, Hints, Symbol};

/// The signs that always stand for an empty cell in text.
pub const EMPTY_SIGNS: [char; 4] = ['.', '-', '_', '·'];

/// Whether `word` is what some language prints for no value, such as `None`, `<nil>` or `Cell::Empty`.
pub fn means_nothing(word: &str) -> bool {
    const WORDS: [&str; 9] = [
        "null",
        "none",
        "nil",
        "undefined",
        "nan",
        "na",
        "nothing",
        "empty",
        "blank",
    ];
    let name = word
        .trim_matches(['<', '>'])
        .rsplit([':', '.'])
        .next()
        .unwrap_or(word);
    WORDS
        .iter()
        .any(|nothing| name.eq_ignore_ascii_case(nothing))
}

/// `cell` without its margins, its quotes or emphasis, or the brackets that mark it out.
pub fn bare(cell: &str) -> &str {
    const WRAPPERS: [(&str, &str); 7] = [
        ("\"", "\""),
        ("'", "'"),
        ("[", "]"),
        ("(", ")"),
        ("**", "**"),
        ("`", "`"),
        ("_", "_"),
    ];
    let cell = cell.trim();
    let unwrapped = |&(open, close): &(&str, &str)| cell.strip_prefix(open)?.strip_suffix(close);
    if cell.len() < 2 {
        cell
    } else {
        WRAPPERS.iter().find_map(unwrapped).map_or(cell, str::trim)
    }
}

/// Whether `cell` looks like a row, or a piece of one, that was not cut apart.
pub fn is_several_marks(cell: &str) -> bool {
    let is_wide_mark = cell.len() == 2 && cell.bytes().next() == cell.bytes().last();
    let is_marks = cell
        .chars()
        .all(|c| "xoXO ,".contains(c) || EMPTY_SIGNS.contains(&c));
    let is_spaced_out = cell.trim().contains(' ')
        && cell
            .split_whitespace()
            .all(|part| part.chars().count() == 1);
    is_spaced_out
        || cell.chars().nth(1).is_some()
            && is_marks
            && !is_wide_mark
            && !cell.chars().all(|c| c == '_')
}

pub fn is_x_or_o(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Text(text) if matches!(text.as_str(), "x" | "o" | "X" | "O" | "❌" | "⭕"))
}

/// A character that is no player's mark by nature.
pub fn is_mere_sign(text: &str) -> bool {
    let mut characters = text.chars().filter(|&c| c != '\u{fe0f}');
    let is_sign = |c: char| c.is_ascii_punctuation() || "·•∙⋅□☐▢⬜⬛➕┼–—".contains(c);
    characters.next().is_some_and(is_sign) && characters.next().is_none()
}

/// In text, case does not matter: a word keeps its first spelling, and a letter becomes a capital.
pub fn as_text(board: Board, hints: Hints) -> Board {
    let named_empty = hints.empty.map(str::to_lowercase);
    let mut spellings = HashMap::new();
    board.translated(|symbol| {
        let Symbol::Text(text) = symbol else {
            return Some(symbol.clone());
        };
        let folded: String = text.to_lowercase().nfc().collect();
        if text.chars().all(|c| EMPTY_SIGNS.contains(&c))
            || means_nothing(text)
            || named_empty.as_ref() == Some(&folded)
        {
            return None;
        }
        let is_word = text.chars().nth(1).is_some();
        let spelling = spellings.entry(folded).or_insert_with(|| {
            if is_word {
                text.clone()
            } else {
                text.to_uppercase()
            }
        });
        Some(Symbol::Text(spelling.clone()))
    })
}

/// In a list, a symbol is exactly what its program made it.
pub fn as_data(board: Board, hints: Hints) -> Board {
    let named_number = hints.empty.and_then(|token| token.parse::<f64>().ok());
    board.translated(|symbol| {
        let is_empty = match symbol {
            Symbol::Text(text) => text.trim().is_empty() || hints.empty == Some(text),
            Symbol::Number(number) => named_number.is_some() && number.as_f64() == named_number,
        };
        (!is_empty).then(|| symbol.clone())
    })
}

/// On a board that has no empty cell, finds those that are written in some other way. Returns what to
/// tell the user, if that was a matter of judgement.
pub fn find_empty_cells(board: Board, hints: Hints) -> (Board, Option<String>) {
    let is_code = |symbol: &&Symbol| symbol.to_string() == "0" || is_mere_sign(&symbol.to_string());
    if board.symbols().iter().all(is_x_or_o) {
        return (board, None);
    }
    if shows_cell_numbers(&board) {
        return (
            board.translated(|symbol| is_x_or_o(symbol).then(|| symbol.clone())),
            None,
        );
    }
    let may_have_code = board.symbols().len() <= 3
        && hints.empty != Some("")
        && board.cells().all(|cell| cell.is_some());
    let codes: Vec<&Symbol> = board.symbols().iter().filter(is_code).collect();
    if !may_have_code || codes.is_empty() || is_legal(&board, hints) {
        return (board, None);
    }
    let without = |code: &Symbol| {
        board
            .clone()
            .translated(|symbol| (symbol != code).then(|| symbol.clone()))
    };
    let mut legal: Vec<(&Symbol, Board)> = codes
        .into_iter()
        .map(|code| (code, without(code)))
        .collect();
    legal.retain(|(_, board)| is_legal(board, hints));
    match legal.pop().filter(|_| legal.is_empty()) {
        Some((code, board)) => {
            let note = format!(
                "{code} is read as an empty cell, since only that makes a legal position; --empty '' turns this off"
            );
            (board, Some(note))
        }
        None => (board, None),
    }
}

/// Whether each cell is X, O or its own number: counted from 1, from 0, or as on a keypad.
fn shows_cell_numbers(board: &Board) -> bool {
    /// What makes a digit an emoji.
    const KEYCAP: [char; 2] = ['\u{fe0f}', '\u{20e3}'];
    let (rows, cols) = board.size();
    let numbers: Vec<Option<usize>> = board
        .symbols()
        .iter()
        .map(|symbol| symbol.to_string().trim_end_matches(KEYCAP).parse().ok())
        .collect();
    // Beside empty cells, a lone number is a player's. Among X and O it is not.
    let allows_empty = board.symbols().iter().any(is_x_or_o) && board.symbols().len() > 2;
    let numberings: [&dyn Fn(usize) -> usize; 3] = [&|place| place + 1, &|place| place, &|place| {
        (rows - 1 - place / cols) * cols + place % cols + 1
    }];
    numberings.iter().any(|number| {
        board.cells().enumerate().all(|(place, cell)| match cell {
            Some(id) => is_x_or_o(board.symbol(id)) || numbers[id.index()] == Some(number(place)),
            None => allows_empty,
        })
    })
}

/// Whether two players could have come to `board` by taking turns.
fn is_legal(board: &Board, hints: Hints) -> bool {
    let counts = board.counts();
    let (most, fewest) = match counts[..] {
        [] => (0, 0),
        [only] => (only, 0),
        [one, other] => (one.max(other), one.min(other)),
        _ => return false,
    };
    let (rows, cols) = board.size();
    most - fewest <= 1
        && match find_winner(
            &board.rows,
            hints.win.unwrap_or(Rules::default_k(rows, cols)),
        ) {
            Ok(Outcome::Win(win)) => counts[win.symbol().index()] == most,
            Err(FieldError::TwoWinners { .. }) => false,
            Ok(_) | Err(_) => true,
        }
}
