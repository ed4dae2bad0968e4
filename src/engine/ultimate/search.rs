//! Ultimate's search of one position below the root. [`UltimateSearch::negamax`] lists its steps.

use std::cmp::Reverse;

use super::evaluation::{EVALUATOR, Evaluator};
use crate::{
    engine::{
        alpha_beta::{Bound, PROVED, SearchWindow, TableEntry, WIN},
        budget::{NodeCounter, OutOfBudget},
        search_table::SearchTable,
        side::Side,
        tables::Tables,
        transposition::zobrist_keys,
    },
    rules::variants::{
        bitboard::Bitboard, small_board::UltimateSquare, ultimate::UltimatePosition,
    },
};

const SQUARES: usize = UltimateSquare::COUNT;
/// One step of the budget pays for this many nodes.
const NODES_PER_STEP: u64 = 8;
/// Late moves are reduced only from this depth on.
const MIN_REDUCED_DEPTH: i32 = 3;
/// Part of every hash if the other side opened. The keys are by [`Side`], so without this, equal numbers
/// of marks would not say whose move it is.
const THEY_OPENED_KEY: u64 = 0xd1b5_4a32_d192_ed03;

/// A position in the search tree. It is small, so a move copies it and nothing is undone.
#[derive(Clone, Copy)]
pub struct UltimateNode {
    pub position: UltimatePosition,
    /// The Zobrist hash of the marks.
    marks_hash: u64,
    /// The distance from the root.
    ply: i32,
}

impl UltimateNode {
    /// The same marks make different positions if the next move must go in different boards.
    fn hash(&self) -> u64 {
        let allowed = self.position.allowed.index() as u64;
        self.marks_hash ^ allowed.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn mover(&self) -> Side {
        Side::after(self.ply as usize)
    }
}

pub struct UltimateSearch<'c, 'b> {
    pub max_depth: i32,
    pub counter: &'c mut NodeCounter<'b>,
    evaluator: &'static Evaluator,
    table: &'c mut SearchTable,
    zobrist_keys: Vec<[u64; 2]>,
    /// The history heuristic: for each side and square, a count of the cutoffs that a move there has
    /// caused, weighted by their depth. A move that worked elsewhere is searched early.
    history: [[u32; SQUARES]; 2],
}

impl<'c, 'b> UltimateSearch<'c, 'b> {
    pub fn new(max_depth: i32, tables: &'c mut Tables, counter: &'c mut NodeCounter<'b>) -> Self {
        // A shallow search needs only a small table.
        let max_nodes = 9_u64.saturating_pow(max_depth.unsigned_abs());
        Self {
            max_depth,
            evaluator: &EVALUATOR,
            table: tables.search_table(counter.estimated_steps().min(max_nodes)),
            zobrist_keys: zobrist_keys(SQUARES),
            history: [[0; SQUARES]; 2],
            counter,
        }
    }

    /// The node from which a search of `position` starts.
    pub fn root(&self, position: UltimatePosition) -> UltimateNode {
        let (mut marks_hash, mut marks) = (0, 0_u32);
        for (side, held) in [(Side::Us, position.mover), (Side::Them, position.opponent)] {
            for board in Bitboard::ALL.places() {
                for place in held.marks(board).places() {
                    marks_hash ^= self.zobrist_keys[UltimateSquare { board, place }.index()][side];
                    marks += 1;
                }
            }
        }
        if !marks.is_multiple_of(2) {
            marks_hash ^= THEY_OPENED_KEY;
        }
        UltimateNode {
            position,
            marks_hash,
            ply: 0,
        }
    }

    fn probe(&self, node: &UltimateNode) -> Option<TableEntry> {
        let entry = self.table.probe(node.hash())?;
        Some(entry.counted_from_root(node.ply, PROVED))
    }

    /// The win that an earlier search has proved at the `root`, if its proof was kept.
    pub fn kept_win(&self, root: &UltimateNode) -> Option<TableEntry> {
        self.table.kept_win(root.hash())
    }

    fn store(&mut self, node: &UltimateNode, entry: TableEntry) {
        let entry = entry.counted_from_position(node.ply, PROVED);
        self.table.store(node.hash(), entry);
    }

