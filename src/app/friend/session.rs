//! How a match stands with the other machine. None of it is saved: a new connection begins afresh.

use super::{CallId, Errand, Trouble, join_command};
use crate::{
    matches::{Act, Address, Link, Name, Offer, Offers, Role, Round},
    text::sentences,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    /// Nothing listens or calls, because nobody has asked or because it would be of no use.
    #[default]
    Off,
    Trying,
    Live,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Session {
    pub call: CallId,
    pub contact: Contact,
    /// Why the last try failed.
    pub trouble: Option<Trouble>,
    /// The friend said so, and has not come back.
    pub has_left: bool,
    /// Where a friend can reach this host.
    pub listening: Option<Address>,
    pub offers: Offers,
    /// How often the match has changed since the welcome. The host drops what was asked of an older one.
    pub changes: u64,
    /// What this guest has asked for, until the host answers.
    pub asked: Option<Act>,
    pub errands: Vec<Errand>,
}

impl Session {
    /// Whatever was under way ends with its connection.
    pub fn begin(&mut self, contact: Contact) {
        self.has_left &= contact != Contact::Live;
        (self.contact, self.trouble) = (contact, None);
        (self.offers, self.changes, self.asked) = (Offers::default(), 0, None);
    }

    /// The friend's offer that waits for this player's answer.
    pub fn offer_to(&self, role: Role) -> Option<Offer> {
        let (seat, offer) = self.offers.open()?;
        (seat != role.seat() && self.asked.is_none()).then_some(offer)
    }

    fn absence(&self, friend: &Name, doing: &str) -> String {
        if self.has_left {
            format!("Not connected: {friend} has left")
        } else {
            format!("Not connected: {doing} {friend}")
        }
    }

    /// A headline and a detail, if anything matters more than whose turn it is. `how` says how this
    /// player answers an offer, and how it connects.
    pub fn words(&self, link: &Link, round: &Round, how: [&str; 2]) -> Option<(String, String)> {
        let ([answering, connecting], friend) =
            (how, &round.players()[link.role.seat().other()].name);
        let trouble = self.trouble.as_ref().map(|trouble| match trouble {
            // Nobody has typed a code here: it is the one that the match began with.
            Trouble::WrongCode => "The host is at another match now".to_owned(),
            trouble => trouble.to_string(),
        });
        Some(match (&self.contact, link.role) {
            (Contact::Off, _) => {
                let detail = sentences([trouble, Some(connecting.to_owned())]);
                (
                    format!("Not connected to {friend}"),
                    detail.unwrap_or_default(),
                )
            }
            (Contact::Trying, Role::Host) => {
                let command = self
                    .listening
                    .as_ref()
                    .map(|address| join_command(address, link.code));
                (
                    self.absence(friend, "waiting for"),
                    command.unwrap_or_default(),
                )
            }
            (Contact::Trying, Role::Guest) => (
                self.absence(friend, "calling"),
                "It keeps trying by itself".to_owned(),
            ),
            (Contact::Live, _) if self.asked.is_some() => return None,
            (Contact::Live, role) => match self.offers.open()? {
                (seat, offer) if seat == role.seat() => (
                    format!("You offer {}", offered(offer, "your", round)),
                    format!("Waiting for {friend} to answer"),
                ),
                (_, offer) => (
                    format!("{friend} offers {}", offered(offer, "their", round)),
                    answering.to_owned(),
                ),
            },
        })
    }
}

fn offered(offer: Offer, whose: &str, round: &Round) -> String {
    match offer {
        Offer::Undo if round.resigner().is_some() => "to undo the resignation".to_owned(),
        Offer::Undo if round.ending().is_some() => "to undo the draw".to_owned(),
        Offer::Undo => format!("to undo {whose} last move"),
        Offer::Restart => "to restart the round".to_owned(),
        Offer::Swap => "to swap symbols".to_owned(),
        Offer::NextRound => "the next round".to_owned(),
        Offer::Rematch => "a rematch".to_owned(),
    }
}
