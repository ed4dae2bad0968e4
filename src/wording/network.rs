//! What is said about the lobby, the connection and offers.

use super::{Status, Tone, game_name};
use crate::{
    control::{LobbyController, LobbyStatus, MatchController, SessionStatus},
    matches::{HostOrJoin, Offer, Round},
    net::{HostAddresses, NetError, RefusalReason, invitation::join_command},
};

/// For as long as an offer waits while the player is away from the board.
pub const OFFER_REMINDER: &str =
    "Your friend is waiting for an answer. Go back to the board to give it.";

pub const OTHER_VERSION: &str =
    "Someone called with another version of the game, and you both need the same";

pub const ENCRYPTED: &str = "The link is encrypted, and only this code opens it.";

/// How the player does two things, which differs between the front ends.
pub struct Instructions {
    pub answer_offer: &'static str,
    pub connect: &'static str,
}

pub const KEY_INSTRUCTIONS: Instructions = Instructions {
    answer_offer: "Press y to accept, or n to decline",
    connect: "Press c to connect",
};

pub fn lobby_status(lobby: &LobbyController) -> String {
    match (lobby.status(), lobby.plan()) {
        (LobbyStatus::Failed(error), _) => format!("{error}."),
        (_, HostOrJoin::Join(address, ..)) => {
            format!("Calling {address} over an encrypted link...")
        }
        (_, HostOrJoin::HostSaved(..)) => "Looking for the match...".to_owned(),
        (_, HostOrJoin::Host(settings, _)) => {
            let game = game_name(settings.variant);
            format!("Waiting for a friend to play {game}. They type:")
        }
    }
}

/// What else there is to know about where the host can be reached.
pub fn other_addresses(addresses: &HostAddresses) -> Option<String> {
    if addresses.is_isolated {
        return Some("This machine is on no network, so only a game on it can join".to_owned());
    }
    let others: Vec<String> = addresses
        .others
        .iter()
        .map(|(interface, address)| format!("{address} ({interface})"))
        .collect();
    (!others.is_empty()).then(|| format!("If that fails, try {}", others.join(" or ")))
}

/// `None` in a local match, and while the connection is up and no offer is open.
pub fn session_status(controller: &MatchController, how: Instructions) -> Option<Status> {
    let (session, round) = (controller.session()?, controller.round());
    let friend = &round.players()[round.players().remote_seat()?].name;
    let not_connected = |doing| {
        if session.has_friend_left() {
            format!("Not connected: {friend} has left")
        } else {
            format!("Not connected: {doing} {friend}")
        }
    };
    let (headline, details) = match session.status()? {
        SessionStatus::Offline(error) => {
            let details = error
                .map(why_offline)
                .into_iter()
                .chain([how.connect.to_owned()]);
            (format!("Not connected to {friend}"), details.collect())
        }
        SessionStatus::WaitingForGuest(addresses) => {
            let details = [
                invitation(controller),
                addresses.as_ref().and_then(other_addresses),
            ];
            (
                not_connected("waiting for"),
                details.into_iter().flatten().collect(),
            )
        }
        SessionStatus::CallingHost(error) => {
            let is_tunnel = matches!(error, Some(NetError::ClosedWithoutAnswer(_)));
            let tunnel = is_tunnel
                .then(|| "If this is a tunnel, nobody is hosting at its other end".to_owned());
            let details = ["It keeps trying by itself".to_owned()]
                .into_iter()
                .chain(tunnel);
            (not_connected("calling"), details.collect())
        }
        SessionStatus::OfferSent(offer) => (
            format!("You {} {}", verb(offer), offered(offer, "your", round)),
            vec![format!("Waiting for {friend} to answer")],
        ),
        SessionStatus::OfferReceived(offer) => (
            format!(
                "{friend} {}s {}",
                verb(offer),
                offered(offer, "their", round)
            ),
            vec![how.answer_offer.to_owned()],
        ),
    };
    Some(Status::new(Tone::Warning, headline, details))
}

/// The command that the guest types to come back, while the host waits for that.
pub fn invitation(controller: &MatchController) -> Option<String> {
    let SessionStatus::WaitingForGuest(addresses) = controller.session()?.status()? else {
        return None;
    };
    Some(join_command(
        &addresses?.likeliest,
        controller.match_().link()?.code,
    ))
}

fn why_offline(error: NetError) -> String {
    match error {
        // Nobody has typed a code here: it is the one that the match began with.
        NetError::Refused(RefusalReason::WrongCode) => {
            "The host is at another match now".to_owned()
        }
        error => error.to_string(),
    }
}

/// A player "asks" for what would help them, such as an undo, and "offers" the rest.
fn verb(offer: Offer) -> &'static str {
    match offer {
        Offer::Undo | Offer::Restart | Offer::Swap => "ask",
        Offer::NextRound | Offer::Draw | Offer::Rematch => "offer",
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
        Offer::Draw => "a draw".to_owned(),
        Offer::Rematch => "a rematch".to_owned(),
    }
}
