//! What the line-by-line game says about a match, and when.

use std::{io, mem};

use tictactoe::Action;

use super::{
    command::{self, InfoRequest},
    console::{PROMPT, is_interactive, say, say_lines, say_sentences},
    describe,
};
use crate::{
    coach::rewound,
    control::{
        Context, Hint, LobbyStatus, MatchCommand, MatchController, MatchEvent, NetSession, Notice,
        SessionStatus,
    },
    matches::{EndReason, Match, Round},
    net::{EndpointId, NetError, NetEvent},
    notation::{DigitLayout, boards::picture, share_command},
    store,
    wording::{
        self, adaptive, bot, coach,
        coach::retry,
        join_sentences,
        network::{Instructions, invitation, session_status},
        play, swap2, ultimate,
    },
};

const TYPED_INSTRUCTIONS: Instructions = Instructions {
    answer_offer: "Accept? (yes or no)",
    connect: "Type connect to go on",
};

/// A match, with the notice about it that is still to be said.
pub struct NarratedMatch {
    pub controller: MatchController,
    pub notice: Option<Notice>,
}

impl NarratedMatch {
    pub fn new(controller: MatchController) -> Self {
        let notice = controller.opening_notice();
        Self { controller, notice }
    }

    pub fn apply(&mut self, command: MatchCommand, cx: &mut Context) {
        self.notice = last_notice(self.controller.apply(command, cx));
    }

    pub fn on_net(&mut self, id: EndpointId, event: &NetEvent, cx: &mut Context) {
        let events = self.controller.on_net(id, event, cx);
        if !events.is_empty() {
            self.notice = last_notice(events);
        }
    }
}

pub fn last_notice(events: Vec<MatchEvent>) -> Option<Notice> {
    events.into_iter().rev().find_map(|event| match event {
        MatchEvent::Notice(notice) => Some(notice),
        _ => None,
    })
}

/// All that the other machine can change. When it differs from the last time, there is news to say.
#[derive(PartialEq)]
pub enum NetworkState {
    Lobby(LobbyStatus),
    Match {
        round: Box<Round>,
        status: Option<SessionStatus>,
        has_friend_left: bool,
        is_sending: bool,
        is_scripts_turn: bool,
    },
}

impl NetworkState {
    /// `None` for a local match.
    pub fn of_match(controller: &MatchController) -> Option<Self> {
        let session = controller.session()?;
        // A guest fails to reconnect for one reason after another, which is no news.
        let status = session.status().map(|status| match status {
            SessionStatus::CallingHost(_) => SessionStatus::CallingHost(None),
            status => status,
        });
        Some(Self::Match {
            is_sending: session.pending().is_some(),
            round: Box::new(controller.round().clone()),
            status,
            has_friend_left: session.has_friend_left() && !session.is_connected(),
            is_scripts_turn: is_scripts_turn(controller),
        })
    }
}

/// Whether a script's next line is meant for now. In a network match its moves wait for their turn.
fn is_scripts_turn(controller: &MatchController) -> bool {
    let (Some(session), round) = (controller.session(), controller.round()) else {
        return true;
    };
    match session.status() {
        Some(SessionStatus::Offline(_) | SessionStatus::OfferReceived(_)) => true,
        // A host that nobody answers for has gone, although it did not say so.
        Some(SessionStatus::CallingHost(Some(
            NetError::NobodyListening(_) | NetError::ClosedWithoutAnswer(_),
        ))) => true,
        Some(SessionStatus::CallingHost(_) | SessionStatus::WaitingForGuest(_)) => {
            round.is_over() || session.has_friend_left()
        }
        Some(SessionStatus::OfferSent(_)) => false,
        None => session.pending().is_none() && round.turn() != round.players().remote_seat(),
    }
}

/// It remembers what it has said, so that it says only what is new.
pub struct Narrator {
    digits: DigitLayout,
    /// Boards are printed only when they are asked for.
    pub is_quiet: bool,
    /// The match as it stood when its moves were last told.
    told: Option<Match>,
    /// The round as it stood when its board was last printed.
    printed: Option<Round>,
    told_hint: Option<Hint>,
    has_told_verdict: bool,
}

impl Narrator {
    pub fn new(digits: DigitLayout) -> Self {
        Self {
            digits,
            is_quiet: false,
            told: None,
            printed: None,
            told_hint: None,
            has_told_verdict: false,
        }
    }

