//! What playing every line against a bot has shown, as text or as JSON.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use serde::Serialize;
use tictactoe::{Analysis, Budget, Cell, Engine, Game, RatedMove, Scope, Value, analyze};

use super::games::{GameJson, Roster, ScoreJson, tally, write_forfeits};
use crate::{
    bots::{
        ListOrder,
        exhaustive::{ExhaustiveResult, Inconsistency},
        referee::{Forfeits, RefereedGame},
    },
    cli::json::{point, points, write_json},
    coach::{Comparison, Variation, after_line, reasons::point_of},
    matches::{BySeat, Score, Seat},
    notation::{DigitLayout, boards::picture::write_game},
    wording::{coach, coach::reasons::fault_phrase, counted},
};

const DIGITS: DigitLayout = DigitLayout::Phone;
/// The bot is the first player of the run, and its opponent has no name.
const PLAYERS: BySeat<usize> = BySeat([0, 1]);
/// The text lists this many missed wins, and the JSON all.
const MAX_LISTED: usize = 10;

pub struct ExhaustiveReport<'a> {
    roster: &'a Roster,
    result: ExhaustiveResult,
    /// False after Ctrl-C.
    is_complete: bool,
    /// The shortest games first, and each position once.
    missed_wins: Vec<AnalysedMove>,
}

/// A move of the bot's, with the engine's exact verdict on its position.
struct AnalysedMove {
    game: Game,
    played: RatedMove,
    analysis: Analysis,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExhaustiveJson {
    /// `null` if it never lost, but that proves nothing.
    unbeatable: Option<bool>,
    varies: bool,
    depends_on_order: bool,
    interrupted: bool,
    lines: usize,
    #[serde(flatten)]
    results: ScoreJson,
    shortest_loss: Option<GameJson>,
    mistake: Option<AnalysedMoveJson>,
    missed_wins: Vec<AnalysedMoveJson>,
}

#[derive(Serialize)]
struct AnalysedMoveJson {
    after: Vec<[usize; 2]>,
    played: [usize; 2],
    better: [usize; 2],
    reason: String,
}

impl<'a> ExhaustiveReport<'a> {
    pub fn new(roster: &'a Roster, result: ExhaustiveResult, is_complete: bool) -> Self {
        let mut seen = HashSet::new();
        let turns = result.games.iter().flat_map(turns);
        let new_turns = turns.filter(|(game, cell)| {
            let marks: Vec<_> = game.rules().cells().map(|at| game.mark_at(at)).collect();
            seen.insert((marks, *cell))
        });
        let analysed_moves = new_turns.filter_map(|(game, cell)| AnalysedMove::new(game, cell));
        let mut missed_wins: Vec<AnalysedMove> =
            analysed_moves.filter(AnalysedMove::misses_win).collect();
        missed_wins.sort_by_key(|analysed| (analysed.still_wins(), analysed.game.moves().len()));
        Self {
            roster,
            result,
            is_complete,
            missed_wins,
        }
    }

    pub fn has_loss(&self) -> bool {
        self.result.shortest_loss().is_some()
    }

    pub fn write(&self, out: &mut impl Write, as_json: bool) -> io::Result<()> {
        if as_json {
            write_json(out, &self.json())
        } else {
            self.write_text(out)
        }
    }

    fn is_unbeatable(&self) -> Option<bool> {
        let is_consistent =
            self.result.nondeterminism.is_none() && self.result.order_dependence.is_none();
        let is_proof = self.is_complete && is_consistent;
        (self.has_loss() || is_proof).then_some(!self.has_loss())
    }

    fn score(&self) -> Score {
        let results = self.result.games.iter().map(RefereedGame::result);
        results.fold(Score::default(), Score::with)
    }

