//! Parsers for the values of flags. Each error says what to type instead.

use std::{env, num::NonZeroU32, time::Duration};

use anyhow::ensure;
use tictactoe::{Mark, PuzzleKind, Rules, Variant};

use crate::{
    matches::{PlayerKind, Seat},
    presets::Preset,
};

pub fn rules((rows, cols): (usize, usize), win: Option<usize>) -> anyhow::Result<Rules> {
    let k = win.unwrap_or_else(|| Rules::default_k(rows, cols));
    Ok(Rules::new(rows, cols, k)?)
}

pub fn mark(text: &str) -> Result<Mark, &'static str> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => Err("use x or o"),
    }
}

pub fn player_kind(text: &str) -> Result<PlayerKind, String> {
    let mut kind = text.parse()?;
    match &mut kind {
        PlayerKind::Remote => return Err(PlayerKind::usage()),
        PlayerKind::Bot(bot) => bot.folder = env::current_dir().ok(),
        _ => {}
    }
    Ok(kind)
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "use a whole number from 0 up")
}

pub fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .map(Duration::from_millis)
        .map_err(|_| "use a whole number of milliseconds")
}

pub fn seat(text: &str) -> Result<Seat, &'static str> {
    Seat::BOTH
        .into_iter()
        .find(|seat| seat.number().to_string() == text)
        .ok_or("use 1 or 2")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| Rules::SIDES.contains(side));
    side(rows)
        .zip(side(cols))
        .ok_or("use N or ROWSxCOLS, each from 3 to 19")
}

pub fn win_length(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .map_err(|_| "use a whole number, up to the board's longer side")
}

pub fn wins(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

pub fn variant(text: &str) -> Result<Preset, String> {
    Preset::named(text).ok_or_else(|| format!("use {} or custom", Preset::words()))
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

pub fn puzzle_length(text: &str) -> Result<u32, String> {
    let lengths = PuzzleKind::Win.lengths();
    let length = text.parse().ok().filter(|length| lengths.contains(length));
    length.ok_or_else(|| format!("use a number from {} to {}", lengths.start(), lengths.end()))
}

pub fn puzzle_kind(text: &str) -> Result<PuzzleKind, &'static str> {
    let mut kinds = [PuzzleKind::Win, PuzzleKind::Defend].into_iter();
    let kind = kinds.find(|kind| kind.to_string().eq_ignore_ascii_case(text));
    kind.ok_or("use win or defend")
}
