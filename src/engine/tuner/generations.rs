//! Step 1: the network learns from its own games, and then plays better games to learn from.

use std::collections::VecDeque;

use fastrand::Rng;

use super::{
    TunedEngine, checkpoints::Checkpoints, player::TunedPlayer, record::GameRecord,
    self_play::training_game, training,
};
use crate::engine::network::{self, ONE};

/// A network that starts from nothing gets the full steps only from this generation on. Until then its
/// games are poor however long it searches.
const WARM_UP_GENERATIONS: u64 = 8;

/// The size of one generation.
#[derive(Clone, Copy)]
pub struct GenerationSize {
    pub games: usize,
    /// For each move.
    pub steps: u64,
    pub epochs: usize,
}

impl GenerationSize {
    /// The size of generation `number`, counted from 1, for a network that started from nothing.
    pub fn warming_up(mut self, number: u64) -> Self {
        self.steps = (self.steps * number.min(WARM_UP_GENERATIONS)).div_ceil(WARM_UP_GENERATIONS);
        self
    }
}

pub struct Learner<E: TunedEngine> {
    pub network: E::Network,
    parameters: E::Parameters,
    generations: usize,
    /// The games of the later half of the generations. The earlier ones would teach what it has outgrown.
    replay_buffer: VecDeque<Vec<GameRecord>>,
}

impl<E: TunedEngine> Learner<E> {
    pub fn new(network: E::Network, mut parameters: E::Parameters) -> Self {
        // The network's scores are log-odds on this scale, so it learns from scores on the same one.
        *E::chance_curves(&mut parameters) = [ONE.into(); 2];
        Self {
            network,
            parameters,
            generations: 0,
            replay_buffer: VecDeque::new(),
        }
    }

    /// Plays a generation of games, and trains on them.
    pub fn learn(
        &mut self,
        GenerationSize {
            games,
            steps,
            epochs,
        }: GenerationSize,
        checkpoints: &Checkpoints,
        rng: &mut Rng,
    ) -> anyhow::Result<()> {
        let player = TunedPlayer::<E> {
            network: &self.network,
            parameters: self.parameters,
        };
        let games = checkpoints.play(("self-play", player, steps), games, rng, |rng| {
            training_game(player, steps, rng)
        })?;
        self.generations += 1;
        self.replay_buffer.push_back(games);
        if self.replay_buffer.len() > self.generations.div_ceil(2) {
            self.replay_buffer.pop_front();
        }

        let (games, seed) = (
            Vec::from_iter(self.replay_buffer.iter().flatten()),
            rng.u64(..),
        );
        let train = || {
            let start: E::FloatNetwork = training::to_float(self.network.clone());
            let trained = training::train(start, &games, epochs, &mut Rng::with_seed(seed));
            network::to_file::<E::Network>(training::to_integers(trained))
        };
        let inputs = ("training", player, &games, epochs, seed);
        self.network = checkpoints.file(inputs, train, network::from_file)?;
        Ok(())
    }
}
