//! What `analyze` prints, for people and as JSON.

use std::io::{self, Write};

use serde::Serialize;
use tictactoe::{AnyGame, Cell, LineKind, Outcome, RatedMove, Reason, Scope, Study, Value, Worth};

use super::{sides::Sides, write_json};
use crate::{
    boards::{Board, Labels, Symbol, verdict::write_board_with},
    control::after_line,
    wording::coach,
};

/// People are shown this much of the expected line.
const MOVES_SHOWN: usize = 15;

/// A position as it was given, and as the engine sees it.
pub struct Subject {
    pub board: Board,
    pub sides: Sides,
    pub game: AnyGame,
}

pub struct Report {
    pub subject: Subject,
    pub study: Study,
    pub scope: Scope,
    /// Whether it was the clock that ended the search.
    pub ran_out: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportJson<'a> {
    to_move: &'a Symbol,
    value: &'static str,
    best: [usize; 2],
    reason: String,
    nodes: u64,
    #[serde(flatten)]
    detail: DetailJson,
    line: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: [usize; 2],
    value: &'static str,
    #[serde(flatten)]
    detail: DetailJson,
}

/// What is known besides the value. A draw has neither field.
#[derive(Serialize)]
struct DetailJson {
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
}

impl From<Worth> for DetailJson {
    fn from(worth: Worth) -> Self {
        Self {
            distance: worth.distance(),
            chance: worth.chance().map(|chance| chance.score()),
        }
    }
}

impl Report {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Study {
            analysis,
            line,
            moves,
            ..
        } = &self.study;
        let point = |cell: Cell| [cell.row, cell.col];
        let move_json = |&RatedMove { cell, worth, .. }: &RatedMove| MoveJson {
            cell: point(cell),
            value: value_name(worth.value()),
            detail: worth.into(),
        };
        let json = ReportJson {
            to_move: self.mover(),
            value: value_name(analysis.value),
            best: point(analysis.best),
            reason: self.reason(),
            nodes: analysis.nodes,
            detail: analysis.worth.into(),
            line: line.iter().copied().map(point).collect(),
            moves: (self.scope == Scope::EveryMove).then(|| moves.iter().map(move_json).collect()),
        };
        write_json(out, &json)
    }

    pub fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        let Subject { board, game, .. } = &self.subject;
        let analysis = self.study.analysis;
        let rated = self
            .study
            .moves
            .iter()
            .filter(|_| self.scope == Scope::EveryMove);
        let notes: Vec<(Cell, String)> = rated
            .map(|rated| (rated.cell, coach::worth_label(rated.worth)))
            .collect();
        write_board_with(out, board, [analysis.best], &notes)?;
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
        writeln!(
            out,
            "Best move: {}, which {}.",
            board.labels.cell(analysis.best),
            self.reason()
        )?;
        writeln!(
            out,
            "Value: {} ({}).",
            value_name(analysis.value),
            self.meaning()
        )?;
        if let Some(outlook) = self.outlook() {
            writeln!(out, "{outlook}")?;
        }
        writeln!(out, "Expected line: {}", self.line())
    }

    fn mover(&self) -> &Symbol {
        self.subject.sides.symbol(self.subject.game.turn())
    }

    fn opponent(&self) -> &Symbol {
        self.subject.sides.symbol(self.subject.game.turn().other())
    }

    fn reason(&self) -> String {
        let reason = self.study.analysis.reason;
        in_own_labels(reason, &self.subject.board.labels)
            .unwrap_or_else(|| reason.describe(self.subject.game.grid()))
    }

    fn meaning(&self) -> String {
        match self.study.analysis.value {
            Value::Win => format!("proved: {} wins with best play", self.mover()),
            Value::Draw => "proved: neither side can force a win".to_owned(),
            Value::Loss => format!("proved: {} wins with best play", self.opponent()),
            Value::Unknown if self.ran_out => "nothing was proved in time".to_owned(),
            Value::Unknown => "nothing was proved".to_owned(),
        }
    }

    /// How far the win is, or what the chances are.
    fn outlook(&self) -> Option<String> {
        let needs = |winner: &Symbol, moves: u32| match moves {
            0 => format!("{winner} needs no more moves."),
            1 => format!("{winner} needs one move."),
            _ => format!("{winner} needs at most {moves} moves."),
        };
        match self.study.analysis.worth {
            Worth::WinsIn(moves) => Some(needs(self.mover(), moves)),
            Worth::LosesIn(moves) => Some(needs(self.opponent(), moves)),
            worth => worth.chance().map(|chance| {
                format!(
                    "Estimate: {} scores about {}%, with a draw as half a win.",
                    self.mover(),
                    chance.percent()
                )
            }),
        }
    }

    fn line(&self) -> String {
        let (line, labels) = (&self.study.line, &self.subject.board.labels);
        let mut names: Vec<String> = line
            .iter()
            .take(MOVES_SHOWN)
            .map(|&cell| labels.cell(cell))
            .collect();
        let is_to_the_end = after_line(&self.subject.game, line).outcome() != Outcome::Open;
        if line.len() > MOVES_SHOWN || !is_to_the_end {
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

/// A reason that names a row or a column, where the board has labels of its own for those.
fn in_own_labels(reason: Reason, labels: &Labels) -> Option<String> {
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
