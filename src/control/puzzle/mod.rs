//! The controller of the puzzles: which one comes next, and what is saved of each.

mod attempt;
mod clue;
mod task;

use std::{mem, time::Duration};

pub use attempt::{Attempt, Phase, Refutation, SolveStatus};
pub use clue::Clue;
use fastrand::Rng;
#[cfg(test)]
pub use task::MistakeSearch;
use task::habit_of;
pub use task::{PuzzleAnswer, PuzzleTask, generate_puzzle};
use tictactoe::{Puzzle, PuzzleKind};

use super::{Context, EngineResult, EngineTask, MatchCommand, MatchEvent};
use crate::{
    matches::{
        RoundRecord,
        progress::{
            Assistance, Day, OwnMistake, Progress, ProgressUpdate, PuzzleGame, PuzzleSeed,
            PuzzleSpec, SavedAttempt, Series, Slip,
        },
    },
    store::{StoreEvent, StoreRequest},
};

/// The search for the player's mistakes rests once this many new ones are waiting.
const MISTAKES_AHEAD: usize = 3;
/// It also rests after this long at one puzzle, however many rounds are left.
const SEARCH_TIME_PER_PUZZLE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub enum PuzzleCommand {
    /// A move, or the next step of a hint.
    Play(MatchCommand),
    /// Goes on from before a wrong move.
    TryAgain,
    StartOver,
    ShowSolution,
    Next,
    /// Goes to today's puzzle of the next series.
    NextSeries,
}

#[derive(Clone, Copy, Debug)]
pub enum FirstPuzzle {
    /// Today's, in the game that the player plays most.
    Daily(PuzzleKind),
    Chosen(PuzzleSpec),
}

/// Where a puzzle comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Generated(PuzzleSpec),
    Mistake(OwnMistake),
}

