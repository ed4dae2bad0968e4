//! The tuner, which fits every number in `assets/engine/`. It is built only with the feature `tuner`.
//!
//! One run makes a *candidate* out of the shipped engine, in the five steps that [`Tuner::tune`] lists.
//! All searches are limited by steps and all chance comes from the seed, so a run repeats exactly.

mod acceptance;
mod chances;
mod gomoku;
mod layers;
mod player;
mod record;
mod self_play;
mod spsa;
#[cfg(test)]
mod tests;
mod training;
mod ultimate;

use std::{
    fmt::Debug,
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Context;
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use player::TunedPlayer;
use record::GameRecord;
use training::Trainable;

use super::{budget::TimeManager, network::Network, search_table::SearchTable};
use crate::{Cell, Game, RatedMove, Variant, parallel};

/// Fits the engine's network and parameters by self-play, and keeps them if they win a match.
///
/// A step whose count is 0 is left out.
#[derive(Debug, Parser)]
pub struct Tuner {
    game: GameName,
    /// Decides the openings, and the order of the training
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The games of self-play
    #[arg(long, default_value_t = 40_000)]
    games: usize,
    /// The steps of the search for each move, in self-play and in matches
    #[arg(long)]
    steps: Option<u64>,
    /// The passes of the training over all the games in the folder
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    /// Train from random weights, as a network of a new shape must
    #[arg(long)]
    from_scratch: bool,
    /// The pairs of games for tuning the search's parameters
    #[arg(long, default_value_t = 8000)]
    parameter_pairs: usize,
    /// The games for fitting the chances
    #[arg(long, default_value_t = 6000)]
    chance_games: usize,
    /// The most pairs of games in the match. With 0, the candidate is accepted untested
    #[arg(long, default_value_t = 4000)]
    match_pairs: usize,
    /// Where the games of self-play are kept from one run to the next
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

    fn shipped() -> TunedPlayer<'static, Self>;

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

    /// Each parameter of the search, with a change that is just large enough to matter.
    fn search_parameters(parameters: &mut Self::Parameters) -> Vec<(&mut i32, i32)>;

    /// The slopes of the chance curves of [`Self::VARIANTS`].
    fn chance_curves(parameters: &mut Self::Parameters) -> &mut [i32; 2];
}

/// The steps for a move, and the threads that play.
#[derive(Clone, Copy)]
struct PlayLimits {
    steps: u64,
    jobs: usize,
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
        let (shipped, rng, started) =
            (E::shipped(), &mut Rng::with_seed(self.seed), Instant::now());
        let announce = |step| println!("[{:>5} s] {step}", started.elapsed().as_secs());
        let limits = PlayLimits {
            steps: self.steps.unwrap_or(E::STEPS),
            jobs: self.jobs.unwrap_or_else(parallel::cores),
        };
        let folder = self.folder.join(E::NAME);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;

        if self.games > 0 {
            announce("1. Self-play");
            let games = self_play::training_games(shipped, self.games, limits, &mut rng.fork());
            let lines: String = games.iter().map(|game| format!("{game}\n")).collect();
            write(&folder.join(format!("{}.games", self.seed)), lines)?;
        }

        let mut network = shipped.network.clone();
        if self.epochs > 0 {
            announce("2. Training the network");
            let start = (!self.from_scratch).then(|| training::to_float(network.clone()));
            let games = GameRecord::read_folder(&folder)?;
            let trained: E::FloatNetwork =
                training::train(start, &games, self.epochs, &mut rng.fork());
            network = training::to_integers(trained);
        }
        let mut candidate = TunedPlayer::<E> {
            network: &network,
            parameters: shipped.parameters,
        };

        if self.parameter_pairs > 0 {
            announce("3. Tuning the search's parameters");
            candidate.parameters =
                spsa::tune(candidate, self.parameter_pairs, limits, &mut rng.fork());
        }

        if self.chance_games > 0 {
            announce("4. Fitting the chances");
            candidate.parameters =
                chances::fit(candidate, self.chance_games, limits.jobs, &mut rng.fork());
        }

        announce("5. The match against the shipped engine");
        let is_accepted = self.match_pairs == 0
            || acceptance::is_stronger(
                candidate,
                shipped,
                self.match_pairs,
                limits,
                &mut rng.fork(),
            );
        if is_accepted {
            self.save(candidate)?;
        }
        announce(if is_accepted { "Accepted" } else { "Rejected" });
        Ok(is_accepted)
    }

    fn save<E: TunedEngine>(&self, candidate: TunedPlayer<E>) -> anyhow::Result<()> {
        let path = self.output.join(E::NAME);
        let mut network = candidate.network.clone();
        let weights = network.layers().into_iter().flatten();
        let bytes: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();
        write(&path.with_extension("weights"), bytes)?;
        // `Debug` writes a Rust expression, which the engine includes.
        write(
            &path.with_extension("parameters"),
            format!("{:#?}\n", candidate.parameters),
        )
    }
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// A seed for each of `count` games, so that the games do not depend on which thread plays them.
fn seeds(count: usize, rng: &mut Rng) -> Vec<u64> {
    (0..count).map(|_| rng.u64(..)).collect()
}
