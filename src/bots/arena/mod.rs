//! A match between two programs, or a round robin between more. They play each opening twice, once from
//! each side, so that no opening favours either.

pub mod elo;
mod openings;
pub mod results;
pub mod schedule;

use std::{
    ops::ControlFlow,
    sync::{Mutex, atomic::Ordering, mpsc},
    thread,
};

use fastrand::Rng;
use openings::{fair_opening, random_opening};
use schedule::{Fixture, Schedule};
use tictactoe::{Game, Mark, Swap2, Variant};

use super::{
    BotError, ListOrder, Transcript,
    referee::{Conditions, Contestant, PlayerInstance, RefereedGame, Request},
};
use crate::{
    matches::{BySeat, Protocol, Seat},
    parallel::map_in_parallel,
};

/// Two moves for each side, which a bot that ignores its list will hardly make by chance.
const TRIAL_OPENING_LENGTH: usize = 4;

/// Whether the games begin with an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openings {
    /// Unless one of the two players is a CodinGame bot that ignores its list of moves.
    WherePossible,
    /// Such a bot is an error.
    Always,
    Never,
    /// The players make their own.
    Swap2,
}

pub struct Arena<'a> {
    pub players: &'a [Contestant],
    pub schedule: Schedule,
    pub variant: Variant,
    pub jobs: usize,
    pub seed: u64,
    pub openings: Openings,
    /// If it is empty, the openings are random.
    pub book: &'a [Game],
    pub conditions: Conditions<'a>,
}

/// A game that has just ended.
pub struct PlayedGame {
    pub fixture: Fixture,
    pub finished: RefereedGame,
    /// `None` for a built-in player.
    pub transcripts: BySeat<Option<Transcript>>,
}

/// An error that stops the run, with the index of the player whose it is.
pub type PlayerError = (usize, BotError);

impl Arena<'_> {
    /// Tries each bot before any game counts, and returns the players that cannot be given openings. For a bot
    /// that makes no move with either side, the error is its forfeit.
    pub fn try_players(&self) -> Result<Vec<usize>, PlayerError> {
        let mut without_openings = Vec::new();
        for (index, player) in self.players.iter().enumerate() {
            let is_asked = player.speaks(Protocol::CodinGame) && self.openings != Openings::Never;
            let is_led = is_asked && self.follows_list(player);
            if player.bot().is_some() {
                self.makes_a_move(player, is_led)
                    .map_err(|error| (index, error))?;
            }
            if is_asked && !is_led {
                if self.openings == Openings::Always {
                    return Err((index, BotError::LeftOpening));
                }
                without_openings.push(index);
            }
        }
        Ok(without_openings)
    }

    fn follows_list(&self, player: &Contestant) -> bool {
        let rng = &mut Rng::with_seed(self.seed);
        let opening = random_opening(self.variant, TRIAL_OPENING_LENGTH, rng);
        let follows_as = |&side: &usize| {
            let mut mover = self.mover(player, self.seed);
            let mut own_moves = opening.moves().iter().enumerate().skip(side).step_by(2);
            own_moves.all(|(ply, &cell)| {
                let mut game = opening.clone();
                game.rewind(ply);
                mover
                    .answer(&game, Request::Follow(cell), self.conditions)
                    .is_ok()
            })
        };
        !map_in_parallel(&[0, 1], self.jobs, follows_as).contains(&false)
    }

    /// Checks that the bot answers as at least one side. It is asked after an opening if it can be sent a whole
    /// board, or `is_led` through the moves, and otherwise at the start.
    fn makes_a_move(&self, player: &Contestant, is_led: bool) -> Result<(), BotError> {
        let is_sent_board = player.speaks(Protocol::Gomocup) && self.openings != Openings::Never;
        let (lengths, request) = match self.openings {
            Openings::Swap2 => ([0, 3], Request::Swap2(Swap2::default())),
            _ if is_sent_board || is_led => ([2, 3], Request::Move),
            _ => ([0, 1], Request::Move),
        };
        let answers = map_in_parallel(&lengths, self.jobs, |&length| {
            let game = random_opening(self.variant, length, &mut Rng::with_seed(self.seed));
            let mut mover = self.mover(player, self.seed);
            mover.answer(&game, request, self.conditions).map(drop)
        });
        (answers.into_iter().reduce(Result::or)).unwrap_or(Ok(()))
    }

    /// Plays the games with these `numbers`, and hands each to `on_game` as it ends, until that breaks off.
    pub fn run(
        &self,
        numbers: impl Iterator<Item = usize> + Send,
        without_openings: &[usize],
        mut on_game: impl FnMut(PlayedGame) -> ControlFlow<()>,
    ) -> Result<(), PlayerError> {
        let fixtures = Mutex::new(numbers.map_while(|number| self.schedule.fixture(number)));
        let next_fixture = || fixtures.lock().ok()?.next();
        let (sender, games) = mpsc::sync_channel(self.jobs);
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs] {
                // If the system has no more threads to give, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    while let Some(fixture) = next_fixture()
                        && sender.send(self.play(fixture, without_openings)).is_ok()
                    {
                    }
                });
            }
            let end = games.into_iter().find_map(|game| match game {
                Ok(game) => on_game(game).is_break().then_some(Ok(())),
                Err(error) => Some(Err(error)),
            });
            // The games that are under way are no longer wanted.
            self.conditions.cancelled.store(true, Ordering::Relaxed);
            end.unwrap_or(Ok(()))
        })
    }

    fn play(
        &self,
        fixture: Fixture,
        without_openings: &[usize],
    ) -> Result<PlayedGame, PlayerError> {
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ fixture.round as u64);
        let (mut opening_rng, seeds) = (rng.fork(), [rng.u64(..), rng.u64(..)]);
        let empty = Game::new(self.variant, Mark::X);
        let can_be_led = !(fixture.players.0.iter()).any(|it| without_openings.contains(it));
        let is_optional = match self.openings {
            Openings::WherePossible if can_be_led => true,
            Openings::Always => false,
            Openings::WherePossible | Openings::Never | Openings::Swap2 => {
                return self.play_from(&empty, fixture, seeds);
            }
        };
        let opening = match fixture.opening_in(self.book) {
            Some(opening) => opening.clone(),
            None => fair_opening(self.variant, &mut opening_rng),
        };
        match self.play_from(&opening, fixture, seeds) {
            Err((_, BotError::LeftOpening)) if is_optional => {
                self.play_from(&empty, fixture, seeds)
            }
            result => result,
        }
    }

    /// The `seeds` go with the symbols, as the opening does.
    fn play_from(
        &self,
        opening: &Game,
        fixture: Fixture,
        seeds: [u64; 2],
    ) -> Result<PlayedGame, PlayerError> {
        let mut movers = BySeat::from_fn(|seat| {
            let seed = seeds[usize::from(seat != fixture.opener)];
            self.mover(&self.players[fixture.players[seat]], seed)
        });
        let ask =
            |seat: Seat, game: &Game, request| movers[seat].answer(game, request, self.conditions);
        let finished = RefereedGame::play(
            opening,
            fixture.opener,
            self.openings == Openings::Swap2,
            ask,
        );
        Ok(PlayedGame {
            fixture,
            finished: finished.map_err(|(seat, error)| (fixture.players[seat], error))?,
            transcripts: BySeat::from_fn(|seat| movers[seat].finish()),
        })
    }

    fn mover(&self, player: &Contestant, seed: u64) -> PlayerInstance {
        PlayerInstance::new(
            player,
            seed,
            ListOrder::Shuffled(seed),
            self.conditions.time,
        )
    }
}
