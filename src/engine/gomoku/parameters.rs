//! The search's parameters. None of them can make a proof false: they decide only which moves are
//! searched, how deeply, and how an unproved position is scored.

use crate::{
    Rules,
    engine::alpha_beta::{ONE_PLY, log_depth_times_log_rank},
};

pub const MAX_PLIES: i32 = 100;
pub const MAX_VCF_FOURS: i32 = 8;
pub const MAX_ROOT_MOVES: usize = 40;
/// How many moves of a quiet position must lose before it counts as a likely loss.
pub const MAX_MOVES_WHEN_LOSING: usize = 21;

pub const ASPIRATION_MIN_DEPTH: i32 = 4 * ONE_PLY;

/// The evaluation sees only strong cells, so among lone marks a move is rated at least deeply enough to make some.
pub const MIN_OPENING_DEPTH: i32 = 4 * ONE_PLY;

pub const MAX_STATIC_EVAL: i32 = 6000;
/// On a small board, an aggressive side adds this for each cell on which it would make a useful pattern.
pub const AGGRESSION_PER_CELL: i32 = 12;

/// On such a board, even play blocks every line and ends in a draw.
pub fn is_small_board(rules: Rules) -> bool {
    rules.area() <= 11 * 11
}

/// The parameters that the tuner fits. Depths are in units of [`ONE_PLY`].
#[derive(Clone, Copy, Debug)]
pub struct GomokuParameters {
    /// For a side that must stop a fork.
    pub defence_extension: i32,
    /// For a four that only postpones the opponent's fork, which seldom helps.
    pub delaying_four_reduction: i32,
    pub late_move_reduction_percent: i32,
    pub root_reduction_percent: i32,
    pub priority_gap_per_reduced_ply: i32,
    pub lead_per_reduced_ply: i32,
    pub max_lead_reduction: i32,
    /// In sixteenths of a move.
    pub move_limit: i32,
    pub move_limit_per_ply: i32,
    pub priority_gap_limit: i32,
    pub priority_gap_limit_per_ply: i32,
    pub razoring_margin: i32,
    pub razoring_margin_per_ply: i32,
    pub reverse_futility_margin_per_ply: i32,
    /// How far the first aspiration window reaches on each side of the last score.
    pub aspiration_delta: i32,
    pub countermove_bonus: i32,
    /// The score at which the odds of winning are e to 1, on a large board and on a small one.
    pub points_per_log_odds: [i32; 2],
}

impl GomokuParameters {
    pub const SHIPPED: Self = include!("../../../assets/engine/gomoku.parameters");

    /// Late move reduction: a move that is ordered late is seldom the best, so it is searched less deeply
    /// at first. The reduction grows with its `rank`, with the `depth`, and with the gap between its
    /// priority and the highest.
    pub fn late_move_reduction(&self, rank: usize, priority_gap: i32, depth: i32) -> i32 {
        log_depth_times_log_rank(depth, rank) * self.late_move_reduction_percent / 100
            + ONE_PLY * priority_gap / self.priority_gap_per_reduced_ply
    }

    pub fn root_reduction(&self, rank: usize, depth: i32) -> i32 {
        log_depth_times_log_rank(depth, rank) * self.root_reduction_percent / 100
    }

    /// For a position whose static evaluation is `lead` above beta, where it will most likely stay.
    pub fn lead_reduction(&self, lead: i32) -> i32 {
        (ONE_PLY * lead / self.lead_per_reduced_ply).clamp(0, self.max_lead_reduction)
    }

    /// How many moves are searched below the root: half as many for a side that is not improving.
    pub fn max_moves(&self, depth: i32, is_improving: bool) -> usize {
        let sixteenths = self.move_limit + self.move_limit_per_ply * depth / ONE_PLY;
        let moves = sixteenths.max(0) as usize / 16;
        if is_improving { moves } else { moves / 2 }
    }

    /// A move whose priority is further than this below the highest is not searched.
    pub fn max_priority_gap(&self, depth: i32) -> i32 {
        self.priority_gap_limit + self.priority_gap_limit_per_ply * depth / ONE_PLY
    }

    /// A position this far below alpha gets only the quiescence search.
    pub fn razoring_margin(&self, depth: i32) -> i32 {
        self.razoring_margin + self.razoring_margin_per_ply * depth / ONE_PLY
    }

    /// A position this far above beta is not searched at all.
    pub fn reverse_futility_margin(&self, depth: i32) -> i32 {
        self.reverse_futility_margin_per_ply * depth / ONE_PLY
    }
}

/// When every move is rated, the best three get the full depth, and it falls by two plies each time that
/// the `rank` doubles.
pub fn rating_reduction(rank: usize) -> i32 {
    2 * ONE_PLY * (rank / 3 + 1).ilog2().cast_signed()
}
