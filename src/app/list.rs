//! Moving through a list of choices.

use super::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Previous,
    Next,
}

/// The neighbour of `current` in `all`, wrapping at the ends.
pub fn cycle<T: Copy + PartialEq>(all: &[T], current: T, step: Step) -> T {
    let Some(index) = all.iter().position(|&item| item == current) else {
        return current;
    };
    let ahead = if step == Step::Next { 1 } else { all.len() - 1 };
    all[(index + ahead) % all.len()]
}

/// What the player did to the focused row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Enter,
    Arrow(Step),
    Click(Step),
}

impl Gesture {
    /// Which way it turns a row that holds a choice.
    pub fn step(self) -> Step {
        match self {
            Self::Enter => Step::Next,
            Self::Arrow(step) | Self::Click(step) => step,
        }
    }

    /// Whether it activates a row that is a button.
    pub fn presses(self) -> bool {
        !matches!(self, Self::Arrow(_))
    }
}

/// Moves `focus` among `rows` as `action` asks, and reports what it does to the row it ends on.
pub fn navigate<T: Copy + PartialEq>(rows: &[T], focus: &mut T, action: Action) -> Option<Gesture> {
    match action {
        Action::Up => *focus = cycle(rows, *focus, Step::Previous),
        Action::Down => *focus = cycle(rows, *focus, Step::Next),
        Action::Left => return Some(Gesture::Arrow(Step::Previous)),
        Action::Right => return Some(Gesture::Arrow(Step::Next)),
        Action::Confirm => return Some(Gesture::Enter),
        Action::ClickRow(index, step) => {
            *focus = *rows.get(index)?;
            return Some(Gesture::Click(step));
        }
        _ => {}
    }
    None
}
