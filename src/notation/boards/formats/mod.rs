//! One small parser for each text format. Each splits all of the lines into cells, or gives no grid.

mod bars;
mod borders;
mod characters;
mod grid;
mod spaced;
mod spreadsheet;

pub use borders::is_border;
pub use grid::RawGrid;

use super::{InputLine, ParseBoardError, non_blank};

const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
/// Those of CSV and its relatives.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Empty if the lines are not in a format. An error means that they are, but are malformed.
type ParsedGrids = Vec<Result<RawGrid, ParseBoardError>>;

/// Runs every format's parser on `lines`. `title` is the caption directly above them.
pub fn parse_all(lines: &[InputLine], has_row_labels: bool, title: Option<&str>) -> ParsedGrids {
    let mut all = Vec::new();
    for drawing in borders::strip(lines) {
        let inside_box = bars::inside_box(&drawing.rows);
        let rows = inside_box.as_ref().unwrap_or(&drawing.rows);
        let mut grids = match inside_box {
            Some(_) => Vec::new(),
            None => bars::parse(&drawing, has_row_labels),
        };
        grids.extend(spreadsheet::parse(rows, title));
        grids.extend(spaced::parse(rows));
        grids.extend(characters::parse(rows, inside_box.is_some()));
        for grid in grids.iter_mut().flatten() {
            grid.is_fallback |= drawing.is_fallback;
        }
        all.extend(grids);
    }
    all
}

/// Splits a one-line board such as `XO./.XO/..X` into a line for each row. Other input is unchanged.
pub fn split_at_slashes<'a>(lines: &[InputLine<'a>]) -> Vec<InputLine<'a>> {
    let mut content = non_blank(lines);
    match (content.next(), content.next()) {
        (Some(line), None) if line.text.contains('/') => {
            let rows = line.text.split_terminator('/');
            rows.map(|text| InputLine { text, ..line }).collect()
        }
        _ => lines.to_vec(),
    }
}

/// Whether `text` has nothing but vertical bars and white space.
pub fn is_only_bars(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || BARS.contains(&c))
}
