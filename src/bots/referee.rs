//! Playing games between programs, with no screen and no match around them.

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use fastrand::Rng;
use tictactoe::{Budget, Cell, Engine, Game, Level, Mark, Outcome};

use super::{Bot, BotError, Forfeit, TimeControl};
use crate::{
    matches::{BotCommand, BySeat, PlayerKind, RoundResult, Seat},
    parallel::map_in_parallel,
};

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
    Bot(Box<Bot>),
}

impl Mover {
    pub fn new(contestant: &Contestant, seed: u64, time: TimeControl) -> Result<Self, BotError> {
        let rng = Rng::with_seed(seed);
        Ok(match contestant {
            Contestant::Computer(level) => Self::Computer(Box::default(), *level, rng),
            Contestant::Random => Self::Random(rng),
            Contestant::Bot(command) => Self::Bot(Box::new(Bot::started(command.clone(), time)?)),
        })
    }

    /// The move, and how long it took.
    pub fn choose_move(
        &mut self,
        game: &Game,
        conditions: Conditions,
    ) -> Result<(Cell, Duration), BotError> {
        let started = Instant::now();
        let cell = match self {
            Self::Bot(bot) => return bot.choose_move(game, conditions.cancelled),
            Self::Random(rng) => rng.choice(game.legal_moves()),
            Self::Computer(engine, level, rng) => {
                engine.choose_move(game, *level, rng.u64(..), conditions.budget())
            }
        };
        // A search that was cut short gives a weaker move than it should.
        let cell = cell.filter(|_| !conditions.cancelled.load(Ordering::Relaxed));
        Ok((cell.ok_or(BotError::Cancelled)?, started.elapsed()))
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
    /// Of the moves that the players chose, which leaves out an opening that they were given.
    pub move_times: BySeat<Vec<Duration>>,
}

impl FinishedGame {
    /// Plays `game` to its end. `choose_move` moves for both seats.
    pub fn play(
        game: Game,
        opener: Seat,
        mut choose_move: impl FnMut(Seat, &Game) -> Result<(Cell, Duration), BotError>,
    ) -> Result<Self, BotError> {
        let mut this = Self {
            game,
            opener,
            forfeit: None,
            move_times: BySeat::default(),
        };
        while !this.game.is_over() && this.forfeit.is_none() {
            let seat = this.seat_of(this.game.turn());
            match choose_move(seat, &this.game) {
                Ok((cell, time)) => {
                    this.game
                        .play(cell)
                        .expect("a mover gives only legal moves");
                    this.move_times[seat].push(time);
                }
                Err(BotError::Forfeit(forfeit)) => this.forfeit = Some(forfeit),
                Err(error) => return Err(error),
            }
        }
        Ok(this)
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

/// The first player's loss that is best to learn from: the shortest, and one on the board if there is any.
pub fn shortest_loss(games: &[FinishedGame]) -> Option<&FinishedGame> {
    let losses = games
        .iter()
        .filter(|it| it.result() == RoundResult::Won(Seat::Second));
    losses.min_by_key(|it| (it.forfeit.is_some(), it.game.moves().len()))
}

/// Does `tasks` numbered from 0 on `jobs` threads, and returns the results in that order. Once the run is
/// cancelled it returns those that are done. Any other error cancels it too, and is returned.
pub fn in_parallel<T: Send>(
    tasks: usize,
    jobs: usize,
    cancelled: &AtomicBool,
    task: impl Fn(usize) -> Result<T, BotError> + Sync,
) -> Result<Vec<T>, BotError> {
    let numbers: Vec<usize> = (0..tasks).collect();
    let results = map_in_parallel(&numbers, jobs, |&number| {
        if cancelled.load(Ordering::Relaxed) {
            return Err(BotError::Cancelled);
        }
        task(number).inspect_err(|_| cancelled.store(true, Ordering::Relaxed))
    });
    let is_done = |result: &Result<T, BotError>| !matches!(result, Err(BotError::Cancelled));
    results.into_iter().filter(is_done).collect()
}
