//! The tuner's steps, on a few short games.

use std::{fs, path::Path};

use clap::Parser;
use fastrand::Rng;

use super::{
    PlayLimits, TunedEngine, Tuner, acceptance,
    gomoku::GomokuEngine,
    player::TunedPlayer,
    record::GameRecord,
    self_play::training_games,
    training::{self, Trainable},
    ultimate::UltimateEngine,
};
use crate::engine::network::Network;

const QUICK: PlayLimits = PlayLimits { steps: 60, jobs: 2 };

fn games<E: TunedEngine>(count: usize) -> Vec<GameRecord> {
    training_games(E::shipped(), count, QUICK, &mut Rng::with_seed(1))
}

/// The loss on `samples`, and its gradient. Ultimate's random orientations are the same each time.
fn loss<N: Trainable>(network: &N, samples: &[N::Sample]) -> (f64, N) {
    let (mut gradient, mut rng) = (N::default(), Rng::with_seed(1));
    let losses = samples
        .iter()
        .map(|sample| network.backpropagate(sample, &mut gradient, &mut rng));
    (losses.map(|loss| loss.value + loss.policy).sum(), gradient)
}

#[test]
fn a_game_reads_back_as_it_was_written_and_a_broken_one_is_refused() {
    for game in games::<GomokuEngine>(3)
        .into_iter()
        .chain(games::<UltimateEngine>(3))
    {
        assert_eq!(game.to_string().parse::<GameRecord>().unwrap(), game);
    }
    for line in [
        "",
        "standard 15 15",
        "standard 15 15 5 h8:h8",
        "standard 15 15 5 h8 h8:h8:500",
    ] {
        assert!(line.parse::<GameRecord>().is_err(), "{line}");
    }
}

#[test]
fn a_target_learns_from_later_moves_unless_a_careless_one_comes_between() {
    let game = "standard 15 15 5 a1:a1:500 b1:h8:600 c1:c1:200 d1:d1:1000";
    let targets = game.parse::<GameRecord>().unwrap().targets();
    let thousandths: Vec<f32> = targets
        .iter()
        .map(|target| (1000.0 * target).round())
        .collect();
    assert_eq!(thousandths, [425.0, 600.0, 50.0, 1000.0]);
}

/// Whether a small step of one layer against its `gradient` lowers the loss by as much as that foretells.
fn foretells_the_loss<N: Trainable>(
    network: &N,
    layer: usize,
    gradient: &[f32],
    samples: &[N::Sample],
) -> bool {
    const FORETOLD_FALL: f32 = 0.02;
    let square: f32 = gradient.iter().map(|delta| delta * delta).sum();
    let loss_after = |step: f32| {
        let mut moved = network.clone();
        for (weight, delta) in moved.layers()[layer].iter_mut().zip(gradient) {
            *weight += step * FORETOLD_FALL * delta / square;
        }
        loss(&moved, samples).0
    };
    let share = || (loss_after(0.5) - loss_after(-0.5)) / f64::from(FORETOLD_FALL);
    square > 0.0 && (0.85..1.15).contains(&share())
}

fn check_gradient<E: TunedEngine>() {
    let samples: Vec<_> = games::<E>(4)
        .iter()
        .flat_map(E::FloatNetwork::samples)
        .step_by(3)
        .collect();
    let network = E::FloatNetwork::random(&mut Rng::with_seed(1));
    let (_, mut gradient) = loss(&network, &samples);
    for (layer, deltas) in gradient.layers().into_iter().enumerate() {
        assert!(
            foretells_the_loss(&network, layer, deltas, &samples),
            "{}, layer {layer}",
            E::NAME
        );
    }
}

#[test]
fn the_gradient_of_each_layer_foretells_how_the_loss_changes() {
    check_gradient::<GomokuEngine>();
    check_gradient::<UltimateEngine>();
}

fn check_shipped_file<E: TunedEngine>() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assets/engine")
        .join(E::NAME);
    let mut network = E::shipped().network.clone();
    let weights = network.layers().into_iter().flatten().count();
    assert_eq!(
        fs::read(path.with_extension("weights")).unwrap().len(),
        2 * weights
    );

    let float: E::FloatNetwork = training::to_float(network.clone());
    let mut again: E::Network = training::to_integers(float);
    assert_eq!(again.layers(), network.layers());
}

#[test]
fn the_shipped_files_fit_their_networks_and_survive_the_conversion_to_floats() {
    check_shipped_file::<GomokuEngine>();
    check_shipped_file::<UltimateEngine>();
}

#[test]
fn the_match_prefers_the_shipped_network_to_an_empty_one() {
    let shipped = UltimateEngine::shipped();
    let empty = TunedPlayer {
        network: &Default::default(),
        ..shipped
    };
    let limits = PlayLimits { steps: 10, jobs: 2 };
    let rng = &mut Rng::with_seed(1);
    assert!(acceptance::is_stronger(shipped, empty, 100, limits, rng));
    assert!(!acceptance::is_stronger(empty, shipped, 100, limits, rng));
}

#[test]
fn a_run_gives_the_same_files_on_one_thread_as_on_two() {
    let run = |game: &str, jobs: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let sizes =
            "--games 6 --steps 10 --epochs 2 --parameter-pairs 1 --chance-games 0 --match-pairs 0";
        let arguments = [
            "tuner", game, "--jobs", jobs, "--folder", path, "--output", path,
        ];
        let tuner = Tuner::parse_from(arguments.into_iter().chain(sizes.split(' ')));
        assert!(tuner.run().unwrap());
        ["weights", "parameters"]
            .map(|kind| fs::read(folder.path().join(game).with_extension(kind)).unwrap())
    };
    for game in ["gomoku", "ultimate"] {
        assert!(run(game, "1") == run(game, "2"), "{game}");
    }
}
