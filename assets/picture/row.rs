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
const HEAVY_LINES: &str = "━┃┏┓┗┛╋";

/// All that has one colour and weight is one element, which is short and leaves no seams between cells.
pub fn shapes(screen: &Screen, row: u16) -> String {
    let cells: Vec<(u16, &Cell)> = (0..screen.size().1)
        .filter_map(|col| Some((col * CELL_WIDTH, screen.cell(row, col)?)))
        .collect();
    blocks(&cells) + &lines(&cells) + &letters(&cells)
}

fn blocks(cells: &[(u16, &Cell)]) -> String {
    const HALF_WIDTH: u16 = CELL_WIDTH / 2;
    const HALF_HEIGHT: u16 = CELL_HEIGHT / 2;
    let mut paths = BTreeMap::<String, String>::new();
    for (y, bits) in [(0, [0, 1]), (HALF_HEIGHT, [2, 3])] {
        let quarter = |cell: &Cell, bit: usize| {
            let is_inked = place_in(BLOCKS, cell).unwrap_or(0) >> bit & 1 == 1;
            (is_inked != cell.inverse()).then(|| cell.fgcolor())
        };
        let quarters: Vec<Option<Color>> = cells
            .iter()
            .flat_map(|(_, cell)| bits.map(|bit| quarter(cell, bit)))
            .collect();
        let mut x = 0;
        for run in quarters.chunk_by(PartialEq::eq) {
            let width = run.len() * usize::from(HALF_WIDTH);
            if let Some(ink) = run[0] {
                *paths.entry(hex(ink)).or_default() +=
                    &format!("M{x} {y}h{width}v{HALF_HEIGHT}h-{width}z");
            }
            x += width;
        }
    }
    let element = |(ink, path)| format!(r#"<path class="fill" fill="{ink}" d="{path}"/>"#);
    paths.into_iter().map(element).collect()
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
        let joined = paths.entry((hex(cell.fgcolor()), weight)).or_default();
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

/// Each letter has a position of its own, so the columns hold whatever the width of the font.
fn letters(cells: &[(u16, &Cell)]) -> String {
    let mut texts = BTreeMap::<(String, bool), (Vec<String>, String)>::new();
    for (x, cell) in cells {
        let is_block = place_in(BLOCKS, cell).is_some();
        if !cell.has_contents() || is_block || box_line(cell.contents()).is_some() {
            continue;
        }
        let ink = if cell.inverse() {
            PAPER.to_owned()
        } else {
            hex(cell.fgcolor())
        };
        let (positions, text) = texts.entry((ink, cell.bold())).or_default();
        positions.push((x + CELL_WIDTH / 2).to_string());
        *text += &cell.contents().replace('&', "&amp;").replace('<', "&lt;");
    }
    let mut elements = String::new();
    for ((ink, is_bold), (positions, text)) in texts {
        let (x, weight) = (
            positions.join(" "),
            if is_bold {
                r#" font-weight="bold""#
            } else {
                ""
            },
        );
        elements += &format!(r#"<text x="{x}" y="{BASELINE}" fill="{ink}"{weight}>{text}</text>"#);
    }
    elements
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
        "╷" => "m5 10v10",
        "╵" => "m5 0v10",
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
fn hex(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(n @ 16..232) => [(n - 16) / 36, (n - 16) / 6 % 6, (n - 16) % 6].map(level),
        Color::Idx(n @ 232..) => [8 + 10 * (n - 232); 3],
        _ => [0xd4; 3],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
