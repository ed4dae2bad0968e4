//! Playing games between programs, with no screen and no match around them.

use std::{
    collections::BTreeMap,
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use fastrand::Rng;
use tictactoe::{Budget, Cell, Engine, Game, Level, Mark, Outcome};

use super::{Answer, Bot, BotError, Forfeit, ListOrder, Offence, TimeControl, Transcript};
use crate::matches::{BotCommand, PlayerKind, Protocol, RoundResult, Seat};

/// The engine does about this much work in a millisecond.
const STEPS_PER_MILLISECOND: u64 = 1000;

/// A player that needs no person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contestant {
    Computer(Level),
    Random,
    Bot(BotCommand),
}

impl Contestant {
    /// `None` for a person, and for the opponent that adapts to one.
    pub fn of(kind: PlayerKind) -> Option<Self> {
        match kind {
            PlayerKind::Computer(level) => Some(Self::Computer(level)),
            PlayerKind::Random => Some(Self::Random),
            PlayerKind::Bot(command) => Some(Self::Bot(*command)),
            PlayerKind::Human | PlayerKind::Remote | PlayerKind::Adaptive => None,
        }
    }

    pub fn bot(&self) -> Option<&BotCommand> {
        match self {
            Self::Bot(command) => Some(command),
            Self::Computer(_) | Self::Random => None,
        }
    }

    pub fn speaks(&self, protocol: Protocol) -> bool {
        self.bot().is_some_and(|bot| bot.protocol == protocol)
    }
}

/// As it is typed.
impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(level) => level.fmt(f),
            Self::Random => PlayerKind::Random.fmt(f),
            Self::Bot(command) => command.fmt(f),
        }
    }
}

/// What all the games of a run have in common.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub time: TimeControl,
    /// The built-in players count their work and never read the clock, so that a seed repeats exactly.
    pub is_exact: bool,
    pub cancelled: &'a AtomicBool,
}

impl<'a> Conditions<'a> {
    fn budget(self) -> Budget<'a> {
        let budget = if self.is_exact {
            let milliseconds = u64::try_from(self.time.per_move.as_millis()).unwrap_or(u64::MAX);
            Budget::steps(milliseconds.saturating_mul(STEPS_PER_MILLISECOND))
        } else {
            Budget::time(self.time.per_move)
        };
        budget.cancelled_by(self.cancelled)
    }
}

/// A contestant in one game. Each game has its own process or tables, so that none remembers the last.
pub enum Mover {
    Computer(Box<Engine>, Level, Rng),
    Random(Rng),
    Bot(Box<Bot>, ListOrder),
}

impl Mover {
    /// `seed` makes a built-in player's choices, and `order` is for a CodinGame bot.
    pub fn new(contestant: &Contestant, seed: u64, order: ListOrder, time: TimeControl) -> Self {
        let rng = Rng::with_seed(seed);
        match contestant {
            Contestant::Computer(level) => Self::Computer(Box::default(), *level, rng),
            Contestant::Random => Self::Random(rng),
            Contestant::Bot(command) => Self::Bot(Box::new(Bot::new(command.clone(), time)), order),
        }
    }

    pub fn choose_move(&mut self, game: &Game, conditions: Conditions) -> Result<Answer, BotError> {
        let started = Instant::now();
        let cell = match self {
            Self::Bot(bot, order) => {
                return bot.choose_move(game, &order.legal_moves(game), conditions.cancelled);
            }
            Self::Random(rng) => rng.choice(game.legal_moves()),
            Self::Computer(engine, level, rng) => {
                engine.choose_move(game, *level, rng.u64(..), conditions.budget())
            }
        };
        // A search that was cut short gives a weaker move than it should.
        let cell = cell.filter(|_| !conditions.cancelled.load(Ordering::Relaxed));
        Ok(Answer::new(
            cell.ok_or(BotError::Cancelled)?,
            Some(started.elapsed()),
        ))
    }

