//! The tuner's steps, on a few short games.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Parser;
use fastrand::Rng;

use super::{
    TunedEngine, Tuner, acceptance,
    checkpoints::Checkpoints,
    gomoku::GomokuEngine,
    layers::POLICY_LOSS_WEIGHT,
    player::TunedPlayer,
    record::GameRecord,
    self_play::training_game,
    training::{self, Loss, Trainable},
    ultimate::UltimateEngine,
};
use crate::engine::{
    gomoku::network::{FIRST, GATE, GomokuNetwork, MESSAGE, OUTPUT},
    network::{self, Network},
};

fn games<E: TunedEngine>(count: u64) -> Vec<GameRecord> {
    let game = |seed| training_game::<E>(TunedPlayer::shipped(), 60, &mut Rng::with_seed(seed));
    (0..count).map(game).collect()
}

/// The loss on `samples`, and its gradient. Ultimate's random orientations are the same each time.
fn loss<N: Trainable>(network: &N, samples: &[N::Sample]) -> (Loss, N) {
    let (mut loss, mut gradient, mut rng) = (Loss::default(), N::default(), Rng::with_seed(1));
    for sample in samples {
        loss += network.backpropagate(sample, &mut gradient, &mut rng);
    }
    (loss, gradient)
}

#[test]
fn a_game_reads_back_as_it_was_written_and_a_broken_one_is_refused() {
    for game in games::<GomokuEngine>(3)
        .into_iter()
        .chain(games::<UltimateEngine>(3))
    {
        assert_eq!(game.to_string().parse::<GameRecord>().unwrap(), game);
    }
    let exact: GameRecord = "standard 15 15 5 true h8 i9:i9:500".parse().unwrap();
    assert!(exact.variant.rules().is_exact());
    assert_eq!(exact.to_string().parse::<GameRecord>().unwrap(), exact);
    for line in [
        "",
        "standard 15 15",
        "standard 15 15 5 false h8:h8",
        "standard 15 15 5 false h8 h8:h8:500",
    ] {
        assert!(line.parse::<GameRecord>().is_err(), "{line}");
    }
}

#[test]
fn a_target_learns_from_later_moves_unless_a_careless_one_comes_between() {
    let game = "standard 15 15 5 false a1:a1:500 b1:h8:600 c1:c1:200 d1:d1:1000";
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
    // A larger step would turn neurons on and off, which no gradient foretells.
    const FORETOLD_FALL: f32 = 0.002;
    let square: f32 = gradient.iter().map(|delta| delta * delta).sum();
    let loss_after = |step: f32| {
        let mut moved = network.clone();
        for (weight, delta) in moved.layers()[layer].iter_mut().zip(gradient) {
            *weight += step * FORETOLD_FALL * delta / square;
        }
        loss(&moved, samples).0
    };
    let (higher, lower) = (loss_after(0.5), loss_after(-0.5));
    let (value, policy) = (higher.value - lower.value, higher.policy - lower.policy);
    // In a layer of the policy's own, its loss counts in full.
    let weight = if value == 0.0 {
        1.0
    } else {
        POLICY_LOSS_WEIGHT
    };
    (0.85..1.15).contains(&((value as f32 + weight * policy as f32) / FORETOLD_FALL))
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

fn check_shipped_files<E: TunedEngine>() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assets/engine")
        .join(E::NAME);
    let float: E::FloatNetwork = training::to_float(E::shipped_network().clone());
    let again: E::Network = training::to_integers(float);
    assert!(network::to_file(again) == fs::read(path.with_extension("weights")).unwrap());
}

#[test]
fn the_shipped_weights_survive_the_conversion_to_floats_and_back_to_a_file() {
    check_shipped_files::<GomokuEngine>();
    check_shipped_files::<UltimateEngine>();
}

