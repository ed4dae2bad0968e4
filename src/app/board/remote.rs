//! A board whose other seat is at another machine.

use std::time::Duration;

use tictactoe::Cell;

use super::{Board, Notice};
use crate::{
    app::friend::{Call, Contact, Errand, Letter, News, Trouble},
    matches::{Act, Command, Name, Offer, Role, Seat},
};

impl Board {
    /// `None` if both seats are here.
    pub fn role(&self) -> Option<Role> {
        Some(self.match_.link()?.role)
    }

    pub fn call(&self) -> Option<Call> {
        let link = self
            .match_
            .link()
            .filter(|_| self.session.contact != Contact::Off)?
            .clone();
        Some(Call {
            id: self.session.call,
            name: self.round().players()[link.role.seat()].name.clone(),
            link,
        })
    }

    /// Against a friend, the coach waits until the round is over.
    pub fn allows_coaching(&self) -> bool {
        self.role().is_none() || self.round().is_over()
    }

    pub fn offer_to_answer(&self) -> Option<Offer> {
        self.session.offer_to(self.role()?)
    }

    /// The guest's move that is on its way to the host.
    pub fn move_in_flight(&self) -> Option<Cell> {
        match self.session.asked? {
            Act::Place(cell) => Some(cell),
            _ => None,
        }
    }

    pub(super) fn connect(&mut self) {
        if self.session.contact == Contact::Off {
            self.session.begin(Contact::Trying);
        }
    }

    pub(super) fn answer_offer(&mut self, is_accepted: bool, now: Duration) {
        if let Some((role, offer)) = self.role().zip(self.offer_to_answer()) {
            let act = if is_accepted {
                Act::Accept(offer)
            } else {
                Act::Decline(offer)
            };
            self.notice = self.propose(role, act, now).err();
        }
    }

    /// What this keyboard asks for. The host does it, and the guest asks the host to.
    pub(super) fn request_remotely(
        &mut self,
        role: Role,
        command: &Command,
        now: Duration,
    ) -> Result<(), Notice> {
        match Act::for_command(command) {
            Some(act) => self.propose(role, act, now),
            None if *command == Command::Redo => Err(Notice::NoRedoWithAFriend),
            None => Err(Notice::NotWithAFriend),
        }
    }

    fn propose(&mut self, role: Role, act: Act, now: Duration) -> Result<(), Notice> {
        // The host's match is the truth, so it can give up although the friend has gone.
        if self.session.contact != Contact::Live && (role, act) != (Role::Host, Act::Resign) {
            return Err(Notice::NotConnected);
        }
        if self.session.asked.is_some() {
            return Err(Notice::StillSending);
        }
        let letter = match role {
            Role::Host => {
                self.carry_out(role.seat(), act, now)?;
                Letter::Did(role.seat(), act)
            }
            Role::Guest => {
                self.session.offers.after(role.seat(), act, &self.match_)?;
                self.session.asked = Some(act);
                Letter::Ask(self.session.changes, act)
            }
        };
        self.session.errands.push(Errand::Send(letter));
        Ok(())
    }

    fn carry_out(&mut self, seat: Seat, act: Act, now: Duration) -> Result<(), Notice> {
        let (offers, command) = self.session.offers.after(seat, act, &self.match_)?;
        self.session.offers = offers;
        if let Some((seat, command)) = command {
            self.obey(seat, command, now)?;
            self.session.changes += 1;
            self.note_the_end();
        }
        Ok(())
    }

    /// Until it hears this, the host keeps a match that has been won, in case the last move was lost.
    fn note_the_end(&mut self) {
        if self.role() == Some(Role::Guest) && self.match_.winner().is_some() {
            self.session.errands.push(Errand::Send(Letter::Noted));
        }
    }

