//! Lists as programs print them: JSON, Python, NumPy, Java, C and their like, by one tolerant reader.
//!
//! It takes any brackets and quotes, commas or spaces between the items, and a trailing comma. It is
//! read as a stream, so that neither size nor nesting can take more memory than the board itself.

mod scanner;

use scanner::{Item, Scanner};

use crate::boards::{
    Board, Decline, InputLine, MOST_LINES, Symbol,
    captions::{self, MOST_CAPTIONS},
    cells,
    reading::Readings,
};

pub fn read(text: &str, readings: &mut Readings) {
    let hints = readings.hints;
    let is_caption = |line: &str| {
        let is_prose = captions::is_prose(line, hints)
            && !line.contains(['[', '{', '='])
            && !line.trim_start().starts_with(['(', '"', '\'']);
        is_prose || captions::is_fence(line)
    };
    let (mut body, mut end) = (text.trim_start(), text.trim_end().len());
    for _ in 0..=MOST_CAPTIONS {
        if let Some((_, rest)) = body.split_once('\n').filter(|(line, _)| is_caption(line)) {
            body = rest.trim_start();
        }
        if let Some((rest, _)) = text[..end]
            .rsplit_once('\n')
            .filter(|(_, line)| is_caption(line) && !line.contains([']', '}', ',']))
        {
            end = rest.trim_end().len();
        }
    }
    let start = text.len() - without_name(body).len();
    if start >= end {
        return;
    }
    // Anything else that starts with a bracket may be a drawing, so only this much is surely a list.
    let squeezed: String = text[start..end]
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(2)
        .collect();
    let is_surely_list =
        squeezed.starts_with('{') || ["[[", "[\"", "['", "[("].contains(&squeezed.as_str());

    let mut scanner = Scanner::new(&text[..end], start);
    match scanner.document() {
        Ok(item) => offer(item, scanner, readings),
        Err(Decline::BadList { .. }) if !is_surely_list => {}
        Err(decline) => readings.decline(decline),
    }
}

/// What follows `board =`, `int board[3][3] =` or `Board:`, and a type such as `new int[][]` or `[][]int`.
fn without_name(text: &str) -> &str {
    let is_of_name = |c: char| c.is_alphanumeric() || "_ .$[]<>:;&".contains(c);
    let name = text.split(|c| !is_of_name(c)).next().unwrap_or_default();
    let value = match (text[name.len()..].strip_prefix('='), name.split_once(':')) {
        _ if !text.starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_') => return text,
        (Some(value), _) => value,
        (None, Some((label, _))) => &text[label.len() + 1..],
        (None, None) => return text,
    };
    let value = value.trim_start();
    let has_type = value.starts_with("new ") || value.starts_with("[]");
    value
        .find('{')
        .filter(|_| has_type)
        .map_or(value, |brace| &value[brace..])
}

fn offer(item: Item, scanner: Scanner, readings: &mut Readings) {
    let Scanner {
        mut board,
        rows_ending_in_comma,
        has_typed_cells,
        ..
    } = scanner;
    match item {
        Item::Rows(rows) => {
            board.rows = rows;
            // In `[X, O, ]` there may be an empty string after the comma.
            if !has_typed_cells && rows_ending_in_comma.contains(&true) {
                let mut longer = board.clone();
                let rows = longer.rows.iter_mut().zip(rows_ending_in_comma);
                rows.filter(|(_, ends_in_comma)| *ends_in_comma)
                    .for_each(|(row, _)| row.push(None));
                readings.offer_data(longer, false);
            }
            readings.offer_data(board, true);
        }
        Item::Cells(mut cells) => {
            if !has_typed_cells
                && rows_ending_in_comma == [true]
                && (cells.len() + 1).isqrt().pow(2) == cells.len() + 1
            {
                cells.push(None);
            }
            board.rows = vec![cells];
            offer_flat(board, readings);
        }
        Item::Cell(cell) => {
            board.rows = vec![vec![cell]];
            offer_flat(board, readings);
        }
    }
}

/// A list with no lists in it is the cells of a square, or its rows as strings.
fn offer_flat(board: Board, readings: &mut Readings) {
    let text = |cell: Option<_>| match board.symbol(cell?) {
        Symbol::Text(text) => Some(text.as_str()),
        Symbol::Number(_) => None,
    };
    let is_row =
        |symbol: &Symbol| matches!(symbol, Symbol::Text(text) if text.chars().nth(1).is_some());
    let strings: Option<Vec<&str>> = board
        .symbols()
        .iter()
        .all(is_row)
        .then(|| board.cells().map(text).collect())
        .flatten();
    if let Some(strings) = strings.filter(|strings| strings.len() <= MOST_LINES) {
        let rows = strings.iter().flat_map(|string| string.lines());
        let lines: Vec<InputLine> = rows
            .zip(1..)
            .map(|(text, number)| InputLine {
                number,
                text: text.into(),
            })
            .collect();
        readings.offer_lines(&lines);
    }
    let holds_rows = board
        .symbols()
        .iter()
        .any(|symbol| matches!(symbol, Symbol::Text(text) if cells::is_several_marks(text)));
    match (board.folded(), board.size().1) {
        _ if holds_rows => {}
        (Some(square), _) => readings.offer_data(square, true),
        (None, 0) => readings.decline(Decline::NoCells),
        (None, cells) => readings.decline(Decline::NotSquare(cells)),
    }
}
