//! Characters that are typed on Windows by holding Alt and entering their number on the keypad.
//!
//! crossterm reports such a character as a release of it, just as it reports any key coming up. The
//! only difference is that no press came first.

use crossterm::event::{Event, KeyEventKind};

/// A dead key has no press either, but its release may be reported, as the accent alone.
const DEAD_KEYS: &str = "´¨¸¯°ˇ˘˙˛˝΄΅";

#[derive(Default)]
pub struct AltCodeDetector {
    /// The characters of the keys that are down.
    held: Vec<char>,
}

impl AltCodeDetector {
    /// Turns an Alt code into a paste, which is text and never a shortcut. Other events pass unchanged.
    pub fn translate(&mut self, event: Event) -> Event {
        let Event::Key(key) = event else { return event };
        let Some(c) = key.code.as_char() else {
            return event;
        };
        let index = self.held.iter().position(|&held| held == c);
        match (key.kind, index) {
            (KeyEventKind::Release, Some(index)) => drop(self.held.remove(index)),
            (KeyEventKind::Release, None) => {
                // A key comes up as another character if Shift was let go first.
                let was_any_held = self.held.pop().is_some();
                // An ASCII one is likelier to be a key that went down in another window.
                if !was_any_held && !c.is_ascii() && !DEAD_KEYS.contains(c) {
                    return Event::Paste(c.into());
                }
            }
            (_, None) => self.held.push(c),
            // The key is repeating.
            (_, Some(_)) => {}
        }
        event
    }
}
