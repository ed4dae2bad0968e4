//! Swap2, the opening of tournament gomoku. It decides who has which side.

use std::{error::Error, fmt, str::FromStr};

use super::{Cell, ParseCellError};

/// How far two players have come in Swap2. The *proposer* places three marks, of both sides. The other player
/// takes a side, or places two more and leaves that choice to the proposer.
///
/// The marks always alternate, so they make an ordinary [`Game`](crate::Game). This holds only the choices, and
/// most of its methods are told how many `moves` are on the board.
///
/// ```
/// use tictactoe::{Swap2, Swap2Choice, Swap2Step};
///
/// let proposed = Swap2::default();
/// assert_eq!(proposed.step(3), Swap2Step::Choose);
/// let swapped = proposed.after(3, Swap2Choice::Swap).expect("there is a choice to make");
/// assert!(!swapped.proposer_has_opening_side() && swapped.is_proposers_turn(3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swap2 {
    places_two: bool,
    /// Once a side has been taken: whether it was the one that opened.
    has_swapped: Option<bool>,
}

/// What is to be done next in Swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap2Step {
    /// The proposer places the first three marks.
    Propose,
    /// The other player makes any [`Swap2Choice`].
    Choose,
    /// That player places the fourth and the fifth mark.
    PlaceTwo,
    /// The proposer takes a side.
    ChooseSide,
    /// The opening is over.
    Play,
}

/// What a player can choose in Swap2. As text it is `swap`, `stay` or `place-two`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2Choice {
    /// Takes the side that opened, so the opponent moves next.
    Swap,
    /// Takes the other side, which is to move.
    Stay,
    /// Hands the choice back, after two more marks.
    PlaceTwo,
}

/// One thing that a player does in a game that may begin with Swap2. As text it is the cell or the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Places the next mark.
    Place(Cell),
    /// Makes the choice that is due.
    Choose(Swap2Choice),
}

impl Swap2 {
    const PROPOSED_MARKS: usize = 3;

    /// How many marks are placed before a side is taken: three, or five.
    pub fn marks(self) -> usize {
        Self::PROPOSED_MARKS + 2 * usize::from(self.places_two)
    }

    /// What is to be done next.
    pub fn step(self, moves: usize) -> Swap2Step {
        match (self.has_swapped, self.places_two) {
            _ if moves < Self::PROPOSED_MARKS => Swap2Step::Propose,
            _ if moves < self.marks() => Swap2Step::PlaceTwo,
            (None, false) => Swap2Step::Choose,
            (None, true) => Swap2Step::ChooseSide,
            (Some(_), _) => Swap2Step::Play,
        }
    }

    /// What can be chosen now. While there is a choice, no mark can be placed.
    pub fn options(self, moves: usize) -> &'static [Swap2Choice] {
        match self.step(moves) {
            Swap2Step::Choose => &Swap2Choice::ALL,
            Swap2Step::ChooseSide => &[Swap2Choice::Swap, Swap2Choice::Stay],
            Swap2Step::Propose | Swap2Step::PlaceTwo | Swap2Step::Play => &[],
        }
    }

    /// `None` unless `choice` is one of the [`options`](Self::options).
    pub fn after(mut self, moves: usize, choice: Swap2Choice) -> Option<Self> {
        let is_allowed = self.options(moves).contains(&choice);
        match choice {
            Swap2Choice::PlaceTwo => self.places_two = true,
            side => self.has_swapped = Some(side == Swap2Choice::Swap),
        }
        is_allowed.then_some(self)
    }

    /// Fills in a choice that a record leaves out: if `moves` marks go past the point where one was due, it was `choice`.
    #[must_use]
    pub fn assuming(self, choice: Swap2Choice, moves: usize) -> Self {
        let after = self.after(self.marks(), choice);
        after.filter(|_| moves > self.marks()).unwrap_or(self)
    }

    /// As it stood when the mark after `moves` was about to be placed.
    #[must_use]
    pub fn rewound(self, moves: usize) -> Self {
        Self {
            places_two: self.places_two && moves >= Self::PROPOSED_MARKS,
            has_swapped: self.has_swapped.filter(|_| moves >= self.marks()),
        }
    }

    /// Whether the proposer acts next, or did, when so many `moves` are on the board.
    pub fn is_proposers_turn(self, moves: usize) -> bool {
        match self.step(moves) {
            Swap2Step::Propose | Swap2Step::ChooseSide => true,
            Swap2Step::Choose | Swap2Step::PlaceTwo => false,
            Swap2Step::Play => moves.is_multiple_of(2) == self.proposer_has_opening_side(),
        }
    }

    /// Whether the proposer has the side that made the first mark. So it is until a side has been taken.
    pub fn proposer_has_opening_side(self) -> bool {
        (self.has_swapped).is_none_or(|has_swapped| has_swapped == self.places_two)
    }

    /// `moves` with the choices between them. Each action comes with whether it was the proposer's.
    pub fn actions(self, moves: &[Cell]) -> Vec<(Action, bool)> {
        let placed = |(before, &cell)| (Action::Place(cell), self.is_proposers_turn(before));
        let mut actions = Vec::from_iter(moves.iter().enumerate().map(placed));
        let mut insert = |after: usize, choice, is_proposers| {
            actions.insert(
                after.min(actions.len()),
                (Action::Choose(choice), is_proposers),
            );
        };
        match self.has_swapped {
            Some(true) => insert(self.marks(), Swap2Choice::Swap, self.places_two),
            Some(false) => insert(self.marks(), Swap2Choice::Stay, self.places_two),
            None => {}
        }
        if self.places_two {
            insert(Self::PROPOSED_MARKS, Swap2Choice::PlaceTwo, false);
        }
        actions
    }
}

impl Swap2Choice {
    const ALL: [Self; 3] = [Self::Swap, Self::Stay, Self::PlaceTwo];
}

impl fmt::Display for Swap2Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Swap => "swap",
            Self::Stay => "stay",
            Self::PlaceTwo => "place-two",
        })
    }
}

/// Case does not matter.
impl FromStr for Swap2Choice {
    type Err = ParseChoiceError;

    fn from_str(text: &str) -> Result<Self, ParseChoiceError> {
        let is_named = |choice: &Self| choice.to_string().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseChoiceError)
    }
}

/// A text is not the name of a [`Swap2Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseChoiceError;

impl fmt::Display for ParseChoiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a choice is swap, stay or place-two")
    }
}

impl Error for ParseChoiceError {}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => cell.fmt(f),
            Self::Choose(choice) => choice.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        (text.parse().map(Self::Choose)).or_else(|_| text.parse().map(Self::Place))
    }
}
