//! The readings of an input, and the one rule that chooses among them.
//!
//! **One reading beats another if it is no worse on two counts and better on one.** The counts are
//! how well its shape is vouched for, by being square and by labels, and how many symbols it has beyond
//! two. Where both are equal, the usual way to read a form beats an unusual one. If readings that
//! differ are left unbeaten, the error names them.

use std::mem::discriminant;

use super::{
    Board, Decline, Hints, InputLine, LONGEST_SIDE, Labels, Symbol, captions, cells,
    forms::{self, Draft},
    peeling::{Peeled, peelings, without_names},
};
use crate::text::cut;

/// One above a board and one below it, either of which may look like a caption.
const LINES_OF_LABELS: usize = 2;

pub struct Reading {
    pub board: Board,
    /// What was assumed, and is worth telling.
    pub notes: Vec<String>,
    /// One for being square, and one for having labels that are surely labels.
    vouchers: u8,
    is_usual: bool,
    /// The line of its first row.
    line: Option<usize>,
}

impl Reading {
    fn strays(&self) -> usize {
        self.board.symbols().len().saturating_sub(2)
    }

    fn is_a_clean_square(&self) -> bool {
        self.board.is_square() && self.strays() == 0
    }

    fn beats(&self, other: &Self) -> bool {
        let is_no_worse = self.vouchers >= other.vouchers && self.strays() <= other.strays();
        let is_equal = self.vouchers == other.vouchers && self.strays() == other.strays();
        is_no_worse && (!is_equal || self.is_usual && !other.is_usual)
    }

    fn describe(&self) -> String {
        let (rows, cols) = self.board.size();
        let cell =
            |id: &Option<_>| id.map_or(".".to_owned(), |id| self.board.symbol(id).to_string());
        let row = self
            .board
            .rows
            .iter()
            .find(|row| row.iter().any(Option::is_some))
            .unwrap_or(&self.board.rows[0]);
        let row: Vec<String> = row.iter().take(12).map(cell).collect();
        let from = self
            .line
            .map(|line| format!(" from line {line}"))
            .unwrap_or_default();
        format!(
            "a {rows}x{cols} board{from} with the row \"{}\"",
            cut(&row.join(" "), 24)
        )
    }
}

pub struct Readings<'a> {
    pub hints: Hints<'a>,
    found: Vec<Reading>,
    /// The most telling reason so far for finding none.
    decline: Decline,
}

