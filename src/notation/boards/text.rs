//! Finds the candidate boards in lines of text, and rejects the implausible ones.

use super::{
    Board, InputLine, Labels, MAX_SIDE, ParseBoardError, Symbol,
    candidates::{BoardCandidate, CandidateSet},
    captions, cells,
    formats::{self, RawGrid},
    strip_labels::{self, StrippedLines},
};

/// Column labels, above and below the board, may look like this many captions.
const LABEL_LINES: usize = 2;

/// Tries every combination of captions, labels and format.
pub fn add_candidates(lines: &[InputLine], candidates: &mut CandidateSet) {
    let mut min_captions = 0;
    for split in captions::splits(lines, candidates.options) {
        if split.captions.len() < min_captions {
            continue;
        }
        for stripped in strip_labels::from_lines(formats::split_at_slashes(split.body)) {
            let has_row_labels = stripped.labels.rows.is_some();
            for grid in formats::parse_all(&stripped.lines, has_row_labels, split.title) {
                let added =
                    grid.and_then(|grid| add_grid(grid, &stripped, &split.captions, candidates));
                if let Err(error) = added {
                    candidates.add_error(error);
                }
            }
        }
        // Each split costs a parse of the whole board, and only labels can improve on such a square.
        if min_captions == 0 && candidates.has_two_symbol_square() {
            min_captions = split.captions.len().saturating_sub(LABEL_LINES);
        }
    }
}

fn add_grid(
    grid: RawGrid,
    stripped: &StrippedLines,
    captions: &[InputLine],
    candidates: &mut CandidateSet,
) -> Result<(), ParseBoardError> {
    let options = candidates.options;
    // Next to numbered rows, a numbered "caption" is one more row.
    if stripped.labels.rows.is_some() && captions.iter().any(starts_with_number) {
        return Ok(());
    }
    let mut board = cells::normalize_text(grid.board, options);
    if let Some(line) = captions::find_possible_row(captions, &board, options) {
        if board.is_square() && board.check_shape(&grid.line_numbers).is_ok() {
            return Err(ParseBoardError::CaptionOrRow(line));
        }
        return Ok(());
    }
    if looks_like_prose(&board) {
        return Ok(());
    }
    // A square written on one line may have more cells than a row is allowed.
    if board.size().1 > MAX_SIDE {
        board = board.reshaped_to_square().unwrap_or(board);
    }
    match board.check_shape(&grid.line_numbers) {
        // Uneven rows with many different symbols were never meant as a board.
        Err(error) if board.symbols().len() > 4 && error != ParseBoardError::TooLarge => {
            return Err(ParseBoardError::NotABoard);
        }
        checked => checked?,
    }

    let is_fallback = grid.is_fallback || stripped.is_fallback;
    let candidate = |board, first_row: usize| BoardCandidate {
        first_line: grid.line_numbers.get(first_row).copied(),
        ..BoardCandidate::new(board, options, is_fallback)
    };
    if stripped.labels == Labels::default() {
        for cropped in strip_labels::without_headers(&board) {
            let header_rows = board.rows.len() - cropped.rows.len();
            candidates.add(candidate(cropped, header_rows));
        }
        let board = board.reshaped_to_square().unwrap_or(board);
        // A single row among lines of prose is prose too.
        if board.rows.len() > 1 || captions.is_empty() {
            candidates.add(candidate(board, 0));
        }
    } else if let Some(confidence) = label_confidence(&stripped.labels, &board) {
        let mut labelled = candidate(board.with_labels(stripped.labels.clone()), 0);
        labelled.shape_evidence += u8::from(confidence.is_certain);
        if confidence.is_guess {
            let note = "the numbers along one edge are read as labels, not as cells";
            labelled.notes.push(note.to_owned());
            labelled.is_fallback = true;
        }
        candidates.add(labelled);
    }
    Ok(())
}

/// How far the labels that were stripped can be trusted not to be cells.
struct LabelConfidence {
    /// They do not look like the numbers that a board shows in its free cells.
    is_certain: bool,
    /// They are on one edge only, and some are also symbols on the board.
    is_guess: bool,
}

/// `None` if `labels` do not fit `board`, or are more likely to be a row or column of it.
fn label_confidence(labels: &Labels, board: &Board) -> Option<LabelConfidence> {
    let Labels { rows, cols } = labels;
    let symbols = board.symbol_names(4);
    let is_number = |text: &String| text.parse::<i64>().is_ok();
    let is_symbol = |label: &String| symbols.iter().any(|s| s.eq_ignore_ascii_case(label));
    let on_both_axes = rows.is_some() && cols.is_some();
    let are_few = rows.iter().chain(cols).any(|labels| labels.len() < 3);
    let are_numbers = labels.iter().all(is_number);

    // On a board of numbers, 1 and 2 are the players.
    let are_players = are_few && are_numbers && symbols.iter().all(is_number);
    // `A B C` above a board of As and Bs is a row. Numbers along a square are still taken as labels.
    let is_guess = !on_both_axes && labels.iter().any(is_symbol);
    let are_cells = are_players || is_guess && !(are_numbers && board.is_square());
    // `1 2 3` may be the top row of a board that numbers its free cells.
    let may_be_cell_numbers = are_few || are_numbers && cols.is_some();
    (labels.fit(board.size()) && !are_cells).then_some(LabelConfidence {
        is_certain: on_both_axes || !may_be_cell_numbers,
        is_guess,
    })
}

fn starts_with_number(line: &InputLine) -> bool {
    let text = line.text.trim_start().trim_start_matches("Row ");
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Sentences split into cells too, but none of those is empty and few of them repeat.
fn looks_like_prose(board: &Board) -> bool {
    let has_letter = |symbol: &&Symbol| symbol.canonical().chars().any(char::is_alphabetic);
    let words = board.symbols().iter().take(64).filter(has_letter).count();
    let is_one_sentence = board.rows.len() == 1 && words > 3;
    let is_mostly_unique = || 4 * board.symbols().len() > 3 * board.cells().count();
    words > 2 && board.is_full() && (is_one_sentence || is_mostly_unique())
}
