//! Playing games between programs, with no screen and no match around them.

use std::{
    collections::BTreeMap,
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use fastrand::Rng;
use tictactoe::{
    Action, Budget, Cell, Engine, Game, Level, Mark, Outcome, Swap2, Swap2Step, Variant,
};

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
    pub is_deterministic: bool,
    pub cancelled: &'a AtomicBool,
}

impl<'a> Conditions<'a> {
    fn budget(self) -> Budget<'a> {
        let budget = if self.is_deterministic {
            let milliseconds = u64::try_from(self.time.per_move.as_millis()).unwrap_or(u64::MAX);
            Budget::steps(milliseconds.saturating_mul(STEPS_PER_MILLISECOND))
        } else {
            Budget::time(self.time.per_move)
        };
        budget.cancelled_by(self.cancelled)
    }
}

/// A contestant in one game. Each game has its own process or tables, so that none remembers the last.
pub enum PlayerInstance {
    Computer(Box<Engine>, Level, Rng),
    Random(Rng),
    Bot(Box<Bot>, ListOrder),
}

impl PlayerInstance {
    /// `seed` makes a built-in player's choices, and `order` is for a CodinGame bot.
    pub fn new(contestant: &Contestant, seed: u64, order: ListOrder, time: TimeControl) -> Self {
        let rng = Rng::with_seed(seed);
        match contestant {
            Contestant::Computer(level) => Self::Computer(Box::default(), *level, rng),
            Contestant::Random => Self::Random(rng),
            Contestant::Bot(command) => Self::Bot(Box::new(Bot::new(command.clone(), time)), order),
        }
    }

    pub fn answer(
        &mut self,
        game: &Game,
        request: Request,
        conditions: Conditions,
    ) -> Result<Vec<Answer>, BotError> {
        match request {
            Request::Follow(cell) => Ok(vec![self.follow(game, cell, conditions)?]),
            Request::Swap2(swap2) => self.play_swap2(game, swap2, conditions),
            Request::Move => Ok(vec![self.choose_move(game, conditions)?]),
        }
    }

    fn choose_move(&mut self, game: &Game, conditions: Conditions) -> Result<Answer, BotError> {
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
        let action = Action::Place(cell.ok_or(BotError::Cancelled)?);
        Ok(Answer::new(action, Some(started.elapsed())))
    }

    /// All that it does in its turn of Swap2.
    fn play_swap2(
        &mut self,
        game: &Game,
        swap2: Swap2,
        conditions: Conditions,
    ) -> Result<Vec<Answer>, BotError> {
        let (level, rng) = match self {
            Self::Bot(bot, _) => return bot.play_swap2(game, swap2, conditions.cancelled),
            Self::Random(rng) => (Level::Easy, rng),
            Self::Computer(_, level, rng) => (*level, rng),
        };
        let started = Instant::now();
        let actions = swap2.play(game, level, rng.u64(..), conditions.budget());
        let mut time = Some(started.elapsed());
        Ok(actions
            .into_iter()
            .map(|action| Answer::new(action, time.take()))
            .collect())
    }