    /// Says what has happened, and what the player is to do now. Returns the prompt, or `None` if it is
    /// too early to read a line.
    pub fn narrate(
        &mut self,
        game: &mut NarratedMatch,
        is_thinking: bool,
    ) -> io::Result<Option<&'static str>> {
        let (controller, notice) = (&game.controller, game.notice.take());
        self.say_news(controller, notice)?;
        if is_thinking {
            return Ok((controller.is_watched() && is_interactive()).then_some(""));
        }
        self.say_position(controller)?;
        // The host's answer comes in a moment, and would leave an empty prompt behind.
        let is_sending = controller.session().and_then(NetSession::pending).is_some();
        if !is_sending {
            self.say_what_to_do(controller)?;
        }
        let may_type = is_interactive() || is_scripts_turn(controller);
        Ok(may_type.then_some(if is_sending { "" } else { PROMPT }))
    }

    pub fn answer(&mut self, request: InfoRequest, match_: &Match) -> io::Result<()> {
        let round = match_.round();
        match request {
            InfoRequest::Board => print_board(round, self.digits),
            InfoRequest::BoardPart(part) => say(&describe::board_part(round, part, self.digits)),
            InfoRequest::Moves => say(&describe::moves(round, self.digits)),
            InfoRequest::LastMove => say(&describe::last_move(round, self.digits)),
            InfoRequest::RoundIsOver => say(command::ROUND_IS_OVER),
            InfoRequest::Score => {
                say(&describe::score(match_))?;
                say_lines(adaptive::level_change(match_).or(adaptive::level_in_play(round)))
            }
            InfoRequest::Share => say(&share_command(round.game(), round.swap2(), self.digits)),
            InfoRequest::Export => say(&match round.to_sgf() {
                Some(sgf) => wording::exported(&store::export(&sgf)),
                None => "SGF is for games of k in a row".to_owned(),
            }),
            InfoRequest::Help => help(round, self.digits),
            InfoRequest::Quiet(is_quiet) => {
                self.is_quiet = is_quiet;
                say(if is_quiet {
                    "No more boards. Type board for one, or boards to have them again"
                } else {
                    "Boards are printed again"
                })
            }
        }
    }

    fn say_news(&mut self, controller: &MatchController, notice: Option<Notice>) -> io::Result<()> {
        let (match_, round) = (controller.match_(), controller.round());
        let has_notice = notice.is_some();
        let mut notice = notice.map(|notice| self.notice_line(&notice, round));
        match self
            .told
            .replace(match_.clone())
            .filter(|told| told.id() == match_.id())
        {
            None => {
                say(&describe::introduction(round.game().variant()))?;
                say_lines(round.swap2_step().map(|_| swap2::RULES))?;
                say_lines(adaptive::level_if_news(None, round))?;
                self.printed = None;
            }
            Some(told) => {
                // In a local match a notice answers the typed line, so it comes before the moves. In a
                // network match it comments on them, so it comes after.
                if controller.session().is_none() {
                    say_lines(notice.take())?;
                }
                self.say_moves_since(told.round(), controller, has_notice)?;
                say_lines(adaptive::level_if_news(Some(told.round()), round))?;
            }
        }
        say_lines(notice)?;
        match controller
            .hint()
            .filter(|&hint| Some(hint) != self.told_hint.as_ref())
        {
            Some(Hint::Found(analysis)) => {
                say(&join_sentences(&coach::hint(analysis, round, self.digits)))?
            }
            Some(Hint::Line(analysis, _)) => {
                say(&coach::hinted_line(analysis, round.game(), self.digits))?
            }
            Some(&Hint::Sides(value)) => say(&join_sentences(&swap2::hint(round, value)))?,
            Some(Hint::Requested) | None => {}
        }
        self.told_hint = controller.hint().cloned();
        self.say_verdict(controller)
    }

    fn say_verdict(&mut self, controller: &MatchController) -> io::Result<()> {
        let retried_move = controller.retried_move();
        let had_told = mem::replace(&mut self.has_told_verdict, retried_move.is_some());
        let Some(retried_move) = retried_move.filter(|_| !had_told) else {
            return Ok(());
        };
        let mut status = retry::retried_move(retried_move, self.digits);
        status.details.insert(0, status.headline);
        say(&join_sentences(&status.details))?;
        say(if controller.has_next_mistake() {
            "Type retry to try again, or next for your next mistake"
        } else {
            "Type retry to try again, or back for the match"
        })
    }

    fn notice_line(&self, notice: &Notice, round: &Round) -> String {
        let words = join_sentences(&play::notice_sentences(notice, round, self.digits));
        match play::complaint(notice) {
            Some(complaint) => format!("{complaint}: {words}"),
            None if *notice == Notice::Swapped => format!("{words}. Type swap to swap back"),
            None => words,
        }
    }

    fn say_moves_since(
        &self,
        told: &Round,
        controller: &MatchController,
        has_notice: bool,
    ) -> io::Result<()> {
        let round = controller.round();
        if told.number() != round.number() {
            return say(&format!("Round {}", round.number()));
        }
        let (then, now) = (told.history(), round.history());
        let common = then
            .iter()
            .zip(&now)
            .take_while(|(then, now)| then.0 == now.0)
            .count();
        // A restart, or an offer that was accepted, has a notice of its own.
        if common < then.len() && !has_notice {
            say(&describe::taken_back(
                round,
                &told.actions()[common..],
                self.digits,
            ))?;
        }
        let is_move = |(action, _): &&(Action, _)| matches!(action, Action::Place(_));
        let mut index = now[..common].iter().filter(is_move).count();
        for &(action, seat) in &now[common..] {
            if let Action::Choose(choice) = action {
                say(&swap2::chosen(round, seat, choice))?;
                continue;
            }
            say(&describe::played(round, index, self.digits))?;
            say_lines(ultimate::tutorial(controller, index))?;
            index += 1;
            say_lines(play::overline_just_made(&rewound(round.game(), index)))?;
        }
        Ok(())
    }

    /// The board and any result, if they have changed. So a move and the computer's reply share one board.
    fn say_position(&mut self, controller: &MatchController) -> io::Result<()> {
        let (match_, round) = (controller.match_(), controller.round());
        if self.printed.replace(round.clone()).as_ref() == Some(round) {
            return Ok(());
        }
        if !self.is_quiet {
            print_board(round, self.digits)?;
        }
        let Some(reason) = round.end_reason() else {
            return Ok(());
        };
        say(&play::turn_or_result(round))?;
        say_lines(describe::winning_lines(round, self.digits))?;
        // A losing line has just been named with its cells.
        let is_told = matches!(reason, EndReason::LosingLine(_)) && match_.winner().is_none();
        let more = [
            play::match_result(match_),
            play::end_reason(round).filter(|_| !is_told && controller.bot_error().is_none()),
        ];
        let more: Vec<String> = more.into_iter().flatten().collect();
        if !more.is_empty() {
            say(&join_sentences(&more))?;
        }
        if let Some((reason, stderr)) = bot::forfeit(controller) {
            say(&reason)?;
            say_lines(stderr.iter().map(|line| format!("  | {line}")))?;
        }
        say(&describe::score(match_))?;
        say_lines(adaptive::level_change(match_))
    }

    fn say_what_to_do(&self, controller: &MatchController) -> io::Result<()> {
        let round = controller.round();
        // A host that has no invitation to show yet will have one in a moment.
        if controller.session().and_then(NetSession::status)
            == Some(SessionStatus::WaitingForGuest(None))
        {
            return Ok(());
        }
        if let Some(status) = session_status(controller, TYPED_INSTRUCTIONS) {
            say(&status.headline)?;
            // The command to join has a line of its own, so that it can be copied.
            return match invitation(controller) {
                Some(_) => say_lines(status.details),
                None => say(&join_sentences(&status.details)),
            };
        }
        if let Some(status) = bot::why_stopped(controller) {
            say(&status.headline)?;
            say_lines(status.details)?;
            return match controller
                .stopped_bot()
                .filter(|_| controller.needs_consent())
            {
                Some(command) => say(&format!(
                    "Type run to run it, in {} and with your rights",
                    bot::folder(command)
                )),
                None => say("Type run to try again, or restart"),
            };
        }
        if round.is_dead() {
            say(&format!(
                "{}. Type draw to call it a draw",
                play::why_dead(round)
            ))?;
        }
        if controller.match_().winner().is_some() {
            say("Play a rematch? (yes or no)")
        } else if round.is_over() {
            say("Play another round? (yes or no)")
        } else if controller.is_paused() {
            say("Paused. An empty line goes on")
        } else {
            say_lines(swap2::instructions(round))?;
            say_lines(play::rule_for_next_move(controller, self.digits))?;
            say(&play::turn_or_result(round))
        }
    }
}

pub fn print_board(round: &Round, digits: DigitLayout) -> io::Result<()> {
    say("")?;
    picture::write_game(&mut io::stdout(), round.game(), digits)?;
    say("")?;
    say_lines(describe::boards_won(round, digits))
}

fn help(round: &Round, digits: DigitLayout) -> io::Result<()> {
    let variant = round.game().variant();
    let guide = variant.guide();
    say_sentences(&guide.rules)?;
    say_lines(round.swap2().map(|_| swap2::RULES))?;
    say_lines(guide.picture)?;
    say_sentences(&describe::how_to_type(variant, digits))?;
    say(&format!("Commands: {}.", command::names(is_interactive())))
}
