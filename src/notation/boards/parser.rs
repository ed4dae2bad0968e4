//! The top level of the parser: from bytes to the one board that they hold.

use std::borrow::Cow;

use super::{
    Board, InputLine, MAX_LINE_BYTES, MAX_LINES, ParseBoardError, ParseOptions,
    candidates::{BoardCandidate, CandidateSet},
    captions,
    formats::is_border,
    list, non_blank, text,
};

pub fn decode(bytes: &[u8]) -> Result<String, ParseBoardError> {
    let (input, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || input.contains('\0') {
        return Err(ParseBoardError::NotText);
    }
    Ok(with_unix_line_breaks(input).into_owned())
}

pub fn parse(input: &str, options: ParseOptions) -> Result<BoardCandidate, ParseBoardError> {
    if input.trim().is_empty() {
        return Err(ParseBoardError::BlankInput);
    }
    let best = best_candidate(input, options);
    let board = best.as_ref().ok().map(|best| &best.board);
    // Two boards, one below the other, can parse as one tall board, but not as a square one.
    if board.is_some_and(Board::is_square) {
        return best;
    }
    let words_are_cells = board.is_some_and(|board| board.symbols().len() <= 2);
    match find_second_board(input, options, words_are_cells) {
        Some(line) => Err(ParseBoardError::TwoBoards(line)),
        None => best,
    }
}

/// Fails if `start`, the beginning of a longer input, already shows a board that is too wide.
pub fn check_width(start: &[u8], options: ParseOptions) -> Result<(), ParseBoardError> {
    let start = with_unix_line_breaks(encoding_rs::UTF_8.decode(start).0);
    let whole_lines = start.rsplit_once('\n').map_or(&*start, |(lines, _)| lines);
    match best_candidate(whole_lines, options) {
        Err(error @ ParseBoardError::TooWide(_)) => Err(error),
        // Any other error may be due to the cut.
        _ => Ok(()),
    }
}

fn with_unix_line_breaks(input: Cow<str>) -> Cow<str> {
    if input.contains('\r') {
        input.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        input
    }
}

fn best_candidate(input: &str, options: ParseOptions) -> Result<BoardCandidate, ParseBoardError> {
    let mut candidates = CandidateSet::new(options);
    list::add_candidates(input, &mut candidates);
    // A valid list needs no other format, and may be too large to be worth splitting into lines.
    if candidates.is_empty() {
        match split_lines(input) {
            Ok(lines) => text::add_candidates(&lines, &mut candidates),
            Err(error) => candidates.add_error(error),
        }
    }
    candidates.into_best()
}

/// Leaves out Markdown code fences, and empty lines at the start.
fn split_lines(input: &str) -> Result<Vec<InputLine<'_>>, ParseBoardError> {
    const MAX_WITH_BLANKS: usize = 2 * MAX_LINES;
    let lines: Vec<InputLine> = (1..)
        .zip(input.lines())
        .map(|(number, text)| InputLine { number, text })
        .skip_while(|line| line.text.is_empty())
        .filter(|line| !captions::is_code_fence(line.text))
        .take(MAX_WITH_BLANKS)
        .collect();
    if let Some(long) = lines.iter().find(|line| line.text.len() > MAX_LINE_BYTES) {
        return Err(ParseBoardError::LineTooLong(long.number));
    }
    if lines.len() == MAX_WITH_BLANKS || non_blank(&lines).count() > MAX_LINES {
        return Err(ParseBoardError::TooLarge);
    }
    Ok(lines)
}

/// The line on which a second board starts, if the input can be split into boards of one size.
fn find_second_board(input: &str, options: ParseOptions, words_are_cells: bool) -> Option<usize> {
    const MAX_PARTS: usize = 8;
    let lines = split_lines(input).ok()?;
    let is_gap = |line: &InputLine| line.text.trim_matches(' ').is_empty();
    let is_title = |line: &InputLine| !words_are_cells && captions::is_prose(line.text, options);
    let in_one_frame = |a: &InputLine, b: &InputLine| !(is_border(a.text) && is_border(b.text));
    let is_one_line_board = |part: &&[InputLine]| part[0].text.contains('/');
    let splits: [Vec<&[InputLine]>; 4] = [
        lines.split(is_gap).collect(),
        lines.split(is_title).collect(),
        lines.chunk_by(in_one_frame).collect(),
        lines.chunks(1).filter(is_one_line_board).collect(),
    ];
    let size_and_line = |part: &[InputLine]| {
        let texts: Vec<&str> = part.iter().map(|line| line.text).collect();
        let board = best_candidate(&texts.join("\n"), options).ok()?.board;
        (board.rows.len() > 1).then(|| (board.size(), part[0].number))
    };
    let mut splits = splits.into_iter().filter(|parts| parts.len() > 1);
    splits.find_map(|parts| {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        let mut boards = parts.take(MAX_PARTS).filter_map(size_and_line);
        let ((first_size, _), (second_size, line)) = (boards.next()?, boards.next()?);
        (first_size == second_size).then_some(line)
    })
}
