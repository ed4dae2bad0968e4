//! Prints random legal positions in every format. Each must parse correctly or be refused, never misread.

use fastrand::Rng;
use tictactoe::{Cell, Game, Mark, Rules};

use super::{cells, parse_board};

type TextGrid = Vec<Vec<&'static str>>;

struct FormatPrinter {
    name: &'static str,
    /// The ways in which this format writes an empty cell.
    empties: &'static [&'static str],
    /// Whether the text shows the board's width. Otherwise it is only used for squares.
    shows_width: bool,
    print: fn(&TextGrid) -> String,
}

/// Each row as `open`, its cells with `between` them, and `close`.
fn rows(grid: &TextGrid, open: &str, between: &str, close: &str) -> Vec<String> {
    grid.iter()
        .map(|row| format!("{open}{}{close}", row.join(between)))
        .collect()
}

fn lines(grid: &TextGrid, open: &str, between: &str, close: &str) -> String {
    rows(grid, open, between, close).join("\n")
}

/// `rows` with a border between them, and around them too if they are `framed`.
fn bordered(rows: Vec<String>, stroke: &str, framed: bool) -> String {
    let border = stroke.repeat(rows[0].chars().count());
    let inside = rows.join(&format!("\n{border}\n"));
    if framed {
        format!("{border}\n{inside}\n{border}")
    } else {
        inside
    }
}

fn boxed(rows: Vec<String>) -> String {
    let border = "-".repeat(rows[0].chars().count());
    format!("{border}\n{}\n{border}", rows.join("\n"))
}

/// With letters above, and numbers from the bottom on the left.
fn labelled(grid: &TextGrid, between: &str) -> String {
    let letters: Vec<String> = ('A'..)
        .filter(|&letter| letter != 'I')
        .take(grid[0].len())
        .map(String::from)
        .collect();
    let numbered = rows(grid, "", between, "")
        .into_iter()
        .enumerate()
        .map(|(index, row)| format!("\n{}{between}{row}", grid.len() - index));
    format!(
        " {between}{}{}",
        letters.join(between),
        numbered.collect::<String>()
    )
}

const EMPTY_CHARS: &[&str] = &[".", "-", "_", "·"];
const ANY_EMPTY: &[&str] = &[" ", " ", ".", "-", "_"];
const BLANK: &[&str] = &[" "];
const NOTHING: &[&str] = &[""];

const fn printer(
    name: &'static str,
    empties: &'static [&'static str],
    shows_width: bool,
    print: fn(&TextGrid) -> String,
) -> FormatPrinter {
    FormatPrinter {
        name,
        empties,
        shows_width,
        print,
    }
}

