//! The tuner, which fits every number in `assets/engine/`. It is built only with the feature `tuner`.
//!
//! One run makes a *candidate* out of the shipped engine, or out of nothing, in the four steps that [`Tuner::tune`]
//! lists. All searches are limited by steps and all chance comes from the seed, so a run repeats exactly.

mod acceptance;
mod chances;
mod checkpoints;
mod generations;
mod gomoku;
mod gomoku_training;
mod layers;
mod player;
mod record;
mod self_play;
mod spsa;
#[cfg(test)]
mod tests;
mod training;
mod ultimate;
mod ultimate_training;

use std::{fmt::Debug, path::PathBuf, time::Instant};

use checkpoints::Checkpoints;
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use generations::{GenerationSize, Learner};
use player::TunedPlayer;
use spsa::Tunable;
use training::Trainable;

use super::{
    budget::TimeManager,
    network::{Network, ONE},
    search_table::SearchTable,
};
use crate::{Cell, Game, RatedMove, Variant, parallel};

/// Fits the engine's network and parameters by self-play, and keeps them if they win a match.
///
/// A step whose count is 0 is left out. After an interruption, the same command goes on where it stopped.
#[derive(Debug, Parser)]
pub struct Tuner {
    game: GameName,
    /// Decides the openings, and the order of the training
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Start from random weights, and not from the shipped files
    #[arg(long)]
    from_scratch: bool,
    /// How many times the network plays games and learns from them
    #[arg(long, default_value_t = 1)]
    generations: u64,
    /// The games of self-play in each generation
    #[arg(long, default_value_t = 40_000)]
    games: usize,
    /// The steps of the search for each move, in self-play and in matches
    #[arg(long)]
    steps: Option<u64>,
    /// The passes of the training over the games, in each generation
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    /// The pairs of games for tuning the search's parameters
    #[arg(long, default_value_t = 8000)]
    parameter_pairs: usize,
    /// The games for fitting each curve of the chances, and for each check of it
    #[arg(long, default_value_t = 1500)]
    chance_games: usize,
    /// The most pairs of games in the match against the shipped engine
    #[arg(long, default_value_t = 4000)]
    match_pairs: usize,
    /// Where the finished pieces of a run are kept
    #[arg(long, default_value = "target/tuner")]
    folder: PathBuf,
    /// Where an accepted candidate is written
    #[arg(long, default_value = "assets/engine")]
    output: PathBuf,
    /// The threads that play games. It does not change the result [default: one for each core]
    #[arg(long)]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GameName {
    Gomoku,
    Ultimate,
}

/// What the tuner needs to know about one of the two searches.
trait TunedEngine: Sized {
    /// The name of its files.
    const NAME: &str;
    /// The default of `--steps`.
    const STEPS: u64;
    /// The games that the two chance curves are fitted to.
    const VARIANTS: [Variant; 2];

    type Network: Network<i16> + Clone + Sync + 'static;
    type FloatNetwork: Trainable;
    type Parameters: Copy + Debug + Sync;

    const SHIPPED_PARAMETERS: Self::Parameters;

    /// It fails if the network's shape has changed, so a run from scratch does without it.
    fn shipped_network() -> &'static Self::Network;

    /// The game that the next round of self-play is of.
    fn training_variant(rng: &mut Rng) -> Variant;

    /// The game that the next pair of a match is of.
    fn match_variant(rng: &mut Rng) -> Variant;

    fn best_move(
        player: TunedPlayer<Self>,
        game: &Game,
        table: &mut SearchTable,
        manager: &mut TimeManager,
        rng: &mut Rng,
    ) -> Option<RatedMove>;

    /// A move that a careless player might make.
    fn careless_move(game: &Game, rng: &mut Rng) -> Option<Cell>;

    fn search_parameters(parameters: &mut Self::Parameters) -> Vec<Tunable<'_>>;

    /// The slopes of the chance curves of [`Self::VARIANTS`].
    fn chance_curves(parameters: &mut Self::Parameters) -> &mut [i32; 2];
}

