//! Legal positions, printed in every form: each is read right or refused, and never wrong.

use fastrand::Rng;
use tictactoe::{Cell, Game, Mark, Outcome, Rules};

use super::{board_of, cells};

type Grid = Vec<Vec<&'static str>>;

struct Printer {
    name: &'static str,
    /// The ways in which this form writes an empty cell.
    empties: &'static [&'static str],
    /// Whether the text shows the board's width. Otherwise it is only used for squares.
    shows_width: bool,
    print: fn(&Grid) -> String,
}

/// Each row as `open`, its cells with `between` them, and `close`.
fn rows(grid: &Grid, open: &str, between: &str, close: &str) -> Vec<String> {
    grid.iter()
        .map(|row| format!("{open}{}{close}", row.join(between)))
        .collect()
}

fn lines(grid: &Grid, open: &str, between: &str, close: &str) -> String {
    rows(grid, open, between, close).join("\n")
}

/// `rows` with a rule between them, and around them too if they are `framed`.
fn ruled(rows: Vec<String>, stroke: &str, framed: bool) -> String {
    let rule = stroke.repeat(rows[0].chars().count());
    let inside = rows.join(&format!("\n{rule}\n"));
    if framed {
        format!("{rule}\n{inside}\n{rule}")
    } else {
        inside
    }
}

fn boxed(rows: Vec<String>) -> String {
    let rule = "-".repeat(rows[0].chars().count());
    format!("{rule}\n{}\n{rule}", rows.join("\n"))
}

/// With letters above, and numbers from the bottom on the left.
fn labelled(grid: &Grid, between: &str) -> String {
    let letters: Vec<String> = ('A'..)
        .filter(|&letter| letter != 'I')
        .take(grid[0].len())
        .map(String::from)
        .collect();
    let numbered = rows(grid, "", between, "")
        .into_iter()
        .enumerate()
        .map(|(place, row)| format!("\n{}{between}{row}", grid.len() - place));
    format!(
        " {between}{}{}",
        letters.join(between),
        numbered.collect::<String>()
    )
}

const SIGNS: &[&str] = &[".", "-", "_", "·"];
const SIGNS_OR_BLANK: &[&str] = &[" ", " ", ".", "-", "_"];
const BLANK: &[&str] = &[" "];
const NOTHING: &[&str] = &[""];

const fn printer(
    name: &'static str,
    empties: &'static [&'static str],
    shows_width: bool,
    print: fn(&Grid) -> String,
) -> Printer {
    Printer {
        name,
        empties,
        shows_width,
        print,
    }
}

const PRINTERS: &[Printer] = &[
    printer("compact", SIGNS, true, |grid| lines(grid, "", "", "")),
    printer("compact with blanks", BLANK, false, |grid| {
        lines(grid, "", "", "")
    }),
    printer("one line", SIGNS, true, |grid| {
        rows(grid, "", "", "").join("/")
    }),
    printer("flat string", SIGNS_OR_BLANK, false, |grid| {
        grid.concat().concat()
    }),
    printer("spaced", SIGNS, true, |grid| lines(grid, "", " ", "")),
    printer("spaced with blanks", BLANK, false, |grid| {
        lines(grid, "", " ", "")
    }),
    printer("box", SIGNS_OR_BLANK, true, |grid| {
        boxed(rows(grid, "| ", " ", " |"))
    }),
    printer("brackets", SIGNS_OR_BLANK, true, |grid| {
        lines(grid, "[", "][", "]")
    }),
    printer("bars", SIGNS_OR_BLANK, false, |grid| {
        lines(grid, " ", " | ", " ")
    }),
    printer("tight bars", SIGNS_OR_BLANK, false, |grid| {
        lines(grid, "", "|", "")
    }),
    printer("ruled bars", SIGNS_OR_BLANK, false, |grid| {
        ruled(rows(grid, " ", " | ", " "), "-", false)
    }),
    printer("bar after each", SIGNS_OR_BLANK, false, |grid| {
        lines(grid, "", " | ", " | ")
    }),
    printer("frame", SIGNS_OR_BLANK, true, |grid| {
        ruled(rows(grid, "│ ", " │ ", " │"), "─", true)
    }),
    printer("frame without rules", SIGNS_OR_BLANK, true, |grid| {
        lines(grid, "| ", " | ", " |")
    }),
    printer("doubled bars", SIGNS_OR_BLANK, true, |grid| {
        ruled(rows(grid, "| ", " || ", " |"), "-", true)
    }),
    printer("labels", SIGNS, true, |grid| labelled(grid, " ")),
    printer("labelled bars", SIGNS_OR_BLANK, true, |grid| {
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
    printer("row strings", SIGNS, true, |grid| {
        format!("[{}]", rows(grid, "\"", "", "\"").join(", "))
    }),
    printer("Java", SIGNS_OR_BLANK, true, |grid| {
        format!("[{}]", rows(grid, "[", ", ", "]").join(", "))
    }),
];

fn position(rng: &mut Rng, is_square: bool) -> Game {
    let mut side = || rng.choice([3, 3, 3, 4, 5, 6, 9]).unwrap();
    let rows = side();
    let cols = if is_square { rows } else { side() };
    let rules = Rules::new(rows, cols, Rules::default_k(rows, cols)).unwrap();
    let mut game = Game::new(rules, Mark::X);
    for _ in 0..rng.usize(1..=rows * cols) {
        if game.outcome() == Outcome::Open {
            game.play(rng.choice(game.free_cells().collect::<Vec<_>>()).unwrap())
                .unwrap();
        }
    }
    game
}

fn grid(game: &Game, [x, o, empty]: [&'static str; 3]) -> Grid {
    let face = |row, col| match game.mark_at(Cell::new(row, col)) {
        Some(Mark::X) => x,
        Some(Mark::O) => o,
        None => empty,
    };
    (0..game.rules().rows())
        .map(|row| (0..game.rules().cols()).map(|col| face(row, col)).collect())
        .collect()
}

#[test]
fn a_legal_position_is_read_right_or_refused_in_every_form() {
    const TRIES: usize = 400;
    let mut rng = Rng::with_seed(5);
    let mut faults = Vec::new();
    for printer in PRINTERS {
        let (mut refused, mut misread) = (Vec::new(), Vec::new());
        for _ in 0..TRIES {
            let is_square = !printer.shows_width || rng.bool();
            let game = position(&mut rng, is_square);
            let empty = *rng.choice(printer.empties).unwrap();
            let (x, o) = rng
                .choice([("X", "O"), ("X", "O"), ("●", "○"), ("1", "2")])
                .unwrap();
            let title = rng.choice(["", "", "Ann vs Ben\n"]).unwrap();
            let text = format!("{title}{}\n", (printer.print)(&grid(&game, [x, o, empty])));
            let expected = rows(&grid(&game, [x, o, "."]), "", " ", "").join(" / ");
            match board_of(&text, None) {
                Ok(board) if cells(&board) == expected => {}
                Ok(board) => misread.push(format!("{text:?} as {}", cells(&board))),
                Err(decline) => refused.push(format!("{text:?}: {decline}")),
            }
        }
        let name = printer.name;
        faults.extend(
            misread
                .first()
                .map(|first| format!("{name}: {} misread, such as {first}", misread.len())),
        );
        if refused.len() > TRIES / 10 {
            faults.push(format!(
                "{name}: {} refused, such as {}",
                refused.len(),
                refused[0]
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
