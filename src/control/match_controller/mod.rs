//! The controller of a match: it turns a player's commands into changes of the [`Match`], and asks the
//! engine for the computer's moves and for hints.

mod commands;
mod move_entry;
mod tutorial;

pub use commands::MatchCommand;
use tictactoe::{Analysis, Cell, Game, RatedMove, SmallBoard, Value};
use tutorial::Tutorial;

use super::{
    Context, EngineResult, EngineTask, MatchEvent, NetSession, Notice, ReviewController, adaptive,
};
use crate::{
    bots::BotError,
    coach::{
        Practice, RetriedMove, RetryResult, ValueOverlay,
        reasons::{lit_cells, point_of},
    },
    matches::{
        BotCommand, ChangeError, Match, MatchChange, MatchSettings, Round, Score, Seat, Skills,
    },
    net::{Endpoint, EndpointId, NetEvent},
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    Requested,
    Found(Box<Analysis>),
    /// With the game at the end of the hint's line, which a second request puts on show.
    Line(Box<Analysis>, Box<Game>),
    /// In Swap2 the best move is no help. This is what the position is worth to the side that is to move.
    Sides(Value),
}

/// What the coach has on show, and whether it has helped in this round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoachState {
    hint: Option<Hint>,
    shows_values: bool,
    pub is_helped: bool,
}

/// Whether the round may be reviewed just now.
pub enum ReviewAccess {
    Allowed,
    /// The round is not over, and a review gives the best moves away.
    AskFirst,
    Refused(Notice),
}

#[derive(Clone, Debug)]
enum MatchKind {
    Local,
    Network(Box<NetSession>),
    /// It is not saved.
    Practice(Box<Practice>),
    /// It is not saved either.
    Puzzle,
}

/// The events of a command that worked, or the notice that says why it did not.
type CommandResult = Result<Vec<MatchEvent>, Notice>;

#[derive(Clone, Debug)]
pub struct MatchController {
    match_: Match,
    kind: MatchKind,
    opening_notice: Option<Notice>,
    /// It lasts as long as the position does.
    hint: Option<Hint>,
    /// Why the bot that is to move does not, or why it has forfeited. It lasts as long as the position too.
    bot_error: Option<BotError>,
    overlay: ValueOverlay,
    is_paused: bool,
    /// In Ultimate, the small board that a digit has chosen for a free move.
    picked_board: Option<Cell>,
    tutorial: Tutorial,
}

impl MatchController {
    pub fn new(settings: MatchSettings, cx: &mut Context) -> Self {
        Self::local(Match::new(settings), cx)
    }

    /// Opens a saved match. A network match stays offline until it is told to resume.
    pub fn open(match_: Match, cx: &mut Context) -> Self {
        match match_.link() {
            Some(link) => Self::over_network(NetSession::new(link.role), match_, cx),
            None => Self {
                opening_notice: Some(Notice::Resumed),
                ..Self::local(match_, cx)
            },
        }
    }

    /// Opens a saved match, and connects if it is a network match.
    pub fn resume(match_: Match, cx: &mut Context) -> Self {
        let mut controller = Self::open(match_, cx);
        controller.apply(MatchCommand::Resume, cx);
        controller
    }

    /// Starts at a round that was played elsewhere. It is saved only if it is played on here.
    pub fn import(round: Round, cx: &mut Context) -> Self {
        Self::local(Match::imported(round, Score::default()), cx)
    }

    fn local(mut match_: Match, cx: &mut Context) -> Self {
        let levels = adaptive::count_result(&mut match_, &mut cx.skills);
        if !levels.is_empty() {
            cx.ask_store(StoreRequest::SaveMatch(Box::new(match_.clone()), levels));
        }
        Self::of_kind(match_, MatchKind::Local)
    }

    pub(super) fn over_network(session: NetSession, match_: Match, cx: &mut Context) -> Self {
        cx.ask_store(StoreRequest::SaveMatch(
            Box::new(match_.clone()),
            Skills::default(),
        ));
        Self::of_kind(match_, MatchKind::Network(Box::new(session)))
    }

