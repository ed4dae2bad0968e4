//! A board that has been read. Each symbol is stored once, so a cell takes two bytes.

use std::{collections::HashMap, fmt, num::NonZeroU16, ops::Range};

use serde::Serialize;
use serde_json::Number;
use tictactoe::{AnyGame, Cell};

use super::{Decline, Labels};
use crate::text::{cut, escaped};

/// Which symbol a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(NonZeroU16);

impl Id {
    /// Its place in [`Board::symbols`].
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Symbol {
    Text(String),
    Number(Number),
}

/// Short, and safe to print.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(&cut(
                &escaped(&text.chars().take(80).collect::<String>()),
                20,
            )),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub rows: Vec<Vec<Option<Id>>>,
    pub labels: Labels,
    symbols: Vec<Symbol>,
    ids: HashMap<Symbol, Id>,
}

impl Board {
    pub fn of(game: &AnyGame) -> Self {
        let (mut board, rules) = (Self::default(), game.grid());
        let mut id_at = |row, col| {
            board
                .intern_text(&game.mark_at(Cell::new(row, col))?.to_string())
                .ok()
        };
        let rows = (0..rules.rows())
            .map(|row| (0..rules.cols()).map(|col| id_at(row, col)).collect())
            .collect();
        Self { rows, ..board }
    }

    pub fn labelled(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// In the order of their first appearance.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn symbol(&self, id: Id) -> &Symbol {
        &self.symbols[id.index()]
    }

    /// The rows, and the cells in the first.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }

    pub fn is_square(&self) -> bool {
        let (rows, cols) = self.size();
        rows == cols && rows > 1
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Option<Id>> {
        self.rows.iter().flatten().copied()
    }

    /// How many cells each of the symbols has.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols.len()];
        self.cells()
            .flatten()
            .for_each(|id| counts[id.index()] += 1);
        counts
    }

    pub(super) fn intern(&mut self, symbol: Symbol) -> Result<Id, Decline> {
        if let Some(&id) = self.ids.get(&symbol) {
            return Ok(id);
        }
        let number = u16::try_from(self.symbols.len() + 1)
            .ok()
            .and_then(NonZeroU16::new);
        let id = Id(number.ok_or(Decline::TooManySymbols)?);
        self.symbols.push(symbol.clone());
        self.ids.insert(symbol, id);
        Ok(id)
    }

    /// Nearly every board has a few symbols, and comparing those beats hashing.
    pub(super) fn intern_text(&mut self, text: &str) -> Result<Id, Decline> {
        let is_it = |known: &Symbol| matches!(known, Symbol::Text(known) if known == text);
        match (0..6).zip(&self.symbols).find(|(_, known)| is_it(known)) {
            Some((index, _)) => Ok(Id(NonZeroU16::MIN.saturating_add(index))),
            None => self.intern(Symbol::Text(text.to_owned())),
        }
    }

    /// Gives each symbol another, or makes its cells empty.
    pub(super) fn translated(
        mut self,
        mut translate: impl FnMut(&Symbol) -> Option<Symbol>,
    ) -> Self {
        let old = std::mem::take(&mut self.symbols);
        self.ids.clear();
        // There are no more symbols than before, so each gets an id.
        let new_ids: Vec<Option<Id>> = old
            .iter()
            .map(|symbol| self.intern(translate(symbol)?).ok())
            .collect();
        if self.symbols != old {
            for cell in self.rows.iter_mut().flatten() {
                *cell = cell.and_then(|id| new_ids[id.index()]);
            }
        }
        self
    }

    /// A part of the board, with only the symbols that stand there.
    pub(super) fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let rows = self.rows[rows]
            .iter()
            .map(|row| row[cols.clone()].to_vec())
            .collect();
        let part = Self {
            rows,
            labels: Labels::default(),
            symbols: self.symbols.clone(),
            ids: HashMap::new(),
        };
        let mut counts = part.counts().into_iter();
        part.translated(|symbol| (counts.next()? > 0).then(|| symbol.clone()))
    }

    /// Its one row folded into a square, if that has a square number of cells.
    pub(super) fn folded(&self) -> Option<Self> {
        let [row] = &self.rows[..] else { return None };
        let side = row.len().isqrt();
        let rows = (side > 1 && side * side == row.len())
            .then(|| row.chunks(side).map(<[_]>::to_vec).collect())?;
        Some(Self {
            rows,
            labels: Labels::default(),
            symbols: self.symbols.clone(),
            ids: self.ids.clone(),
        })
    }

    pub(super) fn has_the_cells_of(&self, other: &Self) -> bool {
        let same = |(mine, theirs): (Option<Id>, Option<Id>)| {
            mine.map(|id| self.symbol(id)) == theirs.map(|id| other.symbol(id))
        };
        self.size() == other.size() && self.cells().zip(other.cells()).all(same)
    }
}
