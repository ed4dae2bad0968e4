//! The parameters of Ultimate's search. None of them can make a proof false.

use crate::engine::alpha_beta::{ONE_PLY, log_depth_times_log_rank};

pub const MAX_STATIC_EVAL: i32 = 6000;
/// With so many squares used, a margin is just as its parameters say.
const MIDDLE_GAME_SQUARES: i32 = 36;

/// The parameters that the tuner fits. Depths are in units of [`ONE_PLY`].
#[derive(Clone, Copy, Debug)]
pub struct UltimateParameters {
    pub late_move_reduction_percent: i32,
    pub root_reduction_percent: i32,
    pub priority_gap_per_reduced_ply: i32,
    pub deficit_per_reduced_ply: i32,
    pub max_deficit_reduction: i32,
    pub priority_gap_limit: i32,
    pub priority_gap_limit_per_ply: i32,
    pub reverse_futility_margin_per_ply: i32,
    pub razoring_margin: i32,
    pub razoring_margin_per_ply: i32,
    /// The most that the history heuristic adds to a move's priority, or takes from it.
    pub max_history_bonus: i32,
    /// How much of the correction history's mean error is added to an evaluation.
    pub correction_percent: i32,
    /// The score at which the odds of winning are e to 1, for each `Tiebreak`.
    pub points_per_log_odds: [i32; 2],
}

impl UltimateParameters {
    pub const SHIPPED: Self = include!("../../../assets/engine/ultimate.parameters");

    /// Late move reduction: a move that is ordered late is seldom the best, so it is searched less deeply
    /// at first. So is every later move of a position whose static evaluation is a `deficit` below alpha.
    pub fn late_move_reduction(
        &self,
        rank: usize,
        priority_gap: i32,
        deficit: i32,
        depth: i32,
    ) -> i32 {
        log_depth_times_log_rank(depth, rank) * self.late_move_reduction_percent / 100
            + ONE_PLY * priority_gap / self.priority_gap_per_reduced_ply
            + (ONE_PLY * deficit / self.deficit_per_reduced_ply)
                .clamp(0, self.max_deficit_reduction)
    }

    pub fn root_reduction(&self, rank: usize, depth: i32) -> i32 {
        log_depth_times_log_rank(depth, rank) * self.root_reduction_percent / 100
    }

    /// A move whose priority is further than this below the highest is not searched.
    pub fn max_priority_gap(&self, depth: i32) -> i32 {
        self.priority_gap_limit + self.priority_gap_limit_per_ply * depth / ONE_PLY
    }

    /// A position this far above beta is not searched at all.
    pub fn reverse_futility_margin(&self, depth: i32, used_squares: i32) -> i32 {
        for_stage(
            self.reverse_futility_margin_per_ply * depth / ONE_PLY,
            used_squares,
        )
    }

    /// Nor is one this far below alpha.
    pub fn razoring_margin(&self, depth: i32, used_squares: i32) -> i32 {
        for_stage(
            self.razoring_margin + self.razoring_margin_per_ply * depth / ONE_PLY,
            used_squares,
        )
    }
}

/// One move changes the score more and more as the board fills, so a `margin` grows with it.
fn for_stage(margin: i32, used_squares: i32) -> i32 {
    margin * used_squares / MIDDLE_GAME_SQUARES
}
