//! Interprets the text of cells: which spellings are the same symbol, and which mean an empty cell.

use std::collections::HashMap;

use tictactoe::{FieldError, Outcome, Rules, find_winner};
use unicode_normalization::UnicodeNormalization;

use super::{Board, ParseOptions, Symbol, emoji};

/// Outside lists, these always mean an empty cell.
pub const EMPTY_CHARS: [char; 4] = ['.', '-', '_', '·'];
const NULL_WORDS: [&str; 9] = [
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

/// Whether `word` is how some language prints a missing value: `None`, `<nil>`, `Cell::Empty`.
pub fn is_null_word(word: &str) -> bool {
    let path = word.trim_matches(['<', '>']);
    let name = path.rsplit([':', '.']).next().unwrap_or(path);
    let is_name = |null: &&str| name.eq_ignore_ascii_case(null);
    NULL_WORDS.iter().any(is_name)
}

/// Removes spaces and one pair of quotes, brackets or Markdown emphasis: `**X**` gives `X`.
pub fn unquote(cell: &str) -> &str {
    const PAIRS: [(&str, &str); 7] = [
        ("\"", "\""),
        ("'", "'"),
        ("[", "]"),
        ("(", ")"),
        ("**", "**"),
        ("`", "`"),
        ("_", "_"),
    ];
    let cell = cell.trim();
    // A fast path, as most cells are one byte.
    if cell.len() < 2 {
        return cell;
    }
    let inside = |&(open, close): &(&str, &str)| cell.strip_prefix(open)?.strip_suffix(close);
    PAIRS.iter().find_map(inside).map_or(cell, str::trim)
}

/// Whether `cell` looks like several, such as `XO.` or `a b`, because it was split in the wrong way.
pub fn is_several_cells(cell: &str) -> bool {
    let is_one_char = |part: &str| part.chars().count() == 1;
    let is_spaced = cell.trim().contains(' ') && cell.split_whitespace().all(is_one_char);
    let is_row_char = |c| "xoXO ,".contains(c) || EMPTY_CHARS.contains(&c);
    let is_run = cell.chars().nth(1).is_some() && cell.chars().all(is_row_char);
    // `XX` and `___` are single cells that are drawn wide.
    let is_doubled = matches!(cell.as_bytes(), [first, second] if first == second);
    is_spaced || is_run && !is_doubled && !cell.chars().all(|c| c == '_')
}

/// Whether `symbol` is one character that players do not use as a mark, such as `*` or `□`.
pub fn is_placeholder(symbol: &Symbol, board: &Board) -> bool {
    const FILLERS: &str = "·•∙⋅□☐▢⬜⬛➕┼–—";
    /// Two of these may be the players, unless the players are X and O.
    const FILLERS_BESIDE_X_OR_O: &str = "◻◼◽◾▫▪🔳🔲🟥🟦🟧🟨🟩🟪🟫➖❓❔";
    symbol.canonical().parse().is_ok_and(|c: char| {
        c.is_ascii_punctuation()
            || FILLERS.contains(c)
            || FILLERS_BESIDE_X_OR_O.contains(c) && board.symbols().iter().any(is_x_or_o)
    })
}

pub fn is_x_or_o(symbol: &Symbol) -> bool {
    matches!(&*symbol.canonical(), "x" | "o" | "X" | "O" | "❌" | "⭕")
}

/// Clears the empty cells and folds case: a letter becomes a capital, and a word keeps its first spelling.
pub fn normalize_text(board: Board, options: ParseOptions) -> Board {
    let fold = |text: &String| -> String { emoji::canonical(text).to_lowercase().nfc().collect() };
    let empty: Vec<String> = options.empty.iter().map(fold).collect();
    let mut spellings = HashMap::new();
    board.map_symbols(|symbol| {
        let Symbol::Text(text) = symbol else {
            return Some(symbol.clone());
        };
        let folded = fold(text);
        let is_empty = text.chars().all(|c| EMPTY_CHARS.contains(&c)) || is_null_word(text);
        if is_empty || empty.contains(&folded) {
            return None;
        }
        let spelling = match text.chars().count() {
            1 => text.to_uppercase(),
            _ => text.clone(),
        };
        let first_spelling = spellings.entry(folded).or_insert(spelling);
        Some(Symbol::Text(first_spelling.clone()))
    })
}

/// Clears the empty cells. A program wrote the list, so its other values are kept exactly.
pub fn normalize_list(board: Board, options: ParseOptions) -> Board {
    let empty_numbers = Vec::from_iter(options.empty.iter().filter_map(|token| token.parse().ok()));
    board.retain_symbols(|symbol| match symbol {
        Symbol::Text(text) => !text.trim().is_empty() && !options.empty.contains(text),
        Symbol::Number(number) => number.as_f64().is_none_or(|n| !empty_numbers.contains(&n)),
    })
}

/// Clears cells that show their own number. On a full board that is not a legal position, it also clears
/// `0` or a placeholder if exactly one such choice makes it legal, and returns a note about that guess.
pub fn infer_empty_cells(board: Board, options: ParseOptions) -> (Board, Option<String>) {
    if board.symbols().iter().all(is_x_or_o) {
        return (board, None);
    }
    if shows_cell_numbers(&board) {
        return (board.retain_symbols(is_x_or_o), None);
    }
    let is_turned_off = options.empty.iter().any(String::is_empty);
    if is_turned_off || board.symbols().len() > 3 || !board.is_full() {
        return (board, None);
    }
    let may_mean_empty =
        |symbol: &&Symbol| symbol.canonical() == "0" || is_placeholder(symbol, &board);
    let guesses: Vec<&Symbol> = board.symbols().iter().filter(may_mean_empty).collect();
    if guesses.is_empty() || is_legal(&board, options) {
        return (board, None);
    }
    let mut legal = guesses.into_iter().filter_map(|guess| {
        let cleared = board.clone().retain_symbols(|symbol| symbol != guess);
        is_legal(&cleared, options).then_some((guess, cleared))
    });
    let (Some((guess, cleared)), None) = (legal.next(), legal.next()) else {
        return (board, None);
    };
    let note = format!(
        "{guess} is read as an empty cell, since only that makes a legal position; --empty '' turns this off"
    );
    (cleared, Some(note))
}

/// Whether each cell is X, O or its own number, as in `X O 3 / 4 X 6 / 7 8 9`.
fn shows_cell_numbers(board: &Board) -> bool {
    /// The suffix that turns a digit into an emoji.
    const KEYCAP: char = '\u{20e3}';
    let (rows, cols) = board.size();
    let as_number = |symbol: &Symbol| symbol.canonical().trim_end_matches(KEYCAP).parse().ok();
    let numbers: Vec<Option<usize>> = board.symbols().iter().map(as_number).collect();
    // In `1 . . / . . . / . . .` the 1 is a player, so empty cells are allowed only beside X or O.
    let allows_empty = board.symbols().iter().any(is_x_or_o) && board.symbols().len() > 2;
    let is_numbered_by = |number: &dyn Fn(usize) -> usize| {
        board.cells().enumerate().all(|(index, cell)| match cell {
            Some(id) => is_x_or_o(board.symbol(id)) || numbers[id.index()] == Some(number(index)),
            None => allows_empty,
        })
    };
    let numpad = |index| (rows - 1 - index / cols) * cols + index % cols + 1;
    is_numbered_by(&|index| index + 1) || is_numbered_by(&|index| index) || is_numbered_by(&numpad)
}

/// Whether two players could reach `board` by taking turns.
fn is_legal(board: &Board, options: ParseOptions) -> bool {
    let counts = board.counts();
    let (most, fewest) = match counts[..] {
        [] => (0, 0),
        [only] => (only, 0),
        [one, other] => (one.max(other), one.min(other)),
        _ => return false,
    };
    if most - fewest > 1 {
        return false;
    }
    let (rows, cols) = board.size();
    let k = options.win.unwrap_or(Rules::default_k(rows, cols));
    match find_winner(&board.rows, k) {
        // The winner moved last, so cannot have fewer marks.
        Ok(Outcome::Win(win)) => counts[win.symbol().index()] == most,
        Err(FieldError::TwoWinners { .. }) => false,
        Ok(_) | Err(_) => true,
    }
}
