//! A parsed board of any size and any symbols. Symbols are interned, so a cell takes two bytes.

use std::{collections::HashMap, fmt, num::NonZeroU16};

use serde::Serialize;
use serde_json::Number;
use tictactoe::{Cell, Game};

use super::{Labels, MAX_SIDE, ParseBoardError, emoji};
use crate::notation::text::{cut, escaped};

/// A handle to one of a board's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolId(NonZeroU16);

impl SymbolId {
    /// Its index in [`Board::symbols`].
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// What an occupied cell holds. Only lists have numbers: in them, `1` and `"1"` are different symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Symbol {
    Text(String),
    Number(Number),
}

impl Symbol {
    /// The text by which to recognize it: both `:x:` and `❌` give `❌`.
    pub fn canonical(&self) -> String {
        match self {
            Self::Text(text) => emoji::canonical(text),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// Truncated, and with control characters escaped.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => {
                let start: String = text.chars().take(80).collect();
                f.write_str(&cut(&escaped(&start), 20))
            }
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub rows: Vec<Vec<Option<SymbolId>>>,
    pub labels: Labels,
    symbols: Vec<Symbol>,
    ids: HashMap<Symbol, SymbolId>,
}

impl Board {
    pub fn from_game(game: &Game) -> Self {
        let (mut board, grid) = (Self::default(), game.rules());
        board.rows = vec![vec![None; grid.cols()]; grid.rows()];
        for cell in grid.cells() {
            if let Some(mark) = game.mark_at(cell) {
                board.rows[cell.row][cell.col] = board.intern_text(&mark.to_string()).ok();
            }
        }
        board
    }

    pub fn with_labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// In order of first appearance.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The first `limit` symbols, as they are printed.
    pub fn symbol_names(&self, limit: usize) -> Vec<String> {
        let first = self.symbols.iter().take(limit);
        first.map(Symbol::to_string).collect()
    }

    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.index()]
    }

    pub fn symbol_at(&self, cell: Cell) -> Option<&Symbol> {
        self.rows[cell.row][cell.col].map(|id| self.symbol(id))
    }

    /// The number of rows, and the length of the first.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }

    pub(super) fn is_square(&self) -> bool {
        let (rows, cols) = self.size();
        rows == cols && rows > 1
    }

    pub(super) fn is_full(&self) -> bool {
        self.cells().all(|cell| cell.is_some())
    }

    /// Row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Option<SymbolId>> {
        self.rows.iter().flatten().copied()
    }

    pub(super) fn cell_text(&self, cell: Option<SymbolId>) -> String {
        cell.map_or(".".to_owned(), |id| self.symbol(id).to_string())
    }

    /// The number of cells that hold each symbol, by [`SymbolId::index`].
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols.len()];
        for id in self.cells().flatten() {
            counts[id.index()] += 1;
        }
        counts
    }

    /// Checks that it is a rectangle within the size limit. `line_numbers` are its rows', if known.
    pub(super) fn check_shape(&self, line_numbers: &[usize]) -> Result<(), ParseBoardError> {
        let (rows, expected) = self.size();
        if rows > MAX_SIDE || self.rows.iter().any(|row| row.len() > MAX_SIDE) {
            return Err(ParseBoardError::TooLarge);
        }
        match self.rows.iter().position(|row| row.len() != expected) {
            Some(row) => Err(ParseBoardError::RaggedRow {
                line: line_numbers.get(row).copied(),
                row: row + 1,
                length: self.rows[row].len(),
                expected,
            }),
            None if expected == 0 => Err(ParseBoardError::NoCells),
            None => Ok(()),
        }
    }

    pub(super) fn intern(&mut self, symbol: Symbol) -> Result<SymbolId, ParseBoardError> {
        if let Some(&id) = self.ids.get(&symbol) {
            return Ok(id);
        }
        let number = u16::try_from(self.symbols.len() + 1).and_then(NonZeroU16::try_from);
        let id = SymbolId(number.map_err(|_| ParseBoardError::TooManySymbols)?);
        self.symbols.push(symbol.clone());
        self.ids.insert(symbol, id);
        Ok(id)
    }

    /// Most boards have only a few symbols, and a linear search of those is faster than hashing.
    pub(super) fn intern_text(&mut self, text: &str) -> Result<SymbolId, ParseBoardError> {
        let is_match = |known: &Symbol| matches!(known, Symbol::Text(known) if known == text);
        match (0..6).zip(&self.symbols).find(|(_, known)| is_match(known)) {
            Some((index, _)) => Ok(SymbolId(NonZeroU16::MIN.saturating_add(index))),
            None => self.intern(Symbol::Text(text.to_owned())),
        }
    }

    /// Replaces each symbol, in order. `None` empties its cells.
    pub(super) fn map_symbols(mut self, mut map: impl FnMut(&Symbol) -> Option<Symbol>) -> Self {
        let old = std::mem::take(&mut self.symbols);
        self.ids.clear();
        // Interning cannot fail, as there are no more symbols than before.
        let new_id = |symbol| self.intern(map(symbol)?).ok();
        let new_ids: Vec<Option<SymbolId>> = old.iter().map(new_id).collect();
        if self.symbols != old {
            for cell in self.rows.iter_mut().flatten() {
                *cell = cell.and_then(|id| new_ids[id.index()]);
            }
        }
        self
    }

    /// Empties the cells of each symbol that fails `keep`.
    pub(super) fn retain_symbols(self, mut keep: impl FnMut(&Symbol) -> bool) -> Self {
        self.map_symbols(|symbol| keep(symbol).then(|| symbol.clone()))
    }

    /// Without the first `top` rows and `left` columns, and the symbols that only they hold.
    pub(super) fn cropped(&self, top: usize, left: usize) -> Self {
        let rows = self.rows[top..].iter().map(|row| row[left..].to_vec());
        let cropped = self.with_rows(rows.collect());
        let mut counts = cropped.counts().into_iter();
        cropped.retain_symbols(|_| counts.next() > Some(0))
    }

    /// Turns a single row of 9 cells into 3x3, and so on. `None` for any other shape.
    pub(super) fn reshaped_to_square(&self) -> Option<Self> {
        let [row] = &self.rows[..] else { return None };
        let side = row.len().isqrt();
        (side > 1 && side * side == row.len())
            .then(|| self.with_rows(row.chunks(side).map(<[_]>::to_vec).collect()))
    }

    fn with_rows(&self, rows: Vec<Vec<Option<SymbolId>>>) -> Self {
        Self {
            rows,
            labels: Labels::default(),
            symbols: self.symbols.clone(),
            ids: self.ids.clone(),
        }
    }

    pub(super) fn has_same_cells(&self, other: &Self) -> bool {
        let mine = self.cells().map(|id| Some(self.symbol(id?)));
        let theirs = other.cells().map(|id| Some(other.symbol(id?)));
        self.size() == other.size() && mine.eq(theirs)
    }
}
