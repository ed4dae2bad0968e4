//! Formats the result of `analyze`, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use tictactoe::{
    Analysis, Cell, Game, Level, Line, LineKind, MoveTheme, Outcome, RatedMove, Scope, Tactic,
    Value,
};

use super::{
    json::{point, write_json},
    printed::play_on_line,
    symbols::PlayerSymbols,
};
use crate::{
    coach::{after_line, reasons::gains_time},
    notation::{
        DigitLayout,
        boards::{
            Board, Symbol,
            picture::{cell_digits, write_board, write_ultimate},
        },
    },
    wording::{coach, coach::reasons::tactic_phrase},
};

/// The text output shortens the principal variation to this many moves.
const MAX_MOVES_SHOWN: usize = 15;

/// The position to analyze: the user's board, and the same position as a game of X and O.
pub struct InputPosition {
    pub board: Board,
    pub symbols: PlayerSymbols,
    pub game: Game,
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
    pub analysis: Analysis,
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

impl From<Value> for EvaluationJson {
    fn from(value: Value) -> Self {
        Self {
            distance: value.distance(),
            chance: value.chance().map(|chance| chance.score()),
        }
    }
}

impl AnalysisReport {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (analysis, moves) = (&self.analysis, &self.analysis.moves);
        let move_json = |&RatedMove { cell, value, .. }: &RatedMove| RatedMoveJson {
            cell: point(cell),
            value: value_name(value),
            detail: value.into(),
            themes: self.themes(cell),
        };
        let json = AnalysisJson {
            to_move: self.mover(),
            value: value_name(analysis.value),
            best: point(analysis.best),
            reason: self.reason(),
            themes: self.themes(analysis.best),
            nodes: analysis.nodes,
            detail: analysis.value.into(),
            line: self.analysis.line.iter().copied().map(point).collect(),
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
        let analysis = &self.analysis;
        let note = |rated: &RatedMove| (rated.cell, coach::value_label(rated.value));
        let mut notes = Vec::new();
        if self.scope == Scope::EveryMove {
            notes.extend(self.analysis.moves.iter().map(note));
        }
        let marked = self.level_move.map_or(analysis.best, |played| played.cell);
        self.position.write(out, marked, &notes)?;
        writeln!(out)?;
        if !notes.is_empty() {
            writeln!(out, "{}.", coach::label_legend(&self.analysis.moves))?;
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

    /// What the best move does, as a phrase that follows its name.
    fn reason(&self) -> String {
        let (game, Analysis { best, value, .. }) = (&self.position.game, &self.analysis);
        let labels = &self.position.board.labels;
        let line_name = |line: Line| match line.kind() {
            LineKind::Row if labels.rows.is_some() => {
                format!("row {}", labels.row(line.last_point().row))
            }
            LineKind::Column if labels.cols.is_some() => {
                format!("column {}", labels.col(line.last_point().col))
            }
            _ => game.rules().line_name(line),
        };
        let tactics = game.themes(*best);
        let has = |theme| tactics.iter().any(|tactic| tactic.theme == theme);
        let phrase = match (tactics.first(), value) {
            (
                Some(&Tactic {
                    theme: MoveTheme::Wins,
                    line: Some(line),
                    ..
                }),
                _,
            ) => &format!("wins on {}", line_name(line)),
            (
                Some(&Tactic {
                    line: Some(line), ..
                }),
                _,
            ) => &format!("blocks {}", line_name(line)),
            (
                Some(
                    last @ Tactic {
                        theme: MoveTheme::Wins | MoveTheme::LosesByCount,
                        ..
                    },
                ),
                _,
            ) => &tactic_phrase(game, *best, last, DigitLayout::Phone),
            _ if has(MoveTheme::Fork) => "makes a fork, two threats at once",
            (_, Value::WinsIn(_)) => "forces a win",
            (_, Value::LosesIn(_)) => "puts off a loss that best play cannot avoid",
            _ if has(MoveTheme::StopsFork) || gains_time(game, &self.analysis) => "stops a fork",
            (_, Value::Draws) => "holds the draw",
            _ if has(MoveTheme::WinsBoard) => "wins a small board and looks strongest",
            _ => "looks strongest",
        };
        phrase.to_owned()
    }

    fn themes(&self, cell: Cell) -> Vec<String> {
        let tactics = self.position.game.themes(cell).into_iter();
        tactics.map(|tactic| tactic.theme.to_string()).collect()
    }

    fn proof_status(&self) -> String {
        match self.analysis.value {
            Value::WinsIn(_) => format!("proved: {} wins with best play", self.mover()),
            Value::Draws => "proved: neither side can force a win".to_owned(),
            Value::LosesIn(_) => format!("proved: {} wins with best play", self.opponent()),
            _ if self.timed_out => "nothing was proved in time".to_owned(),
            _ => "nothing was proved".to_owned(),
        }
    }

    fn distance_or_estimate(&self) -> Option<String> {
        let needs = |winner: &Symbol, moves: u32| match moves {
            0 => format!("{winner} needs no more moves."),
            1 => format!("{winner} needs one move."),
            _ => format!("{winner} needs at most {moves} moves."),
        };
        match self.analysis.value {
            Value::WinsIn(moves) => Some(needs(self.mover(), moves)),
            Value::LosesIn(moves) => Some(needs(self.opponent(), moves)),
            value => value.chance().map(|chance| {
                let (mover, percent) = (self.mover(), chance.percent());
                format!("Estimate: {mover} scores about {percent}%, with a draw as half a win.")
            }),
        }
    }

    fn principal_variation(&self) -> String {
        let line = &self.analysis.line;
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
        Value::WinsIn(_) => "win",
        Value::Draws => "draw",
        Value::LosesIn(_) => "loss",
        _ => "unknown",
    }
}