impl Origin {
    pub fn day(&self) -> Option<Day> {
        match self {
            Self::Generated(spec) => spec.day(),
            Self::Mistake(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct PuzzleController {
    /// The puzzle on show, or else the last one that was generated.
    spec: PuzzleSpec,
    /// The puzzle on show, if it is one of the player's own mistakes.
    mistake: Option<OwnMistake>,
    /// `None` while the puzzle is being generated or proved.
    attempt: Option<Box<Attempt>>,
    /// Empty until the store has read it. Every update is applied here as well as sent there.
    progress: Progress,
    /// The updates since the last request to the store.
    unsent: Vec<ProgressUpdate>,
    /// The latest finished rounds, the newest first.
    recent_rounds: Vec<RoundRecord>,
    /// The mistakes that have been found in this sitting and not yet shown, the latest played first.
    new_mistakes: Vec<OwnMistake>,
    /// What the search for mistakes has taken since the last puzzle was left.
    search_time: Duration,
    /// A mistake that stays unsolved comes back only in the next sitting.
    shown_mistakes: Vec<OwnMistake>,
    /// The puzzles that may come next, generated while the player thinks.
    prefetched: Vec<(PuzzleSpec, Puzzle)>,
    /// Mixed into the seed of each next puzzle, so that one sitting does not repeat another.
    salt: u64,
    /// The player has named no game. So the puzzles are those of the game that they play most, and every
    /// mistake of theirs comes back.
    follows_player: bool,
}

impl PuzzleController {
    pub fn new(first: FirstPuzzle, cx: &mut Context) -> Self {
        let (spec, follows_player) = match first {
            FirstPuzzle::Daily(kind) => (
                PuzzleSpec::new(
                    Series::new(kind, PuzzleGame::KInARow),
                    PuzzleSeed::Day(cx.today()),
                ),
                true,
            ),
            FirstPuzzle::Chosen(spec) => (spec, false),
        };
        cx.ask_store(StoreRequest::ReadProgress);
        Self {
            spec,
            mistake: None,
            attempt: None,
            progress: Progress::default(),
            unsent: Vec::new(),
            recent_rounds: Vec::new(),
            new_mistakes: Vec::new(),
            search_time: Duration::ZERO,
            shown_mistakes: Vec::new(),
            prefetched: Vec::new(),
            salt: cx.seed.value,
            follows_player,
        }
    }

    // What a front end reads.

    pub fn origin(&self) -> Origin {
        let generated = Origin::Generated(self.spec);
        self.mistake.clone().map_or(generated, Origin::Mistake)
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_deref()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn series(&self) -> Series {
        self.spec.series
    }

    /// The length of the puzzles that are generated for this player.
    pub fn level(&self) -> u32 {
        self.progress
            .level(self.series())
            .unwrap_or(self.spec.length)
    }

    /// The player's unsolved mistakes that belong to this series, the last found first.
    pub fn mistakes(&self) -> impl Iterator<Item = &OwnMistake> {
        let last_found_first = self.progress.mistakes.iter().rev();
        last_found_first.filter(|mistake| self.mistakes_series().takes(mistake))
    }

    /// The series whose mistakes come back.
    fn mistakes_series(&self) -> Series {
        if self.follows_player && self.series().kind == PuzzleKind::Win {
            Series::MAIN
        } else {
            self.series()
        }
    }

    pub fn engine_task(&self) -> Option<EngineTask> {
        let task = match (
            &self.attempt,
            &self.mistake,
            self.progress.attempt_at(self.spec),
        ) {
            (Some(attempt), ..) => attempt
                .engine_task()
                .or_else(|| self.background_task(attempt))?,
            (None, Some(mistake), _) => PuzzleTask::Prove(mistake.position.clone()),
            (None, None, Some(saved)) => PuzzleTask::Prove(saved.position()),
            (None, None, None) => PuzzleTask::Generate(self.spec),
        };
        Some(EngineTask::Puzzle(Box::new(task)))
    }

    fn background_task(&self, attempt: &Attempt) -> Option<PuzzleTask> {
        if let Some(search) = self.search_for_mistakes() {
            return Some(search);
        }
        let endings = [SolveStatus::Solved(attempt.assistance), attempt.status];
        let candidates = endings.map(|status| self.next_spec(self.level_after(status)));
        let is_missing = |spec: &PuzzleSpec| self.prefetched.iter().all(|(ready, _)| ready != spec);
        candidates
            .into_iter()
            .find(is_missing)
            .map(PuzzleTask::Generate)
    }

    fn search_for_mistakes(&self) -> Option<PuzzleTask> {
        let waiting = self
            .new_mistakes
            .iter()
            .filter(|it| self.mistakes_series().takes(it));
        if waiting.count() >= MISTAKES_AHEAD || self.search_time >= SEARCH_TIME_PER_PUZZLE {
            return None;
        }
        self.recent_rounds.iter().find_map(|record| {
            let moves_left = self.progress.unsearched_moves(record);
            let is_wanted = moves_left > 0
                && self
                    .mistakes_series()
                    .takes_from(record.round.game().variant());
            is_wanted.then(|| PuzzleTask::FindMistake(record.clone(), moves_left))
        })
    }

    // The three ways in.

    pub fn apply(&mut self, command: PuzzleCommand, cx: &mut Context) -> Vec<MatchEvent> {
        let events = match command {
            PuzzleCommand::Play(command) => {
                self.change_attempt(cx, |attempt, cx| attempt.play(command, cx))
            }
            PuzzleCommand::TryAgain => self.change_attempt(cx, |attempt, _| attempt.try_again()),
            PuzzleCommand::StartOver => self.change_attempt(cx, |attempt, _| attempt.start_over()),
            PuzzleCommand::ShowSolution => self.change_attempt(cx, |attempt, _| attempt.give_up()),
            PuzzleCommand::Next => self.go_to_next(),
            PuzzleCommand::NextSeries => {
                let mut later = Series::ALL
                    .into_iter()
                    .skip_while(|&series| series != self.series());
                let series = later.nth(1).unwrap_or(Series::MAIN);
                self.follows_player = false;
                self.open(PuzzleSpec::new(series, PuzzleSeed::Day(cx.today())))
            }
        };
        self.send_updates(cx);
        events
    }

    pub fn on_engine(
        &mut self,
        task: &EngineTask,
        result: &EngineResult,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        let (EngineTask::Puzzle(puzzle_task), EngineResult::Puzzle(answer)) = (task, result) else {
            return Vec::new();
        };
        let events = match (&**puzzle_task, answer) {
            (_, PuzzleAnswer::BestPlay(best)) => {
                self.change_attempt(cx, |attempt, cx| attempt.on_best_play(task, best, cx))
            }
            (_, PuzzleAnswer::Puzzle(puzzle)) if self.attempt.is_none() => {
                self.begin(puzzle.clone())
            }
            (&PuzzleTask::Generate(spec), PuzzleAnswer::Puzzle(puzzle)) => {
                self.prefetched.push((spec, puzzle.clone()));
                Vec::new()
            }
            (PuzzleTask::FindMistake(record, _), PuzzleAnswer::Searched(search)) => {
                self.search_time += search.took;
                let is_new = |found: &OwnMistake| {
                    let mut known = self.new_mistakes.iter().chain(&self.shown_mistakes);
                    known.all(|known| known.position != found.position)
                };
                self.new_mistakes
                    .extend(search.found.clone().filter(is_new));
                self.update(ProgressUpdate::Searched {
                    round: record.id,
                    moves_left: search.moves_left,
                    found: search.found.clone(),
                });
                if let Some(mistake) = &search.found {
                    let (round, number) = (record.id, search.moves_left + 1);
                    self.update(ProgressUpdate::NoteSlip(Slip {
                        round,
                        number,
                        habit: habit_of(mistake),
                    }));
                }
                Vec::new()
            }
            (_, PuzzleAnswer::NotAPuzzle) => self.drop_unproved(),
            _ => Vec::new(),
        };
        self.send_updates(cx);
        events
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        let StoreEvent::Progress(progress, recent_rounds) = event else {
            return;
        };
        // The puzzle does not wait for the disk, so it may have opened without what was saved of it.
        let is_untouched = self.progress == Progress::default();
        let favourite = PuzzleGame::most_played(recent_rounds);
        if let Some(game) = favourite
            .filter(|&game| is_untouched && self.follows_player && game != self.series().game)
        {
            self.open(PuzzleSpec::new(
                Series::new(self.series().kind, game),
                self.spec.seed,
            ));
        }
        let was_begun =
            progress.attempt_at(self.spec).is_some() || progress.result_of(self.spec).is_some();
        if is_untouched && was_begun {
            self.attempt = None;
        }
        self.progress.clone_from(progress);
        self.recent_rounds.clone_from(recent_rounds);
    }

    // Saving.

    /// Runs `step`, and then saves what it has changed, so that no step can forget to.
    fn change_attempt(
        &mut self,
        cx: &mut Context,
        step: impl FnOnce(&mut Attempt, &mut Context) -> Vec<MatchEvent>,
    ) -> Vec<MatchEvent> {
        let Some(attempt) = &mut self.attempt else {
            return Vec::new();
        };
        let (was_unsolved, before) = (
            attempt.status == SolveStatus::Unsolved,
            attempt.to_saved(self.spec),
        );
        let events = step(attempt, cx);
        match (attempt.status, attempt.to_saved(self.spec)) {
            (SolveStatus::Solved(assistance), _) if was_unsolved => {
                self.count_solved(assistance, cx)
            }
            (_, Some(saved)) if self.mistake.is_none() && before.as_ref() != Some(&saved) => {
                self.update(ProgressUpdate::SaveAttempt(saved));
            }
            _ => {}
        }
        events
    }

    fn count_solved(&mut self, assistance: Assistance, cx: &Context) {
        let (spec, on) = (self.mistake.is_none().then_some(self.spec), cx.today());
        self.update(ProgressUpdate::CountSolved {
            spec,
            assistance,
            on,
        });
        self.set_level_after(SolveStatus::Solved(assistance));
        if let Some(mistake) = &self.mistake {
            self.update(ProgressUpdate::DropMistake(mistake.position.clone()));
        }
    }

    fn update(&mut self, update: ProgressUpdate) {
        self.progress.apply(update.clone());
        self.unsent.push(update);
    }

    /// They go in one request, so that they reach the disk in one write.
    fn send_updates(&mut self, cx: &mut Context) {
        if !self.unsent.is_empty() {
            cx.ask_store(StoreRequest::UpdateProgress(mem::take(&mut self.unsent)));
        }
    }

    // The level.

    /// The level if the puzzle on show is left with this `status`.
    fn level_after(&self, status: SolveStatus) -> u32 {
        // A mistake or a daily puzzle is not made for the player's level, so it says little about that.
        let has_level = self.progress.level(self.series()).is_some();
        if self.mistake.is_some() || self.spec.is_daily() && has_level {
            return self.level();
        }
        let length = match status {
            SolveStatus::Solved(assistance) if assistance == Assistance::default() => {
                self.spec.length + 1
            }
            SolveStatus::Solved(assistance) if assistance.wrong_moves == 0 => self.spec.length,
            _ => self.spec.length - 1,
        };
        let lengths = self.series().lengths();
        length.clamp(*lengths.start(), *lengths.end())
    }

    fn set_level_after(&mut self, status: SolveStatus) {
        let (series, level) = (self.series(), self.level_after(status));
        if self.progress.level(series) != Some(level) {
            self.update(ProgressUpdate::SetLevel(series, level));
        }
    }

    // From one puzzle to the next.

    /// The player's own mistakes take turns with generated puzzles, so that neither crowds the other out.
    fn go_to_next(&mut self) -> Vec<MatchEvent> {
        let Some(attempt) = self.attempt.take() else {
            return Vec::new();
        };
        self.set_level_after(attempt.status);
        self.search_time = Duration::ZERO;
        if self.mistake.is_some() {
            return self.open_next_generated();
        }
        // A day's puzzle can be opened again by its date. Any other is left for good.
        if self.spec.day().is_none() && self.progress.attempt_at(self.spec).is_some() {
            self.update(ProgressUpdate::DropAttempt(self.spec));
        }
        let is_due = |it: &&OwnMistake| {
            self.mistakes_series().takes(it)
                && self
                    .shown_mistakes
                    .iter()
                    .all(|shown| shown.position != it.position)
        };
        let mut new_ones_first = self
            .new_mistakes
            .iter()
            .chain(self.progress.mistakes.iter().rev());
        let Some(mistake) = new_ones_first.find(is_due).cloned() else {
            return self.open_next_generated();
        };
        self.new_mistakes.retain(|other| *other != mistake);
        self.shown_mistakes.push(mistake.clone());
        self.mistake = Some(mistake);
        Vec::new()
    }

    /// One that was left half solved in an earlier sitting comes first.
    fn open_next_generated(&mut self) -> Vec<MatchEvent> {
        let is_waiting = |saved: &&SavedAttempt| {
            saved.spec.series == self.series()
                && saved.spec.day().is_none()
                && !saved.has_seen_solution
        };
        let waiting = self.progress.attempts.iter().rfind(is_waiting);
        self.open(waiting.map_or(self.next_spec(self.level()), |saved| saved.spec))
    }

    fn next_spec(&self, length: u32) -> PuzzleSpec {
        let seed = Rng::with_seed(self.spec.seed.value().rotate_left(32) ^ self.salt).u64(..);
        PuzzleSpec {
            series: self.series(),
            length,
            seed: PuzzleSeed::Number(seed),
        }
    }

    fn open(&mut self, spec: PuzzleSpec) -> Vec<MatchEvent> {
        (self.spec, self.mistake, self.attempt) = (spec, None, None);
        let ready = self.prefetched.drain(..).find(|(ready, _)| *ready == spec);
        match ready.filter(|_| self.progress.attempt_at(spec).is_none()) {
            Some((_, puzzle)) => self.begin(puzzle),
            None => Vec::new(),
        }
    }

    fn begin(&mut self, puzzle: Puzzle) -> Vec<MatchEvent> {
        let attempt = match (
            self.progress.result_of(self.spec),
            self.progress.attempt_at(self.spec),
        ) {
            _ if self.mistake.is_some() => Attempt::new(puzzle),
            (Some(assistance), _) => Attempt::already_solved(puzzle, assistance),
            (None, Some(saved)) => Attempt::restore(puzzle, saved),
            (None, None) => Attempt::new(puzzle),
        };
        self.attempt = Some(Box::new(attempt));
        vec![MatchEvent::PositionLoaded]
    }

    /// For a saved position that is no puzzle, as after an edit of the file. A generated one takes its place.
    fn drop_unproved(&mut self) -> Vec<MatchEvent> {
        let Some(mistake) = self.mistake.take() else {
            self.update(ProgressUpdate::DropAttempt(self.spec));
            return Vec::new();
        };
        self.update(ProgressUpdate::DropMistake(mistake.position));
        self.open_next_generated()
    }
}
