//! Formats the result of `analyze`, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use tictactoe::{
    AnyGame, Cell, Level, LineKind, Outcome, RatedMove, Reason, Scope, Study, Value, Worth,
};

use super::{json::write_json, printed::play_on_line, symbols::PlayerSymbols};
use crate::{
    boards::{
        Board, Labels, Symbol,
        picture::{cell_digits, write_board, write_ultimate},
    },
    control::after_line,
    notation::DigitLayout,
    wording::coach,
};

/// The text output shortens the principal variation to this many moves.
const MAX_MOVES_SHOWN: usize = 15;

/// The position to analyze: the user's board, and the same position as a game of X and O.
pub struct InputPosition {
    pub board: Board,
    pub symbols: PlayerSymbols,
    pub game: AnyGame,
    /// The answer names cells as the game does, by digits, and not by the board's labels.
    pub uses_digits: bool,
}

impl InputPosition {
    fn cell_name(&self, cell: Cell) -> String {
        if self.uses_digits {
            DigitLayout::Phone.label(self.game.variant(), cell)
        } else {
            self.board.labels.cell(cell)
        }
    }

    /// Draws the board so that a cell can be found by its name. `notes` are written in free cells.
    fn write(
        &self,
        out: &mut impl Write,
        marked: Cell,
        notes: &[(Cell, String)],
    ) -> io::Result<()> {
        let (game, digits) = (&self.game, DigitLayout::Phone);
        if self.uses_digits && game.variant().is_ultimate() {
            write_ultimate(out, game, digits, &[marked], notes)
        } else if self.uses_digits && notes.is_empty() {
            write_board(out, &self.board, &[marked], &cell_digits(digits))
        } else {
            write_board(out, &self.board, &[marked], notes)
        }
    }
}

/// The move that a level would play. It may be a mistake, so it is reported beside the best move, and the
/// value and the reason are never said of it.
#[derive(Clone, Copy)]
pub struct LevelMove {
    pub level: Level,
    pub cell: Cell,
}

pub struct AnalysisReport {
    pub position: InputPosition,
    pub study: Study,
    pub level_move: Option<LevelMove>,
    pub scope: Scope,
    /// Whether the time limit ended the search.
    pub timed_out: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AnalysisJson<'a> {
    to_move: &'a Symbol,
    value: &'static str,
    best: [usize; 2],
    reason: String,
    nodes: u64,
    #[serde(flatten)]
    detail: EvaluationJson,
    line: Vec<[usize; 2]>,
    themes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<RatedMoveJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<LevelMoveJson>,
}

#[derive(Serialize)]
struct LevelMoveJson {
    level: String,
    cell: [usize; 2],
    themes: Vec<String>,
}

#[derive(Serialize)]
struct RatedMoveJson {
    cell: [usize; 2],
    value: &'static str,
    #[serde(flatten)]
    detail: EvaluationJson,
    themes: Vec<String>,
}

/// The distance of a proved win or loss, or the estimate of an unknown value. A draw has neither.
#[derive(Serialize)]
struct EvaluationJson {
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
}

impl From<Worth> for EvaluationJson {
    fn from(worth: Worth) -> Self {
        Self {
            distance: worth.distance(),
            chance: worth.chance().map(|chance| chance.score()),
        }
    }
}

