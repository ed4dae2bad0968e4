//! The tuner's view of Ultimate's search.

use fastrand::Rng;

use super::{TunedEngine, player::TunedPlayer, spsa::Tunable};
use crate::{
    Cell, Game, RatedMove, Variant,
    engine::{
        budget::TimeManager,
        search_table::SearchTable,
        ultimate::{
            UltimateConfig, UltimateSearch,
            network::{NETWORK, UltimateNetwork},
            parameters::UltimateParameters,
        },
    },
    rules::{GameKind, ultimate::UltimatePosition},
};

pub struct UltimateEngine;

pub fn position_of(game: &Game) -> Option<UltimatePosition> {
    match game.kind() {
        GameKind::Ultimate(position) => Some(position),
        _ => None,
    }
}

impl TunedEngine for UltimateEngine {
    const NAME: &str = "ultimate";
    const STEPS: u64 = 1000;
    const VARIANTS: [Variant; 2] = [Variant::Ultimate, Variant::UltimateMostBoards];

    type Network = UltimateNetwork<i16>;
    type FloatNetwork = UltimateNetwork<f32>;
    type Parameters = UltimateParameters;

    const SHIPPED_PARAMETERS: UltimateParameters = UltimateParameters::SHIPPED;

    fn shipped_network() -> &'static Self::Network {
        &NETWORK
    }

    fn training_variant(rng: &mut Rng) -> Variant {
        Self::VARIANTS[usize::from(rng.bool())]
    }

    fn match_variant(rng: &mut Rng) -> Variant {
        Self::training_variant(rng)
    }

    fn best_move(
        TunedPlayer {
            network,
            parameters,
        }: TunedPlayer<Self>,
        game: &Game,
        table: &mut SearchTable,
        manager: &mut TimeManager,
        rng: &mut Rng,
    ) -> Option<RatedMove> {
        let mut search = UltimateSearch::with_network(network, parameters, table, manager);
        let config = UltimateConfig {
            shortens_wins: false,
            ..UltimateConfig::FULL_STRENGTH
        };
        search.best_move(position_of(game)?, config, rng)
    }

    fn careless_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
        rng.choice(game.legal_moves())
    }

    fn search_parameters(parameters: &mut UltimateParameters) -> Vec<Tunable<'_>> {
        vec![
            Tunable::new(&mut parameters.late_move_reduction_percent, 42, 15),
            Tunable::new(&mut parameters.root_reduction_percent, 50, 12),
            Tunable::new(&mut parameters.priority_gap_per_reduced_ply, 150, 50),
            Tunable::new(&mut parameters.deficit_per_reduced_ply, 105, 35),
            Tunable::new(&mut parameters.max_deficit_reduction, 28, 10),
            Tunable::new(&mut parameters.priority_gap_limit, 90, 40),
            Tunable::new(&mut parameters.priority_gap_limit_per_ply, 42, 20),
            Tunable::new(&mut parameters.reverse_futility_margin_per_ply, 62, 22),
            Tunable::new(&mut parameters.razoring_margin, 134, 70),
            Tunable::new(&mut parameters.razoring_margin_per_ply, 170, 45),
            Tunable::new(&mut parameters.max_history_bonus, 150, 50),
            Tunable::new(&mut parameters.correction_percent, 80, 30),
        ]
    }

    fn chance_curves(parameters: &mut UltimateParameters) -> &mut [i32; 2] {
        &mut parameters.points_per_log_odds
    }
}
