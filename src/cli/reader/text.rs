//! A board as text: its rows are cut into cells, stripped of labels and frame, and read as symbols.

use std::{borrow::Cow, collections::HashMap};

use anyhow::{bail, ensure};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Board, Id, LONGEST_SIDE, Symbol,
    lines::{self, BARS, Drawing, Parting, TextLine, are_labels, column_labels, is_rule, words},
};

struct TextRow<'a> {
    line: usize,
    cells: Vec<&'a str>,
}

pub fn parse(text: &str, empty: Option<&str>) -> anyhow::Result<Board> {
    let Drawing {
        lines: drawn,
        style,
        has_title,
    } = Drawing::find(text, empty)?;
    let (lines, style) = lines::without_box(lines::without_rules(&drawn, style), style);
    let rows = match labelled(&lines) {
        Some(rows) => rows,
        None => unlabelled(&drawn, &lines, style, has_title)?,
    };
    let width = rows.first().map_or(0, |row| row.cells.len());
    ensure!(
        rows.len().max(width) <= LONGEST_SIDE,
        "the board has more than {LONGEST_SIDE} cells a side"
    );
    for (TextRow { line, cells }, row) in rows.iter().zip(1..) {
        let length = cells.len();
        let advice = if style <= Parting::Spaces {
            "; write . in empty cells"
        } else {
            ""
        };
        ensure!(
            length == width,
            "line {line}: row {row} has length {length}, but row 1 has {width}{advice}"
        );
    }
    let rows = without_dividers(rows);
    let board = symbols(&rows, empty)?;
    refuse_misreadings(&rows, &board)?;
    Ok(board)
}

/// Drops every second column or row where all of those hold one sign that the cells between them do
/// not, as in `X-O-X`, and a square is left.
fn without_dividers(mut rows: Vec<TextRow>) -> Vec<TextRow> {
    let (height, width) = (rows.len(), widest(&rows));
    let (down, across) = (height + 1 == 2 * width, width + 1 == 2 * height);
    let Some(&sign) = rows
        .get(usize::from(down))
        .and_then(|row| row.cells.get(usize::from(across)))
    else {
        return rows;
    };
    let is_divider = |y: usize, x: usize| down && y % 2 == 1 || across && x % 2 == 1;
    let divides = |(y, row): (usize, &TextRow)| {
        row.cells
            .iter()
            .enumerate()
            .all(|(x, &cell)| (cell == sign) == is_divider(y, x))
    };
    if height.min(width) > 2
        && ["-", "/", ":", "!", "+"].contains(&sign)
        && rows.iter().enumerate().all(divides)
    {
        rows = rows.into_iter().step_by(1 + usize::from(down)).collect();
        for row in &mut rows {
            row.cells = row
                .cells
                .iter()
                .copied()
                .step_by(1 + usize::from(across))
                .collect();
        }
    }
    rows
}

/// Two signs that the text was cut in the wrong places, though it gave a rectangle.
fn refuse_misreadings(rows: &[TextRow], board: &Board) -> anyhow::Result<()> {
    let (height, width) = board.size();
    let is_row = |cell: &str| {
        cell.len() > 2 && cell.chars().all(|c| "xoXO._- ".contains(c))
            || cell == "XO"
            || cell == "OX"
    };
    if let Some(row) = rows
        .iter()
        .find(|row| width <= 3 && row.cells.iter().any(|cell| is_row(bare(cell))))
    {
        bail!(
            "line {}: several marks stand in one cell; part all the cells in the same way",
            row.line
        );
    }
    let is_plain = |ids: &Vec<Option<Id>>| {
        ids.iter()
            .flatten()
            .all(|&id| is_classic(&board.symbol(id).to_string()))
    };
    if let [first, rest @ ..] = &board.rows[..]
        && height == width + 1
        && !is_plain(first)
        && rest.iter().all(is_plain)
        && rest.iter().flatten().any(Option::is_some)
    {
        bail!(
            "line {}: this may be a title or a row; remove it, or name its empty cells with --empty",
            rows[0].line
        );
    }
    Ok(())
}

fn cut<'a>(lines: &[TextLine<'a>], style: Parting) -> Vec<TextRow<'a>> {
    lines
        .iter()
        .take(LONGEST_SIDE + 3)
        .map(|line| TextRow {
            line: line.number,
            cells: style.split(line.text),
        })
        .collect()
}

