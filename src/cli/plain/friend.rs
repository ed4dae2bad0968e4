//! A friend at another machine, line by line. Here things happen while a line is being typed.

use std::io;

use super::console::say;
use crate::{
    app::{
        App, Screen,
        board::Board,
        friend::{Contact, Trouble},
    },
    matches::{Act, Round},
};

/// All that the friend can change. When it differs, there is news to tell.
#[derive(Clone, PartialEq, Eq)]
pub enum Situation {
    Lobby(String, Option<String>),
    Board(
        Box<Round>,
        Option<(String, String)>,
        Option<Act>,
        /// Whether a script may go on.
        bool,
    ),
}

impl Situation {
    /// `None` if no other machine is involved.
    pub fn of(app: &App) -> Option<Self> {
        match app.screen() {
            Screen::Lobby(lobby) => Some(Self::Lobby(lobby.sentence(), lobby.command())),
            Screen::Play(play) => {
                let board = Some(&play.board).filter(|board| board.role().is_some())?;
                Some(Self::Board(
                    Box::new(board.round().clone()),
                    urgent_words(board),
                    board.session.asked,
                    is_players_turn(board),
                ))
            }
            _ => None,
        }
    }
}

fn urgent_words(board: &Board) -> Option<(String, String)> {
    let how = ["Accept? (yes or no)", "Type connect to go on"];
    board
        .session
        .words(board.match_().link()?, board.round(), how)
}

/// Says what matters more than whose turn it is, and returns whether anything does.
pub fn tell_what_is_urgent(board: &Board) -> io::Result<bool> {
    let Some((headline, detail)) = urgent_words(board) else {
        return Ok(board.session.asked.is_some());
    };
    // A host has its command to show in a moment.
    if !detail.is_empty() {
        say(&format!("{headline}\n{detail}"))?;
    }
    Ok(true)
}

/// Whether a script's next line would be meant for now. Its moves wait for their turn.
pub fn is_players_turn(board: &Board) -> bool {
    let (session, round) = (&board.session, board.round());
    let Some(role) = board.role() else {
        return true;
    };
    match session.contact {
        Contact::Off => true,
        // A host that refuses the connection has gone, although it did not say so.
        Contact::Trying => {
            round.is_over()
                || session.has_left
                || matches!(session.trouble, Some(Trouble::Refused(_)))
        }
        Contact::Live if session.asked.is_some() => false,
        Contact::Live if session.offers.open().is_some() => board.offer_to_answer().is_some(),
        Contact::Live => round.turn() != Some(role.seat().other()),
    }
}
