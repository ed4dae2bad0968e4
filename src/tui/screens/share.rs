//! The command that opens this round on another machine.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
};
use tictactoe::AnyGame;

use super::{Component, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, Effect},
    notation::share_command,
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::Event,
        keymap::{KeyHint, Keymap, Priority},
        theme::Theme,
        widgets::{height_of, open_panel, wrapped},
    },
};

const WIDTH: u16 = 78;
/// A terminal does not say whether it took the text.
const EXPLANATION: &str = "This command opens the round anywhere. It was sent to the clipboard. If your \
    terminal ignores that, select it.";
const TOO_LONG: &str = "The command is too long for this window. It was sent to the clipboard, if your terminal allows that.";

#[derive(Clone, Debug)]
pub struct ShareScreen {
    command: String,
}

#[derive(Clone, Copy)]
enum ShareAction {
    Copy,
    Back,
}

impl ShareScreen {
    pub fn open(game: &AnyGame, cx: &mut Context) -> Screen {
        let command = share_command(game);
        cx.send(Effect::Copy(command.clone()));
        Screen::Share(Self { command })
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
    fn update(&mut self, event: &Event, cx: &mut Context) -> Transition {
        let Event::Input(input) = event else {
            return Transition::Stay;
        };
        match keymap().action_for(input) {
            Some(ShareAction::Copy) => cx.send(Effect::Copy(self.command.clone())),
            Some(ShareAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        let command = Line::styled(self.command.as_str(), Theme::STRONG);
        let explanation = Line::styled(EXPLANATION, ui.theme.faint);
        let text = wrapped(vec![Line::default(), command, Line::default(), explanation]);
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
        HelpTopic::new(
            "Share",
            "The command holds the board and the moves, but not the names or the score. A finished \
             round opens in the review. The same flags give the position to check and analyze.",
        )
    }
}