    fn json(&self) -> ExhaustiveJson {
        let loss = self.result.shortest_loss();
        ExhaustiveJson {
            unbeatable: self.is_unbeatable(),
            varies: self.result.nondeterminism.is_some(),
            depends_on_order: self.result.order_dependence.is_some(),
            interrupted: !self.is_complete,
            lines: self.result.games.len(),
            results: self.score().into(),
            shortest_loss: loss.map(|loss| self.roster.game_json(PLAYERS, loss)),
            mistake: loss.and_then(losing_move).as_ref().map(AnalysedMove::json),
            missed_wins: self.missed_wins.iter().map(AnalysedMove::json).collect(),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (name, games) = (&self.roster.names[0], &self.result.games);
        let loss = self.result.shortest_loss();
        let when = match self.result.order {
            ListOrder::Reading => "",
            ListOrder::Reversed => " when its list of moves is reversed",
            ListOrder::Shuffled(_) => " when its list of moves is shuffled",
        };
        match self.is_unbeatable() {
            Some(true) => writeln!(out, "{name} is unbeatable: it never loses, as X or as O.")?,
            Some(false) if loss.is_some_and(|loss| loss.forfeit.is_some()) => {
                writeln!(out, "{name} forfeits games{when}, so mend that first.")?
            }
            Some(false) => writeln!(out, "{name} can be beaten{when}.")?,
            None => writeln!(out, "{name} never lost, but that is no proof.")?,
        }
        let as_x = games
            .iter()
            .filter(|game| game.opener == Seat::First)
            .count();
        let (lines, as_o) = (counted(games.len(), "line"), games.len() - as_x);
        let score = tally(self.score());
        writeln!(
            out,
            "In {lines}, {as_x} as X and {as_o} as O, it has {score}."
        )?;
        if !self.is_complete {
            writeln!(
                out,
                "The test was stopped before every line had been played."
            )?;
        }
        self.write_inconsistency(out)?;
        let mut forfeits = Forfeits::default();
        games.iter().for_each(|game| forfeits.add(game));
        write_forfeits(out, name, &forfeits)?;
        if let Some(loss) = loss.filter(|loss| loss.forfeit.is_none()) {
            self.write_loss(out, loss)?;
        }
        self.write_missed_wins(out)
    }

    fn write_inconsistency(&self, out: &mut impl Write) -> io::Result<()> {
        let example = |Inconsistency { after, answers }: &Inconsistency, unit: &str| {
            let answers = digits(&answers[..2], &format!(" in one {unit} and "));
            format!("{} it played {answers} in another.", after_moves(after))
        };
        if let Some(varied) = &self.result.nondeterminism {
            writeln!(out, "Its answers vary: {}", example(varied, "game"))?;
            writeln!(
                out,
                "A bot that varies cannot be proved sound. For a proof, seed its random choices."
            )?;
        } else if let Some(dependence) = &self.result.order_dependence {
            let example = example(dependence, "order");
            writeln!(out, "It depends on the order of its list: {example}")?;
            writeln!(
                out,
                "CodinGame shuffles that list. For a verdict that holds there, have the bot sort it."
            )?;
        }
        Ok(())
    }

    fn write_loss(&self, out: &mut impl Write, loss: &RefereedGame) -> io::Result<()> {
        let (moves, mark) = (digits(loss.game.moves(), " "), loss.mark_of(Seat::First));
        writeln!(out, "\nIts shortest loss is {moves}, as {mark}.")?;
        if let Some(analysed) = losing_move(loss) {
            let number = analysed.game.moves().len() + 1;
            writeln!(out, "It threw the round away on move {number}, here:\n")?;
            write_game(out, &analysed.game, DIGITS)?;
            writeln!(out, "\n{}.", analysed.explain())?;
        }
        let command = self.roster.replay_command(PLAYERS, loss);
        writeln!(out, "To review the round:\n  {command}")
    }

    fn write_missed_wins(&self, out: &mut impl Write) -> io::Result<()> {
        let (slower, missed): (Vec<_>, Vec<_>) =
            self.missed_wins.iter().partition(|it| it.still_wins());
        if !missed.is_empty() {
            writeln!(
                out,
                "\nIt missed a win in {}:",
                counted(missed.len(), "position")
            )?;
        }
        for analysed in missed.iter().take(MAX_LISTED) {
            let (played, analysis) = (analysed.played, &analysed.analysis);
            let (place, cell) = (after_moves(analysed.game.moves()), DIGITS.key(played.cell));
            let (worth, best, value) = (played.value, DIGITS.key(analysis.best), analysis.value);
            writeln!(
                out,
                "  {place} it played {cell}, which {worth}, but {best} {value}"
            )?;
        }
        if missed.len() > MAX_LISTED {
            writeln!(
                out,
                "  and {} more, which --json lists",
                missed.len() - MAX_LISTED
            )?;
        }
        if let Some(first) = slower.first() {
            let (positions, place) = (
                counted(slower.len(), "position"),
                after_moves(first.game.moves()),
            );
            writeln!(
                out,
                "\nIn {positions}, as {place}, it passed over a win in one for a slower win."
            )?;
        }
        Ok(())
    }
}

/// The positions of `finished` in which the bot moved, each with its move.
fn turns(finished: &RefereedGame) -> Vec<(Game, Cell)> {
    let (mut game, mut turns) = (finished.game.clone(), Vec::new());
    let mark = finished.mark_of(Seat::First);
    while let Some(cell) = game.undo() {
        if game.turn() == mark {
            turns.push((game.clone(), cell));
        }
    }
    turns.reverse();
    turns
}

/// The last move that turned a position that was not lost into one that was.
fn losing_move(loss: &RefereedGame) -> Option<AnalysedMove> {
    let mut analysed_moves =
        (turns(loss).into_iter()).filter_map(|(game, cell)| AnalysedMove::new(game, cell));
    analysed_moves
        .rfind(|analysed| analysed.played.value.is_loss() && !analysed.analysis.value.is_loss())
}

impl AnalysedMove {
    fn new(game: Game, cell: Cell) -> Option<Self> {
        // 3x3 is solved at once, so the budget is never reached.
        let analysis = Engine::new().analyze(&game, Scope::EveryMove, Budget::steps(u64::MAX))?;
        let played = *analysis.moves.iter().find(|rated| rated.cell == cell)?;
        Some(Self {
            game,
            played,
            analysis,
        })
    }

