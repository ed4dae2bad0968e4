//! The game and the symbol that a player asks for, by flags or in answer to a question.

use anyhow::ensure;
use tictactoe::{Mark, Rules, Variant};

use super::presets::Preset;

pub fn mark(text: &str) -> Result<Mark, &'static str> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => Err("use x or o"),
    }
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| Rules::SIDES.contains(side));
    side(rows)
        .zip(side(cols))
        .ok_or("use N or ROWSxCOLS, each from 3 to 20")
}

pub fn rules((rows, cols): (usize, usize), win: Option<usize>) -> anyhow::Result<Rules> {
    let k = win.unwrap_or_else(|| Rules::default_k(rows, cols));
    Ok(Rules::new(rows, cols, k)?)
}

/// The game that `--variant`, `--size`, `--win` and `--most-boards` ask for together.
pub fn game(
    preset: Option<Preset>,
    size: Option<(usize, usize)>,
    win: Option<usize>,
    most_boards: bool,
) -> anyhow::Result<Variant> {
    let variant = game_on_board(preset, size, win)?;
    if !most_boards {
        return Ok(variant);
    }
    ensure!(
        variant.is_ultimate(),
        "--most-boards is a rule of Ultimate, so it needs --variant ultimate"
    );
    Ok(Variant::UltimateMostBoards)
}

/// The flags that ask for `variant`.
pub fn flags(variant: Variant, swap2: bool) -> String {
    let Variant::Standard(rules) = variant else {
        return match variant {
            Variant::UltimateMostBoards => "--variant ultimate --most-boards".to_owned(),
            _ => format!("--variant {variant}"),
        };
    };
    let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
    let flags = [
        Some(if rows == cols {
            format!("--size {rows}")
        } else {
            format!("--size {rows}x{cols}")
        }),
        (k != Rules::default_k(rows, cols)).then(|| format!("--win {k}")),
        rules.is_exact().then(|| "--exact".to_owned()),
        swap2.then(|| "--swap2".to_owned()),
    ];
    Vec::from_iter(flags.into_iter().flatten()).join(" ")
}

fn game_on_board(
    preset: Option<Preset>,
    size: Option<(usize, usize)>,
    win: Option<usize>,
) -> anyhow::Result<Variant> {
    let Preset { word, variant, .. } = preset.unwrap_or(Preset::CUSTOM);
    let Some(variant) = variant else {
        return Ok(Variant::Standard(rules(size.unwrap_or((3, 3)), win)?));
    };
    ensure!(
        variant.is_resizable() || size.is_none() && win.is_none(),
        "--variant {word} has a board of its own, so it takes no --size or --win"
    );
    let (rows, cols, k) = (
        variant.rules().rows(),
        variant.rules().cols(),
        variant.rules().k(),
    );
    ensure!(
        size.is_none_or(|size| size == (rows, cols)) && win.is_none_or(|win| win == k),
        "--variant {word} means --size {rows} --win {k}; for another board or line, leave out --variant"
    );
    Ok(variant)
}
