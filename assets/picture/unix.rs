//! Plays the real game on a pseudo-terminal and saves its screen as the README's SVGs.
//!
//! Blocks and box lines become shapes, so that the picture does not depend on the reader's fonts.

#[path = "../../tests/support/pty.rs"]
mod pty;

use std::{collections::BTreeMap, env, fmt::Write, fs, path::Path, time::Duration};

use anyhow::bail;
use vt100::Color;

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
/// The bits of a block's place here are its inked quarters, in reading order.
const BLOCKS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const ULTIMATE: &str =
    "e6f8i5h4d2a6b7d1b1e1f2h6d9a8c5h5d6a7a3c9g9c7g3b9d8a5a4a2c4g2c6i7g1c1i1h2f6g7";
const GOMOKU: &str = "h8 i9 i7 g9 h9 h7 j8 g6 k8 i8 j6 k5 j7 j9 j5 j4 l9 m10 k7 l7 i5 h4";
const PAPER: &str = "#1b1b1f";

pub fn main() -> anyhow::Result<()> {
    let [_, binary, folder] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: picture BINARY FOLDER")
    };
    let home = tempfile::tempdir()?;
    let launch = |args: &[&str]| {
        let names = ["--no-save", "--name", "Ann", "--name", "Ben"];
        pty::Window::start(pty::command(binary, home.path()).args(names).args(args))
    };
    let save = |name: &str, game: &mut pty::Window| -> anyhow::Result<()> {
        let screen = game.settle(Duration::from_millis(300)).screen();
        Ok(fs::write(Path::new(folder).join(name), svg(screen)?)?)
    };

    // Four rounds for the score panel, then one to show.
    let mut classic = launch(&[]);
    classic
        .shows("quit")
        .send("12569r213546879r2135689r12569r52a");
    save("game.svg", classic.shows("round 5").shows("wins in 3"))?;
    let mut review = launch(&["--size", "15", "--moves", GOMOKU]);
    review
        .shows("quit")
        .send("vy")
        .shows("turned on")
        .until("the review is done", |review| !review.text().contains('/'));
    save("coach.svg", &mut review)?;
    let mut ultimate = launch(&["--variant", "ultimate", "--moves", ULTIMATE]);
    save("ultimate.svg", ultimate.shows("quit").send("l"))
}

fn svg(screen: &vt100::Screen) -> anyhow::Result<String> {
    let (rows, cols) = screen.size();
    // One path for each colour leaves no seams between cells.
    let (mut fills, mut strokes) = (
        BTreeMap::<String, String>::new(),
        BTreeMap::<String, String>::new(),
    );
    let mut letters = String::new();
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let Some(cell) = screen.cell(row, col) else {
            continue;
        };
        let (x, y, ink, text) = (
            col * WIDTH,
            row * HEIGHT,
            hex(cell.fgcolor()),
            cell.contents(),
        );
        let quarters = BLOCKS
            .chars()
            .position(|block| text.starts_with(block))
            .unwrap_or(0);
        let (middle, half) = (x + WIDTH / 2, y + HEIGHT / 2);
        for (bit, (left, top)) in [(x, y), (middle, y), (x, half), (middle, half)]
            .into_iter()
            .enumerate()
        {
            if (quarters >> bit & 1 == 1) != cell.inverse() {
                write!(
                    fills.entry(ink.clone()).or_default(),
                    "M{left} {top}h5v10h-5z"
                )?;
            }
        }
        if let Some(path) = box_line(text) {
            write!(strokes.entry(ink).or_default(), "M{x} {y}{path}")?;
        } else if quarters == 0 && !text.trim().is_empty() {
            let ink = if cell.inverse() { PAPER } else { &ink };
            let weight = if cell.bold() {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            writeln!(
                letters,
                r#"<text x="{}" y="{}" fill="{ink}"{weight}>{text}</text>"#,
                x + 5,
                y + 15
            )?;
        }
    }

    let (width, height) = (cols * WIDTH + 24, rows * HEIGHT + 32);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g transform="translate(12 16)" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16" text-anchor="middle">
"#
    );
    for (ink, path) in fills {
        writeln!(svg, r#"<path fill="{ink}" d="{path}"/>"#)?;
    }
    for (ink, path) in strokes {
        writeln!(svg, r#"<path fill="none" stroke="{ink}" d="{path}"/>"#)?;
    }
    Ok(svg + &letters + "</g>\n</svg>\n")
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
        "┼" => "m0 10h10m-5-10v20",
        "╭" | "┏" => "m5 20v-5q0-5 5-5",
        "╮" | "┓" => "m5 20v-5q0-5-5-5",
        "╰" | "┗" => "m5 0v5q0 5 5 5",
        "╯" | "┛" => "m5 0v5q0 5-5 5",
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
