//! Giving the players other names in the middle of a match.

use super::{FormScreen, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, MatchCommand},
    matches::{MatchChange, Players, Seat},
    tui::{
        event::{Input, Reply},
        form::{Field, Form, FormAction, FormMessage, NameFields},
    },
};

#[derive(Clone, Debug)]
pub struct RenameScreen {
    names: NameFields,
    /// The seats that have a name to change.
    seats: Vec<Seat>,
    /// One of those, or the button after them.
    focus: usize,
    error: Option<String>,
}

impl RenameScreen {
    pub fn open(players: &Players) -> Screen {
        let humans = Seat::BOTH
            .into_iter()
            .filter(|&seat| players[seat].is_human());
        Screen::Rename(Self {
            names: NameFields::new(players),
            seats: humans.collect(),
            focus: 0,
            error: None,
        })
    }

    fn has_name_below(&self) -> bool {
        self.focus + 1 < self.seats.len()
    }
}

impl FormScreen for RenameScreen {
    fn form(&self) -> Form<'_> {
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
            can_go_back: true,
            message: self.error.as_deref().map(FormMessage::Error),
        }
    }

    fn on_input(&mut self, input: &Input, _cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.focus = focus;
        self.error = None;
        match (action, self.seats.get(focus)) {
            (Some(FormAction::Edit), Some(&seat)) => {
                self.names.edit(seat, input);
            }
            (Some(FormAction::Enter), _) if self.has_name_below() => self.focus += 1,
            (Some(FormAction::Enter), _) => match self.names.players() {
                Ok(players) => {
                    let command = MatchCommand::Change(MatchChange::SetPlayers(players));
                    return Transition::Pop(Some(Reply::Command(command)));
                }
                Err(error) => self.error = Some(error),
            },
            (Some(FormAction::Back), _) => return Transition::Pop(None),
            _ => {}
        }
        Transition::Stay
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Rename players",
            "The score and the round go on. Rounds that are already in the records keep the old names.",
        )
    }
}
