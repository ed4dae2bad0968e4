//! What a player does, by name, so that no test has to spell out a string of keys.

use super::pty::Window;

/// A round in which whoever moves first wins on the falling diagonal.
pub const OPENER_WINS: &[u8] = &[1, 2, 5, 6, 9];
/// In the line-by-line game, an empty line accepts the default answer.
pub const DEFAULT: &str = "";

/// The bytes that a terminal sends for each key. A letter is named after what it does in the game.
pub mod key {
    pub const ENTER: &str = "\r";
    pub const SPACE: &str = " ";
    pub const TAB: &str = "\t";
    pub const BACKSPACE: &str = "\x7f";
    pub const ESC: &str = "\x1b";
    pub const CTRL_C: &str = "\x03";
    pub const CTRL_D: &str = "\x04";
    pub const CTRL_L: &str = "\x0c";
    pub const CTRL_Z: &str = "\x1a";

    pub const LEFT: &str = "h";
    pub const DOWN: &str = "j";
    pub const UP: &str = "k";
    pub const RIGHT: &str = "l";

    pub const DELETE_MATCH: &str = "d";
    pub const RECORDS: &str = "r";
    pub const HINT: &str = "t";
    pub const MENU: &str = "m";
    pub const QUIT: &str = "q";
    pub const REDO: &str = "y";
    /// After a result, it starts the next round.
    pub const RESTART: &str = "r";
    pub const REVIEW: &str = "v";
    pub const SWAP: &str = "s";
    pub const UNDO: &str = "u";

    pub const CONNECT: &str = "c";
    pub const COPY: &str = "c";
    pub const YES: &str = "y";
    pub const NO: &str = "n";
}

const CLEAR_SCREEN: &str = "\x1b[2J";
/// Every frame ends by hiding or showing the cursor, and both sequences start like this.
const END_OF_FRAME: &str = "\x1b[?25";

impl Window {
    /// Waits for the footer, which is on every screen.
    #[track_caller]
    pub fn first_frame(&mut self) -> &mut Self {
        self.shows("quit")
    }

    /// Presses `keys` in one burst.
    #[track_caller]
    pub fn press(&mut self, keys: &[&str]) -> &mut Self {
        self.send(&keys.concat())
    }

    /// Presses the digits of these cells.
    #[track_caller]
    pub fn play(&mut self, cells: &[u8]) -> &mut Self {
        let digits: String = cells.iter().map(u8::to_string).collect();
        self.send(&digits)
    }

    /// Accepts the home screen as it stands.
    #[track_caller]
    pub fn start_match(&mut self) -> &mut Self {
        self.press(&[key::ENTER])
    }

    #[track_caller]
    pub fn choose_from_menu(&mut self, entry: &str) -> &mut Self {
        self.press(&[key::MENU]).click(entry)
    }

    /// A bracketed paste.
    #[track_caller]
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Types each line and Enter, for `--plain` or a shell.
    #[track_caller]
    pub fn type_lines(&mut self, lines: &[&str]) -> &mut Self {
        self.send(&(lines.join("\n") + "\n"))
    }

    /// Presses Ctrl-C and waits for a clean exit, by which time everything has been saved.
    #[track_caller]
    pub fn quit(&mut self) -> &mut Self {
        self.press(&[key::CTRL_C]).exits_successfully()
    }

    #[track_caller]
    pub fn exits_successfully(&mut self) -> &mut Self {
        let status = self.exit();
        assert!(status.success(), "{status}. The screen:\n{}", self.text());
        self
    }

    /// Waits until `phrase` is no longer on the screen.
    #[track_caller]
    pub fn stops_showing(&mut self, phrase: &str) -> &mut Self {
        let what = format!("{phrase:?} to go");
        self.until(&what, |window| !window.text().contains(phrase))
    }

    /// Checks the screen once every key so far has been handled.
    #[track_caller]
    pub fn does_not_show(&mut self, phrase: &str) -> &mut Self {
        let text = self.catch_up().text();
        assert!(!text.contains(phrase), "{phrase:?} is on:\n{text}");
        self
    }

    /// Waits until the game has handled every key so far, even those that change nothing. Keys are
    /// handled in order, so the repaint that answers a Ctrl-L proves it.
    #[track_caller]
    pub fn catch_up(&mut self) -> &mut Self {
        self.repaints_after(|window| window.press(&[key::CTRL_L]))
    }

    /// Does `action`, and waits until the game has cleared the screen and drawn a whole frame.
    #[track_caller]
    pub fn repaints_after(&mut self, action: fn(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.output.len();
        action(self).until("a repaint", |window| {
            let new_output = String::from_utf8_lossy(&window.output[start..]);
            let frame = new_output.split_once(CLEAR_SCREEN);
            frame.is_some_and(|(_, frame)| frame.contains(END_OF_FRAME))
        })
    }

    /// Whether `text` is anywhere in the raw output so far.
    pub fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }
}
