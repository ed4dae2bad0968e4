//! Looking back at a round: what each position was worth, and which moves changed that.

use std::cmp::Reverse;

use tictactoe::{AnyGame, Cell, Mark, Outcome, Study};

use super::{Harm, Prospect, advice::continued};
use crate::{
    app::{Effort, Step, Task},
    matches::{Round, RoundResult},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake<'a> {
    /// Of the move, counted from 1.
    pub number: usize,
    pub harm: Harm,
    /// How many points of its chance the mover lost.
    drop: u16,
    /// Of the position before it.
    pub better: &'a Study,
}

/// Where practice would start, as the moves that are then on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    /// Before the move on show.
    ThisMove(usize),
    /// Before another move, which is the player's own.
    OwnMove(usize),
    PlayOn(usize),
}

impl Retry {
    pub fn start(self) -> usize {
        let (Self::ThisMove(moves) | Self::OwnMove(moves) | Self::PlayOn(moves)) = self;
        moves
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub round: Round,
    /// How many moves are on the board.
    shown: usize,
    /// How many moves of the line that is expected from there are on it too.
    pub steps: usize,
    /// Until the player chooses a move, the review goes to where the round turned.
    is_steered: bool,
    /// For the position before each move, and after the last if the game could go on from there.
    studies: Vec<Option<(Effort, Study)>>,
    /// For the empty board and after each move. They follow from the studies.
    prospects: Vec<Prospect>,
}

impl Review {
    pub fn new(round: Round) -> Self {
        let length = round.moves().len();
        let goes_on = round.game().outcome() == Outcome::Open;
        let mut review = Self {
            round,
            shown: length,
            steps: 0,
            is_steered: false,
            studies: vec![None; length + usize::from(goes_on)],
            prospects: vec![Prospect::Pending; length + 1],
        };
        review.work_out_prospects();
        review
    }

    /// The number of moves in the round.
    pub fn length(&self) -> usize {
        self.round.moves().len()
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn show(&mut self, moves: usize) {
        (self.shown, self.steps, self.is_steered) = (moves.min(self.length()), 0, true);
    }

    /// The game after `moves` moves.
    pub fn position(&self, moves: usize) -> AnyGame {
        let mut game = self.round.game().clone();
        while game.moves().len() > moves {
            game.undo();
        }
        game
    }

    /// What is on the board, with the steps into the line.
    pub fn on_show(&self) -> AnyGame {
        continued(
            &self.position(self.shown),
            &self.line(self.shown)[..self.steps],
        )
    }

    pub fn study(&self, moves: usize) -> Option<&Study> {
        self.studies.get(moves)?.as_ref().map(|(_, study)| study)
    }

    /// What is expected after `moves` moves. After a mistake, that is its punishment.
    pub fn line(&self, moves: usize) -> &[Cell] {
        self.study(moves).map_or(&[], |study| &study.line)
    }

    pub fn prospects(&self) -> &[Prospect] {
        &self.prospects
    }

    /// Who is to move after `moves` moves.
    pub fn mover(&self, moves: usize) -> Mark {
        self.round.game().mover_of(moves)
    }

    // The engine's work.

    /// Every position gets a glance, and then those that are not proved get a full look. Each pass begins
    /// at the end, where the proofs are.
    pub fn task(&self) -> Option<Task> {
        let (moves, effort) = self.next_to_study()?;
        Some(Task::Review(self.position(moves), effort))
    }

    fn next_to_study(&self) -> Option<(usize, Effort)> {
        let unseen = self.studies.iter().rposition(Option::is_none);
        let unproved = || (0..self.studies.len()).rfind(|&moves| self.needs_a_full_look(moves));
        unseen
            .map(|moves| (moves, Effort::Glance))
            .or_else(|| Some((unproved()?, Effort::Full)))
    }

    fn needs_a_full_look(&self, moves: usize) -> bool {
        matches!(&self.studies[moves], Some((Effort::Glance, study)) if study.analysis.worth.chance().is_some())
    }

    /// Whether every position has had at least a glance.
    pub fn has_an_outline(&self) -> bool {
        self.studies.iter().all(Option::is_some)
    }

    /// How many positions are done with, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let is_done =
            |&moves: &usize| self.studies[moves].is_some() && !self.needs_a_full_look(moves);
        (
            (0..self.studies.len()).filter(is_done).count(),
            self.studies.len(),
        )
    }