    fn still_wins(&self) -> bool {
        self.played.value.is_win()
    }

    /// A slower win is fine, unless there was a win at once.
    fn misses_win(&self) -> bool {
        match self.analysis.value {
            Value::WinsIn(1) => self.played.value != Value::WinsIn(1),
            Value::WinsIn(_) => !self.still_wins(),
            _ => false,
        }
    }

    /// What the coach says of the move and of the right one.
    fn explain(&self) -> String {
        let (game, played, best) = (&self.game, self.played.cell, self.analysis.best);
        let reply = analyze(&after_line(game, &[played]), Budget::steps(u64::MAX));
        let (line, reply) = (
            Variation::from(&self.analysis),
            reply.as_ref().map(Variation::from),
        );
        let comparison = Comparison::new(game, played, line.clone(), reply.unwrap_or_default());
        let wrong = comparison.and_then(|comparison| fault_phrase(game, &comparison, DIGITS));
        let (wrong, value) = (
            wrong.unwrap_or(self.played.value.to_string()),
            self.analysis.value,
        );
        let right = match coach::purpose(game, &line, point_of(game, best, &[]).as_ref(), DIGITS) {
            Some(tactic) if value == Value::WinsIn(1) => tactic,
            Some(tactic) => format!("{tactic}, and {value}"),
            None => value.to_string(),
        };
        format!(
            "{} {wrong}. The right move is {}: it {right}",
            DIGITS.key(played),
            DIGITS.key(best)
        )
    }

    fn json(&self) -> AnalysedMoveJson {
        AnalysedMoveJson {
            after: points(self.game.moves()),
            played: point(self.played.cell),
            better: point(self.analysis.best),
            reason: self.explain(),
        }
    }
}

fn digits(cells: &[Cell], separator: &str) -> String {
    let keys: Vec<String> = cells
        .iter()
        .map(|&cell| DIGITS.key(cell).to_string())
        .collect();
    keys.join(separator)
}

fn after_moves(moves: &[Cell]) -> String {
    match moves {
        [] => "on the empty board".to_owned(),
        _ => format!("after {}", digits(moves, " ")),
    }
}