impl Tuner {
    /// Runs every step, and prints what each finds. Returns whether the candidate was accepted.
    pub fn run(&self) -> anyhow::Result<bool> {
        match self.game {
            GameName::Gomoku => self.tune::<gomoku::GomokuEngine>(),
            GameName::Ultimate => self.tune::<ultimate::UltimateEngine>(),
        }
    }

    fn tune<E: TunedEngine>(&self) -> anyhow::Result<bool> {
        let started = Instant::now();
        let announce =
            |step: &str| println!("[{:>5} s] {}: {step}", started.elapsed().as_secs(), E::NAME);
        // Each step has its own random numbers, so that the size of one does not change the others.
        let seeds = &mut Rng::with_seed(self.seed);
        let [learning_rng, spsa_rng, chances_rng, match_rng] = &mut [(); 4].map(|()| seeds.fork());
        let steps = self.steps.unwrap_or(E::STEPS);
        let (network, parameters) = self.starting_point::<E>(learning_rng);
        let checkpoints = &self.checkpoints(TunedPlayer::<E> {
            network: &network,
            parameters,
        })?;

        let mut learner = Learner::<E>::new(network, parameters);
        let size = GenerationSize {
            games: self.games,
            steps,
            epochs: self.epochs,
        };
        for number in (1..=self.generations).filter(|_| self.games > 0) {
            announce(&format!("1. Generation {number} of {}", self.generations));
            let size = if self.from_scratch {
                size.warming_up(number)
            } else {
                size
            };
            learner.learn(size, checkpoints, learning_rng)?;
        }
        let (network, mut parameters) = (&learner.network, E::SHIPPED_PARAMETERS);
        let candidate = |parameters| TunedPlayer::<E> {
            network,
            parameters,
        };

        if self.parameter_pairs > 0 {
            announce("2. Tuning the search's parameters");
            parameters = spsa::tune(
                candidate(parameters),
                self.parameter_pairs,
                steps,
                checkpoints,
                spsa_rng,
            )?;
        }

        if self.chance_games > 0 {
            announce("3. Fitting the chances");
            let Some(slopes) = chances::fit(
                candidate(parameters),
                self.chance_games,
                checkpoints,
                chances_rng,
            )?
            else {
                announce("Rejected: its chances are wrong on fresh games");
                return Ok(false);
            };
            *E::chance_curves(&mut parameters) = slopes;
        }

        let candidate = candidate(parameters);
        if self.match_pairs > 0 {
            announce("4. The match against the shipped engine");
            let shipped = TunedPlayer::shipped();
            if !acceptance::is_stronger(
                candidate,
                shipped,
                self.match_pairs,
                steps,
                checkpoints,
                match_rng,
            )? {
                announce("Rejected: it has not shown that it is stronger");
                return Ok(false);
            }
        }

        for (extension, contents) in candidate.files() {
            checkpoints::write(
                &self.output.join(E::NAME).with_extension(extension),
                contents,
            )?;
        }
        announce("Accepted");
        Ok(true)
    }

    /// The network and the parameters of the first generation.
    fn starting_point<E: TunedEngine>(&self, rng: &mut Rng) -> (E::Network, E::Parameters) {
        let mut parameters = E::SHIPPED_PARAMETERS;
        if !self.from_scratch {
            return (E::shipped_network().clone(), parameters);
        }
        for tunable in E::search_parameters(&mut parameters) {
            *tunable.value = tunable.start;
        }
        *E::chance_curves(&mut parameters) = [ONE.into(); 2];
        (
            training::to_integers(E::FloatNetwork::random(rng)),
            parameters,
        )
    }

    /// A change to the search changes a game that `player` plays, so older checkpoints are then left alone.
    fn checkpoints<E: TunedEngine>(&self, player: TunedPlayer<E>) -> anyhow::Result<Checkpoints> {
        let sample = self_play::training_game(player, E::STEPS, &mut Rng::with_seed(0));
        let jobs = self.jobs.unwrap_or_else(parallel::cores);
        Checkpoints::open(&self.folder.join(E::NAME), sample, jobs)
    }
}
