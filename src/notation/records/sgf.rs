//! SGF, as in `(;FF[4]GM[4]SZ[15]PB[Ann]PW[Ben];B[hh];W[ig])`.
//!
//! Only a game's main line is wanted, so this reads the file as a stream and builds no tree. A parser that built one
//! would recurse for each move, and a long file could overflow its stack.

use std::{fmt::Write, num::NonZeroUsize};

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use tictactoe::{Action, Cell, Game, Mark, Rules, Swap2};

use super::{RecordedGame, is_exact_rule};
use crate::notation::text::cut;

const MAX_DEPTH: usize = 1000;
/// Our own property, for a line that is not five long.
const K_IN_A_ROW: &str = "KR";
/// Our own property, with the choices of Swap2 as its values.
const SWAP2: &str = "SW";

/// The values of one property of a node, without their escapes.
struct Property {
    name: String,
    values: Vec<String>,
}

/// How a game ended, for [`write()`].
#[derive(Clone, Copy)]
pub enum RecordedResult {
    Unfinished,
    Drawn,
    /// On the board, or because the other side resigned.
    Won(Mark),
    WonOnTime(Mark),
    WonByForfeit(Mark),
}

pub fn is_sgf(text: &str) -> bool {
    let tree = text.trim_start().strip_prefix('(');
    tree.is_some_and(|tree| tree.trim_start().starts_with(';'))
}

pub fn read(bytes: &[u8], number: NonZeroUsize) -> anyhow::Result<RecordedGame> {
    let (text, ..) = declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    let mut game = RecordedGame::default();
    game.games_in_file = walk_main_line(&text, number, |property| take(property, &mut game))?;
    Ok(game)
}

/// In some encodings the second byte of a character can look like `]`, so this is found before anything is parsed.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label_no_replacement(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// Hands each property on the main line of game `number` to `visit`, and returns how many games there are.
/// A main line always takes the first variation, so it ends at the game's first `)`.
fn walk_main_line(
    text: &str,
    number: NonZeroUsize,
    mut visit: impl FnMut(Property) -> anyhow::Result<()>,
) -> anyhow::Result<usize> {
    let (mut games, mut depth, mut is_wanted) = (0, 0, false);
    let mut rest = text.trim_start();
    while let Some(next) = rest.chars().next() {
        let mut after = &rest[next.len_utf8()..];
        match next {
            '(' if depth == 0 && is_sgf(rest) => {
                (games, depth) = (games + 1, 1);
                is_wanted = games == number.get();
            }
            // Text between two games is skipped, unless it looks like a part of one.
            _ if depth == 0 && !";[".contains(next) => {}
            '(' => {
                depth += 1;
                ensure!(
                    depth <= MAX_DEPTH,
                    "the variations are nested more than {MAX_DEPTH} deep"
                );
            }
            ')' => (depth, is_wanted) = (depth - 1, false),
            ';' if depth > 0 => {}
            _ => {
                let found = split_property(rest).filter(|_| depth > 0);
                let (property, tail) = found.with_context(|| {
                    let start: String = rest.chars().take(20).collect();
                    format!("the SGF is damaged at \"{start}\"")
                })?;
                if is_wanted {
                    visit(property)?;
                }
                after = tail;
            }
        }
        rest = after.trim_start();
    }
    ensure!(depth == 0, "the SGF is cut short: a bracket is left open");
    Ok(games)
}

/// The property at the start of `text`, and what follows it.
fn split_property(text: &str) -> Option<(Property, &str)> {
    let mut rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    // Old files spell names out, as in AddBlack, and only the capitals count.
    let name: String = text[..text.len() - rest.len()]
        .matches(char::is_uppercase)
        .collect();
    let mut values = Vec::new();
    while let Some(inside) = rest.trim_start().strip_prefix('[') {
        let (mut value, mut chars) = (String::new(), inside.chars());
        loop {
            match chars.next()? {
                ']' => break,
                '\\' => value.push(chars.next()?),
                c => value.push(c),
            }
        }
        values.push(value);
        rest = chars.as_str();
    }
    (!name.is_empty() && !values.is_empty()).then_some((Property { name, values }, rest))
}

