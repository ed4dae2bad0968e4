//! A tolerant recursive-descent parser for list literals.
//!
//! It accepts any brackets and quotes, commas or spaces between values, and a trailing comma. It builds
//! rows directly, with no syntax tree, so no input takes more memory than the board that it holds.

use serde_json::Number;

use crate::notation::boards::{
    Board, MAX_SIDE, ParseBoardError, Symbol, SymbolId, cells::is_null_word,
};

/// Ample for rows in a board inside a call or two, such as `array([[Some(1)]])`.
const MAX_DEPTH: usize = 8;
const QUOTES: [(&str, &str); 5] = [("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("‘", "’")];

type Result<T> = std::result::Result<T, ParseBoardError>;

/// A value, by how deeply it is nested: `1`, `[1, 2]` or `[[1, 2], [2, 1]]`.
pub enum ListNode {
    Cell(Option<SymbolId>),
    Cells(Vec<Option<SymbolId>>),
    Rows(Vec<Vec<Option<SymbolId>>>),
}

pub struct ListParser<'a> {
    text: &'a str,
    /// In bytes.
    offset: usize,
    /// Collects the symbols. Its rows stay empty.
    pub board: Board,
    /// For each list of cells, whether it ends in a comma.
    pub trailing_commas: Vec<bool>,
    /// Some cell is a quoted string or a number, so an empty cell would be written out too.
    pub has_typed_cells: bool,
    /// Caches of the one-byte strings and the digits seen so far, since most cells are one of those.
    letters: [Option<SymbolId>; 256],
    digits: [Option<SymbolId>; 10],
}

impl<'a> ListParser<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self {
            text,
            offset,
            board: Board::default(),
            trailing_commas: Vec::new(),
            has_typed_cells: false,
            letters: [None; 256],
            digits: [None; 10],
        }
    }

    /// Parses the root text: one list or string, or several that are a row each. Such rows are
    /// separated by line breaks, or if they are lists, also by commas.
    pub fn document(&mut self) -> Result<ListNode> {
        let mut root = self.row_or_board()?;
        let mut is_first = true;
        loop {
            let gap_start = self.offset;
            while self.peek().is_some_and(|byte| b",;".contains(&byte)) {
                self.offset += 1;
            }
            if self.peek().is_none() {
                return Ok(root);
            }
            let (gap, next_start) = (&self.text[gap_start..self.offset], self.offset);
            let is_new_line = gap.contains('\n');
            let separates_lists = is_new_line || gap.contains(',');
            root = match (root, self.row_or_board()?) {
                (ListNode::Rows(_), ListNode::Rows(_)) => {
                    return Err(ParseBoardError::TwoBoards(
                        self.line_and_column(next_start).0,
                    ));
                }
                (ListNode::Cell(first), ListNode::Cell(next)) if is_new_line => {
                    ListNode::Cells(vec![first, next])
                }
                (ListNode::Cells(first), ListNode::Cells(next)) if is_first && separates_lists => {
                    ListNode::Rows(vec![first, next])
                }
                (root @ ListNode::Cells(_), next @ ListNode::Cell(_))
                    if is_new_line && !is_first =>
                {
                    self.append(root, next)?
                }
                (root @ ListNode::Rows(_), next @ ListNode::Cells(_))
                    if !is_first && separates_lists =>
                {
                    self.append(root, next)?
                }
                _ => {
                    let expected = "the end, or a row on a line of its own";
                    return Err(self.error_at(next_start, expected));
                }
            };
            is_first = false;
        }
    }

    fn row_or_board(&mut self) -> Result<ListNode> {
        let (start, is_string) = (self.offset, self.opening_quote().is_some());
        match self.value(0)? {
            ListNode::Cell(_) if !is_string => Err(self.error_at(start, "a list")),
            item => Ok(item),
        }
    }

    /// Skips white space, and returns the next byte without consuming it.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        loop {
            match *bytes.get(self.offset)? {
                byte if byte.is_ascii_whitespace() => self.offset += 1,
                // Web pages indent code with no-break spaces.
                0xc2 if bytes.get(self.offset + 1) == Some(&0xa0) => self.offset += 2,
                byte => return Some(byte),
            }
        }
    }

    fn opening_quote(&self) -> Option<(&'static str, &'static str)> {
        QUOTES
            .into_iter()
            .find(|(open, _)| self.text[self.offset..].starts_with(open))
    }

    fn value(&mut self, depth: usize) -> Result<ListNode> {
        match self.peek() {
            Some(b'[') => self.list(b']', depth),
            Some(b'(') => self.list(b')', depth),
            Some(b'{') => self.list(b'}', depth),
            _ => match self.opening_quote() {
                Some(quotes) => self.string(quotes).map(ListNode::Cell),
                None => self.word(depth),
            },
        }
    }

    /// The fast path for large boards: a cell such as `"X",` or `null,` and its length in bytes.
    fn cached_cell(&self) -> Option<(Option<SymbolId>, usize)> {
        match self.text.as_bytes()[self.offset..] {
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

    fn list(&mut self, closer: u8, depth: usize) -> Result<ListNode> {
        if depth >= MAX_DEPTH {
            return Err(self.error("a cell, not one more list"));
        }
        let start = self.offset;
        self.offset += 1;
        let mut list = ListNode::Cells(Vec::new());
        let (mut expects_value, mut has_commas) = (true, false);
        loop {
            match self.peek() {
                Some(byte) if byte == closer => break,
                Some(b',') => {
                    // Nothing between two commas is a blank cell.
                    if expects_value {
                        list = self.append(list, ListNode::Cell(None))?;
                    }
                    self.offset += 1;
                    (expects_value, has_commas) = (true, true);
                }
                Some(_) => {
                    if let ListNode::Cells(cells) = &mut list
                        && self.take_cached_cells(cells)
                    {
                        (expects_value, has_commas) = (true, true);
                    } else if !self.skip_dtype() {
                        let item = self.value(depth + 1)?;
                        list = self.append(list, item)?;
                        expects_value = false;
                    }
                }
                None => return Err(self.error("a closing bracket")),
            }
        }
        self.offset += 1;
        if let ListNode::Cells(cells) = &mut list {
            let source = &self.text[start + 1..self.offset - 1];
            // Go prints `[X   O]`, in which a blank cell cannot be told from a separator.
            let has_blank = || source.contains("  ") || source.trim() != source;
            if !has_commas && !self.has_typed_cells && has_blank() {
                return Err(self.error_at(start, "commas, or . in each empty cell"));
            }
            // Java prints `[X, O,  ]`, where the last cell is a blank.
            let ends_in_blank = source.ends_with(",  ");
            cells.extend(ends_in_blank.then_some(None));
            self.trailing_commas
                .push(expects_value && has_commas && !ends_in_blank);
        }
        Ok(list)
    }

    /// Consumes a run of cached cells, and returns whether there were any.
    fn take_cached_cells(&mut self, cells: &mut Vec<Option<SymbolId>>) -> bool {
        let before = self.offset;
        while let Some((cell, length)) = self.cached_cell() {
            cells.push(cell);
            self.offset += length;
            self.offset += usize::from(self.text.as_bytes().get(self.offset) == Some(&b' '));
        }
        self.offset > before
    }

    /// NumPy ends some arrays with `dtype=int8`. Returns whether there was one to skip.
    fn skip_dtype(&mut self) -> bool {
        let argument = self.text[self.offset..]
            .strip_prefix("dtype=")
            .and_then(|rest| rest.find(')'));
        self.offset += argument.map_or(0, |length| "dtype=".len() + length);
        argument.is_some()
    }

    fn append(&self, list: ListNode, item: ListNode) -> Result<ListNode> {
        match (list, item) {
            (ListNode::Cells(cells), _) if cells.len() >= MAX_SIDE * MAX_SIDE => {
                Err(ParseBoardError::TooLarge)
            }
            (ListNode::Rows(rows), _) if rows.len() >= MAX_SIDE => Err(ParseBoardError::TooLarge),
            // A single row may be a flat list in extra brackets, so a row is checked once another follows it.
            (ListNode::Rows(rows), _) if rows.last().is_some_and(|row| row.len() > MAX_SIDE) => {
                Err(ParseBoardError::TooWide(None))
            }
            (ListNode::Cells(mut cells), ListNode::Cell(cell)) => {
                cells.push(cell);
                Ok(ListNode::Cells(cells))
            }
            (ListNode::Cells(cells), ListNode::Cells(row)) if cells.is_empty() => {
                Ok(ListNode::Rows(vec![row]))
            }
            (ListNode::Rows(mut rows), ListNode::Cells(row)) => {
                rows.push(row);
                Ok(ListNode::Rows(rows))
            }
            // Extra brackets around the board.
            (ListNode::Cells(cells), rows @ ListNode::Rows(_)) if cells.is_empty() => Ok(rows),
            (ListNode::Rows(_), ListNode::Rows(_)) => Err(ParseBoardError::TwoBoards(
                self.line_and_column(self.offset).0,
            )),
            _ => Err(self.error("only cells, or only rows, in one list")),
        }
    }

    fn string(&mut self, (open, close): (&str, &str)) -> Result<Option<SymbolId>> {
        let rest = &self.text[self.offset + open.len()..];
        let mut is_escaped = false;
        let end = rest.char_indices().find(|&(index, c)| {
            let ends = c == '\n' || !is_escaped && rest[index..].starts_with(close);
            is_escaped = !is_escaped && c == '\\';
            ends
        });
        let Some((end, _)) = end.filter(|&(_, c)| c != '\n') else {
            return Err(self.error("a closing quote"));
        };
        let source = &rest[..end];
        let id = if source.contains('\\') {
            let as_json = match open {
                "\"" => format!("\"{source}\""),
                _ => format!("\"{}\"", source.replace("\\'", "'")),
            };
            let text: String = serde_json::from_str(&as_json)
                .map_err(|_| self.error("a string with JSON's escapes"))?;
            self.board.intern_text(&text)?
        } else {
            self.board.intern_text(source)?
        };
        if let &[letter] = source.as_bytes() {
            self.letters[usize::from(letter)] = Some(id);
        }
        self.offset += open.len() + end + close.len();
        self.has_typed_cells = true;
        Ok(Some(id))
    }

    /// A number, a null word, a symbol without quotes, or a call such as `array(…)` or `Some(…)`.
    fn word(&mut self, depth: usize) -> Result<ListNode> {
        let rest = &self.text[self.offset..];
        let ends_word = |c: char| c.is_whitespace() || "[](){},;\"'|=".contains(c);
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        let is_boolean = word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
        let is_object_key = word.ends_with(':');
        if word.is_empty() || is_boolean || is_object_key {
            return Err(self.error("a cell: a string, a number or null"));
        }
        self.offset += word.len();
        if word.len() > 1 && rest[word.len()..].starts_with(['(', '[']) {
            return Ok(match self.value(depth + 1)? {
                ListNode::Cells(cells) if cells.len() == 1 => {
                    self.trailing_commas.pop();
                    ListNode::Cell(cells[0])
                }
                // `array([…])` around a flat list.
                ListNode::Rows(mut rows) if rows.len() == 1 => ListNode::Cells(rows.remove(0)),
                item => item,
            });
        }
        if let Some(number) = number(word) {
            let id = self.board.intern(Symbol::Number(number))?;
            if let &[digit] = word.as_bytes() {
                self.digits[usize::from(digit - b'0')] = Some(id);
            }
            self.has_typed_cells = true;
            return Ok(ListNode::Cell(Some(id)));
        }
        if is_null_word(word) || matches!(word, "." | "-" | "_") {
            return Ok(ListNode::Cell(None));
        }
        Ok(ListNode::Cell(Some(self.board.intern_text(word)?)))
    }

    fn error(&self, expected: &'static str) -> ParseBoardError {
        self.error_at(self.offset, expected)
    }

    fn error_at(&self, offset: usize, expected: &'static str) -> ParseBoardError {
        let (line, column) = self.line_and_column(offset);
        ParseBoardError::ListSyntax {
            line,
            column,
            expected,
        }
    }

    /// Both count from 1.
    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (
            before.matches('\n').count() + 1,
            before[line_start..].chars().count() + 1,
        )
    }
}

/// 1.0 is the same symbol as 1.
fn number(word: &str) -> Option<Number> {
    if let Ok(integer) = word.parse::<i128>()
        && let Some(number) = Number::from_i128(integer)
    {
        return Some(number);
    }
    let value: f64 = word.parse().ok()?;
    let is_integer = value.fract() == 0.0 && value.abs() < 2_f64.powi(53);
    if is_integer {
        Some((value as i64).into())
    } else {
        Number::from_f64(value)
    }
}
