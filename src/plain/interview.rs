//! The set-up and the renaming, as one question after another.

use std::collections::VecDeque;

use tictactoe::Variant;

use crate::{
    matches::{BotCommand, BySeat, MatchSettings, Name, PlayerKind, Players, Seat},
    notation::{games, presets::Preset},
    wording::game_name,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Name(Seat),
    /// A second name, or the computer's level.
    Opponent,
    Symbol,
    Game,
}

#[derive(Clone, Copy)]
enum InterviewGoal {
    NewMatch,
    Rename,
}

pub struct Interview {
    goal: InterviewGoal,
    /// The first is being asked.
    questions: VecDeque<Question>,
    /// An empty answer keeps what is here.
    settings: MatchSettings,
    names: BySeat<String>,
    kinds: BySeat<PlayerKind>,
}

pub enum InterviewResult {
    NotFinished,
    NewMatch(MatchSettings),
    Renamed(Players),
}

impl Interview {
    pub fn for_new_match(last: &MatchSettings) -> Self {
        let settings = MatchSettings {
            players: last.players.without_remote(),
            ..last.clone()
        };
        let questions = [
            Question::Name(Seat::First),
            Question::Opponent,
            Question::Symbol,
            Question::Game,
        ];
        let mut interview = Self::new(InterviewGoal::NewMatch, questions.into(), settings);
        interview.kinds[Seat::First] = PlayerKind::Human;
        interview
    }

    /// `None` if the computer has both seats.
    pub fn for_renaming(settings: &MatchSettings) -> Option<Self> {
        let humans = Seat::BOTH
            .into_iter()
            .filter(|&seat| settings.players[seat].is_human());
        let questions = humans.map(Question::Name).collect();
        settings
            .players
            .has_human()
            .then(|| Self::new(InterviewGoal::Rename, questions, settings.clone()))
    }

    fn new(goal: InterviewGoal, questions: VecDeque<Question>, settings: MatchSettings) -> Self {
        let players = &settings.players;
        let name = |seat| {
            players
                .chosen_name(seat)
                .cloned()
                .unwrap_or(Name::of_seat(seat))
        };
        Self {
            goal,
            questions,
            names: BySeat::from_fn(|seat| name(seat).to_string()),
            kinds: players.player_kinds(),
            settings,
        }
    }

    /// `None` once everything is answered.
    pub fn prompt(&self) -> Option<String> {
        let (question, default) = match *self.questions.front()? {
            Question::Name(seat) => (
                format!("Name of player {}", seat.number()),
                self.names[seat].clone(),
            ),
            Question::Opponent => (
                format!(
                    "Name of player 2, or computer opponent: {}",
                    PlayerKind::computer_words()
                ),
                match &self.kinds[Seat::Second] {
                    kind if kind.is_computer() => kind.to_string(),
                    _ => self.names[Seat::Second].clone(),
                },
            ),
            Question::Symbol => (
                format!("Symbol for {}, X or O", self.names[Seat::First]),
                self.settings.symbol.to_string(),
            ),
            Question::Game => (
                format!("Game: {}, or a size such as 7x7", game_words()),
                game_name(self.settings.variant),
            ),
        };
        Some(format!("{question} [{default}]: "))
    }

    /// After an error, the same question stands.
    pub fn answer(&mut self, typed: &str) -> Result<InterviewResult, String> {
        match self.questions.front() {
            Some(&Question::Name(seat)) => {
                self.set_player(seat, typed, self.kinds[seat].clone())?
            }
            Some(Question::Opponent) => match PlayerKind::typed(typed) {
                Ok(kind) => self.set_player(Seat::Second, "", kind)?,
                Err(why) if BotCommand::is_meant(typed) => return Err(why),
                Err(_) if typed.is_empty() => {
                    self.set_player(Seat::Second, "", self.kinds[Seat::Second].clone())?
                }
                Err(_) => self.set_player(Seat::Second, typed, PlayerKind::Human)?,
            },
            _ if typed.is_empty() => {}
            Some(Question::Symbol) => self.settings.symbol = games::mark(typed)?,
            Some(Question::Game) => (self.settings.variant, self.settings.swap2) = game(typed)?,
            None => {}
        }
        if self.questions.front() == Some(&Question::Game) {
            self.settings.check_bots()?;
        }
        self.questions.pop_front();
        Ok(match self.goal {
            _ if !self.questions.is_empty() => InterviewResult::NotFinished,
            InterviewGoal::NewMatch => InterviewResult::NewMatch(self.settings.clone()),
            InterviewGoal::Rename => InterviewResult::Renamed(self.settings.players.clone()),
        })
    }

    fn set_player(&mut self, seat: Seat, typed: &str, kind: PlayerKind) -> Result<(), String> {
        let (mut names, mut kinds) = (self.names.clone(), self.kinds.clone());
        kinds[seat] = kind;
        if !typed.is_empty() {
            names[seat] = Name::new(typed, seat)?.to_string();
        }
        // The first name may be the second one's for a moment, so that the two can change places.
        let is_last_name = !matches!(
            self.questions.get(1),
            Some(Question::Name(_) | Question::Opponent)
        );
        if is_last_name {
            self.settings.players = Players::new(
                BySeat(names.0.each_ref().map(String::as_str)),
                kinds.clone(),
            )?;
        }
        (self.names, self.kinds) = (names, kinds);
        Ok(())
    }
}

/// That most boards win is offered as a game, so that plain Ultimate needs no further question.
fn game_words() -> String {
    format!("{}, {}", Preset::words(), Variant::UltimateMostBoards)
}

/// With whether it opens with Swap2.
fn game(typed: &str) -> Result<(Variant, bool), String> {
    if let Some(Preset {
        variant: Some(variant),
        swap2,
        ..
    }) = Preset::named(typed)
    {
        return Ok((variant, swap2));
    }
    let size = games::size(typed)
        .map_err(|_| format!("use {}, or a size from 3x3 to 20x20", game_words()))?;
    let variant = games::game(None, Some(size), None, false).map_err(|error| error.to_string())?;
    Ok((variant, false))
}