impl AnalysisReport {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (analysis, moves) = (self.study.analysis, &self.study.moves);
        let point = |cell: Cell| [cell.row, cell.col];
        let move_json = |&RatedMove { cell, worth, .. }: &RatedMove| RatedMoveJson {
            cell: point(cell),
            value: value_name(worth.value()),
            detail: worth.into(),
            themes: self.themes(cell),
        };
        let json = AnalysisJson {
            to_move: self.mover(),
            value: value_name(analysis.value),
            best: point(analysis.best),
            reason: self.reason(),
            themes: self.themes(analysis.best),
            nodes: analysis.nodes,
            detail: analysis.worth.into(),
            line: self.study.line.iter().copied().map(point).collect(),
            moves: (self.scope == Scope::EveryMove).then(|| moves.iter().map(move_json).collect()),
            plays: self
                .level_move
                .map(|LevelMove { level, cell }| LevelMoveJson {
                    level: level.to_string(),
                    cell: point(cell),
                    themes: self.themes(cell),
                }),
        };
        write_json(out, &json)
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let game = &self.position.game;
        let analysis = self.study.analysis;
        let note = |rated: &RatedMove| (rated.cell, coach::worth_label(rated.worth));
        let mut notes = Vec::new();
        if self.scope == Scope::EveryMove {
            notes.extend(self.study.moves.iter().map(note));
        }
        let marked = self.level_move.map_or(analysis.best, |played| played.cell);
        self.position.write(out, marked, &notes)?;
        writeln!(out)?;
        if !notes.is_empty() {
            writeln!(out, "{}.", coach::label_legend(&self.study.moves))?;
        }
        let guide = game.variant().guide();
        let place = if game.variant().is_resizable() {
            format!("on {}", guide.summary)
        } else {
            format!("in {}", guide.name)
        };
        writeln!(out, "{} to move {place}.", self.mover())?;
        if let Some(played) = self.level_move {
            writeln!(out, "{}", self.level_sentence(played))?;
        }
        let best = self.position.cell_name(analysis.best);
        writeln!(out, "Best move: {best}, which {}.", self.reason())?;
        let themes = self.themes(analysis.best);
        if !themes.is_empty() {
            writeln!(out, "Themes: {}.", themes.join(", "))?;
        }
        let value = value_name(analysis.value);
        writeln!(out, "Value: {value} ({}).", self.proof_status())?;
        if let Some(detail) = self.distance_or_estimate() {
            writeln!(out, "{detail}")?;
        }
        writeln!(out, "Expected line: {}", self.principal_variation())?;
        play_on_line(game, !notes.is_empty()).map_or(Ok(()), |line| writeln!(out, "{line}"))
    }

    fn level_sentence(&self, LevelMove { level, cell }: LevelMove) -> String {
        let (name, themes) = (self.position.cell_name(cell), self.themes(cell));
        if themes.is_empty() {
            format!("The {level} level plays {name}.")
        } else {
            format!("The {level} level plays {name} ({}).", themes.join(", "))
        }
    }

    fn mover(&self) -> &Symbol {
        self.position.symbols.symbol(self.position.game.turn())
    }

    fn opponent(&self) -> &Symbol {
        let turn = self.position.game.turn();
        self.position.symbols.symbol(turn.other())
    }

    fn reason(&self) -> String {
        let reason = self.study.analysis.reason;
        reason_with_labels(reason, &self.position.board.labels)
            .unwrap_or_else(|| reason.describe(self.position.game.grid()))
    }

    fn themes(&self, cell: Cell) -> Vec<String> {
        let tactics = self.position.game.themes(cell).into_iter();
        tactics.map(|tactic| tactic.theme.to_string()).collect()
    }

    fn proof_status(&self) -> String {
        match self.study.analysis.value {
            Value::Win => format!("proved: {} wins with best play", self.mover()),
            Value::Draw => "proved: neither side can force a win".to_owned(),
            Value::Loss => format!("proved: {} wins with best play", self.opponent()),
            Value::Unknown if self.timed_out => "nothing was proved in time".to_owned(),
            Value::Unknown => "nothing was proved".to_owned(),
        }
    }

    fn distance_or_estimate(&self) -> Option<String> {
        let needs = |winner: &Symbol, moves: u32| match moves {
            0 => format!("{winner} needs no more moves."),
            1 => format!("{winner} needs one move."),
            _ => format!("{winner} needs at most {moves} moves."),
        };
        match self.study.analysis.worth {
            Worth::WinsIn(moves) => Some(needs(self.mover(), moves)),
            Worth::LosesIn(moves) => Some(needs(self.opponent(), moves)),
            worth => worth.chance().map(|chance| {
                let (mover, percent) = (self.mover(), chance.percent());
                format!("Estimate: {mover} scores about {percent}%, with a draw as half a win.")
            }),
        }
    }

    fn principal_variation(&self) -> String {
        let line = &self.study.line;
        let shown = line.iter().take(MAX_MOVES_SHOWN);
        let mut names: Vec<String> = shown.map(|&cell| self.position.cell_name(cell)).collect();
        let ends_game = after_line(&self.position.game, line).outcome() != Outcome::Open;
        if line.len() > MAX_MOVES_SHOWN || !ends_game {
            names.push("...".to_owned());
        }
        names.join(" ")
    }
}

fn value_name(value: Value) -> &'static str {
    match value {
        Value::Win => "win",
        Value::Draw => "draw",
        Value::Loss => "loss",
        Value::Unknown => "unknown",
    }
}

/// Names the row or column in `reason` by the input's own label. `None` if there is no such label.
fn reason_with_labels(reason: Reason, labels: &Labels) -> Option<String> {
    let (verb, line) = match reason {
        Reason::Wins(line) => ("wins on", line),
        Reason::Blocks(line) => ("blocks", line),
        _ => return None,
    };
    let cell = line.last_point();
    match line.kind() {
        LineKind::Row if labels.rows.is_some() => {
            Some(format!("{verb} row {}", labels.row(cell.row)))
        }
        LineKind::Column if labels.cols.is_some() => {
            Some(format!("{verb} column {}", labels.col(cell.col)))
        }
        _ => None,
    }
}