fn widest(rows: &[TextRow]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

fn starts_blank(rows: &[TextRow]) -> bool {
    rows.iter().all(|row| row.cells.first() == Some(&""))
}

fn may_be_framed(rows: &[TextRow]) -> bool {
    starts_blank(rows)
        && rows
            .iter()
            .all(|row| row.cells.len() > 2 && row.cells.last() == Some(&""))
}

fn drop_edges(rows: &mut [TextRow], right_too: bool) {
    for row in rows {
        row.cells.truncate(row.cells.len() - usize::from(right_too));
        row.cells.remove(0);
    }
}

/// The cells inside column labels, row labels or both, if the board has them. Labels on one side
/// alone could be symbols, so they only count around X and O.
fn labelled<'a>(lines: &[TextLine<'a>]) -> Option<Vec<TextRow<'a>>> {
    let (first, last) = (lines.first()?, lines.last()?);
    let (above, below) = (column_labels(first.text), column_labels(last.text));
    let inside =
        lines.get(usize::from(above.is_some())..lines.len() - usize::from(below.is_some()))?;
    let header = above.or(below);

    let split_label = |line: &TextLine<'a>| {
        let label = words(line.text).next()?;
        let (margin, text) = line.text.split_once(label)?;
        let text = [": ", ". ", ") "]
            .iter()
            .find_map(|stop| text.strip_prefix(stop))
            .unwrap_or(text);
        margin
            .chars()
            .all(|c| c.is_whitespace() || BARS.contains(&c))
            .then_some((label, TextLine { text, ..*line }))
    };
    let numbered: Option<(Vec<&str>, Vec<TextLine>)> = inside.iter().map(split_label).collect();
    let numbered = numbered
        .filter(|(labels, _)| are_labels(labels))
        .map(|(_, lines)| lines);
    if header.is_none() && numbered.is_none() {
        return None;
    }

    let lines = numbered.as_deref().unwrap_or(inside);
    let style = lines.iter().map(|line| Parting::of(line.text)).max()?;
    let mut rows = cut(lines, style);
    let expected = header.as_ref().map_or(rows.len(), Vec::len);
    if widest(&rows) != expected && starts_blank(&rows) {
        let framed =
            style == Parting::Bars && may_be_framed(&rows) && widest(&rows) != expected + 1;
        if framed || numbered.is_some() {
            drop_edges(&mut rows, framed);
        }
    }
    let only_x_and_o = || {
        rows.iter()
            .flat_map(|row| &row.cells)
            .map(|cell| bare(cell))
            .all(is_classic)
    };
    let margin = |line: &TextLine| line.text.find(char::is_alphanumeric);
    let has_corner = inside.iter().all(|line| margin(line) < margin(first));
    let holds = match (&header, &numbered) {
        (Some(_), Some(_)) => widest(&rows) == expected && (has_corner || only_x_and_o()),
        // 1 2 3 may also be the top row of a board that shows its digits.
        (Some(labels), None) if labels.contains(&"1") => rows.len() == expected && only_x_and_o(),
        (Some(_), None) => widest(&rows) == expected && only_x_and_o(),
        (None, _) => only_x_and_o(),
    };
    holds.then_some(rows)
}

fn unlabelled<'a>(
    drawn: &[TextLine],
    lines: &[TextLine<'a>],
    style: Parting,
    has_title: bool,
) -> anyhow::Result<Vec<TextRow<'a>>> {
    let mut rows = cut(lines, style);
    let width = widest(&rows);
    match style {
        Parting::Bars if may_be_framed(&rows) && is_framed(drawn, lines, width)? => {
            drop_edges(&mut rows, true)
        }
        // Tabs at the end of a line get lost like spaces.
        Parting::Tabs => rows.iter_mut().for_each(|row| row.cells.resize(width, "")),
        Parting::Compact | Parting::Spaces => {
            return Ok(with_spaces_as_cells(lines, &rows).unwrap_or(rows));
        }
        Parting::Bars | Parting::Commas | Parting::Semicolons => {}
    }
    drop_table_furniture(&mut rows, drawn, style, has_title)?;
    Ok(rows)
}

/// Every row starts and ends with a bar: either a frame, or the first and last columns are empty.
fn is_framed(drawn: &[TextLine], lines: &[TextLine], width: usize) -> anyhow::Result<bool> {
    let indent = |line: &TextLine| line.text.len() - line.text.trim_start().len();
    let Some(first) = lines.first() else {
        return Ok(false);
    };
    Ok(match drawn.iter().find(|line| is_rule(line.text)) {
        _ if width == 3 => false,
        Some(rule) => indent(rule) >= indent(first),
        None if indent(first) == 0 || width == lines.len() + 2 => true,
        None if width == lines.len() => false,
        None => bail!(
            "line {}: the outer bars may be a frame or empty columns; write . in empty cells",
            first.number
        ),
    })
}

/// Removes Markdown's blank head and `|-|-|`, and a spreadsheet's gap below its title. These look like
/// empty rows, so they go only where that leaves a square.
fn drop_table_furniture(
    rows: &mut Vec<TextRow>,
    drawn: &[TextLine],
    style: Parting,
    has_title: bool,
) -> anyhow::Result<()> {
    let all = |row: &TextRow, text: &str| row.cells.iter().all(|&cell| cell == text);
    let rules = drawn.iter().filter(|line| is_rule(line.text)).count();
    let dashes_are_cells = rules > 0
        || rows
            .iter()
            .any(|row| row.cells.contains(&"-") && !all(row, "-"));
    let is_dashed = |row: &TextRow| style == Parting::Bars && !dashes_are_cells && all(row, "-");
    let has_head = match style {
        Parting::Bars => {
            rules == 1 && drawn.get(1).is_some_and(|line| is_rule(line.text))
                || rows.get(1).is_some_and(is_dashed)
        }
        _ => has_title,
    };
    let head = rows
        .first()
        .filter(|row| has_head && rows.len() > 2 && all(row, ""))
        .map(|row| row.line);

    let is_doubtful = |row: &TextRow| is_dashed(row) || Some(row.line) == head;
    let (width, doubtful) = (
        widest(rows),
        rows.iter().filter(|row| is_doubtful(row)).count(),
    );
    if rows.len() - doubtful == width {
        rows.retain(|row| !is_doubtful(row));
    } else if let Some(row) = rows
        .iter()
        .find(|row| is_doubtful(row))
        .filter(|_| rows.len() != width)
    {
        bail!(
            "line {}: this may be an empty row or a part of the table; write . in empty cells",
            row.line
        );
    }
    Ok(())
}

