//! What stands in for a screen that the window has no room for. It lets through only the keys that
//! lead elsewhere, since the menu may fit where the board does not.

use super::{Behaviour, Screen, Topic, Transition};
use crate::app::{Input, Key, Legend, Shared};

pub struct TooSmallScreen {
    /// The hidden screen's entries for those keys.
    ways_out: Vec<Legend>,
    is_over_text: bool,
}

impl TooSmallScreen {
    pub fn over(hidden: &Screen) -> Self {
        let hidden = hidden.behaviour();
        let mut ways_out = hidden.legends();
        ways_out.retain(|legend| matches!(legend.button, Some(Key::Esc | Key::Char('m'))));
        Self {
            ways_out,
            is_over_text: hidden.is_typing(),
        }
    }
}

impl Behaviour for TooSmallScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        match *input {
            Input::Key(Key::Char('m')) if self.is_over_text => Transition::Stay,
            Input::Key(key @ (Key::Esc | Key::Char('m'))) => Transition::Forward(key),
            _ => Transition::Stay,
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.ways_out.clone()
    }

    fn topic(&self) -> Topic {
        Topic::new("Too small", "Enlarge the window; your game is kept.")
    }
}
