//! Giving the players other names in the middle of a match.

use super::{Behaviour, Topic, Transition};
use crate::{
    app::{
        Input, Legend, Shared,
        board::BoardAction,
        form::{Field, Form, Gesture, Remark},
        names::Names,
    },
    matches::{Command, Players, Seat},
};

#[derive(Clone, Debug)]
pub struct RenameScreen {
    names: Names,
    /// The seats that have a name to change.
    seats: Vec<Seat>,
    /// One of those, or the button after them.
    focus: usize,
    objection: Option<String>,
}

impl RenameScreen {
    pub fn new(players: &Players) -> Self {
        let humans = Seat::BOTH
            .into_iter()
            .filter(|&seat| players[seat].is_human());
        Self {
            names: Names::new(players),
            seats: humans.collect(),
            focus: 0,
            objection: None,
        }
    }

    pub fn form(&self) -> Form<'_> {
        let names = self.seats.iter().map(|&seat| self.names.field(seat));
        Form {
            title: "Rename players",
            fields: names.chain([Field::button("Done")]).collect(),
            focus: self.focus,
            enter: if self.has_name_below() {
                "next"
            } else {
                "done"
            },
            remark: self.objection.as_deref().map(Remark::Objection),
        }
    }

    fn has_name_below(&self) -> bool {
        self.focus + 1 < self.seats.len()
    }
}

impl Behaviour for RenameScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let (focus, gesture) = self.form().read(input);
        self.focus = focus;
        self.objection = None;
        match (gesture, self.seats.get(focus)) {
            (Some(Gesture::Edit), Some(&seat)) => {
                self.names.edit(seat, input);
            }
            (Some(Gesture::Enter), _) if self.has_name_below() => self.focus += 1,
            (Some(Gesture::Enter), _) => match self.names.players() {
                Ok(players) => {
                    return Transition::BackToBoard(BoardAction::Command(Command::SetPlayers(
                        players,
                    )));
                }
                Err(objection) => self.objection = Some(objection),
            },
            (Some(Gesture::Back), _) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Rename players",
            "The score and the round go on. Rounds that are already in the records keep the old names.",
        )
    }

    fn is_typing(&self) -> bool {
        self.form().is_typing()
    }
}