    pub fn record(&mut self, game: &AnyGame, effort: Effort, study: Study) {
        if let Some(slot) = self.studies.get_mut(game.moves().len()) {
            *slot = Some((effort, study));
        }
        self.steps = self.steps.min(self.line(self.shown).len());
        self.work_out_prospects();
        // It moves once for each pass, and not with every answer.
        let has_ended_a_pass = self.next_to_study().is_none_or(|(_, next)| next != effort);
        if has_ended_a_pass && !self.is_steered && self.steps == 0 {
            self.shown = self
                .turning_point()
                .map_or(self.length(), |mistake| mistake.number);
        }
    }

    /// From the end backwards, since what came later is known better.
    fn work_out_prospects(&mut self) {
        let mut later = match (self.round.game().outcome(), self.round.result()) {
            (Outcome::Win(win), _) => Prospect::Wins(*win.symbol()),
            (_, Some(RoundResult::Drawn)) => Prospect::Draw,
            _ => Prospect::Pending,
        };
        for moves in (0..=self.length()).rev() {
            later = match self.study(moves) {
                Some(study) => self.with_hindsight(moves, study, later),
                None if moves == self.length() => later,
                None => Prospect::Pending,
            };
            self.prospects[moves] = later;
        }
    }

    /// A position is worth at least what the move that was played led to, and just that if the move was
    /// the engine's own choice. But only a win is proved that way.
    fn with_hindsight(&self, moves: usize, study: &Study, later: Prospect) -> Prospect {
        let mover = self.mover(moves);
        let own = Prospect::of(study.analysis.worth, mover);
        let was_best = self.round.moves().get(moves) == Some(&study.analysis.best);
        match later.percent_for(Mark::X) {
            _ if own.is_proved() => own,
            _ if later == Prospect::Wins(mover) => later,
            Some(percent) if was_best || later.percent_for(mover) > own.percent_for(mover) => {
                Prospect::Estimate(percent.clamp(1, 99))
            }
            _ => own,
        }
    }

    // Mistakes.

    /// What was wrong with move `number`, counted from 1.
    pub fn mistake(&self, number: usize) -> Option<Mistake<'_>> {
        let before = number.checked_sub(1)?;
        let (better, after) = (self.study(before)?, *self.prospects.get(number)?);
        let (harm, drop) = self.prospects[before].harm(after, self.mover(before))?;
        let mistake = Mistake {
            number,
            harm,
            drop,
            better,
        };
        (better.analysis.best != self.round.moves()[before]).then_some(mistake)
    }

    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        (1..=self.length()).filter_map(|number| self.mistake(number))
    }

    pub fn turning_point(&self) -> Option<Mistake<'_>> {
        self.worst_of(self.mistakes())
    }

    /// The one that cost most, of those that were never made up for if there are any.
    fn worst_of<'a>(&self, mistakes: impl Iterator<Item = Mistake<'a>>) -> Option<Mistake<'a>> {
        let was_for_good = |mistake: &Mistake| {
            let percent =
                |prospect: &Prospect| prospect.percent_for(self.mover(mistake.number - 1));
            let had = percent(&self.prospects[mistake.number - 1]);
            self.prospects[mistake.number..]
                .iter()
                .all(|later| percent(later) < had)
        };
        mistakes
            .max_by_key(|mistake| (was_for_good(mistake), mistake.drop, Reverse(mistake.number)))
    }

    /// The mistake before or after the move on show, round and round. Without any, the start or the end.
    pub fn nearest_mistake(&self, step: Step) -> usize {
        let numbers: Vec<usize> = self.mistakes().map(|mistake| mistake.number).collect();
        let (earlier, later) = (
            numbers.iter().rfind(|&&number| number < self.shown),
            numbers.iter().find(|&&number| number > self.shown),
        );
        match step {
            Step::Previous => earlier.or(numbers.last()).copied().unwrap_or(0),
            Step::Next => later.or(numbers.first()).copied().unwrap_or(self.length()),
        }
    }

    /// Only a person's own move is tried again: the computer would make the same one.
    pub fn retry(&self) -> Retry {
        let (round, shown) = (&self.round, self.shown);
        let is_own = |number: usize| {
            round.players()[round.seat_after(number - 1)].is_human() || !round.players().has_human()
        };
        let own_mistake =
            || self.worst_of(self.mistakes().filter(|mistake| is_own(mistake.number)));
        let is_at_the_end = shown == self.studies.len();
        let number = if self.mistake(shown).is_some() && is_own(shown) {
            Some(shown)
        } else if is_at_the_end {
            own_mistake()
                .map(|mistake| mistake.number)
                .or((1..=shown).rfind(|&number| is_own(number)))
        } else {
            own_mistake()
                .filter(|_| !self.is_steered)
                .map(|mistake| mistake.number)
        };
        match number {
            Some(number) if number == shown => Retry::ThisMove(number - 1),
            Some(number) => Retry::OwnMove(number - 1),
            None => Retry::PlayOn(shown),
        }
    }
}