    pub(super) fn practice(practice: Practice, shows_values: bool) -> Self {
        let match_ = Match::at(practice.start.clone(), Score::default());
        Self {
            opening_notice: Some(practice_notice(&practice)),
            overlay: ValueOverlay::new(shows_values),
            ..Self::of_kind(match_, MatchKind::Practice(Box::new(practice)))
        }
    }

    pub(super) fn puzzle(round: Round) -> Self {
        Self::of_kind(Match::imported(round, Score::default()), MatchKind::Puzzle)
    }

    fn of_kind(match_: Match, kind: MatchKind) -> Self {
        Self {
            match_,
            kind,
            opening_notice: None,
            hint: None,
            bot_error: None,
            overlay: ValueOverlay::new(false),
            is_paused: false,
            picked_board: None,
            tutorial: Tutorial::Undecided,
        }
    }

    // What a front end reads.

    pub fn match_(&self) -> &Match {
        &self.match_
    }

    pub fn round(&self) -> &Round {
        self.match_.round()
    }

    /// What to tell the player before the first command.
    pub fn opening_notice(&self) -> Option<Notice> {
        self.opening_notice.clone()
    }

    pub fn session(&self) -> Option<&NetSession> {
        match &self.kind {
            MatchKind::Network(session) => Some(session),
            _ => None,
        }
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.kind, MatchKind::Practice(_))
    }

    fn as_practice(&self) -> Option<&Practice> {
        match &self.kind {
            MatchKind::Practice(practice) => Some(practice),
            _ => None,
        }
    }

    /// The move that was retried in practice, with the coach's verdict. It lasts until that side moves again.
    pub fn retried_move(&self) -> Option<RetriedMove<'_>> {
        let retried_move = self.as_practice()?.retried_move()?;
        (self.round().moves().len() <= retried_move.number + 1).then_some(retried_move)
    }

    pub fn has_next_mistake(&self) -> bool {
        let next = self.as_practice().and_then(Practice::next_mistake);
        next.is_some()
    }

    /// Whether the computer has both seats.
    pub fn is_watched(&self) -> bool {
        !self.round().players().has_human()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether a person may place a mark in this round, now or on their turn.
    pub fn takes_moves(&self) -> bool {
        !self.round().is_over() && !self.is_watched()
    }

    pub fn is_computers_turn(&self) -> bool {
        let turn = self.round().turn();
        turn.is_some_and(|seat| self.round().players()[seat].is_computer())
    }

    pub fn bot_error(&self) -> Option<&BotError> {
        self.bot_error.as_ref()
    }

    pub fn needs_consent(&self) -> bool {
        self.bot_error == Some(BotError::NotApproved)
    }

    /// The bot that is to move, if it will not until [`MatchCommand::RunBot`].
    pub fn stopped_bot(&self) -> Option<&BotCommand> {
        self.bot_error.as_ref()?;
        self.round().players()[self.round().turn()?].kind.bot()
    }

    /// Who would give the round up: the human on turn, or else the only human.
    pub fn resigning_seat(&self) -> Option<Seat> {
        self.human_seat(self.round().turn()?)
    }

    pub fn has_offer_to_answer(&self) -> bool {
        self.session()
            .and_then(NetSession::offer_to_answer)
            .is_some()
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    pub fn found_hint(&self) -> Option<&Analysis> {
        match self.hint()? {
            Hint::Found(analysis) | Hint::Line(analysis, _) => Some(analysis),
            Hint::Requested | Hint::Sides(_) => None,
        }
    }

    /// The cells that the hint speaks of, or else the verdict on a wrong move.
    pub fn lit_cells(&self) -> Vec<Cell> {
        match (self.found_hint(), self.retried_move().map(|it| it.result)) {
            (Some(analysis), _) => {
                let point = point_of(self.round().game(), analysis.best, &[]);
                point.as_ref().map(lit_cells).unwrap_or_default()
            }
            (None, Some(RetryResult::Wrong(mistake))) => mistake.comparison.lit_cells(),
            _ => Vec::new(),
        }
    }

    pub fn shows_values(&self) -> bool {
        self.overlay.is_on
    }

    pub fn coach_state(&self) -> CoachState {
        CoachState {
            hint: self.hint.clone(),
            shows_values: self.overlay.is_on,
            is_helped: self.match_.is_helped(),
        }
    }

    /// The value of each move, best first, if that is turned on and known.
    pub fn values(&self) -> &[RatedMove] {
        if self.round().is_over() {
            return &[];
        }
        self.overlay.moves(self.round().game())
    }

    pub fn review_access(&self) -> ReviewAccess {
        if self.round().is_over() {
            ReviewAccess::Allowed
        } else if self.session().is_some() {
            ReviewAccess::Refused(Notice::NoCoachDuringRound)
        } else if self.round().moves().is_empty() {
            ReviewAccess::Refused(Notice::NothingToReview)
        } else {
            ReviewAccess::AskFirst
        }
    }

    pub fn has_picked_board(&self) -> bool {
        self.picked_board.is_some()
    }

    /// The small board in which a digit places a mark: the only one allowed, or the one picked.
    pub fn board_in_play(&self) -> Option<SmallBoard> {
        let mut boards = self.round().game().small_boards();
        boards.retain(|board| {
            board.is_playable && self.picked_board.is_none_or(|picked| picked == board.place)
        });
        match boards[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether a digit would pick a small board, since the move may be made in several.
    pub fn must_pick_board(&self) -> bool {
        let boards = self.round().game().small_boards();
        self.board_in_play().is_none() && boards.iter().any(|board| board.is_playable)
    }

    pub fn teaches_sending_rule(&self) -> bool {
        self.tutorial == Tutorial::On
    }

    // What it needs from the workers.

    pub fn engine_task(&self) -> Option<EngineTask> {
        if let Some(task) = self.as_practice().and_then(Practice::next_task) {
            return Some(EngineTask::Review(task));
        }
        let (round, game, seat) = (self.round(), self.round().game(), self.round().turn()?);
        let swap2 = round.swap2_step().and(round.swap2());
        match (round.strength_of(seat), round.players()[seat].kind.bot()) {
            (Some(strength), _) if !self.is_paused => Some(match swap2 {
                Some(swap2) => EngineTask::Swap2(game.clone(), swap2, strength),
                None => EngineTask::Move(game.clone(), strength),
            }),
            (_, Some(bot)) if !self.is_paused && self.bot_error.is_none() => {
                Some(EngineTask::BotMove(game.clone(), swap2, seat, bot.clone()))
            }
            _ if self.hint == Some(Hint::Requested) => Some(EngineTask::Hint(game.clone())),
            _ => EngineTask::for_overlay(&self.overlay, game),
        }
    }

    pub fn endpoint(&self) -> Option<Endpoint> {
        self.session()?.endpoint(&self.match_)
    }

    // The ways in.

    pub fn apply(&mut self, command: MatchCommand, cx: &mut Context) -> Vec<MatchEvent> {
        self.update(cx, |this, cx| this.execute(command, cx))
    }

    /// A review shows the best moves, so whatever is played after it, or after an undo, is helped.
    pub fn note_review(&mut self, cx: &mut Context) {
        self.update(cx, |this, _| {
            this.note_help();
            Ok(Vec::new())
        });
    }

    pub fn review(&mut self, cx: &mut Context) -> ReviewController {
        self.note_review(cx);
        let record = self.match_.record().filter(|_| self.round().is_over());
        ReviewController::new(
            self.round().clone(),
            record.map(|it| it.id),
            self.shows_values(),
        )
    }

    pub fn on_engine(
        &mut self,
        task: &EngineTask,
        result: &EngineResult,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        let events = self.update(cx, |this, _| match (task, result) {
            (_, EngineResult::BotFailed(error)) => {
                if let BotError::Forfeit(_) = error {
                    this.match_
                        .apply(this.seat_to_move(), MatchChange::Resign)?;
                }
                Ok(vec![MatchEvent::ComputerMoved])
            }
            (_, EngineResult::Turn(actions)) => {
                let seat = this.seat_to_move();
                for &action in actions {
                    this.match_.apply(seat, action.into())?;
                }
                Ok(vec![MatchEvent::ComputerMoved])
            }
            (EngineTask::Values(game, effort), EngineResult::Analysis(analysis)) => {
                this.overlay.record(game, *effort, &analysis.moves);
                Ok(Vec::new())
            }
            (EngineTask::Review(task), EngineResult::Analyses(analyses)) => {
                if let MatchKind::Practice(practice) = &mut this.kind {
                    practice.record(task, analyses);
                }
                Ok(Vec::new())
            }
            (EngineTask::Hint(_), EngineResult::Analysis(analysis))
                if this.round().swap2_step().is_some() =>
            {
                this.hint = Some(Hint::Sides(analysis.value));
                Ok(Vec::new())
            }
            (EngineTask::Hint(_), EngineResult::Analysis(analysis)) => {
                this.hint = Some(Hint::Found(Box::new(analysis.clone())));
                this.picked_board = None;
                Ok(vec![MatchEvent::HintFound(analysis.best)])
            }
            (
                _,
                EngineResult::Analysis(_) | EngineResult::Analyses(_) | EngineResult::Puzzle(_),
            ) => Ok(Vec::new()),
        });
        if let Some(Hint::Found(hint) | Hint::Line(hint, _)) = &self.hint {
            self.overlay
                .reconcile_with(self.match_.round().game(), hint);
        }
        // Only now, because a forfeit changes the position, and that clears the error.
        if let EngineResult::BotFailed(error) = result {
            self.bot_error = Some(error.clone());
        }
        events
    }

    pub fn on_net(
        &mut self,
        id: EndpointId,
        event: &NetEvent,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        self.update(cx, |this, cx| match &mut this.kind {
            MatchKind::Network(session) => Ok(session.on_net(id, event, &mut this.match_, cx)),
            _ => Ok(Vec::new()),
        })
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        self.tutorial.on_store(event, &self.match_);
    }

    /// Runs `step`, and then does what any change of the match calls for, so that no step can forget
    /// to: it saves the match, and drops what belonged to the old position.
    fn update(
        &mut self,
        cx: &mut Context,
        step: impl FnOnce(&mut Self, &mut Context) -> CommandResult,
    ) -> Vec<MatchEvent> {
        let before = self.match_.clone();
        let mut events = step(self, cx).unwrap_or_else(|notice| vec![MatchEvent::Notice(notice)]);

        if self.hint().is_some_and(|hint| *hint != Hint::Requested) || !self.values().is_empty() {
            self.note_help();
        }
        let is_saved = matches!(self.kind, MatchKind::Local | MatchKind::Network(_));
        if is_saved && self.match_ != before {
            let levels = adaptive::on_change(&before, &mut self.match_, &mut cx.skills);
            cx.ask_store(StoreRequest::SaveMatch(
                Box::new(self.match_.clone()),
                levels,
            ));
        }
        if is_saved {
            self.tutorial.update(&self.match_, cx);
        }
        if let MatchKind::Practice(practice) = &mut self.kind {
            practice.follow(self.match_.round());
        }
        let (old, new) = (before.round(), self.round());
        if old.moves() != new.moves()
            || old.swap2() != new.swap2()
            || old.is_over() != new.is_over()
        {
            (self.hint, self.picked_board, self.bot_error) = (None, None, None);
            events.insert(0, MatchEvent::PositionChanged);
        }
        events
    }

    /// A round that was finished elsewhere is left alone, since a change would save it here.
    fn note_help(&mut self) {
        let is_played_here = !self.round().is_over() || self.match_.record().is_some();
        if matches!(self.kind, MatchKind::Local) && !self.is_watched() && is_played_here {
            self.match_.set_helped(true);
        }
    }

    /// Also in a round that is over: the seat that would move next.
    fn seat_to_move(&self) -> Seat {
        self.round().seat_to_move_at(self.round().moves().len())
    }

    fn check_human_is_to_move(&self) -> Result<(), ChangeError> {
        let is_human = self.round().players()[self.seat_to_move()].is_human();
        is_human.then_some(()).ok_or(ChangeError::NotYourTurn)
    }

    /// The seat that this keyboard plays: `preferred` if a person here has it, and otherwise the other.
    fn human_seat(&self, preferred: Seat) -> Option<Seat> {
        [preferred, preferred.other()]
            .into_iter()
            .find(|&seat| self.round().players()[seat].is_human())
    }
}

/// What to tell the player before each try.
fn practice_notice(practice: &Practice) -> Notice {
    practice
        .old_move()
        .map_or(Notice::Practising, Notice::Retrying)
}
