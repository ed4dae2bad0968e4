//! The two name fields, as the set-up and the renaming both have them.

use super::{
    Input, TextField,
    form::{Control, Field},
};
use crate::matches::{BySeat, Mover, Name, Players, Seat};

#[derive(Clone, Debug)]
pub struct Names {
    fields: BySeat<TextField>,
    pub movers: BySeat<Mover>,
}

impl Names {
    pub fn new(players: &Players) -> Self {
        Self {
            fields: BySeat::from_fn(|seat| TextField::of_name(players, seat)),
            movers: players.movers(),
        }
    }

    /// What the player in `seat` would be called.
    pub fn name(&self, seat: Seat) -> String {
        let name = Players::name_at(seat, &self.fields[seat].text(), self.movers);
        name.unwrap_or_else(|_| Name::of_seat(seat)).to_string()
    }

    pub fn field(&self, seat: Seat) -> Field<'_> {
        let label = match seat {
            Seat::First => "Name 1",
            Seat::Second => "Name 2",
        };
        let control = match self.movers[seat] {
            Mover::Human => Control::Text {
                field: &self.fields[seat],
                placeholder: Name::of_seat(seat).to_string(),
            },
            Mover::Computer(_) | Mover::Friend => Control::Fixed(self.name(seat)),
        };
        Field {
            label,
            control,
            note: None,
        }
    }

    /// Returns whether the name changed.
    pub fn edit(&mut self, seat: Seat, input: &Input) -> bool {
        self.fields[seat].edit(input)
    }

    pub fn players(&self) -> Result<Players, String> {
        let [first, second] = self.fields.0.each_ref().map(TextField::text);
        Players::new(BySeat([&first, &second]), self.movers)
    }
}
