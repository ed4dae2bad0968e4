//! A board that has been read. Each symbol is stored once, so a cell takes two bytes.

use std::{borrow::Cow, collections::HashMap, fmt, num::NonZeroU16};

use anyhow::Context;
use serde::Serialize;
use serde_json::Number;

use crate::text::{cut, escaped};

/// Which symbol a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(NonZeroU16);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Symbol<'a> {
    Text(Cow<'a, str>),
    Number(Number),
}

impl Symbol<'_> {
    fn to_static(&self) -> Symbol<'static> {
        match self {
            Self::Text(text) => Symbol::Text(text.to_string().into()),
            Self::Number(number) => Symbol::Number(number.clone()),
        }
    }
}

/// Short, and safe to print.
impl fmt::Display for Symbol<'_> {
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

/// The rows may still be ragged; `find_winner` is the judge of that.
#[derive(Debug, Default)]
pub struct Board {
    pub rows: Vec<Vec<Option<Id>>>,
    symbols: Vec<Symbol<'static>>,
    ids: HashMap<Symbol<'static>, Id>,
}

impl Board {
    /// In the order of their first appearance.
    pub fn symbols(&self) -> &[Symbol<'static>] {
        &self.symbols
    }

    /// The place of `id` in [`Self::symbols`].
    pub fn index(id: Id) -> usize {
        usize::from(id.0.get() - 1)
    }

    pub fn symbol(&self, id: Id) -> &Symbol<'static> {
        &self.symbols[Self::index(id)]
    }

    /// The rows, and the cells in the first.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }

    #[inline]
    pub(super) fn intern(&mut self, symbol: &Symbol) -> anyhow::Result<Id> {
        // Nearly every board has two or three symbols, and comparing those beats hashing.
        match (1..=4)
            .zip(&self.symbols)
            .find(|(_, known)| *known == symbol)
        {
            Some((number, _)) => Ok(Id(NonZeroU16::MIN.saturating_add(number - 1))),
            None => self.intern_rare(symbol.to_static()),
        }
    }

    #[cold]
    fn intern_rare(&mut self, symbol: Symbol<'static>) -> anyhow::Result<Id> {
        if let Some(&id) = self.ids.get(&symbol) {
            return Ok(id);
        }
        let number = u16::try_from(self.symbols.len() + 1)
            .ok()
            .and_then(NonZeroU16::new);
        let id = Id(number
            .with_context(|| format!("the board has more than {} different symbols", u16::MAX))?);
        self.symbols.push(symbol.clone());
        self.ids.insert(symbol, id);
        Ok(id)
    }
}