const PRINTERS: &[FormatPrinter] = &[
    printer("compact", EMPTY_CHARS, true, |grid| lines(grid, "", "", "")),
    printer("compact with blanks", BLANK, false, |grid| {
        lines(grid, "", "", "")
    }),
    printer("one line", EMPTY_CHARS, true, |grid| {
        rows(grid, "", "", "").join("/")
    }),
    printer("flat string", ANY_EMPTY, false, |grid| {
        grid.concat().concat()
    }),
    printer("spaced", EMPTY_CHARS, true, |grid| lines(grid, "", " ", "")),
    printer("spaced with blanks", BLANK, false, |grid| {
        lines(grid, "", " ", "")
    }),
    printer("box", ANY_EMPTY, true, |grid| {
        boxed(rows(grid, "| ", " ", " |"))
    }),
    printer("brackets", ANY_EMPTY, true, |grid| {
        lines(grid, "[", "][", "]")
    }),
    printer("bars", ANY_EMPTY, false, |grid| {
        lines(grid, " ", " | ", " ")
    }),
    printer("tight bars", ANY_EMPTY, false, |grid| {
        lines(grid, "", "|", "")
    }),
    printer("bordered bars", ANY_EMPTY, false, |grid| {
        bordered(rows(grid, " ", " | ", " "), "-", false)
    }),
    printer("bar after each", ANY_EMPTY, false, |grid| {
        lines(grid, "", " | ", " | ")
    }),
    printer("frame", ANY_EMPTY, true, |grid| {
        bordered(rows(grid, "│ ", " │ ", " │"), "─", true)
    }),
    printer("frame without rules", ANY_EMPTY, true, |grid| {
        lines(grid, "| ", " | ", " |")
    }),
    printer("doubled bars", ANY_EMPTY, true, |grid| {
        bordered(rows(grid, "| ", " || ", " |"), "-", true)
    }),
    printer("labels", EMPTY_CHARS, true, |grid| labelled(grid, " ")),
    printer("labelled bars", ANY_EMPTY, true, |grid| {
        labelled(grid, " | ")
    }),
    printer("commas", NOTHING, true, |grid| lines(grid, "", ",", "")),
    printer("quoted", NOTHING, true, |grid| {
        lines(grid, "\"", "\";\"", "\"")
    }),
    printer("tabs", NOTHING, true, |grid| lines(grid, "", "\t", "")),
    printer("labelled commas", NOTHING, true, |grid| labelled(grid, ",")),
    printer("JSON", &["", " ", "-"], true, |grid| {
        format!("[{}]", rows(grid, "[\"", "\",\"", "\"]").join(","))
    }),
    printer("Python rows", &["", " ", "_"], true, |grid| {
        lines(grid, "['", "', '", "']")
    }),
    printer("flat list", &["", " ", "."], false, |grid| {
        format!("board = ['{}',]", grid.concat().join("', '"))
    }),
    printer("row strings", EMPTY_CHARS, true, |grid| {
        format!("[{}]", rows(grid, "\"", "", "\"").join(", "))
    }),
    printer("Java", ANY_EMPTY, true, |grid| {
        format!("[{}]", rows(grid, "[", ", ", "]").join(", "))
    }),
];

fn random_position(rng: &mut Rng, is_square: bool) -> Game {
    let mut side = || rng.choice([3, 3, 3, 4, 5, 6, 9]).unwrap();
    let rows = side();
    let cols = if is_square { rows } else { side() };
    let rules = Rules::new(rows, cols, Rules::default_k(rows, cols)).unwrap();
    let mut game = Game::new(rules, Mark::X);
    for _ in 0..rng.usize(1..=rows * cols) {
        if !game.is_over() {
            game.play(rng.choice(game.free_cells().collect::<Vec<_>>()).unwrap())
                .unwrap();
        }
    }
    game
}

fn grid(game: &Game, [x, o, empty]: [&'static str; 3]) -> TextGrid {
    let text = |row, col| match game.mark_at(Cell::new(row, col)) {
        Some(Mark::X) => x,
        Some(Mark::O) => o,
        None => empty,
    };
    (0..game.rules().rows())
        .map(|row| (0..game.rules().cols()).map(|col| text(row, col)).collect())
        .collect()
}

#[test]
fn a_legal_position_parses_correctly_or_is_refused_in_every_format() {
    const TRIES: usize = 400;
    let mut rng = Rng::with_seed(5);
    let mut failures = Vec::new();
    for printer in PRINTERS {
        let (mut refused, mut misread) = (Vec::new(), Vec::new());
        for _ in 0..TRIES {
            let is_square = !printer.shows_width || rng.bool();
            let game = random_position(&mut rng, is_square);
            let empty = *rng.choice(printer.empties).unwrap();
            let (x, o) = rng
                .choice([("X", "O"), ("X", "O"), ("●", "○"), ("1", "2")])
                .unwrap();
            let title = rng.choice(["", "", "Ann vs Ben\n"]).unwrap();
            let text = format!("{title}{}\n", (printer.print)(&grid(&game, [x, o, empty])));
            let expected = rows(&grid(&game, [x, o, "."]), "", " ", "").join(" / ");
            match parse_board(&text, None) {
                Ok(board) if cells(&board) == expected => {}
                Ok(board) => misread.push(format!("{text:?} as {}", cells(&board))),
                Err(error) => refused.push(format!("{text:?}: {error}")),
            }
        }
        let name = printer.name;
        failures.extend(
            misread
                .first()
                .map(|first| format!("{name}: {} misread, such as {first}", misread.len())),
        );
        if refused.len() > TRIES / 10 {
            failures.push(format!(
                "{name}: {} refused, such as {}",
                refused.len(),
                refused[0]
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