    /// Makes a move of the opening. CodinGame's protocol cannot set up a position, so such a bot is offered
    /// only `cell`, and has to play it.
    pub fn follow(
        &mut self,
        game: &Game,
        cell: Cell,
        conditions: Conditions,
    ) -> Result<Answer, BotError> {
        match self {
            Self::Bot(bot, _) if bot.command().protocol == Protocol::CodinGame => {
                let answer = bot.choose_move(game, &[cell], conditions.cancelled)?;
                (answer.cell == cell)
                    .then_some(answer)
                    .ok_or(BotError::LeftOpening)
            }
            _ => Ok(Answer::new(cell, None)),
        }
    }

    /// Ends its game, and returns what it has printed.
    pub fn finish(&mut self) -> Option<Transcript> {
        match self {
            Self::Bot(bot, _) => Some(bot.finish()),
            Self::Computer(..) | Self::Random(_) => None,
        }
    }
}

/// A game that is over, by the rules or by a forfeit.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// X opens it.
    pub game: Game,
    pub opener: Seat,
    /// Of the side that is to move.
    pub forfeit: Option<Forfeit>,
    /// One for each move.
    pub answers: Vec<Answer>,
    /// How many of the moves were given to the players.
    pub opening_length: usize,
}

impl FinishedGame {
    /// Plays a game to its end. `choose_move` moves for both seats, and is given the move of the `opening`
    /// while there is one. An error comes with the seat whose it is.
    pub fn play(
        opening: &Game,
        opener: Seat,
        mut choose_move: impl FnMut(Seat, &Game, Option<Cell>) -> Result<Answer, BotError>,
    ) -> Result<Self, (Seat, BotError)> {
        let mut this = Self {
            game: Game::new(opening.variant(), Mark::X),
            opener,
            forfeit: None,
            answers: Vec::new(),
            opening_length: opening.moves().len(),
        };
        while !this.game.is_over() && this.forfeit.is_none() {
            let seat = this.seat_of(this.game.turn());
            let given = opening.moves().get(this.answers.len()).copied();
            match choose_move(seat, &this.game, given) {
                Ok(answer) => {
                    this.game
                        .play(answer.cell)
                        .expect("a mover gives only legal moves");
                    this.answers.push(answer);
                }
                Err(BotError::Forfeit(forfeit)) => this.forfeit = Some(forfeit),
                Err(error) => return Err((seat, error)),
            }
        }
        Ok(this)
    }

    /// The seat that has forfeited, if one has.
    pub fn offender(&self) -> Option<(Seat, &Forfeit)> {
        Some((self.seat_of(self.game.turn()), self.forfeit.as_ref()?))
    }

    /// The lower it is, the better a loss is to learn from: it is on the board, and short.
    pub fn rank_as_loss(&self) -> (bool, usize) {
        (self.forfeit.is_some(), self.game.moves().len())
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        match mark {
            Mark::X => self.opener,
            Mark::O => self.opener.other(),
        }
    }

    pub fn mark_of(&self, seat: Seat) -> Mark {
        if seat == self.opener {
            Mark::X
        } else {
            Mark::O
        }
    }

    pub fn result(&self) -> RoundResult {
        match self.game.outcome() {
            Outcome::Win(win) => RoundResult::Won(self.seat_of(*win.symbol())),
            Outcome::Draw => RoundResult::Drawn,
            Outcome::Open => RoundResult::Won(self.seat_of(self.game.turn().other())),
        }
    }
}

/// The games that one player has forfeited: for each offence, how many, and the shortest.
#[derive(Clone, Debug, Default)]
pub struct Forfeits(pub BTreeMap<Offence, (usize, FinishedGame)>);

impl Forfeits {
    pub fn add(&mut self, finished: &FinishedGame) {
        if let Some(forfeit) = &finished.forfeit {
            let (count, example) =
                (self.0.entry(forfeit.offence)).or_insert_with(|| (0, finished.clone()));
            *count += 1;
            if finished.answers.len() < example.answers.len() {
                *example = finished.clone();
            }
        }
    }
}
