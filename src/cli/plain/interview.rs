//! The set-up and the renaming, as one question after another.

use std::collections::VecDeque;

use crate::{
    app::{
        board::BoardAction,
        screens::{PlayScreen, Transition},
    },
    cli::values,
    matches::{BySeat, Command, Name, Players, Seat, Settings},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Query {
    Name(Seat),
    Symbol,
}

#[derive(Clone, Copy)]
enum Goal {
    NewMatch,
    Rename,
}

pub struct Interview {
    goal: Goal,
    /// The first is being asked.
    queries: VecDeque<Query>,
    /// An empty answer keeps what is here.
    settings: Settings,
    names: BySeat<String>,
}

impl Interview {
    pub fn for_new_match(last: &Settings) -> Self {
        let mut interview = Self {
            goal: Goal::NewMatch,
            ..Self::for_renaming(last)
        };
        interview.queries.push_back(Query::Symbol);
        interview
    }

    pub fn for_renaming(settings: &Settings) -> Self {
        let humans = Seat::BOTH
            .into_iter()
            .filter(|&seat| settings.players[seat].is_human());
        Self {
            goal: Goal::Rename,
            queries: humans.map(Query::Name).collect(),
            settings: settings.clone(),
            names: BySeat::from_fn(|seat| settings.players[seat].name.to_string()),
        }
    }

    /// `None` once everything is answered.
    pub fn prompt(&self) -> Option<String> {
        Some(match *self.queries.front()? {
            Query::Name(seat) => {
                format!("Name of player {} [{}]: ", seat.number(), self.names[seat])
            }
            Query::Symbol => format!(
                "Symbol for {}, X or O [{}]: ",
                self.names[Seat::First],
                self.settings.symbol
            ),
        })
    }

    /// After an error, the same question stands.
    pub fn answer(&mut self, typed: &str) -> Result<(), String> {
        match self.queries.front() {
            Some(&Query::Name(seat)) => self.name(seat, typed)?,
            Some(Query::Symbol) if !typed.is_empty() => self.settings.symbol = values::mark(typed)?,
            Some(Query::Symbol) | None => {}
        }
        self.queries.pop_front();
        Ok(())
    }

    /// What the answers lead to.
    pub fn conclusion(&self) -> Transition {
        let settings = self.settings.clone();
        match self.goal {
            Goal::NewMatch => Transition::replace(PlayScreen::new_match(settings)),
            Goal::Rename => {
                Transition::TellBoard(BoardAction::Command(Command::SetPlayers(settings.players)))
            }
        }
    }

    fn name(&mut self, seat: Seat, typed: &str) -> Result<(), String> {
        let mut names = self.names.clone();
        if !typed.is_empty() {
            names[seat] = Name::new(typed, seat)?.to_string();
        }
        // The first name may be the second one's for a moment, so that the two can change places.
        let is_last_name = !matches!(self.queries.get(1), Some(Query::Name(_)));
        if is_last_name {
            let both = BySeat(names.0.each_ref().map(String::as_str));
            self.settings.players = Players::new(both, self.settings.players.movers())?;
        }
        self.names = names;
        Ok(())
    }
}