fn take(Property { name, values }: Property, game: &mut RecordedGame) -> anyhow::Result<()> {
    let value = values[0].trim();
    let damaged = || format!("the SGF's {name}[{}] cannot be read", cut(value, 12));
    match name.as_str() {
        "B" | "W" => {
            ensure!(values.len() == 1, damaged());
            take_move(if name == "B" { Mark::X } else { Mark::O }, value, game)?;
        }
        "AB" | "AW" | "AE" if values.iter().any(|value| !value.trim().is_empty()) => {
            bail!("the game has set-up stones ({name}), and only a game of moves can be read")
        }
        "SZ" => {
            let (cols, rows) = value.split_once(':').unwrap_or((value, value));
            let size = rows.trim().parse().ok().zip(cols.trim().parse().ok());
            game.size = Some(size.with_context(damaged)?);
        }
        // The standard gives gomoku 4, but real files say 1 or 5 as often.
        "GM" => ensure!(
            ["1", "4", "5"].contains(&value),
            "GM[{}] is another game than gomoku",
            cut(value, 12)
        ),
        "RU" => game.is_exact = is_exact_rule(value)?,
        K_IN_A_ROW => game.k = Some(value.parse().ok().with_context(damaged)?),
        SWAP2 => {
            let mut choices = values
                .iter()
                .map(|it| it.trim())
                .filter(|it| !it.is_empty());
            let choose =
                |swap2: Swap2, choice: &str| swap2.after(swap2.marks(), choice.parse().ok()?);
            game.swap2 = Some(
                choices
                    .try_fold(Swap2::default(), choose)
                    .with_context(damaged)?,
            );
        }
        "PB" => game.names[0] = value.to_owned(),
        "PW" => game.names[1] = value.to_owned(),
        "RE" if value.starts_with("B+") => game.winner = Some(Mark::X),
        "RE" if value.starts_with("W+") => game.winner = Some(Mark::O),
        _ => {}
    }
    Ok(())
}

fn take_move(mark: Mark, point: &str, game: &mut RecordedGame) -> anyhow::Result<()> {
    let number = game.moves.len() + 1;
    let opener = *game.opener.get_or_insert(mark);
    ensure!(
        (mark == opener) == (number % 2 == 1),
        "move {number} is illegal: the same side moves twice"
    );
    let [col @ b'a'..=b'z', row @ b'a'..=b'z'] = *point.as_bytes() else {
        ensure!(
            !point.is_empty(),
            "move {number} is a pass, which gomoku does not have"
        );
        bail!(
            "move {number} ({}) is not two letters from a to z",
            cut(point, 12)
        );
    };
    game.moves
        .push(Cell::new((row - b'a').into(), (col - b'a').into()));
    Ok(())
}

/// One game on one line. Black is the side that opened, whatever its mark.
pub fn write(
    game: &Game,
    swap2: Option<Swap2>,
    name_of: impl Fn(Mark) -> String,
    result: RecordedResult,
) -> String {
    let (rules, black) = (game.rules(), game.opener());
    let colour = |mark| if mark == black { 'B' } else { 'W' };
    let name = |mark| name_of(mark).replace('\\', "\\\\").replace(']', "\\]");
    let size = match (rules.cols(), rules.rows()) {
        (cols, rows) if cols == rows => cols.to_string(),
        (cols, rows) => format!("{cols}:{rows}"),
    };
    let (rule, [first, second]) = (u8::from(rules.is_exact()), [black, black.other()].map(name));
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{rule}]PB[{first}]PW[{second}]");
    // Where a side is shorter than five, a reader would take that side for k.
    if rules.k() != 5 || Rules::default_k(rules.rows(), rules.cols()) != 5 {
        text += &format!("{K_IN_A_ROW}[{}]", rules.k());
    }
    if let Some(swap2) = swap2 {
        let choice = |(action, _)| matches!(action, Action::Choose(_)).then(|| action.to_string());
        let choices = Vec::from_iter(swap2.actions(game.moves()).into_iter().filter_map(choice));
        text += &format!("{SWAP2}[{}]", choices.join("]["));
    }
    text += &match result {
        RecordedResult::Unfinished => String::new(),
        RecordedResult::Drawn => "RE[0]".to_owned(),
        RecordedResult::Won(mark) if game.is_over() => format!("RE[{}+]", colour(mark)),
        RecordedResult::Won(mark) => format!("RE[{}+R]", colour(mark)),
        RecordedResult::WonOnTime(mark) => format!("RE[{}+T]", colour(mark)),
        RecordedResult::WonByForfeit(mark) => format!("RE[{}+F]", colour(mark)),
    };
    for (index, cell) in game.moves().iter().enumerate() {
        let [col, row] = [cell.col, cell.row].map(|place| char::from(b'a' + place as u8));
        let _ = write!(text, ";{}[{col}{row}]", colour(game.mover_of(index)));
    }
    text + ")\n"
}