#[test]
fn weights_of_another_shape_or_length_are_refused() {
    let fits =
        |file: &[u8]| network::from_file::<<GomokuEngine as TunedEngine>::Network>(file).is_some();
    let file = network::to_file(GomokuEngine::shipped_network().clone());
    assert!(fits(&file));
    assert!(!fits(&file[..file.len() - 2]));
    assert!(!fits(&[&file[..], &[0, 0]].concat()));
    assert!(!fits(&network::to_file(
        UltimateEngine::shipped_network().clone()
    )));
}

#[test]
fn the_match_prefers_the_shipped_network_to_an_empty_one() {
    let shipped = TunedPlayer::<UltimateEngine>::shipped();
    let empty = TunedPlayer {
        network: &Default::default(),
        ..shipped
    };
    let folder = tempfile::tempdir().unwrap();
    let checkpoints = &Checkpoints::open(folder.path(), "engine", 2).unwrap();
    let beats = |candidate, shipped| {
        acceptance::is_stronger(
            candidate,
            shipped,
            100,
            10,
            checkpoints,
            &mut Rng::with_seed(1),
        )
        .unwrap()
    };
    assert!(beats(shipped, empty));
    assert!(!beats(empty, shipped));
}

/// The files that a short run from nothing writes to `folder`.
fn run(game: &str, folder: &Path, flags: &str) -> anyhow::Result<[Vec<u8>; 2]> {
    let path = folder.to_str().unwrap();
    let sizes = "--from-scratch --games 4 --steps 10 --epochs 60 --parameter-pairs 1 --chance-games 0 --match-pairs 0";
    let arguments = ["tuner", game, "--folder", path, "--output", path];
    let tuner = Tuner::parse_from(
        arguments
            .into_iter()
            .chain(sizes.split(' '))
            .chain(flags.split(' ')),
    );
    assert!(tuner.run()?);
    Ok(["weights", "parameters"]
        .map(|kind| fs::read(folder.join(game).with_extension(kind)).unwrap()))
}

fn checkpoint_files(game: &str, folder: &Path) -> Vec<PathBuf> {
    let entries = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    entries(folder.join(game)).flat_map(entries).collect()
}

#[test]
fn an_interrupted_run_on_two_threads_gives_the_files_of_a_whole_run_on_one() {
    for game in ["gomoku", "ultimate"] {
        let [whole, interrupted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let expected = run(game, whole.path(), "--generations 2 --jobs 1").unwrap();
        let early = run(game, interrupted.path(), "--generations 1 --jobs 2").unwrap();
        let resumed = run(game, interrupted.path(), "--generations 2 --jobs 2").unwrap();
        assert!(early != expected && resumed == expected, "{game}");
    }
}

#[test]
fn a_second_run_reads_every_checkpoint_and_names_one_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let run = || run("ultimate", folder.path(), "--generations 1");
    run().unwrap();
    let files = checkpoint_files("ultimate", folder.path());
    // The games, the weights, and one round of SPSA.
    assert_eq!(files.len(), 3);
    for file in files {
        let whole = fs::read(&file).unwrap();
        fs::write(&file, &whole[..whole.len() - 1]).unwrap();
        let error = run().unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("{} is damaged", file.display())),
            "{error}"
        );
        fs::write(&file, whole).unwrap();
    }
}

#[test]
fn each_kind_of_row_of_a_gomoku_cell_gets_its_gradient() {
    let samples = Vec::from_iter(
        games::<GomokuEngine>(2)
            .iter()
            .flat_map(GomokuNetwork::samples),
    );
    let network = GomokuNetwork::random(&mut Rng::with_seed(1));
    for kind in [FIRST, MESSAGE, GATE, OUTPUT] {
        let (_, mut gradient) = loss(&network, &samples);
        for rows in gradient.cell_pairs.iter_mut() {
            let kept = rows[kind];
            *rows = Default::default();
            rows[kind] = kept;
        }
        assert!(
            foretells_the_loss(&network, 0, gradient.layers()[0], &samples),
            "{kind}"
        );
    }
}
