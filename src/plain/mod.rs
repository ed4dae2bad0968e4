//! The line-by-line front end: prompts and printed lines, with no escape codes.
//!
//! [`LineByLine::update`] hands each typed line, and each worker's result, to the controller of the
//! current [`Mode`]. [`LineByLine::show`] then says what is new, and asks for the next line.

mod command;
mod console;
mod describe;
mod input;
mod interview;
mod match_list;
mod narrator;
mod puzzles;

use std::{
    io, mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use console::{Console, PROMPT, is_interactive, say, say_lines};
use interview::Interview;
use match_list::MatchListDialog;
use narrator::{NarratedMatch, Narrator, NetworkState};
use puzzles::PuzzleDialog;

use crate::{
    control::{
        Context, Effect, EngineResult, EngineTask, LaunchTarget, LobbyController, LobbyEvent,
        LobbyStatus, MatchCommand, MatchController, ReviewCommand, ReviewController, ReviewEvent,
    },
    matches::{HostOrJoin, MatchSettings, Name},
    net::{Endpoint, EndpointId, NetError, NetEvent, invitation::join_command},
    runtime::{EventLoop, Frontend, Message, WATCHED_MOVE_DELAY},
    store::StoreEvent,
    wording,
};

/// How long a script waits for the other player to come back. A person decides that for themselves.
const ABSENCE_LIMIT: Duration = Duration::from_secs(30);

pub fn play(start: LaunchTarget, mut event_loop: EventLoop) -> anyhow::Result<()> {
    let mut game = LineByLine {
        mode: Mode::Playing,
        match_: None,
        practice: None,
        narrator: Narrator::new(event_loop.cx.options.digits),
        console: Console::spawn(event_loop.sender()),
        told_state: None,
        alerts: Vec::new(),
        has_reminded: false,
        is_saving: Arc::new(AtomicBool::new(true)),
    };
    #[cfg(unix)]
    crate::runtime::signals::forward_fatal(event_loop.sender(), &game.is_saving)?;
    game.start(start, &mut event_loop.cx);
    event_loop.run(&mut game).report()
}

/// What is going on, and so what the next line answers.
enum Mode {
    Playing,
    Interview(Interview),
    ConfirmingResignation,
    ConfirmingReview(ReviewGoal),
    /// The engine is rating the moves.
    WaitingForValues,
    /// The engine is analysing the round.
    Reviewing(Box<ReviewController>, ReviewGoal),
    MatchList(MatchListDialog),
    Puzzles(Box<PuzzleDialog>),
    Lobby(Box<LobbyController>),
}

/// What follows once a round has been analysed.
#[derive(Clone, Copy)]
enum ReviewGoal {
    Report,
    /// Practice from before the player's worst mistake.
    Retry,
}

struct LineByLine {
    mode: Mode,
    /// `None` before the first match, and after the one in play has been deleted.
    match_: Option<NarratedMatch>,
    /// While there is one, the player's moves go here and not to the match.
    practice: Option<NarratedMatch>,
    narrator: Narrator,
    console: Console,
    /// As it was last told to the player.
    told_state: Option<NetworkState>,
    /// The store's alerts that are still to be said.
    alerts: Vec<String>,
    /// The player has been told of the offer that is waiting.
    has_reminded: bool,
    /// While all is saved, Ctrl-C may end the game at once. Otherwise saving gets one more try.
    is_saving: Arc<AtomicBool>,
}

impl Frontend for LineByLine {
    const WAITS_FOR_STORE: bool = true;

    fn update(&mut self, message: Message, cx: &mut Context) -> io::Result<bool> {
        match message {
            Message::Line(line) => {
                self.console.on_line();
                self.told_state = None;
                self.on_line(&line, cx)?;
            }
            Message::Engine(query, result) => self.on_engine(&query.task, &result, cx)?,
            Message::Store(event) => self.on_store(event, cx)?,
            Message::Net(id, event) => self.on_net(id, &event, cx)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn show(&mut self, cx: &mut Context) -> io::Result<()> {
        self.report_saving(cx)?;
        if let Some((friend, Duration::ZERO)) = self.time_left_for_friend(cx) {
            cx.send(Effect::Fail(NetError::FriendGone(friend, ABSENCE_LIMIT)));
        }
        self.remind_of_offer()?;
        // With another machine involved, things happen while a line is being typed or a script waits.
        let state = self.network_state();
        if state.is_some() {
            let has_notice = self
                .match_
                .as_ref()
                .is_some_and(|game| game.notice.is_some());
            if state == self.told_state && !has_notice {
                return Ok(());
            }
            self.console.interrupt()?;
        }
        self.told_state = state;
        if self.console.is_prompting() {
            return Ok(());
        }
        match self.say_what_is_new(cx)? {
            // Someone who watches two computers must be able to pause them, or to leave.
            Some(_) if cx.query().is_some() && matches!(self.mode, Mode::Playing) => {
                self.console.read_line()
            }
            Some(prompt) if cx.save_error.is_some() => {
                self.console.prompt(&format!("(not saved) {prompt}"))?
            }
            Some(prompt) => self.console.prompt(&prompt)?,
            None => {}
        }
        Ok(())
    }

    fn engine_task(&self) -> Option<EngineTask> {
        match &self.mode {
            Mode::Reviewing(review, _) => review.engine_task(),
            Mode::Puzzles(puzzles) => puzzles.controller.engine_task(),
            Mode::Lobby(_) => None,
            _ => self.active()?.engine_task(),
        }
    }

    fn endpoint(&self) -> Option<Endpoint> {
        let of_match = || self.match_.as_ref()?.controller.endpoint();
        match &self.mode {
            Mode::Lobby(lobby) => lobby.endpoint().or_else(of_match),
            _ => of_match(),
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Duration> {
        self.time_left_for_friend(cx)
            .map(|(_, time_left)| time_left)
    }

    fn move_delay(&self) -> Duration {
        let is_watched = !matches!(self.mode, Mode::Puzzles(_))
            && self.active().is_some_and(MatchController::is_watched);
        if is_watched && is_interactive() {
            WATCHED_MOVE_DELAY
        } else {
            Duration::ZERO
        }
    }
}

impl LineByLine {
    fn start(&mut self, start: LaunchTarget, cx: &mut Context) {
        match start {
            LaunchTarget::Home if is_interactive() => {
                self.mode = Mode::Interview(Interview::for_new_match(&MatchSettings::default()))
            }
            LaunchTarget::Home => {
                self.switch_to(MatchController::new(MatchSettings::default(), cx), cx)
            }
            LaunchTarget::NewMatch(settings) => {
                self.match_ = Some(NarratedMatch::new(MatchController::new(settings, cx)))
            }
            LaunchTarget::Resume(match_) => {
                self.match_ = Some(NarratedMatch::new(MatchController::open(*match_, cx)))
            }
            LaunchTarget::Import(round) | LaunchTarget::Review(round) => {
                self.match_ = Some(NarratedMatch::new(MatchController::import(round, cx)))
            }
            LaunchTarget::Puzzles { first, .. } => {
                self.mode = Mode::Puzzles(PuzzleDialog::open(first, cx))
            }
            LaunchTarget::Lobby { plan, may_resume } => {
                self.mode = Mode::Lobby(Box::new(LobbyController::new(plan, may_resume, cx)))
            }
        }
    }

    /// Leaves whatever was going on, and plays this match.
    fn switch_to(&mut self, controller: MatchController, cx: &mut Context) {
        cx.seed.advance();
        (self.mode, self.practice) = (Mode::Playing, None);
        self.match_ = Some(NarratedMatch::new(controller));
    }

    fn active(&self) -> Option<&MatchController> {
        Some(&self.practice.as_ref().or(self.match_.as_ref())?.controller)
    }

    fn active_mut(&mut self) -> Option<&mut NarratedMatch> {
        self.practice.as_mut().or(self.match_.as_mut())
    }

    fn apply(&mut self, command: MatchCommand, cx: &mut Context) {
        if let Some(game) = self.active_mut() {
            game.apply(command, cx);
        }
    }

    /// The program may have been started for the puzzles or the lobby alone. Then it ends with `exit`.
    fn return_to_match_or(&mut self, exit: Effect, cx: &mut Context) {
        match self.match_ {
            Some(_) => self.mode = Mode::Playing,
            None => cx.send(exit),
        }
    }

    /// While a script waits for the other player to come back: their name, and how much longer it will wait.
    fn time_left_for_friend(&self, cx: &Context) -> Option<(Name, Duration)> {
        let controller = self.active().filter(|_| !is_interactive())?;
        let (absence, players) = (
            controller.session()?.absence(cx.now)?,
            controller.round().players(),
        );
        Some((
            players[players.remote_seat()?].name.clone(),
            ABSENCE_LIMIT.saturating_sub(absence),
        ))
    }

    // The workers' results.

    fn on_engine(
        &mut self,
        task: &EngineTask,
        result: &EngineResult,
        cx: &mut Context,
    ) -> io::Result<()> {
        match &mut self.mode {
            Mode::Puzzles(puzzles) => drop(puzzles.controller.on_engine(task, result, cx)),
            Mode::Reviewing(review, goal) => {
                let Some(ReviewEvent::AnalysisFinished) = review.on_engine(task, result, cx) else {
                    return Ok(());
                };
                if let ReviewGoal::Report = goal {
                    say_lines(wording::coach::review::report(
                        review.analysis(),
                        cx.options.digits,
                    ))?;
                    if review.analysis().mistakes().next().is_some() {
                        say("Type retry to try again from before a mistake")?;
                    }
                } else if let Some(ReviewEvent::PracticeStarted(practice)) =
                    review.apply(ReviewCommand::Retry)
                {
                    say("Type back to return to the match")?;
                    self.practice = Some(NarratedMatch::new(*practice));
                }
                self.mode = Mode::Playing;
            }
            _ => {
                if let Some(game) = self.active_mut() {
                    game.controller.on_engine(task, result, cx);
                }
            }
        }
        Ok(())
    }

    fn on_store(&mut self, event: StoreEvent, cx: &mut Context) -> io::Result<()> {
        match (event, &mut self.mode) {
            (StoreEvent::Alert(alert), _) => self.alerts.push(wording::store::alert(&alert)),
            (event @ StoreEvent::Newcomer(_), _) => {
                if let Some(game) = &mut self.match_ {
                    game.controller.on_store(&event);
                }
            }
            (StoreEvent::Opened(match_), _) => {
                self.console.interrupt()?;
                self.switch_to(MatchController::resume(*match_, cx), cx);
            }
            (event, Mode::MatchList(list)) => list.controller.on_store(&event),
            (event, Mode::Puzzles(puzzles)) => puzzles.controller.on_store(&event),
            (event, Mode::Lobby(lobby)) => {
                let event = lobby.on_store(&event, cx);
                self.on_lobby_event(event, cx)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn on_net(&mut self, id: EndpointId, event: &NetEvent, cx: &mut Context) -> io::Result<()> {
        if let Some(game) = &mut self.match_ {
            game.on_net(id, event, cx);
        }
        let Mode::Lobby(lobby) = &mut self.mode else {
            return Ok(());
        };
        let event = lobby.on_net(id, event, cx);
        self.on_lobby_event(event, cx)
    }

    fn on_lobby_event(&mut self, event: Option<LobbyEvent>, cx: &mut Context) -> io::Result<()> {
        match event {
            Some(LobbyEvent::MatchStarted(controller)) => self.switch_to(*controller, cx),
            Some(LobbyEvent::Failed(error)) => {
                if self.match_.is_some() {
                    self.console.interrupt()?;
                    say(&format!("{error}."))?;
                }
                self.return_to_match_or(Effect::Fail(error), cx);
            }
            Some(LobbyEvent::OtherVersionRefused) => {
                self.console.interrupt()?;
                say(&format!("{}.", wording::network::OTHER_VERSION))?;
            }
            None => {}
        }
        Ok(())
    }

    // What is said.

    fn report_saving(&mut self, cx: &Context) -> io::Result<()> {
        let was_saving = self
            .is_saving
            .swap(cx.save_error.is_none(), Ordering::SeqCst);
        match &cx.save_error {
            Some(why) if was_saving => say(&format!("Not saving, but you can play on. {why}"))?,
            None if !was_saving => say("Saving works again, and nothing was lost.")?,
            _ => {}
        }
        say_lines(self.alerts.drain(..))
    }

    fn remind_of_offer(&mut self) -> io::Result<()> {
        let is_at_board = self.practice.is_none()
            && matches!(
                self.mode,
                Mode::Playing | Mode::Interview(_) | Mode::ConfirmingResignation
            );
        let has_offer = self
            .match_
            .as_ref()
            .is_some_and(|game| game.controller.has_offer_to_answer());
        let had_reminded = mem::replace(&mut self.has_reminded, has_offer && !is_at_board);
        if self.has_reminded && !had_reminded {
            say(wording::network::OFFER_REMINDER)?;
        }
        Ok(())
    }

    /// `None` unless the player is in the lobby, or at the board of a network match.
    fn network_state(&self) -> Option<NetworkState> {
        match &self.mode {
            Mode::Lobby(lobby) => Some(NetworkState::Lobby(lobby.status().clone())),
            Mode::Playing => NetworkState::of_match(self.active()?),
            _ => None,
        }
    }

    /// Returns the prompt for the next line, or `None` if it is too early to read one.
    fn say_what_is_new(&mut self, cx: &mut Context) -> io::Result<Option<String>> {
        let is_thinking = cx.query().is_some();
        let prompt = match &mut self.mode {
            Mode::Interview(interview) => return Ok(interview.prompt()),
            Mode::Playing => match self.practice.as_mut().or(self.match_.as_mut()) {
                Some(game) => self.narrator.narrate(game, is_thinking)?,
                None => None,
            },
            Mode::WaitingForValues if !is_thinking => {
                if let Some(game) = self.active() {
                    say_lines(wording::coach::values_by_value(
                        game.values(),
                        game.round().game().variant(),
                        cx.options.digits,
                    ))?;
                }
                self.apply(MatchCommand::ToggleValues, cx);
                self.mode = Mode::Playing;
                return self.say_what_is_new(cx);
            }
            Mode::WaitingForValues | Mode::Reviewing(..) => None,
            Mode::ConfirmingResignation | Mode::ConfirmingReview(_) => Some(PROMPT),
            Mode::MatchList(list) => list.say_what_is_new()?,
            Mode::Puzzles(puzzles) => puzzles.say_what_is_new(self.narrator.is_quiet, cx)?,
            Mode::Lobby(lobby) => say_lobby(lobby)?,
        };
        Ok(prompt.map(str::to_owned))
    }
}

fn say_lobby(lobby: &LobbyController) -> io::Result<Option<&'static str>> {
    let is_ready = match (lobby.status(), lobby.plan()) {
        (LobbyStatus::Searching, _) | (LobbyStatus::Waiting(_, None), HostOrJoin::Host(..)) => {
            false
        }
        (LobbyStatus::Waiting(..) | LobbyStatus::Failed(_), _) => true,
    };
    if is_ready {
        say(&wording::network::lobby_status(lobby))?;
    }
    if let Some((addresses, code)) = lobby.invitation() {
        say(&join_command(&addresses.likeliest, code))?;
        say_lines(wording::network::other_addresses(addresses))?;
        say(wording::network::ENCRYPTED)?;
    }
    // A script's first line is a move, so it is not read before the match begins.
    Ok((is_ready && is_interactive()).then_some(""))
}
