//! Parses a list of moves, as people type it and as the commands print it, and plays those moves.

use anyhow::{Context, bail, ensure};
use tictactoe::{Cell, Game, Mark, MoveError, Rules, Swap2, Swap2Choice, Variant};

use crate::notation::{DigitLayout, games, text::cut};

/// What the commands print before a list of moves.
const HEADINGS: [&str; 2] = ["Moves:", "Expected line:"];

/// Moves that are well formed, but may still be illegal.
pub struct TypedMoves {
    pub variant: Variant,
    /// The mark that moves first, if the list says.
    pub opener: Option<Mark>,
    digits: DigitLayout,
    /// Each cell, and how it was typed.
    moves: Vec<(Cell, String)>,
    /// The choices of Swap2, each after so many moves.
    choices: Vec<(usize, Swap2Choice)>,
}

/// The `2.` in `1. h8 i9 2. g9`.
struct MoveNumber<'a> {
    text: &'a str,
    moves_before: usize,
}

impl TypedMoves {
    /// Accepts `h8 i9`, `H8,I9`, `h8i9`, `1. h8 i9 2. g9`, `1. X h8, 2. O i9` and `[[7,7],[8,8]]`. On 3x3 a
    /// digit is a move too, so `519` is three moves. In Ultimate so is a board with a cell, as in `55 51`
    /// and `ee ea`. The words `swap`, `stay` and `place-two` may stand between them.
    pub fn parse(text: &str, variant: Variant, digits: DigitLayout) -> anyhow::Result<Self> {
        let mut typed = Self {
            variant,
            opener: None,
            digits,
            moves: Vec::new(),
            choices: Vec::new(),
        };
        if let Ok(points) = serde_json::from_str::<Vec<[u8; 2]>>(text) {
            let cells = points
                .iter()
                .map(|&[row, col]| Cell::new(row.into(), col.into()));
            typed
                .moves
                .extend(cells.map(|cell| (cell, cell.to_string())));
            return Ok(typed);
        }
        let text = text.trim();
        let after_heading = HEADINGS
            .iter()
            .find_map(|heading| text.strip_prefix(heading));
        let text = after_heading.unwrap_or(text).trim_end_matches("...");

        let mut numbers = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            let (number, mut rest) = typed.split_number(word);
            let moves_before = typed.moves.len();
            numbers.extend(number.map(|text| MoveNumber { text, moves_before }));
            if let Ok(mark) = games::mark(rest) {
                typed.set_mover(mark)?;
                continue;
            }
            if let Ok(choice) = rest.parse() {
                typed.choices.push((moves_before, choice));
                continue;
            }
            while !rest.is_empty() {
                let (name, after) = rest.split_at(typed.move_length(rest));
                let cell = typed.cell(name).with_context(|| typed.not_a_cell(word))?;
                typed.moves.push((cell, name.to_owned()));
                rest = after;
            }
        }
        check_numbers(&numbers, typed.moves.len())?;
        Ok(typed)
    }

    pub fn of_game(game: &Game) -> Self {
        Self {
            variant: game.variant(),
            opener: Some(game.opener()),
            digits: DigitLayout::Phone,
            moves: game
                .moves()
                .iter()
                .map(|&cell| (cell, cell.to_string()))
                .collect(),
            choices: Vec::new(),
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.moves.iter().map(|&(cell, _)| cell).collect()
    }

    /// The choices, if the game `has_swap2`. A side that is taken after five marks implies `place-two`, and a mark
    /// in the place of a choice implies `stay`.
    pub fn swap2(&self, has_swap2: bool) -> anyhow::Result<Option<Swap2>> {
        ensure!(
            has_swap2 || self.choices.is_empty(),
            "--moves has a choice of Swap2, so it needs --swap2"
        );
        let mut swap2 = Swap2::default();
        for &(moves, choice) in &self.choices {
            swap2 = swap2.assuming(Swap2Choice::PlaceTwo, moves);
            let after = swap2
                .after(moves, choice)
                .filter(|_| moves == swap2.marks());
            swap2 = after.with_context(|| {
                format!("--moves: {choice} cannot follow move {moves}: Swap2 has a choice after move 3, and after place-two a side is taken after move 5")
            })?;
        }
        Ok(has_swap2.then(|| swap2.assuming(Swap2Choice::Stay, self.moves.len())))
    }

    /// Notes that `mark` makes the move after those so far.
    pub fn set_mover(&mut self, mark: Mark) -> anyhow::Result<()> {
        let is_openers_turn = self.moves.len().is_multiple_of(2);
        let opener = if is_openers_turn { mark } else { mark.other() };
        ensure!(
            *self.opener.get_or_insert(opener) == opener,
            "move {} is not {mark}'s, since the sides take turns",
            self.moves.len() + 1
        );
        Ok(())
    }

    /// Whether there are moves, and all of them are coordinates such as `h8`.
    pub fn are_coordinates(&self) -> bool {
        let mut names = self.moves.iter().map(|(_, name)| name);
        !self.moves.is_empty() && names.all(|name| name.parse::<Cell>().is_ok())
    }

    /// Whether an answer should name cells by digits, as the game does, and not by coordinates.
    pub fn uses_digits(&self) -> bool {
        let has_coordinate = self
            .moves
            .iter()
            .any(|(_, name)| name.parse::<Cell>().is_ok());
        !has_coordinate && (self.variant.is_ultimate() || !self.moves.is_empty())
    }

    /// `opener` moves first, unless the list says who does.
    pub fn play(&self, opener: Mark) -> anyhow::Result<Game> {
        let mut game = Game::new(self.variant, self.opener.unwrap_or(opener));
        for (&(cell, ref name), number) in self.moves.iter().zip(1..) {
            if let Err(error) = game.play(cell) {
                let cause = move_error_cause(error, self.digits);
                let message = format!("--moves: move {number} ({name}) is illegal: {cause}");
                if error == MoveError::OffBoard && self.variant.is_resizable() {
                    let (rows, cols) = (game.rules().rows(), game.rules().cols());
                    bail!("{message}, which is {rows}x{cols} unless --size says more");
                }
                bail!(message);
            }
        }
        Ok(game)
    }

    fn is_3x3(&self) -> bool {
        self.variant.rules() == Rules::CLASSIC
    }

    /// `2.g9` and `2)g9` give `2` and `g9`.
    fn split_number<'a>(&self, word: &'a str) -> (Option<&'a str>, &'a str) {
        let is_digit = |c: char| c.is_ascii_digit();
        match word.split_once(['.', ')']) {
            // On 3x3, `1.5` may as well be the moves 1 and 5.
            Some((_, rest)) if self.is_3x3() && rest.starts_with(is_digit) => (None, word),
            Some((number, rest)) if !number.is_empty() && number.chars().all(is_digit) => {
                (Some(number), rest)
            }
            _ => (None, word),
        }
    }

    /// The length of the move at the start of `text`, which may be followed at once by the next.
    fn move_length(&self, text: &str) -> usize {
        if text.get(..2).and_then(|pair| self.pair(pair)).is_some() {
            return 2;
        }
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
        let letters = usize::from(letter.is_some());
        let digits = text[letters..].bytes().take_while(u8::is_ascii_digit);
        // On 3x3 a second digit starts the next move. `h10` stays whole, to be reported as off the board.
        let is_on_3x3 =
            self.is_3x3() && letter.is_none_or(|letter| letter.to_ascii_lowercase() <= b'c');
        let max_digits = if is_on_3x3 { 1 } else { usize::MAX };
        letters + digits.take(max_digits).count()
    }

    fn pair(&self, name: &str) -> Option<Cell> {
        self.digits
            .parse_pair(name)
            .filter(|_| self.variant.is_ultimate())
    }

    fn cell(&self, name: &str) -> Option<Cell> {
        let by_digit = || {
            self.digits
                .cell(name.parse().ok().filter(|_| self.is_3x3())?)
        };
        name.parse()
            .ok()
            .or_else(by_digit)
            .or_else(|| self.pair(name))
    }

    fn not_a_cell(&self, word: &str) -> String {
        let advice = if self.variant.is_ultimate() {
            "use a board and a cell, such as 53 or ec, or a coordinate, such as f4"
        } else if self.is_3x3() && word.contains(['.', ')']) {
            "put spaces between the moves and after a move's number, as in 1. 5 1 2. 9"
        } else if self.is_3x3() {
            "use a letter and a number, such as b2, or a digit from 1 to 9"
        } else {
            "use a letter and a number, such as b2"
        };
        let (number, word) = (self.moves.len() + 1, cut(word, 12));
        format!("--moves: move {number} ({word}) is not a cell: {advice}")
    }
}

