//! The player's commands in a match, and what each does.

use tictactoe::Cell;

use super::{CoachState, CommandResult, Hint, MatchController, MatchKind, practice_notice};
use crate::{
    coach::{Practice, Variation, after_line},
    control::{Context, Effect, InputMethod, MatchEvent, NetSession, Notice},
    matches::{Address, ChangeError, Match, MatchChange, Role, Score, Seat},
};

/// What the player at this keyboard can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchCommand {
    Place(Cell),
    /// A digit key, from 0 to 9.
    PlaceDigit(u8),
    /// Places a mark by a digit or a coordinate, as it was typed. The text must be safe to print.
    PlaceTyped(String),
    /// In Ultimate, takes back the choice of a small board.
    UnpickBoard,
    /// Asks for a hint. Once there is one, it shows or hides the hint's line.
    Hint,
    ToggleValues,
    /// Takes back a request for a hint or the values that the player did not mean.
    RestoreCoach(CoachState),
    /// For a match between two computers.
    TogglePause,
    /// Clears the board, or starts the next round or a rematch if this round is over.
    Restart,
    /// In practice, retries the next mistake of the round that was reviewed.
    NextMistake,
    /// Agrees to run the bot that is to move, or tries it again after it has failed to.
    RunBot,
    /// Goes on with a saved match. A network match starts to listen or connect.
    Resume,
    /// Goes on with a hosted match at another address.
    HostAt(Address),
    /// Accepts the friend's offer if true, and declines it if false.
    AnswerOffer(bool),
    Change(MatchChange),
}

impl MatchController {
    pub(super) fn execute(&mut self, command: MatchCommand, cx: &mut Context) -> CommandResult {
        match (command, &mut self.kind) {
            (MatchCommand::Place(cell), _) => return self.place(cell, InputMethod::Cell, cx),
            (MatchCommand::PlaceDigit(digit), _) => return self.place_digit(digit, cx),
            (MatchCommand::PlaceTyped(text), _) => return self.place_typed(&text, cx),
            (MatchCommand::Restart, _) => return Ok(self.restart(cx)),
            (MatchCommand::NextMistake, _) => return self.retry_next_mistake(),
            (MatchCommand::Change(change), _) => return self.change(change, cx),
            (MatchCommand::RunBot, _) => {
                let command = self.stopped_bot().ok_or(Notice::NoBotWaiting)?;
                cx.send(Effect::ApproveBot(command.clone()));
                self.bot_error = None;
            }
            (MatchCommand::UnpickBoard, _) => self.picked_board = None,
            (MatchCommand::TogglePause, _) => self.is_paused = !self.is_paused,
            (MatchCommand::Hint | MatchCommand::ToggleValues, MatchKind::Network(_)) => {
                return Err(Notice::NoCoachDuringRound);
            }
            (MatchCommand::Hint, _) => self.request_hint()?,
            (MatchCommand::ToggleValues, _) => {
                self.overlay.is_on = !self.overlay.is_on;
                // A hint's line would cover the values.
                if let Some(Hint::Line(analysis, _)) = &self.hint {
                    self.hint = Some(Hint::Found(analysis.clone()));
                }
            }
            (MatchCommand::RestoreCoach(state), _) => {
                (self.hint, self.overlay.is_on) = (state.hint, state.shows_values);
                self.match_.set_helped(state.is_helped);
            }
            (MatchCommand::Resume, MatchKind::Network(session)) => session.connect(cx.now),
            (MatchCommand::HostAt(address), MatchKind::Network(session)) => {
                self.match_.set_address(address);
                **session = NetSession::new(Role::Host);
                session.connect(cx.now);
            }
            (MatchCommand::Resume, _) => return Ok(vec![MatchEvent::Notice(Notice::Resumed)]),
            (MatchCommand::AnswerOffer(accepts), MatchKind::Network(session)) => {
                session.answer_offer(accepts, &mut self.match_, cx)?;
            }
            (MatchCommand::AnswerOffer(_) | MatchCommand::HostAt(_), _) => {}
        }
        Ok(Vec::new())
    }

    fn request_hint(&mut self) -> Result<(), ChangeError> {
        if !self.round().is_over() {
            self.check_human_is_to_move()?;
            self.hint = Some(match self.hint.take() {
                None | Some(Hint::Requested) => Hint::Requested,
                Some(Hint::Found(analysis)) => {
                    let end = after_line(
                        self.round().game(),
                        Variation::from(&*analysis).trusted_moves(),
                    );
                    Hint::Line(analysis, Box::new(end))
                }
                Some(Hint::Line(analysis, _)) => Hint::Found(analysis),
                Some(sides @ Hint::Sides(_)) => sides,
            });
        }
        Ok(())
    }

    fn restart(&mut self, cx: &mut Context) -> Vec<MatchEvent> {
        (self.is_paused, self.picked_board) = (false, None);
        cx.seed.advance();
        let change = match &self.kind {
            MatchKind::Practice(practice) => MatchChange::Rewind(practice.start.moves().len()),
            _ if self.match_.winner().is_some() => MatchChange::Rematch,
            _ if self.round().is_over() => MatchChange::NextRound,
            _ => MatchChange::Rewind(0),
        };
        let changed = self.change(change, cx);
        let mut events = changed.unwrap_or_else(|notice| vec![MatchEvent::Notice(notice)]);
        events.push(MatchEvent::Restarted);

        if let MatchKind::Practice(practice) = &self.kind {
            // Undo may have gone back beyond the start, where no rewind reaches it.
            if self.round().actions() != practice.start.actions() {
                self.match_ = Match::at(practice.start.clone(), Score::default());
                events.push(MatchEvent::PositionLoaded);
            }
            events.push(MatchEvent::Notice(practice_notice(practice)));
        }
        events
    }

    fn retry_next_mistake(&mut self) -> CommandResult {
        let next = self.as_practice().and_then(Practice::next);
        let practice = next.ok_or(Notice::NoOtherMistake)?;
        let notice = MatchEvent::Notice(practice_notice(&practice));
        *self = Self::practice(practice, self.overlay.is_on);
        Ok(vec![MatchEvent::PositionLoaded, notice])
    }

    /// Any change but a move.
    pub(super) fn change(&mut self, change: MatchChange, cx: &mut Context) -> CommandResult {
        // Two people share a keyboard: the one on turn resigns, and the one who has just moved undoes.
        let likely_seat = match change {
            MatchChange::Resign | MatchChange::Choose(_) => self.seat_to_move(),
            _ => self
                .round()
                .history()
                .last()
                .map_or(self.seat_to_move(), |&(_, seat)| seat),
        };
        let seat = self.human_seat(likely_seat).unwrap_or(likely_seat);
        // Two computers would play a move again as soon as it was taken back.
        self.is_paused |=
            self.is_watched() && matches!(change, MatchChange::Undo | MatchChange::Redo);

        self.submit(seat, change.clone(), cx)?;
        let notice = match change {
            _ if self.session().is_some() => None,
            MatchChange::Rewind(_) if !self.match_.redo().is_empty() => Some(Notice::Restarted),
            MatchChange::SwapSymbols => Some(Notice::Swapped),
            MatchChange::ResetScore => Some(Notice::ScoreReset),
            _ => None,
        };
        Ok(notice.map(MatchEvent::Notice).into_iter().collect())
    }

    /// Makes the change, or in a network match leaves it to the session.
    pub(super) fn submit(
        &mut self,
        seat: Seat,
        change: MatchChange,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        match &mut self.kind {
            MatchKind::Network(session) => session.request(&change, &mut self.match_, cx),
            _ => Ok(self.match_.apply(seat, change)?),
        }
    }
}
