//! Finds the candidate boards in a list literal, as JSON, Python, NumPy, Java, C and Go write them.

mod syntax;

use syntax::{ListNode, ListParser};

use super::{
    Board, InputLine, MAX_LINES, ParseBoardError, ParseOptions, Symbol,
    candidates::{BoardCandidate, CandidateSet},
    captions::{self, MAX_CAPTIONS},
    cells, text,
};

pub fn add_candidates(input: &str, candidates: &mut CandidateSet) {
    let (start, end) = find_literal(input, candidates.options);
    if start >= end {
        return;
    }
    let mut parser = ListParser::new(&input[..end], start);
    match parser.document() {
        Ok(root) => add_parsed(root, parser, candidates),
        Err(ParseBoardError::ListSyntax { .. }) if !is_certainly_list(&input[start..end]) => {}
        Err(error) => candidates.add_error(error),
    }
}

/// A syntax error is reported only if this holds, since `[X][O]` and the like are other formats.
fn is_certainly_list(literal: &str) -> bool {
    let mut chars = literal.chars().filter(|c| !c.is_whitespace());
    matches!(
        (chars.next(), chars.next()),
        (Some('{'), _) | (Some('['), Some('[' | '(' | '"' | '\''))
    )
}

/// The byte offsets at which the list starts and ends, without captions or an assignment.
fn find_literal(input: &str, options: ParseOptions) -> (usize, usize) {
    let is_caption = |line: &str| {
        let is_code =
            line.contains(['[', '{', '=']) || line.trim_start().starts_with(['(', '"', '\'']);
        captions::is_prose(line, options) && !is_code || captions::is_code_fence(line)
    };
    let (mut from_start, mut up_to_end) = (input.trim_start(), input.trim_end());
    for _ in 0..=MAX_CAPTIONS {
        if let Some((first_line, rest)) = from_start.split_once('\n')
            && is_caption(first_line)
        {
            from_start = rest.trim_start();
        }
        if let Some((rest, last_line)) = up_to_end.rsplit_once('\n')
            && is_caption(last_line)
            && !last_line.contains([']', '}', ','])
        {
            up_to_end = rest.trim_end();
        }
    }
    let start = input.len() - strip_assignment(from_start).len();
    (start, up_to_end.len())
}

/// Strips `board =`, `int board[3][3] =` or `Board:`, and then a type such as `new int[][]` or `[][]int`.
fn strip_assignment(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_') {
        return text;
    }
    let is_declaration = |c: char| c.is_alphanumeric() || "_ .$[]<>:;&".contains(c);
    let name = text.split(|c| !is_declaration(c)).next().unwrap_or("");
    let value = match (text[name.len()..].strip_prefix('='), name.find(':')) {
        (Some(value), _) => value.trim_start(),
        (None, Some(colon)) => text[colon + 1..].trim_start(),
        (None, None) => return text,
    };
    match value.find('{') {
        Some(brace) if value.starts_with("new ") || value.starts_with("[]") => &value[brace..],
        _ => value,
    }
}

fn add_parsed(root: ListNode, parser: ListParser, candidates: &mut CandidateSet) {
    let (mut board, trailing_commas) = (parser.board, parser.trailing_commas);
    // Without quotes, `[X, O, ]` may be two cells, or three of which the last is an empty string.
    let comma_may_be_cell = !parser.has_typed_cells;
    match root {
        ListNode::Rows(rows) => {
            board.rows = rows;
            if comma_may_be_cell && trailing_commas.contains(&true) {
                let mut wider = board.clone();
                for (row, has_trailing_comma) in wider.rows.iter_mut().zip(trailing_commas) {
                    row.extend(has_trailing_comma.then_some(None));
                }
                add_board(wider, true, candidates);
            }
            add_board(board, false, candidates);
        }
        ListNode::Cells(mut cells) => {
            let is_one_short_of_square = (cells.len() + 1).isqrt().pow(2) == cells.len() + 1;
            if comma_may_be_cell && trailing_commas == [true] && is_one_short_of_square {
                cells.push(None);
            }
            board.rows = vec![cells];
            add_flat(board, candidates);
        }
        ListNode::Cell(cell) => {
            board.rows = vec![vec![cell]];
            add_flat(board, candidates);
        }
    }
}

/// A flat list holds the rows as strings, such as `["XO.", ".XO", "..X"]`, or the cells of a square.
fn add_flat(board: Board, candidates: &mut CandidateSet) {
    let row_string = |cell: Option<_>| match board.symbol(cell?) {
        Symbol::Text(text) if text.chars().nth(1).is_some() => Some(text.as_str()),
        _ => None,
    };
    if board.size().1 <= MAX_LINES
        && let Some(strings) = board.cells().map(row_string).collect::<Option<Vec<_>>>()
    {
        let lines: Vec<InputLine> = (1..)
            .zip(strings.into_iter().flat_map(str::lines))
            .map(|(number, text)| InputLine { number, text })
            .collect();
        text::add_candidates(&lines, candidates);
    }
    let is_row = |symbol: &Symbol| matches!(symbol, Symbol::Text(s) if cells::is_several_cells(s));
    if board.symbols().iter().any(is_row) {
        return;
    }
    match (board.reshaped_to_square(), board.size().1) {
        (Some(square), _) => add_board(square, false, candidates),
        (None, 0) => candidates.add_error(ParseBoardError::NoCells),
        (None, cells) => candidates.add_error(ParseBoardError::NotSquare(cells)),
    }
}

fn add_board(board: Board, is_fallback: bool, candidates: &mut CandidateSet) {
    if let Err(error) = board.check_shape(&[]) {
        return candidates.add_error(error);
    }
    let board = cells::normalize_list(board, candidates.options);
    candidates.add(BoardCandidate::new(board, candidates.options, is_fallback));
}