/// The numbers must count every move, or every pair of moves. Otherwise a move is missing, or a number
/// has been taken for a move, and the position would be wrong.
fn check_numbers(numbers: &[MoveNumber], total_moves: usize) -> anyhow::Result<()> {
    let counts_every_move = numbers
        .get(1)
        .is_some_and(|second| second.moves_before == 1);
    let step = if counts_every_move { 1 } else { 2 };
    for (index, number) in numbers.iter().enumerate() {
        let is_in_place =
            number.text.parse() == Ok(index + 1) && number.moves_before == step * index;
        let is_last = index + 1 == numbers.len();
        let moves_after = total_moves - number.moves_before;
        ensure!(
            is_in_place && (!is_last || (1..=step).contains(&moves_after)),
            "--moves: the number {} does not match the moves around it: count every move or every pair from 1, as in 1. b2 a1 2. c3",
            cut(number.text, 12)
        );
    }
    Ok(())
}

/// The library's own words, except that a small board is named by its digit.
pub fn move_error_cause(error: MoveError, digits: DigitLayout) -> String {
    match error {
        MoveError::WrongBoard(board) => {
            format!("the move must be in {}", digits.board_label(board))
        }
        MoveError::ClosedBoard(board) => format!("{} is closed", digits.board_label(board)),
        _ => error.to_string(),
    }
}