impl<'a> Readings<'a> {
    pub fn new(hints: Hints<'a>) -> Self {
        Self {
            hints,
            found: Vec::new(),
            decline: Decline::NoBoard,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Of two reasons of one kind, the first stays.
    pub fn decline(&mut self, decline: Decline) {
        if discriminant(&decline) != discriminant(&self.decline) && decline > self.decline {
            self.decline = decline;
        }
    }

    /// Takes the rows of a list.
    pub fn offer_data(&mut self, board: Board, is_usual: bool) {
        match check_shape(&board, &[]) {
            Ok(()) => {
                let reading = self.reading(cells::as_data(board, self.hints), is_usual, None);
                self.keep(reading);
            }
            Err(decline) => self.decline(decline),
        }
    }

    /// Takes what each form makes of `lines`, with their captions and labels taken off in every way.
    pub fn offer_lines(&mut self, lines: &[InputLine]) {
        let mut fewest_captions = 0;
        for body in captions::bodies(lines, self.hints) {
            if body.captions.len() < fewest_captions {
                continue;
            }
            for peeled in peelings(&forms::unfolded(body.lines)) {
                for draft in forms::drafts(&peeled.lines, peeled.has_row_labels(), body.title) {
                    self.offer_text(draft, &peeled, &body.captions);
                }
            }
            // Only labels can beat a clean square, and each try costs a reading of the whole board.
            if fewest_captions == 0 && self.found.iter().any(Reading::is_a_clean_square) {
                fewest_captions = body.captions.len().saturating_sub(LINES_OF_LABELS);
            }
        }
    }

    /// Takes what a form made of the `peeled` lines between `captions`.
    fn offer_text(
        &mut self,
        draft: Result<Draft, Decline>,
        peeled: &Peeled,
        captions: &[&InputLine],
    ) {
        let Draft {
            board,
            lines,
            is_usual,
        } = match draft {
            Ok(draft) => draft,
            Err(decline) => return self.decline(decline),
        };
        let is_numbered = |line: &&InputLine| {
            line.text
                .trim_start()
                .trim_start_matches("Row ")
                .starts_with(|c: char| c.is_ascii_digit())
        };
        if peeled.has_row_labels() && captions.iter().any(is_numbered) {
            return;
        }
        let mut board = cells::as_text(board, self.hints);
        if let Some(line) = captions::first_like_a_row(captions, &board, self.hints) {
            if board.is_square() && check_shape(&board, &lines).is_ok() {
                self.decline(Decline::CaptionOrRow(line));
            }
            return;
        }
        if is_mere_text(&board) {
            return;
        }
        // One line can hold a square that has more cells than any side may.
        if board.size().1 > LONGEST_SIDE {
            board = board.folded().unwrap_or(board);
        }
        if let Err(decline) = check_shape(&board, &lines) {
            // Uneven lines with many different cells were no board to begin with.
            let is_like_a_board = board.symbols().len() <= 4 || decline == Decline::TooLarge;
            return self.decline(if is_like_a_board {
                decline
            } else {
                Decline::NoBoard
            });
        }
        let (is_usual, line) = (is_usual && !peeled.is_unusual, lines.first().copied());
        if peeled.labels != Labels::default() {
            if peeled.labels.fit(board.size()) {
                board.labels = peeled.labels.clone();
                self.offer_labelled(board, is_usual, line);
            }
            return;
        }
        for part in without_names(&board) {
            let line = lines.get(board.size().0 - part.size().0).copied();
            self.keep(self.reading(part, is_usual, line));
        }
        let board = board.folded().unwrap_or(board);
        // One line among lines of prose is more prose.
        if board.rows.len() > 1 || captions.is_empty() {
            self.keep(self.reading(board, is_usual, line));
        }
    }

    /// Labels on both sides vouch for any shape. On one side they might be a row or a column.
    fn offer_labelled(&mut self, board: Board, is_usual: bool, line: Option<usize>) {
        let Labels { rows, cols } = &board.labels;
        let is_number = |text: &String| text.parse::<i64>().is_ok();
        let symbols: Vec<String> = board
            .symbols()
            .iter()
            .take(4)
            .map(ToString::to_string)
            .collect();
        let are_on_both_sides = rows.is_some() && cols.is_some();
        let are_few = rows.iter().chain(cols).any(|labels| labels.len() < 3);
        let are_numbers = board.labels.all().all(is_number);
        let are_also_symbols = board.labels.all().any(|label| {
            symbols
                .iter()
                .any(|symbol| symbol.eq_ignore_ascii_case(label))
        });
        // 1 and 2 among numbers are players, and a sequence of the board's own letters is a row.
        if are_few && are_numbers && symbols.iter().all(is_number) {
            return;
        }
        let is_doubtful = are_also_symbols && !are_on_both_sides;
        if is_doubtful && !(are_numbers && board.is_square()) {
            return;
        }
        // 1 2 3 may also be the top row of a board that shows its digits.
        let may_be_digits = are_few || are_numbers && cols.is_some();
        let are_sure = are_on_both_sides || !may_be_digits;

        let mut reading = self.reading(board, is_usual && !is_doubtful, line);
        reading.vouchers += u8::from(are_sure);
        reading.notes.extend(
            is_doubtful
                .then(|| "the numbers along one edge are read as labels, not as cells".to_owned()),
        );
        self.keep(reading);
    }

    fn reading(&self, board: Board, is_usual: bool, line: Option<usize>) -> Reading {
        let (board, note) = cells::find_empty_cells(board, self.hints);
        Reading {
            vouchers: board.is_square().into(),
            board,
            notes: Vec::from_iter(note),
            is_usual,
            line,
        }
    }

    /// Only the unbeaten are kept, and each board once.
    fn keep(&mut self, reading: Reading) {
        if !self.found.iter().any(|found| found.beats(&reading)) {
            self.found.retain(|found| !reading.beats(found));
            if !self
                .found
                .iter()
                .any(|found| found.board.has_the_cells_of(&reading.board))
            {
                self.found.push(reading);
            }
        }
    }

    pub fn choose(mut self) -> Result<Reading, Decline> {
        match &self.found[..] {
            [one, other, ..] => Err(Decline::Doubt(one.describe(), other.describe())),
            _ => self.found.pop().ok_or(self.decline),
        }
    }
}

/// `lines` are those of the rows, if they are known.
fn check_shape(board: &Board, lines: &[usize]) -> Result<(), Decline> {
    let (rows, expected) = board.size();
    if rows > LONGEST_SIDE || board.rows.iter().any(|row| row.len() > LONGEST_SIDE) {
        return Err(Decline::TooLarge);
    }
    match board.rows.iter().position(|row| row.len() != expected) {
        Some(row) => Err(Decline::Ragged {
            line: lines.get(row).copied(),
            row: row + 1,
            length: board.rows[row].len(),
            expected,
        }),
        None if expected == 0 => Err(Decline::NoCells),
        None => Ok(()),
    }
}

/// Text that happens to fall into cells: none is empty, and hardly any is like another.
fn is_mere_text(board: &Board) -> bool {
    let is_wordy = |symbol: &Symbol| symbol.to_string().chars().any(char::is_alphabetic);
    let words = board
        .symbols()
        .iter()
        .take(64)
        .filter(|symbol| is_wordy(symbol))
        .count();
    let cells = board.cells().count();
    let is_one_line = board.rows.len() == 1;
    words > 2
        && board.cells().all(|cell| cell.is_some())
        && (is_one_line && words > 3 || 4 * board.symbols().len() > 3 * cells)
}
