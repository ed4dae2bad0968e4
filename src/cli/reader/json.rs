//! A board as a JSON array of rows. It is read as a stream, so that neither size nor nesting can
//! make it take more memory than the board itself.

use std::fmt;

use anyhow::anyhow;
use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};
use serde_json::Number;

use super::{Board, Id, LONGEST_SIDE, Symbol, lines::is_prose};

/// Where the JSON starts, if `text` is JSON below any title.
pub fn find(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    while !rest.starts_with(['[', '{']) {
        rest = rest
            .split_once('\n')
            .filter(|(line, _)| is_prose(line, None) || line.starts_with("```"))?
            .1
            .trim_start();
    }
    // A drawing may start with a bracket too, as in `[X]| O`.
    let end = rest
        .find(['"', ',', ']'])
        .filter(|&end| rest[end..].starts_with(']'));
    let is_marked_cell =
        end.is_some_and(|end| !rest[1..end].trim().is_empty() && !rest[1..end].contains('['));
    (!is_marked_cell).then_some(text.len() - rest.len())
}

pub fn parse(text: &str, start: usize, empty: Option<&str>) -> anyhow::Result<Board> {
    let mut board = Board::default();
    let empty_number = empty.and_then(|token| token.parse().ok()).and_then(number);
    let mut reader = Reader {
        board: &mut board,
        empty,
        empty_number,
        letters: [None; 256],
    };
    let mut json =
        serde_json::Deserializer::from_str(text[start..].trim_end().trim_end_matches("```"));
    json.deserialize_any(BoardSeed(&mut reader))
        .and_then(|()| json.end())
        .map_err(|error| {
            let line = error.line() + text[..start].matches('\n').count();
            let cause = error.to_string();
            let cause = cause
                .rsplit_once(" at line ")
                .map_or(&*cause, |(cause, _)| cause);
            anyhow!(
                "line {line}, column {}: bad JSON board: {cause}",
                error.column()
            )
        })?;
    Ok(board)
}

/// 1.0 is the same symbol as 1.
fn number(value: f64) -> Option<Number> {
    let is_whole = value.fract() == 0.0 && value.abs() < 2_f64.powi(53);
    if is_whole {
        Some((value as i64).into())
    } else {
        Number::from_f64(value)
    }
}

struct Reader<'a> {
    board: &'a mut Board,
    empty: Option<&'a str>,
    empty_number: Option<Number>,
    /// The one-byte symbols seen so far. Nearly every cell is one, and this spares it a search.
    letters: [Option<Id>; 256],
}

struct BoardSeed<'r, 'a>(&'r mut Reader<'a>);
struct RowSeed<'r, 'a>(&'r mut Reader<'a>);
struct Token<'r, 'a>(&'r mut Reader<'a>);

/// Collects what `next` yields, up to the limit on a side.
fn side<T, E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut items = Vec::new();
    while let Some(item) = next()? {
        if items.len() == LONGEST_SIDE {
            return Err(E::custom(format!("more than {LONGEST_SIDE} cells a side")));
        }
        items.push(item);
    }
    Ok(items)
}

impl<'de> Visitor<'de> for BoardSeed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        self.0.board.rows = side(|| rows.next_element_seed(RowSeed(self.0)))?;
        Ok(())
    }
}

impl<'de> Visitor<'de> for RowSeed<'_, '_> {
    type Value = Vec<Option<Id>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row, as an array of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self::Value, A::Error> {
        side(|| cells.next_element_seed(Token(self.0)))
    }

    /// The default error would quote all of the string.
    fn visit_str<E: Error>(self, _: &str) -> Result<Self::Value, E> {
        Err(E::invalid_type(
            serde::de::Unexpected::Other("string"),
            &self,
        ))
    }
}

impl Token<'_, '_> {
    #[inline(never)]
    fn text<E: Error>(self, text: &str) -> Result<Option<Id>, E> {
        if text.trim().is_empty() || self.0.empty == Some(text) {
            return Ok(None);
        }
        let id = self
            .0
            .board
            .intern(&Symbol::Text(text.into()))
            .map_err(E::custom)?;
        if let &[letter] = text.as_bytes() {
            self.0.letters[usize::from(letter)] = Some(id);
        }
        Ok(Some(id))
    }

    fn number<E: Error>(self, number: Number) -> Result<Option<Id>, E> {
        if self.0.empty_number.as_ref() == Some(&number) {
            return Ok(None);
        }
        self.0
            .board
            .intern(&Symbol::Number(number))
            .map(Some)
            .map_err(E::custom)
    }
}

impl Visitor<'_> for Token<'_, '_> {
    type Value = Option<Id>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a cell: a string, a number or null")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        match text.as_bytes() {
            [] => Ok(None),
            &[letter] if self.0.letters[usize::from(letter)].is_some() => {
                Ok(self.0.letters[usize::from(letter)])
            }
            _ => self.text(text),
        }
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
        self.number(value.into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        self.number(value.into())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        self.number(number(value).ok_or_else(|| E::custom("not a finite number"))?)
    }
}

impl<'de> DeserializeSeed<'de> for RowSeed<'_, '_> {
    type Value = Vec<Option<Id>>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> DeserializeSeed<'de> for Token<'_, '_> {
    type Value = Option<Id>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}