    /// The score of `node` for the side to move. Outside the window it is only a bound.
    fn negamax(
        &mut self,
        node: &UltimateNode,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        self.counter.nodes += 1;
        if self.counter.nodes.is_multiple_of(NODES_PER_STEP) {
            self.counter.spend(1)?;
        }

        // Step 1. The end of the game, or the static evaluation at the horizon.
        if let Some(score) = self.leaf_score(node, depth) {
            return Ok(score);
        }

        // Step 2. Transposition table cutoff.
        let entry = self.probe(node);
        if let Some(entry) = entry
            && entry.depth >= depth
            && (entry.bound == Bound::Exact
                || entry.is_at_least(window.beta)
                || entry.is_at_most(window.alpha))
        {
            return Ok(entry.score);
        }

        // Step 3. Move generation and ordering. The list is on the stack, to save an allocation.
        let mut buffer = [(0, UltimateSquare::default()); SQUARES];
        let moves = self.order_moves(node, entry.map(|entry| entry.best_move), &mut buffer);

        // Step 4. Search the moves. A search to the end of the game is a proof, so it reduces nothing.
        let may_reduce = depth >= MIN_REDUCED_DEPTH && depth < node.position.max_moves_left();
        let (mut best_score, mut best_move) = (-WIN, 0);
        for (rank, &(_, square)) in moves.iter().enumerate() {
            let (child, window) = (self.child(node, square), window.raised_to(best_score));
            let score = if rank == 0 {
                self.search_move(&child, depth, window)?
            } else {
                let reduction = if may_reduce {
                    late_move_reduction(rank, depth)
                } else {
                    0
                };
                self.search_later_move(&child, depth, reduction, window)?
            };
            if score > best_score {
                (best_score, best_move) = (score, square.index());
            }
            if best_score >= window.beta {
                let history = &mut self.history[node.mover()][square.index()];
                *history = history.saturating_add((depth * depth).unsigned_abs());
                break;
            }
        }

        // Step 5. Store the result in the transposition table.
        let entry = TableEntry {
            score: best_score,
            bound: window.bound(best_score),
            depth,
            best_move,
        };
        self.store(node, entry);
        Ok(best_score)
    }

    /// The score of the move that led to `child`, for the side that played it with `depth` left.
    pub fn search_move(
        &mut self,
        child: &UltimateNode,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        Ok(-self.negamax(child, depth - 1, window.negated())?)
    }

    /// Principal variation search. A move after the first is expected to be worse, so it is searched with
    /// a null window and a `reduction` of the depth. It is searched again only if it beats alpha.
    pub fn search_later_move(
        &mut self,
        child: &UltimateNode,
        depth: i32,
        reduction: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let score = self.search_move(child, depth - reduction, SearchWindow::null(window.alpha))?;
        match window.bound(score) {
            Bound::Upper => Ok(score),
            Bound::Lower if reduction == 0 => Ok(score),
            _ => self.search_move(child, depth, window),
        }
    }

    /// The score, if the game is over or won in one move, or if there is no `depth` left.
    pub fn leaf_score(&self, node: &UltimateNode, depth: i32) -> Option<i32> {
        let UltimateNode { position, ply, .. } = node;
        if position.is_lost() {
            Some(ply - WIN)
        } else if position.is_won() {
            Some(WIN - ply)
        } else if position.is_over() {
            Some(0)
        } else if position.has_winning_move() {
            Some(WIN - ply - 1)
        } else {
            (depth <= 0).then(|| self.evaluator.evaluate(position))
        }
    }

    /// Fills `buffer` with the legal moves and their priorities, the highest first.
    fn order_moves<'m>(
        &self,
        node: &UltimateNode,
        table_move: Option<usize>,
        buffer: &'m mut [(u64, UltimateSquare); SQUARES],
    ) -> &'m [(u64, UltimateSquare)] {
        let mut count = 0;
        for square in node.position.legal_squares() {
            buffer[count] = (self.priority(node, square, table_move), square);
            count += 1;
        }
        let moves = &mut buffer[..count];
        moves.sort_unstable_by_key(|&(priority, _)| Reverse(priority));
        moves
    }

    /// The table move comes first, then moves that win a small board, and last those that give the
    /// opponent a small board or a free move. The history breaks ties.
    fn priority(
        &self,
        node: &UltimateNode,
        square: UltimateSquare,
        table_move: Option<usize>,
    ) -> u64 {
        let position = &node.position;
        let class = if table_move == Some(square.index()) {
            4
        } else {
            let next_board = square.place;
            let helps_opponent = position.closed.contains(next_board)
                || position.can_win_small_board(&position.opponent, next_board);
            2 * u64::from(position.wins_small_board(square)) + u64::from(!helps_opponent)
        };
        class << u32::BITS | u64::from(self.history[node.mover()][square.index()])
    }

    /// The node after a move on `square`.
    pub fn child(&self, node: &UltimateNode, square: UltimateSquare) -> UltimateNode {
        let mut position = node.position;
        position.play(square);
        UltimateNode {
            position,
            marks_hash: node.marks_hash ^ self.zobrist_keys[square.index()][node.mover()],
            ply: node.ply + 1,
        }
    }

    /// The table's best move, or else one that wins at once.
    pub fn expected_move(&self, node: &UltimateNode) -> Option<UltimateSquare> {
        let mut squares = node.position.legal_squares();
        match self.probe(node) {
            Some(entry) => squares.find(|square| square.index() == entry.best_move),
            None => squares.find(|&square| node.position.wins_game(square)),
        }
    }
}

/// Late move reduction: a move that is ordered late is seldom the best, so it is searched less deeply at
/// first. The first move has a `rank` of 0.
fn late_move_reduction(rank: usize, depth: i32) -> i32 {
    match (rank, depth) {
        (5.., 5..) => 2,
        (2.., _) => 1,
        _ => 0,
    }
}
