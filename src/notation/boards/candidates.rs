//! Ranks the boards that one input could mean.
//!
//! A candidate has two scores: the evidence for its shape (more is better), and its number of symbols
//! beyond two (fewer is better). It *dominates* another if it is no worse on both and better on one.
//! In a tie, a fallback loses. If different boards remain undominated, the input is ambiguous.

use std::mem::discriminant;

use super::{Board, ParseBoardError, ParseOptions, cells};
use crate::notation::text::cut;

/// One way to interpret the input.
pub struct BoardCandidate {
    pub board: Board,
    /// The guesses that the user should be told of.
    pub notes: Vec<String>,
    /// One point for being square, and one for labels that cannot be cells.
    pub shape_evidence: u8,
    /// It takes a less common variation of its format.
    pub is_fallback: bool,
    /// The line number of its first row. Lists have none.
    pub first_line: Option<usize>,
}

impl BoardCandidate {
    pub fn new(board: Board, options: ParseOptions, is_fallback: bool) -> Self {
        let (board, note) = cells::infer_empty_cells(board, options);
        Self {
            shape_evidence: board.is_square().into(),
            board,
            notes: Vec::from_iter(note),
            is_fallback,
            first_line: None,
        }
    }

    fn extra_symbols(&self) -> usize {
        self.board.symbols().len().saturating_sub(2)
    }

    fn dominates(&self, other: &Self) -> bool {
        let shape = self.shape_evidence.cmp(&other.shape_evidence);
        let symbols = self.extra_symbols().cmp(&other.extra_symbols());
        if shape.is_eq() && symbols.is_eq() {
            return !self.is_fallback && other.is_fallback;
        }
        shape.is_ge() && symbols.is_le()
    }

    /// For example: `a 3x3 board from line 2 with the row "X O ."`.
    fn describe(&self) -> String {
        let board = &self.board;
        let (rows, cols) = board.size();
        let has_marks = |row: &&Vec<_>| row.iter().any(Option::is_some);
        let row = board.rows.iter().find(has_marks).unwrap_or(&board.rows[0]);
        let cells: Vec<String> = row.iter().take(12).map(|&id| board.cell_text(id)).collect();
        let sample = cut(&cells.join(" "), 24);
        let from = self.first_line.map(|line| format!(" from line {line}"));
        let from = from.unwrap_or_default();
        format!("a {rows}x{cols} board{from} with the row \"{sample}\"")
    }
}

/// The undominated candidates so far, and the error to report if there are none in the end.
pub struct CandidateSet<'a> {
    pub options: ParseOptions<'a>,
    best: Vec<BoardCandidate>,
    error: ParseBoardError,
}

impl<'a> CandidateSet<'a> {
    pub fn new(options: ParseOptions<'a>) -> Self {
        Self {
            options,
            best: Vec::new(),
            error: ParseBoardError::NotABoard,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.best.is_empty()
    }

    pub fn has_two_symbol_square(&self) -> bool {
        let mut best = self.best.iter();
        best.any(|kept| kept.board.is_square() && kept.extra_symbols() == 0)
    }

    pub fn add(&mut self, new: BoardCandidate) {
        if self.best.iter().any(|kept| kept.dominates(&new)) {
            return;
        }
        self.best.retain(|kept| !new.dominates(kept));
        let is_duplicate = |kept: &BoardCandidate| kept.board.has_same_cells(&new.board);
        if !self.best.iter().any(is_duplicate) {
            self.best.push(new);
        }
    }

    /// Keeps the most specific kind of error, and of that kind the first.
    pub fn add_error(&mut self, error: ParseBoardError) {
        if discriminant(&error) != discriminant(&self.error) && error > self.error {
            self.error = error;
        }
    }

    pub fn into_best(mut self) -> Result<BoardCandidate, ParseBoardError> {
        match &self.best[..] {
            [one, other, ..] => Err(ParseBoardError::Ambiguous(one.describe(), other.describe())),
            _ => self.best.pop().ok_or(self.error),
        }
    }
}