/// A square of X, O and spaces, with a character for each cell, that makes no sense as it was `cut`.
fn with_spaces_as_cells<'a>(lines: &[TextLine<'a>], cut: &[TextRow]) -> Option<Vec<TextRow<'a>>> {
    let side = lines.len();
    let width = widest(cut);
    let is_sound = cut
        .iter()
        .all(|row| row.cells.len() == width && row.cells.iter().all(|cell| cell.len() == 1));
    let shows_spaces = lines.iter().any(|line| line.text.starts_with(' '));
    if is_sound && width > 1
        || !lines
            .iter()
            .all(|line| line.text.chars().all(|c| "xoXO ".contains(c)))
    {
        return None;
    }
    let longest = lines.iter().map(|line| line.text.len()).max()?;
    let row = |line: &TextLine<'a>| {
        let cells = line
            .text
            .graphemes(true)
            .map(str::trim)
            .chain(std::iter::repeat(""))
            .take(side)
            .collect();
        TextRow {
            line: line.number,
            cells,
        }
    };
    let is_even = lines.iter().all(|line| line.text.len() == side);
    (longest == side && side <= LONGEST_SIDE && (shows_spaces || is_even))
        .then(|| lines.iter().map(row).collect())
}

/// `cell` without quotes, emphasis, or the brackets that mark a winning line.
fn bare(cell: &str) -> &str {
    let wrappers = [
        ("\"", "\""),
        ("'", "'"),
        ("[", "]"),
        ("(", ")"),
        ("**", "**"),
        ("`", "`"),
        ("_", "_"),
    ];
    let unwrapped = |&(open, close): &(&str, &str)| cell.strip_prefix(open)?.strip_suffix(close);
    if cell.len() < 2 {
        cell
    } else {
        wrappers.iter().find_map(unwrapped).map_or(cell, str::trim)
    }
}

fn is_empty(cell: &str) -> bool {
    matches!(cell, "" | "." | "-" | "_" | "·")
}

fn is_classic(cell: &str) -> bool {
    is_empty(cell) || matches!(cell, "x" | "o" | "X" | "O")
}

fn symbols(rows: &[TextRow], empty: Option<&str>) -> anyhow::Result<Board> {
    let shows_digit = digit_reader(rows);
    let mut board = Board::default();
    // A word keeps its first spelling; a single letter is written as a capital.
    let mut spellings: HashMap<String, &str> = HashMap::new();
    let empty = empty.map(str::to_lowercase);
    for (y, row) in rows.iter().enumerate() {
        let mut ids = Vec::with_capacity(row.cells.len());
        for (x, cell) in row.cells.iter().map(|cell| bare(cell)).enumerate() {
            ensure!(
                cell.len() < 2 || !cell.starts_with('"'),
                "line {}: a quote is not closed within its cell",
                row.line
            );
            let folded = cell.to_lowercase();
            if is_empty(cell) || empty.as_ref() == Some(&folded) || shows_digit(cell, y, x) {
                ids.push(None);
                continue;
            }
            let text = match cell.chars().nth(1) {
                None => Cow::Owned(cell.to_uppercase()),
                Some(_) => Cow::Borrowed(*spellings.entry(folded).or_insert(cell)),
            };
            ids.push(Some(board.intern(&Symbol::Text(text))?));
        }
        board.rows.push(ids);
    }
    Ok(board)
}

/// Tells whether a cell shows its own number among X and O, counted from the top or as on a keypad.
fn digit_reader(rows: &[TextRow]) -> impl Fn(&str, usize, usize) -> bool + use<> {
    let (height, width) = (rows.len(), widest(rows));
    let own = move |keypad: bool, cell: &str, y: usize, x: usize| {
        cell.parse() == Ok(if keypad { height - 1 - y } else { y } * width + x + 1)
    };
    let cells =
        || (0..height).flat_map(|y| (0..width).map(move |x| (bare(rows[y].cells[x]), y, x)));
    let explains_all =
        |keypad| cells().all(|(cell, y, x)| is_classic(cell) || own(keypad, cell, y, x));
    let has_marks = cells().any(|(cell, ..)| is_classic(cell) && !is_empty(cell));
    let keypad = [false, true]
        .into_iter()
        .find(|&keypad| explains_all(keypad))
        .or(has_marks.then_some(false));
    move |cell, y, x| keypad.is_some_and(|keypad| own(keypad, cell, y, x))
}