    /// The same for an act of the friend's, of which this player is told.
    fn carry_out_theirs(&mut self, seat: Seat, act: Act, now: Duration) -> Result<(), Notice> {
        self.carry_out(seat, act, now)?;
        self.notice = match act {
            Act::Accept(_) => Some(Notice::Accepted),
            Act::Decline(_) => Some(Notice::Declined),
            _ => None,
        };
        if self.round().turn() != Some(seat) || self.offer_to_answer().is_some() {
            self.session.errands.push(Errand::Ring);
        }
        Ok(())
    }

    pub fn hear(&mut self, news: News, now: Duration) {
        let Some(role) = self.role() else { return };
        let is_live = self.session.contact == Contact::Live;
        match (news, role) {
            (News::Listening(address), _) => self.session.listening = Some(address),
            (News::Lost, _) if is_live => self.begin(Contact::Trying),
            (News::Lost, _) => {}
            (News::Failed(trouble), _)
            | (News::Letter(Letter::TurnedAway(trouble)), Role::Guest) => {
                self.begin(if trouble.may_pass() {
                    Contact::Trying
                } else {
                    Contact::Off
                });
                self.session.trouble = Some(trouble);
            }
            (News::Knock(name), _) => self.let_in(&name),
            (News::Letter(Letter::Welcome(round, earlier)), Role::Guest) if !is_live => {
                self.match_ = self.match_.caught_up(*round, earlier);
                self.forget_the_position(now);
                self.begin(Contact::Live);
                self.note_the_end();
            }
            (News::Letter(_), _) if !is_live => {}
            (News::Letter(letter), _) => {
                if self.read(letter, role, now).is_none() {
                    // The next connection begins with the whole match, which mends any difference.
                    self.session.errands.push(Errand::HangUp);
                    self.begin(Contact::Trying);
                }
            }
        }
    }

    fn begin(&mut self, contact: Contact) {
        if self.session.contact != contact {
            self.notice = None;
        }
        if contact == Contact::Live && self.round().turn() == self.role().map(Role::seat) {
            self.session.errands.push(Errand::Ring);
        }
        self.session.begin(contact);
    }

    /// A friend who comes back need not give a name again.
    fn let_in(&mut self, name: &Name) {
        let seat = Role::Guest.seat();
        if *name != Name::of_seat(seat) && name.look() != self.round().players()[seat].name.look() {
            self.session.errands.extend([
                Errand::Send(Letter::TurnedAway(Trouble::OtherFriend)),
                Errand::HangUp,
            ]);
            self.notice = Some(Notice::TurnedAway(name.clone()));
            return;
        }
        self.begin(Contact::Live);
        let welcome = Letter::Welcome(Box::new(self.round().clone()), self.match_.earlier_score());
        self.session.errands.push(Errand::Send(welcome));
    }

    /// `None` for a letter that no honest game would send.
    fn read(&mut self, letter: Letter, role: Role, now: Duration) -> Option<()> {
        let friend = role.seat().other();
        match (letter, role) {
            (Letter::Ask(seen, act), Role::Host) => {
                let is_timely = seen == self.session.changes;
                let is_done = is_timely && self.carry_out_theirs(friend, act, now).is_ok();
                let answer = if is_done {
                    Letter::Did(friend, act)
                } else {
                    Letter::Dropped
                };
                self.session.errands.push(Errand::Send(answer));
                Some(())
            }
            (Letter::Did(seat, act), Role::Guest) if seat == friend => {
                self.carry_out_theirs(seat, act, now).ok()
            }
            // The host may do in this player's name only what it was asked to.
            (Letter::Did(seat, act), Role::Guest) => {
                self.session.asked.take().filter(|&asked| asked == act)?;
                self.notice = None;
                self.carry_out(seat, act, now).ok()
            }
            (Letter::Noted, Role::Host) => self.obey(friend, Command::NoteTheEnd, now).ok(),
            (Letter::Bye, _) => {
                self.session.has_left = true;
                Some(())
            }
            (Letter::Dropped, Role::Guest) => {
                self.session.asked.take()?;
                self.notice = Some(Notice::Overtaken);
                Some(())
            }
            _ => None,
        }
    }
}
