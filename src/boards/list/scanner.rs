//! The syntax of a list: brackets, separators, strings, numbers and words.

use serde_json::Number;

use crate::boards::{Board, Decline, Id, LONGEST_SIDE, Symbol, cells::means_nothing};

/// More than rows within a board within a call or two.
const DEEPEST: usize = 8;
const QUOTES: [(&str, &str); 5] = [("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("‘", "’")];

pub enum Item {
    Cell(Option<Id>),
    Cells(Vec<Option<Id>>),
    Rows(Vec<Vec<Option<Id>>>),
}

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// It has the symbols so far, and no rows.
    pub board: Board,
    /// For each list of cells.
    pub rows_ending_in_comma: Vec<bool>,
    /// Some cell is a string or a number, so a blank one would not be just a gap.
    pub has_typed_cells: bool,
    /// The one-byte strings and the digits so far. Nearly every cell is one, and this spares it a search.
    letters: [Option<Id>; 256],
    digits: [Option<Id>; 10],
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self {
            text,
            at,
            board: Board::default(),
            rows_ending_in_comma: Vec::new(),
            has_typed_cells: false,
            letters: [None; 256],
            digits: [None; 10],
        }
    }

    /// One list or string, or several, each a row: on lines of their own, or lists with commas between.
    pub fn document(&mut self) -> Result<Item, Decline> {
        let mut whole = self.row_or_board()?;
        let mut is_first = true;
        loop {
            let gap_start = self.at;
            while self.peek().is_some_and(|byte| b",;".contains(&byte)) {
                self.at += 1;
            }
            if self.peek().is_none() {
                return Ok(whole);
            }
            let (gap, next_start) = (&self.text[gap_start..self.at], self.at);
            let (is_new_line, has_comma) = (gap.contains('\n'), gap.contains(','));
            whole = match (whole, self.row_or_board()?) {
                (Item::Rows(_), Item::Rows(_)) => {
                    return Err(Decline::TwoBoards(self.place(next_start).0));
                }
                (Item::Cell(first), Item::Cell(next)) if is_new_line => {
                    Item::Cells(vec![first, next])
                }
                (Item::Cells(first), Item::Cells(next))
                    if is_first && (is_new_line || has_comma) =>
                {
                    Item::Rows(vec![first, next])
                }
                (whole @ Item::Cells(_), next @ Item::Cell(_)) if is_new_line && !is_first => {
                    self.add(whole, next)?
                }
                (whole @ Item::Rows(_), next @ Item::Cells(_))
                    if !is_first && (is_new_line || has_comma) =>
                {
                    self.add(whole, next)?
                }
                _ => {
                    return Err(
                        self.expected_at(next_start, "the end, or a row on a line of its own")
                    );
                }
            };
            is_first = false;
        }
    }

    fn row_or_board(&mut self) -> Result<Item, Decline> {
        let (start, is_string) = (self.at, self.opening_quote().is_some());
        match self.item(0)? {
            Item::Cell(_) if !is_string => Err(self.expected_at(start, "a list")),
            item => Ok(item),
        }
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        loop {
            match *bytes.get(self.at)? {
                byte if byte.is_ascii_whitespace() => self.at += 1,
                // Web pages indent code with no-break spaces.
                0xc2 if bytes.get(self.at + 1) == Some(&0xa0) => self.at += 2,
                byte => return Some(byte),
            }
        }
    }

    fn opening_quote(&self) -> Option<(&'static str, &'static str)> {
        QUOTES
            .into_iter()
            .find(|(open, _)| self.text[self.at..].starts_with(open))
    }

    fn item(&mut self, depth: usize) -> Result<Item, Decline> {
        match self.peek() {
            Some(b'[') => self.list(b']', depth),
            Some(b'(') => self.list(b')', depth),
            Some(b'{') => self.list(b'}', depth),
            _ => match self.opening_quote() {
                Some(quotes) => self.string(quotes).map(Item::Cell),
                None => self.word(depth),
            },
        }
    }

    /// The commonest cells with the comma after them, read without a detour.
    #[inline]
    fn known_cell(&self) -> Option<(Option<Id>, usize)> {
        match self.text.as_bytes()[self.at..] {
            [b'"', letter, b'"', b',', ..] | [b'\'', letter, b'\'', b',', ..] => {
                Some((Some(self.letters[usize::from(letter)]?), 4))
            }
            [digit @ b'0'..=b'9', b',', ..] => {
                Some((Some(self.digits[usize::from(digit - b'0')]?), 2))
            }
            [b'"', b'"', b',', ..] => Some((None, 3)),
            [b'n', b'u', b'l', b'l', b',', ..] => Some((None, 5)),
            _ => None,
        }
    }

    fn list(&mut self, closer: u8, depth: usize) -> Result<Item, Decline> {
        if depth >= DEEPEST {
            return Err(self.expected("a cell, not one more list"));
        }
        let start = self.at;
        self.at += 1;
        let mut list = Item::Cells(Vec::new());
        let (mut awaits_item, mut has_commas) = (true, false);
        loop {
            match self.peek() {
                Some(byte) if byte == closer => break,
                Some(b',') => {
                    // Nothing between two commas is a blank cell.
                    if awaits_item {
                        list = self.add(list, Item::Cell(None))?;
                    }
                    self.at += 1;
                    (awaits_item, has_commas) = (true, true);
                }
                Some(_) => {
                    if let Item::Cells(cells) = &mut list
                        && self.take_known_cells(cells)
                    {
                        (awaits_item, has_commas) = (true, true);
                    } else if !self.skips_keyword_argument() {
                        let item = self.item(depth + 1)?;
                        list = self.add(list, item)?;
                        awaits_item = false;
                    }
                }
                None => return Err(self.expected("a closing bracket")),
            }
        }
        self.at += 1;
        if let Item::Cells(cells) = &mut list {
            let written = &self.text[start + 1..self.at - 1];
            // Go prints `[X   O]`, where the blank cell would be lost.
            if !has_commas
                && !self.has_typed_cells
                && (written.contains("  ") || written.trim() != written)
            {
                return Err(self.expected_at(start, "commas, or . in each empty cell"));
            }
            // Java prints `[X, O,  ]`, where the last cell is a blank.
            let ends_in_blank = written.ends_with(",  ");
            cells.extend(ends_in_blank.then_some(None));
            self.rows_ending_in_comma
                .push(awaits_item && has_commas && !ends_in_blank);
        }
        Ok(list)
    }

    /// Returns whether there were any.
    #[inline]
    fn take_known_cells(&mut self, cells: &mut Vec<Option<Id>>) -> bool {
        let before = self.at;
        while let Some((cell, length)) = self.known_cell() {
            cells.push(cell);
            self.at += length;
            self.at += usize::from(self.text.as_bytes().get(self.at) == Some(&b' '));
        }
        self.at > before
    }

    /// NumPy ends some arrays with `dtype=int8`.
    fn skips_keyword_argument(&mut self) -> bool {
        let argument = self.text[self.at..]
            .strip_prefix("dtype=")
            .and_then(|rest| rest.find(')'));
        self.at += argument.map_or(0, |length| "dtype=".len() + length);
        argument.is_some()
    }

    fn add(&self, list: Item, item: Item) -> Result<Item, Decline> {
        match (list, item) {
            (Item::Cells(cells), _) if cells.len() >= LONGEST_SIDE * LONGEST_SIDE => {
                Err(Decline::TooLarge)
            }
            (Item::Rows(rows), _) if rows.len() >= LONGEST_SIDE => Err(Decline::TooLarge),
            (Item::Cells(mut cells), Item::Cell(cell)) => {
                cells.push(cell);
                Ok(Item::Cells(cells))
            }
            (Item::Cells(none), Item::Cells(row)) if none.is_empty() => Ok(Item::Rows(vec![row])),
            (Item::Rows(mut rows), Item::Cells(row)) => {
                rows.push(row);
                Ok(Item::Rows(rows))
            }
            // Brackets around the whole board.
            (Item::Cells(none), rows @ Item::Rows(_)) if none.is_empty() => Ok(rows),
            (Item::Rows(_), Item::Rows(_)) => Err(Decline::TwoBoards(self.place(self.at).0)),
            _ => Err(self.expected("only cells, or only rows, in one list")),
        }
    }

    fn string(&mut self, (open, close): (&str, &str)) -> Result<Option<Id>, Decline> {
        let rest = &self.text[self.at + open.len()..];
        let mut is_escaped = false;
        let end = rest.char_indices().find(|&(place, c)| {
            let ends = c == '\n' || !is_escaped && rest[place..].starts_with(close);
            is_escaped = !is_escaped && c == '\\';
            ends
        });
        let Some((end, _)) = end.filter(|&(_, c)| c != '\n') else {
            return Err(self.expected("a closing quote"));
        };
        let written = &rest[..end];
        let id = if written.contains('\\') {
            let as_json = format!(
                "\"{}\"",
                if open == "\"" {
                    written.to_owned()
                } else {
                    written.replace("\\'", "'")
                }
            );
            let text: String = serde_json::from_str(&as_json)
                .map_err(|_| self.expected("a string with JSON's escapes"))?;
            self.board.intern_text(&text)?
        } else {
            self.board.intern_text(written)?
        };
        if let &[letter] = written.as_bytes() {
            self.letters[usize::from(letter)] = Some(id);
        }
        self.at += open.len() + end + close.len();
        self.has_typed_cells = true;
        Ok(Some(id))
    }

    /// A number, a word for nothing, a symbol without quotes, or a call such as `array(…)` or `Some(…)`.
    fn word(&mut self, depth: usize) -> Result<Item, Decline> {
        let rest = &self.text[self.at..];
        let ends_word = |c: char| c.is_whitespace() || "[](){},;\"'|=".contains(c);
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        if word.is_empty()
            || word.ends_with(':')
            || word.starts_with(':') && word.len() == 1
            || ["true", "false"]
                .iter()
                .any(|truth| word.eq_ignore_ascii_case(truth))
        {
            return Err(self.expected("a cell: a string, a number or null"));
        }
        self.at += word.len();
        if word.len() > 1 && rest[word.len()..].starts_with(['(', '[']) {
            return Ok(match self.item(depth + 1)? {
                Item::Cells(cells) if cells.len() == 1 => {
                    self.rows_ending_in_comma.pop();
                    Item::Cell(cells[0])
                }
                // `array([…])` around a flat list.
                Item::Rows(mut rows) if rows.len() == 1 => Item::Cells(rows.remove(0)),
                item => item,
            });
        }
        if let Some(number) = number(word) {
            let id = self.board.intern(Symbol::Number(number))?;
            if let &[digit] = word.as_bytes() {
                self.digits[usize::from(digit - b'0')] = Some(id);
            }
            self.has_typed_cells = true;
            return Ok(Item::Cell(Some(id)));
        }
        let is_nothing = means_nothing(word) || matches!(word, "." | "-" | "_");
        Ok(Item::Cell(if is_nothing {
            None
        } else {
            Some(self.board.intern_text(word)?)
        }))
    }

    fn expected(&self, expected: &'static str) -> Decline {
        self.expected_at(self.at, expected)
    }

    fn expected_at(&self, at: usize, expected: &'static str) -> Decline {
        let (line, column) = self.place(at);
        Decline::BadList {
            line,
            column,
            expected,
        }
    }

    /// The line and the column, counted from 1.
    fn place(&self, at: usize) -> (usize, usize) {
        let before = &self.text[..at];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (
            before.matches('\n').count() + 1,
            before[line_start..].chars().count() + 1,
        )
    }
}

/// 1.0 is the same symbol as 1.
fn number(word: &str) -> Option<Number> {
    if let Ok(whole) = word.parse::<i128>()
        && let Some(number) = Number::from_i128(whole)
    {
        return Some(number);
    }
    let value: f64 = word.parse().ok()?;
    let is_whole = value.fract() == 0.0 && value.abs() < 2_f64.powi(53);
    if is_whole {
        Some((value as i64).into())
    } else {
        Number::from_f64(value)
    }
}
