//! Cells parted by commas, semicolons or tabs, as spreadsheets save them.

use super::{BARS, Draft, Drafts, SEPARATORS};
use crate::boards::{Decline, InputLine, cells};

pub fn read(lines: &[InputLine], title: Option<&str>) -> Drafts {
    let mut drafts = Vec::new();
    for separator in SEPARATORS {
        // A line of tabs is a row of empty cells.
        let rows: Vec<&InputLine> = lines
            .iter()
            .filter(|line| !line.is_blank() || line.text.contains(separator))
            .collect();
        let is_parted = |row: &&InputLine| row.text.contains(separator);
        // Tabs at the end of a line get lost like spaces, so a row may be one bare cell.
        let is_this_form = if separator == '\t' {
            rows.iter().any(is_parted)
                && rows
                    .iter()
                    .all(|row| is_parted(row) || !row.text.trim().contains(' '))
        } else {
            !rows.is_empty() && rows.iter().all(is_parted)
        };
        if is_this_form {
            let draft = parse(&rows, separator);
            // A title that was in the sheet has its separators, and so has the gap below it.
            let has_title = title.is_some_and(|title| title.contains(separator));
            drafts.extend(
                draft
                    .as_ref()
                    .ok()
                    .filter(|_| has_title)
                    .and_then(Draft::without_blank_head)
                    .map(Ok),
            );
            drafts.push(draft);
        }
    }
    drafts
}

fn parse(rows: &[&InputLine], separator: char) -> Result<Draft, Decline> {
    if let Some(row) = rows
        .iter()
        .find(|row| row.text.matches('"').count() % 2 == 1)
    {
        return Err(Decline::OpenQuote(row.number));
    }
    let text: Vec<&str> = rows.iter().map(|row| &*row.text).collect();
    let text = text.join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let records: Vec<csv::StringRecord> = reader
        .records()
        .collect::<Result<_, _>>()
        .map_err(|_| Decline::NoBoard)?;

    // Unless it was quoted, a cell with the signs of another form means that this is that form.
    let is_foreign =
        |cell: &str| cells::bare(cell).contains(|c| "[]{}();".contains(c) || BARS.contains(&c));
    let is_quoted = |cell: &str, row: &InputLine| {
        row.text
            .contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
    };
    let has_foreign_cell = |(record, row): (&csv::StringRecord, &&InputLine)| {
        record
            .iter()
            .any(|cell| is_foreign(cell) && !is_quoted(cell, row))
    };
    if records.len() != rows.len() || records.iter().zip(rows).any(has_foreign_cell) {
        return Err(Decline::NoBoard);
    }
    let width = records
        .iter()
        .map(csv::StringRecord::len)
        .max()
        .filter(|_| separator == '\t')
        .unwrap_or(0);
    Draft::new(rows.iter().zip(&records).map(|(row, record)| {
        let lost_tabs = std::iter::repeat_n("", width.saturating_sub(record.len()));
        (row.number, record.iter().chain(lost_tabs))
    }))
}
