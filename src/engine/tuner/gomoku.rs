//! The tuner's view of the gomoku search.

use fastrand::Rng;

use super::{TunedEngine, player::TunedPlayer, spsa::Tunable};
use crate::{
    Cell, Game, RatedMove, Rules, Variant,
    engine::{
        budget::TimeManager,
        gomoku::{
            GomokuConfig, GomokuSearch,
            network::{GomokuNetwork, NETWORK},
            parameters::GomokuParameters,
        },
        search_table::SearchTable,
        tactics,
    },
};

/// The share of the budget for a forced block, where only the score is in question.
const FORCED_MOVE_SHARE: f64 = 0.2;

pub struct GomokuEngine;

const fn square(side: usize, k: usize) -> Variant {
    Variant::Standard(Rules::new_unchecked(side, side, k))
}

impl TunedEngine for GomokuEngine {
    const NAME: &str = "gomoku";
    const STEPS: u64 = 3000;
    const VARIANTS: [Variant; 2] = [square(15, 5), square(9, 5)];

    type Network = GomokuNetwork<i16>;
    type FloatNetwork = GomokuNetwork<f32>;
    type Parameters = GomokuParameters;

    const SHIPPED_PARAMETERS: GomokuParameters = GomokuParameters::SHIPPED;

    fn shipped_network() -> &'static Self::Network {
        &NETWORK
    }

    /// One network plays every board and every k, so it is shown some of each.
    fn training_variant(rng: &mut Rng) -> Variant {
        match rng.u8(..40) {
            0 => square(rng.usize(5..=7), 4),
            1 => square(rng.usize(9..=13), 6),
            2 | 3 => square(rng.usize(7..=12), 5),
            4..8 => square(20, 5),
            8..11 => square(9, 5),
            11..17 => Variant::Standard(Rules::new_unchecked(15, 15, 5).exact()),
            _ => square(15, 5),
        }
    }

    fn match_variant(_: &mut Rng) -> Variant {
        square(15, 5)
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
        if !game.can_be_won() {
            return None;
        }
        let config = GomokuConfig {
            refines_wins: false,
            ..GomokuConfig::full_strength(rng.u64(..))
        };
        if !tactics::winning_cells(game, game.turn().other()).is_empty() {
            manager.start_task(FORCED_MOVE_SHARE, u64::MAX);
        }
        let mut search =
            GomokuSearch::with_network(network, parameters, game, config, table, manager);
        search.best_move(&Vec::from_iter(game.free_cells()))
    }

    fn careless_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
        Some(tactics::casual_move(game, rng))
    }

    fn search_parameters(parameters: &mut GomokuParameters) -> Vec<Tunable<'_>> {
        vec![
            Tunable::new(&mut parameters.defence_extension, 13, 4),
            Tunable::new(&mut parameters.delaying_four_reduction, 15, 8),
            Tunable::new(&mut parameters.late_move_reduction_percent, 35, 15),
            Tunable::new(&mut parameters.root_reduction_percent, 35, 14),
            Tunable::new(&mut parameters.priority_gap_per_reduced_ply, 340, 80),
            Tunable::new(&mut parameters.lead_per_reduced_ply, 733, 180),
            Tunable::new(&mut parameters.max_lead_reduction, 22, 12),
            Tunable::new(&mut parameters.move_limit, 95, 32),
            Tunable::new(&mut parameters.move_limit_per_ply, 27, 12),
            Tunable::new(&mut parameters.priority_gap_limit, 55, 50),
            Tunable::new(&mut parameters.priority_gap_limit_per_ply, 80, 18),
            Tunable::new(&mut parameters.razoring_margin, 309, 120),
            Tunable::new(&mut parameters.razoring_margin_per_ply, 350, 70),
            Tunable::new(&mut parameters.reverse_futility_margin_per_ply, 199, 50),
            Tunable::new(&mut parameters.aspiration_delta, 52, 20),
            Tunable::new(&mut parameters.countermove_bonus, 121, 50),
        ]
    }

    fn chance_curves(parameters: &mut GomokuParameters) -> &mut [i32; 2] {
        &mut parameters.points_per_log_odds
    }
}
