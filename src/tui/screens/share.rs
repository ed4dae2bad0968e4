//! A text to pass on: the command that opens this round on another machine, or the result of a day's puzzle.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
};
use tictactoe::Game;

use super::{Component, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, Effect},
    notation::share_command,
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::Input,
        keymap::{KeyHint, Keymap, Priority},
        theme::Theme,
        widgets::{height_of, open_panel, wrapped},
    },
};

const WIDTH: u16 = 78;
/// A terminal does not say whether it took the text.
const COPIED: &str = "It was sent to the clipboard. If your terminal ignores that, select it.";
const TOO_LONG: &str = "The command is too long for this window. It was sent to the clipboard, if your terminal allows that.";

#[derive(Clone, Debug)]
pub struct ShareScreen {
    text: String,
    /// What the text is, in a sentence.
    caption: &'static str,
    help: &'static str,
}

#[derive(Clone, Copy)]
enum ShareAction {
    Copy,
    Back,
}

impl ShareScreen {
    pub fn open(game: &Game, cx: &mut Context) -> Screen {
        let screen = Self {
            text: share_command(game, cx.options.digits),
            caption: "This command opens the round anywhere.",
            help: "The command holds the board and the moves, but not the names or the score. A finished \
                   round opens in the review. The same flags give the position to check and analyze.",
        };
        screen.copy_and_open(cx)
    }

    pub fn of_result(line: String, cx: &mut Context) -> Screen {
        let screen = Self {
            text: line,
            caption: "This line gives no move away.",
            help: "The line says how the puzzle went. A friend opens the same one with puzzle --date and its day.",
        };
        screen.copy_and_open(cx)
    }

    fn copy_and_open(self, cx: &mut Context) -> Screen {
        cx.send(Effect::Copy(self.text.clone()));
        Screen::Share(self)
    }
}

fn keymap() -> Keymap<ShareAction> {
    let mut keys = Keymap::new();
    keys.bind_char("c", ShareAction::Copy)
        .footer("copy again", Priority::Normal)
        .help("copy again, to the clipboard");
    keys.bind_back(ShareAction::Back);
    keys.bind_enter(ShareAction::Back);
    keys
}

impl Component for ShareScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match keymap().action_for(input) {
            Some(ShareAction::Copy) => cx.send(Effect::Copy(self.text.clone())),
            Some(ShareAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        let shared = Line::styled(self.text.as_str(), Theme::STRONG);
        let explanation = Line::styled(format!("{} {COPIED}", self.caption), ui.theme.faint);
        let text = wrapped(vec![Line::default(), shared, Line::default(), explanation]);
        let height = height_of(&text, body.width.min(WIDTH)) + 2;
        // A command that is cut off would open another position, so it shows whole or not at all.
        let text = if height <= body.height {
            text
        } else {
            wrapped(TOO_LONG)
        };
        let block = open_panel("Share", ui.theme);
        ui.render(
            text.block(block),
            body.centered(Length(WIDTH), Length(height)),
        );
        ui.info.has_text_to_copy = true;
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        keymap().hints
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new("Share", self.help)
    }
}
