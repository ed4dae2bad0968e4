//! One row of a terminal's screen as SVG elements.
//!
//! Blocks and box lines become shapes, so that the picture does not depend on the reader's fonts.

use std::collections::BTreeMap;

use vt100::{Cell, Color, Screen};

pub const CELL_WIDTH: u16 = 10;
pub const CELL_HEIGHT: u16 = 20;
pub const PAPER: &str = "#1b1b1f";
const BASELINE: u16 = 15;

/// The bits of a block's place here are its inked quarters, in reading order.
const BLOCKS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/// The place of each is how many eighths it fills from below.
const EIGHTHS: &str = "\0▁▂▃▄▅▆▇";
const HEAVY_LINES: &str = "━┃┏┓┗┛╋";

/// All that has one colour and weight is one element, which is short and leaves no seams between cells.
pub fn shapes(screen: &Screen, row: u16) -> String {
    let cells: Vec<(u16, &Cell)> = (0..screen.size().1)
        .filter_map(|col| Some((col * CELL_WIDTH, screen.cell(row, col)?)))
        .collect();
    blocks(&cells) + &lines(&cells) + &letters(&cells)
}

/// Each character is two columns of eight slices, and the slices of one colour that touch in a row are one rectangle.
fn blocks(cells: &[(u16, &Cell)]) -> String {
    let columns = cells
        .iter()
        .flat_map(|&(_, cell)| [0, 1].map(|half| slices(cell, half)));
    let columns: Vec<[Option<String>; 8]> = columns.collect();
    let (mut paths, mut x) = (BTreeMap::<&str, String>::new(), 0);
    for alike in columns.chunk_by(PartialEq::eq) {
        let (width, mut y) = (alike.len() * usize::from(CELL_WIDTH / 2), 0.0);
        for run in alike[0].chunk_by(PartialEq::eq) {
            let height = run.len() as f32 * f32::from(CELL_HEIGHT) / 8.0;
            if let Some(ink) = &run[0] {
                *paths.entry(ink).or_default() += &format!("M{x} {y}h{width}v{height}h-{width}z");
            }
            y += height;
        }
        x += width;
    }
    let element = |(ink, path)| format!(r#"<path class="fill" fill="{ink}" d="{path}"/>"#);
    paths.into_iter().map(element).collect()
}

/// The colours of the left or the right `half` of `cell`, from the top. `None` is the paper.
fn slices(cell: &Cell, half: usize) -> [Option<String>; 8] {
    std::array::from_fn(|slice| {
        let is_inked = match place_in(EIGHTHS, cell) {
            Some(height) => 8 - slice <= height,
            None => place_in(BLOCKS, cell).unwrap_or(0) >> (slice / 4 * 2 + half) & 1 == 1,
        };
        if is_inked == cell.inverse() {
            (cell.bgcolor() != Color::Default).then(|| hex(cell.bgcolor(), false))
        } else {
            Some(ink(cell))
        }
    })
}

fn lines(cells: &[(u16, &Cell)]) -> String {
    let mut paths = BTreeMap::<(String, u8), String>::new();
    let is_same =
        |(_, a): &(u16, &Cell), (_, b): &(u16, &Cell)| a == b && matches!(a.contents(), "─" | "━");
    for run in cells.chunk_by(is_same) {
        let (x, cell) = run[0];
        let Some(path) = box_line(cell.contents()) else {
            continue;
        };
        let weight = if place_in(HEAVY_LINES, cell).is_some() {
            2
        } else {
            1
        };
        let joined = paths.entry((ink(cell), weight)).or_default();
        *joined += &format!("M{x} 0{path}");
        if run.len() > 1 {
            *joined += &format!("h{}", (run.len() - 1) * usize::from(CELL_WIDTH));
        }
    }
    let element = |((ink, weight), path)| {
        format!(r#"<path fill="none" stroke="{ink}" stroke-width="{weight}" d="{path}"/>"#)
    };
    paths.into_iter().map(element).collect()
}

/// Each word is centred on its own cells, so the columns hold whatever the width of the font. A list of positions
/// would be more exact, but librsvg does not read one.
fn letters(cells: &[(u16, &Cell)]) -> String {
    let style = |cell: &Cell| {
        let is_shape = place_in(BLOCKS, cell).or(place_in(EIGHTHS, cell)).is_some();
        let is_letter = cell.has_contents() && !is_shape && box_line(cell.contents()).is_none();
        let ink = if cell.inverse() {
            PAPER.to_owned()
        } else {
            ink(cell)
        };
        is_letter.then_some((ink, cell.bold()))
    };
    let mut groups = BTreeMap::<(String, bool), String>::new();
    for word in cells.chunk_by(|(_, a), (_, b)| style(a) == style(b)) {
        let Some(style) = style(word[0].1) else {
            continue;
        };
        let x = usize::from(word[0].0) + word.len() * usize::from(CELL_WIDTH / 2);
        let text: String = word.iter().map(|(_, cell)| cell.contents()).collect();
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        *groups.entry(style).or_default() +=
            &format!(r#"<text x="{x}" y="{BASELINE}">{text}</text>"#);
    }
    let group = |((ink, is_bold), words)| {
        let weight = if is_bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        format!(r#"<g fill="{ink}"{weight}>{words}</g>"#)
    };
    groups.into_iter().map(group).collect()
}

fn ink(cell: &Cell) -> String {
    hex(cell.fgcolor(), cell.dim())
}

fn place_in(characters: &str, cell: &Cell) -> Option<usize> {
    characters
        .chars()
        .position(|c| cell.contents().starts_with(c))
}

/// The path of a box-drawing character, from its cell's top left.
fn box_line(text: &str) -> Option<&'static str> {
    Some(match text {
        "─" | "━" => "m0 10h10",
        "│" | "┃" => "m5 0v20",
        "╬" => "m0 8h3v-8m4 0v8h3m0 4h-3v8m-4 0v-8h-3",
        "═" => "m0 8h10m-10 4h10",
        "║" => "m3 0v20m4-20v20",
        "╔" => "m3 20v-12h7m-3 12v-8h3",
        "╗" => "m7 20v-12h-7m3 12v-8h-3",
        "╚" => "m3 0v12h7m-3-12v8h3",
        "╝" => "m7 0v12h-7m3-12v8h-3",
        "┼" | "╋" => "m0 10h10m-5-10v20",
        "├" => "m5 0v20m0-10h5",
        "┤" => "m5 0v20m0-10h-5",
        "┬" => "m0 10h10m-5 0v10",
        "┴" => "m0 10h10m-5 0v-10",
        "┌" | "┏" => "m5 20v-10h5",
        "┐" | "┓" => "m5 20v-10h-5",
        "└" | "┗" => "m5 0v10h5",
        "┘" | "┛" => "m5 0v10h-5",
        "╭" => "m5 20v-5q0-5 5-5",
        "╮" => "m5 20v-5q0-5-5-5",
        "╰" => "m5 0v5q0 5 5 5",
        "╯" => "m5 0v5q0 5-5 5",
        _ => return None,
    })
}

/// A colour of the 256-colour palette: a 6x6x6 cube, then greys.
fn hex(colour: Color, is_dim: bool) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(n @ 16..232) => [(n - 16) / 36, (n - 16) / 6 % 6, (n - 16) % 6].map(level),
        Color::Idx(n @ 232..) => [8 + 10 * (n - 232); 3],
        _ => [0xd4; 3],
    };
    // Halfway to the paper.
    let [red, green, blue] =
        [red, green, blue].map(|it| if is_dim { it.midpoint(0x1b) } else { it });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