    /// Makes a move of the opening. CodinGame's protocol cannot set up a position, so such a bot is offered
    /// only `cell`, and has to play it.
    fn follow(
        &mut self,
        game: &Game,
        cell: Cell,
        conditions: Conditions,
    ) -> Result<Answer, BotError> {
        match self {
            Self::Bot(bot, _) if bot.command().protocol == Protocol::CodinGame => {
                let answer = bot.choose_move(game, &[cell], conditions.cancelled)?;
                (answer.action == Action::Place(cell))
                    .then_some(answer)
                    .ok_or(BotError::LeftOpening)
            }
            _ => Ok(Answer::new(Action::Place(cell), None)),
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

/// A game between two programs. It ends by the rules or by a forfeit.
#[derive(Clone, Debug)]
pub struct RefereedGame {
    /// X opens it.
    pub game: Game,
    /// Who placed the first mark.
    pub opener: Seat,
    pub swap2: Option<Swap2>,
    /// Of the seat whose turn it is.
    pub forfeit: Option<Forfeit>,
    /// One for each move, and each choice of Swap2.
    pub answers: Vec<(Seat, Answer)>,
    /// How many of the moves were given to the players.
    pub opening_length: usize,
}

/// What a player is asked for.
#[derive(Clone, Copy)]
pub enum Request {
    /// The move of an opening.
    Follow(Cell),
    Swap2(Swap2),
    Move,
}

impl RefereedGame {
    /// Before its first move.
    pub fn new(variant: Variant, opener: Seat, swap2: bool, opening_length: usize) -> Self {
        Self {
            game: Game::new(variant, Mark::X),
            opener,
            swap2: swap2.then(Swap2::default),
            forfeit: None,
            answers: Vec::new(),
            opening_length,
        }
    }

    /// Plays a game to its end. `ask` answers for both seats. An error comes with the seat whose it is.
    pub fn play(
        opening: &Game,
        opener: Seat,
        swap2: bool,
        mut ask: impl FnMut(Seat, &Game, Request) -> Result<Vec<Answer>, BotError>,
    ) -> Result<Self, (Seat, BotError)> {
        let mut this = Self::new(opening.variant(), opener, swap2, opening.moves().len());
        while !this.game.is_over() && this.forfeit.is_none() {
            let (seat, moves) = (this.turn(), this.game.moves().len());
            let request = match (opening.moves().get(moves), this.swap2) {
                (Some(&cell), _) => Request::Follow(cell),
                (_, Some(swap2)) if swap2.step(moves) != Swap2Step::Play => Request::Swap2(swap2),
                _ => Request::Move,
            };
            match ask(seat, &this.game, request) {
                Ok(answers) => {
                    let is_legal = answers
                        .into_iter()
                        .all(|answer| this.push(answer).is_some());
                    assert!(is_legal, "a mover gives only legal moves");
                }
                Err(BotError::Forfeit(forfeit)) => this.forfeit = Some(forfeit),
                Err(error) => return Err((seat, error)),
            }
        }
        Ok(this)
    }

    /// `None` if the answer is illegal.
    pub fn push(&mut self, answer: Answer) -> Option<()> {
        let seat = self.turn();
        match answer.action {
            Action::Place(cell) => self.game.play(cell).ok()?,
            Action::Choose(choice) => {
                self.swap2 = Some(self.swap2?.after(self.game.moves().len(), choice)?)
            }
        }
        self.answers.push((seat, answer));
        Some(())
    }

    fn turn(&self) -> Seat {
        match self.swap2 {
            Some(swap2) => self
                .opener
                .same_if(swap2.is_proposers_turn(self.game.moves().len())),
            None => self.seat_of(self.game.turn()),
        }
    }

    /// A forfeit may have cut the `opening` short.
    pub fn began_with(&self, opening: &Game) -> bool {
        let mut moves = self.game.moves().iter().zip(opening.moves());
        self.opening_length == opening.moves().len() && moves.all(|(played, given)| played == given)
    }

    /// The seat that has forfeited, if one has.
    pub fn offender(&self) -> Option<(Seat, &Forfeit)> {
        Some((self.turn(), self.forfeit.as_ref()?))
    }

    /// The lower it is, the better a loss is to learn from: it is on the board, and short.
    pub fn rank_as_loss(&self) -> (bool, usize) {
        (self.forfeit.is_some(), self.game.moves().len())
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        let opener_has_x = self.swap2.is_none_or(Swap2::proposer_has_opening_side);
        self.opener.same_if(opener_has_x == (mark == Mark::X))
    }

    pub fn mark_of(&self, seat: Seat) -> Mark {
        if seat == self.seat_of(Mark::X) {
            Mark::X
        } else {
            Mark::O
        }
    }

    pub fn result(&self) -> RoundResult {
        match self.game.outcome() {
            Outcome::Win(win) => RoundResult::Won(self.seat_of(*win.symbol())),
            Outcome::Draw => RoundResult::Drawn,
            Outcome::Open => RoundResult::Won(self.turn().other()),
        }
    }
}

/// The games that one player has forfeited: for each offence, how many, and the shortest.
#[derive(Clone, Debug, Default)]
pub struct Forfeits(pub BTreeMap<Offence, (usize, RefereedGame)>);

impl Forfeits {
    pub fn add(&mut self, finished: &RefereedGame) {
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
