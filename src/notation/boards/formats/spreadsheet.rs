//! CSV and TSV: cells delimited by commas, semicolons or tabs, as spreadsheets save them.

use std::iter;

use csv::StringRecord;

use super::{BARS, DELIMITERS, ParsedGrids, grid::RawGrid};
use crate::notation::boards::{InputLine, ParseBoardError, cells};

pub fn parse(lines: &[InputLine], title: Option<&str>) -> ParsedGrids {
    let mut grids = Vec::new();
    for delimiter in DELIMITERS {
        let is_delimited = |line: &InputLine| line.text.contains(delimiter);
        // A line of tabs looks blank, but is a row of empty cells.
        let is_row = |line: &InputLine| !line.is_blank() || is_delimited(line);
        let rows: Vec<InputLine> = lines.iter().copied().filter(is_row).collect();
        // Trailing tabs are often lost, which can leave a row of a single cell.
        let is_single_cell = |row: &InputLine| delimiter == '\t' && !row.text.trim().contains(' ');
        let fits = |row: &InputLine| is_delimited(row) || is_single_cell(row);
        if !rows.iter().any(is_delimited) || !rows.iter().all(fits) {
            continue;
        }
        let grid = parse_rows(&rows, delimiter);
        // A title in the sheet is saved as `Title,,`, and a gap below it as `,,`, like an empty row.
        let has_title = title.is_some_and(|title| title.contains(delimiter));
        if let (Ok(grid), true) = (&grid, has_title) {
            grids.extend(grid.without_blank_first_row().map(Ok));
        }
        grids.push(grid);
    }
    grids
}

fn parse_rows(rows: &[InputLine], delimiter: char) -> Result<RawGrid, ParseBoardError> {
    let has_unclosed_quote = |row: &&InputLine| row.text.matches('"').count() % 2 == 1;
    if let Some(row) = rows.iter().find(has_unclosed_quote) {
        return Err(ParseBoardError::UnclosedQuote(row.number));
    }
    let texts: Vec<&str> = rows.iter().map(|row| row.text).collect();
    let records: Vec<StringRecord> = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(texts.join("\n").as_bytes())
        .records()
        .collect::<Result<_, _>>()
        .map_err(|_| ParseBoardError::NotABoard)?;
    if records.len() != rows.len() || iter::zip(rows, &records).any(is_other_format) {
        return Err(ParseBoardError::NotABoard);
    }
    // Pads the rows that have lost their trailing tabs.
    let min_cols = match delimiter {
        '\t' => records.iter().map(StringRecord::len).max().unwrap_or(0),
        _ => 0,
    };
    RawGrid::new(iter::zip(rows, &records).map(|(row, record)| {
        let padding = iter::repeat_n("", min_cols.saturating_sub(record.len()));
        (row.number, record.iter().chain(padding))
    }))
}

/// Whether an unquoted cell has another format's syntax, as `[X` has in `[X, O]`.
fn is_other_format((row, record): (&InputLine, &StringRecord)) -> bool {
    let is_syntax = |c| "[]{}();".contains(c) || BARS.contains(&c);
    let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    let mut fields = record.iter();
    fields.any(|cell| cells::unquote(cell).contains(is_syntax) && !row.text.contains(&quoted(cell)))
}
