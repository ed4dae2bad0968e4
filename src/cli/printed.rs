//! Recognises a game in what another command has printed, so that one can be piped into the next.

use anyhow::{Context, anyhow, ensure};
use clap::Parser;
use serde::Deserialize;
use serde_json::Value;
use tictactoe::{Cell, Game, Mark, Rules, Variant};

use super::flags::{GameFlags, RuleFlags};
use crate::notation::{DigitLayout, games, moves::TypedMoves, presets::Preset, share_command};

/// It stands before the command that opens a printed position.
const PLAY_ON: &str = "To play on from here: ";
/// The same for a game that is over.
const OPEN: &str = "To open this round: ";
/// Far more than any command prints of one game. A longer input is a large board.
const MAX_BYTES: usize = 1 << 20;

/// The line by which a printed board can be read back, if the board alone does not give its `game`.
pub fn play_on_line(game: &Game, has_notes: bool) -> Option<String> {
    let grid = game.rules();
    let is_usual_game = game.variant().is_resizable()
        && !grid.is_exact()
        && grid.k() == Rules::default_k(grid.rows(), grid.cols());
    let is_usual_turn = game.opener() == Mark::X || game.turn() == Mark::X;
    let is_plain = is_usual_game && is_usual_turn && !has_notes;
    let label = if game.is_over() { OPEN } else { PLAY_ON };
    (!is_plain).then(|| format!("{label}{}", share_command(game, None, DigitLayout::Phone)))
}

/// `None` if `input` is neither a game as JSON, nor the command that opens one, nor a list of moves.
pub fn find_moves(input: &str, rules: &RuleFlags) -> anyhow::Result<Option<TypedMoves>> {
    let input = input.trim();
    if input.len() > MAX_BYTES {
        return Ok(None);
    }
    let moves = if let Ok(json) = serde_json::from_str::<PrintedGame>(input) {
        json.to_moves(rules)?
    } else if let Some(command) = find_command(input) {
        moves_of_command(command)?
    } else {
        return Ok(bare_list(input, rules));
    };
    ensure!(
        rules.allows(moves.variant)?,
        "the input is a game of {}, but the flags ask for another",
        moves.variant.guide().summary
    );
    Ok(Some(moves))
}

/// The fields of a puzzle, or of a game in the arena's report, that give its position.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PrintedGame {
    moves: MovesJson,
    /// It names the rules of a game in the arena.
    command: Option<String>,
    variant: Option<String>,
    board: Option<Vec<Vec<String>>>,
    win: Option<usize>,
    to_move: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum MovesJson {
    Names(String),
    Points(Vec<[u8; 2]>),
}

impl PrintedGame {
    fn to_moves(&self, rules: &RuleFlags) -> anyhow::Result<TypedMoves> {
        if let Some(command) = &self.command {
            return moves_of_command(command);
        }
        let variant = self.variant(rules)?;
        let list = match &self.moves {
            MovesJson::Names(names) => names.clone(),
            MovesJson::Points(points) => Value::from_iter(points.iter().copied()).to_string(),
        };
        let mut moves = TypedMoves::parse(&list, variant, DigitLayout::Phone)?;
        if let Some(mark) = &self.to_move {
            moves.set_mover(games::mark(mark).map_err(|why| anyhow!("toMove: {why}"))?)?;
        }
        let played = board_json(&moves.play(Mark::X)?);
        ensure!(
            self.board.as_ref().is_none_or(|board| *board == played),
            "the input's moves do not lead to its board"
        );
        Ok(moves)
    }

    fn variant(&self, rules: &RuleFlags) -> anyhow::Result<Variant> {
        let Some(word) = &self.variant else {
            return rules.variant();
        };
        let preset = Preset::named(word)
            .ok_or_else(|| anyhow!("variant: use {} or custom", Preset::words()))?;
        let size = (self.board.as_ref()).map(|rows| (rows.len(), rows.first().map_or(0, Vec::len)));
        match preset.variant {
            Some(variant) => Ok(variant),
            None => games::game(None, size.or(rules.size), self.win.or(rules.win), false),
        }
    }
}

/// The rows of `game`, with `""` for a free cell.
pub fn board_json(game: &Game) -> Vec<Vec<String>> {
    let text = |cell| {
        game.mark_at(cell)
            .map(|mark| mark.to_string())
            .unwrap_or_default()
    };
    let row = |row| {
        (0..game.rules().cols())
            .map(|col| text(Cell::new(row, col)))
            .collect()
    };
    (0..game.rules().rows()).map(row).collect()
}

/// Above a board, a command is only a title: more moves may have been made since.
fn find_command(input: &str) -> Option<&str> {
    let is_alone =
        input.starts_with(concat!(env!("CARGO_BIN_NAME"), " --")) && !input.contains('\n');
    let last = input.lines().last()?;
    let labelled = last.strip_prefix(PLAY_ON).or(last.strip_prefix(OPEN));
    labelled.or(is_alone.then_some(input))
}

fn moves_of_command(command: &str) -> anyhow::Result<TypedMoves> {
    #[derive(Parser)]
    struct SharedCommand {
        #[command(flatten)]
        game: GameFlags,
        #[arg(long)]
        numpad: bool,
    }
    let parsed = shlex::split(command).and_then(|words| SharedCommand::try_parse_from(words).ok());
    let SharedCommand {
        game: mut flags,
        numpad,
    } = parsed.context("the input is a command, but not one that opens a game")?;
    flags.moves.get_or_insert_default();
    let round = flags.round(numpad)?.context("the command names no game")?;
    Ok(TypedMoves::of_game(round.game()))
}

/// Digits may be a board's symbols, so only coordinates or a heading make a line a list of moves.
fn bare_list(input: &str, rules: &RuleFlags) -> Option<TypedMoves> {
    if input.contains(['\n', '[']) {
        return None;
    }
    let moves = TypedMoves::parse(input, rules.variant().ok()?, DigitLayout::Phone).ok()?;
    // `X234O6789` is a board with numbered cells, and `X234` no coordinate.
    let is_off_every_board = |cell: &Cell| cell.row.max(cell.col) >= *Rules::SIDES.end();
    let is_flat_board =
        input.chars().all(char::is_alphanumeric) && moves.cells().iter().any(is_off_every_board);
    let is_list = moves.are_coordinates() && !is_flat_board || input.contains(':');
    is_list.then_some(moves)
}
