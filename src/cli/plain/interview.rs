//! The set-up and the renaming, as one question after another.

use std::collections::VecDeque;

use tictactoe::Variant;

use crate::{
    app::{
        Preset,
        board::BoardAction,
        screens::{PlayScreen, Transition},
    },
    cli::values,
    matches::{BySeat, Command, Mover, Name, Players, Seat, Settings},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Query {
    Name(Seat),
    /// A second name, or the computer's level.
    Opponent,
    Symbol,
    Game,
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
    movers: BySeat<Mover>,
}

impl Interview {
    pub fn for_new_match(last: &Settings) -> Self {
        let mut interview = Self::for_renaming(&Settings {
            players: last.players.without_a_friend(),
            ..last.clone()
        });
        interview.goal = Goal::NewMatch;
        interview.movers[Seat::First] = Mover::Human;
        interview.queries = [
            Query::Name(Seat::First),
            Query::Opponent,
            Query::Symbol,
            Query::Game,
        ]
        .into();
        interview
    }

    pub fn for_renaming(settings: &Settings) -> Self {
        let players = &settings.players;
        let humans = Seat::BOTH
            .into_iter()
            .filter(|&seat| players[seat].is_human());
        let name = |seat| {
            if players[seat].is_human() {
                players[seat].name.clone()
            } else {
                Name::of_seat(seat)
            }
        };
        Self {
            goal: Goal::Rename,
            queries: humans.map(Query::Name).collect(),
            settings: settings.clone(),
            names: BySeat::from_fn(|seat| name(seat).to_string()),
            movers: players.movers(),
        }
    }

    /// `None` once everything is answered.
    pub fn prompt(&self) -> Option<String> {
        let (question, usual) = match *self.queries.front()? {
            Query::Name(seat) => (
                format!("Name of player {}", seat.number()),
                self.names[seat].clone(),
            ),
            Query::Opponent => (
                "Name of player 2, or computer opponent: easy, medium, hard or expert".to_owned(),
                self.movers[Seat::Second]
                    .level()
                    .map_or(self.names[Seat::Second].clone(), |level| level.to_string()),
            ),
            Query::Symbol => (
                format!("Symbol for {}, X or O", self.names[Seat::First]),
                self.settings.symbol.to_string(),
            ),
            Query::Game => (
                format!("Game: {}, or a size such as 7x7", Preset::words()),
                self.settings.variant.guide().label.into_owned(),
            ),
        };
        Some(format!("{question} [{usual}]: "))
    }

    /// After an error, the same question stands.
    pub fn answer(&mut self, typed: &str) -> Result<(), String> {
        match self.queries.front() {
            Some(&Query::Name(seat)) => self.seat(seat, typed, self.movers[seat])?,
            Some(Query::Opponent) => match values::mover(typed) {
                Ok(mover) => self.seat(Seat::Second, "", mover)?,
                Err(_) if typed.is_empty() => {
                    self.seat(Seat::Second, "", self.movers[Seat::Second])?
                }
                Err(_) => self.seat(Seat::Second, typed, Mover::Human)?,
            },
            _ if typed.is_empty() => {}
            Some(Query::Symbol) => self.settings.symbol = values::mark(typed)?,
            Some(Query::Game) => self.settings.variant = game(typed)?,
            None => {}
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

    fn seat(&mut self, seat: Seat, typed: &str, mover: Mover) -> Result<(), String> {
        let (mut names, mut movers) = (self.names.clone(), self.movers);
        movers[seat] = mover;
        if !typed.is_empty() {
            names[seat] = Name::new(typed, seat)?.to_string();
        }
        // The first name may be the second one's for a moment, so that the two can change places.
        let is_last_name = !matches!(self.queries.get(1), Some(Query::Name(_) | Query::Opponent));
        if is_last_name {
            self.settings.players =
                Players::new(BySeat(names.0.each_ref().map(String::as_str)), movers)?;
        }
        (self.names, self.movers) = (names, movers);
        Ok(())
    }
}

fn game(typed: &str) -> Result<Variant, String> {
    if let Some(variant) = Preset::named(typed) {
        return Ok(variant);
    }
    let size = values::size(typed)
        .map_err(|_| format!("use {}, or a size from 3x3 to 19x19", Preset::words()))?;
    values::game(None, Some(size), None).map_err(|error| error.to_string())
}
