//! Changing the players' names and the computer's level in the middle of a match.

use super::{FormScreen, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, MatchCommand},
    matches::{BySeat, MatchChange, PlayerKind, Players, Seat},
    tui::{
        event::{Input, Reply, Step},
        form::{Field, Form, FormAction, FormMessage, NameFields},
    },
};

#[derive(Clone, Copy, Debug)]
enum PlayersRow {
    Level(Seat),
    Name(Seat),
    Done,
}

#[derive(Clone, Debug)]
pub struct PlayersScreen {
    names: NameFields,
    rows: Vec<PlayersRow>,
    focus: usize,
    error: Option<String>,
}

impl PlayersScreen {
    /// A friend at another machine has no row, since only they can change their name. Nor has a bot.
    pub fn open(players: &Players) -> Screen {
        let seats = || Seat::BOTH.into_iter();
        let has_level =
            |&seat: &Seat| players[seat].is_computer() && players[seat].kind.bot().is_none();
        let computers = seats().filter(has_level);
        let humans = seats().filter(|&seat| players[seat].is_human());
        let rows = computers
            .map(PlayersRow::Level)
            .chain(humans.map(PlayersRow::Name));
        Screen::Players(Self {
            names: NameFields::new(players),
            rows: rows.chain([PlayersRow::Done]).collect(),
            focus: 0,
            error: None,
        })
    }

    fn field(&self, row: PlayersRow) -> Field<'_> {
        match row {
            PlayersRow::Level(seat) => {
                let kinds = &self.names.kinds;
                let label = match seat {
                    _ if !kinds[seat.other()].is_computer() => "Level",
                    Seat::First => "Level 1",
                    Seat::Second => "Level 2",
                };
                Field::choice(label, kinds[seat].to_string())
            }
            PlayersRow::Name(seat) => self.names.field(seat),
            PlayersRow::Done => Field::button("Done"),
        }
    }

    fn change_level(&mut self, seat: Seat, step: Step) {
        let kinds = &mut self.names.kinds;
        let opponent = &kinds[seat.other()];
        let choices: Vec<PlayerKind> = PlayerKind::ALL
            .into_iter()
            .filter(|kind| {
                let pair = BySeat([kind.clone(), opponent.clone()]);
                kind.is_computer() && PlayerKind::check_pair(&pair).is_ok()
            })
            .collect();
        kinds[seat] = step.cycle(&choices, kinds[seat].clone());
    }

    fn is_on_first_of_two_names(&self) -> bool {
        matches!(
            self.rows[self.focus..],
            [PlayersRow::Name(_), PlayersRow::Name(_), ..]
        )
    }
}

impl FormScreen for PlayersScreen {
    fn form(&self) -> Form<'_> {
        Form {
            title: "Players",
            fields: self.rows.iter().map(|&row| self.field(row)).collect(),
            focus: self.focus,
            enter: if self.is_on_first_of_two_names() {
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
        match (action, self.rows[focus]) {
            (Some(FormAction::Edit), PlayersRow::Name(seat)) => {
                self.names.edit(seat, input);
            }
            (Some(FormAction::Change(step)), PlayersRow::Level(seat)) => {
                self.change_level(seat, step)
            }
            (Some(FormAction::Enter), _) if self.is_on_first_of_two_names() => self.focus += 1,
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
            "Players",
            "Enter makes the changes, and Esc drops them. The score and the round go on. Rounds \
             that are already in the records keep the old names. The level adaptive follows a \
             person's results, and is remembered under their name.",
        )
    }
}
