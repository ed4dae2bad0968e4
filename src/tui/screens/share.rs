//! A text to pass on: the command that opens this round on another machine, or the result of a day's puzzle.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
};

use super::{Component, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, Effect},
    matches::Round,
    notation::share_command,
    store::StoreEvent,
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{Event, Input},
        keymap::{KeyHint, Keymap, Priority},
        theme::Theme,
        widgets::{height_of, open_panel, wrapped},
    },
    wording,
};

const WIDTH: u16 = 78;
/// A terminal does not say whether it took the text.
pub const COPIED: &str = "It was sent to the clipboard. If your terminal ignores that, select it.";
const TOO_LONG: &str = "The command is too long for this window. It was sent to the clipboard, if your terminal allows that.";

#[derive(Clone, Debug)]
pub struct ShareScreen {
    text: String,
    /// What the text is, in a sentence.
    caption: &'static str,
    help: &'static str,
    /// The round, if it can be saved in that form.
    sgf: Option<String>,
    /// What came of saving it.
    exported: Option<String>,
}

#[derive(Clone, Copy)]
enum ShareAction {
    Copy,
    Export,
    Back,
}

impl ShareScreen {
    pub fn open(round: &Round, cx: &mut Context) -> Screen {
        let screen = Self {
            text: share_command(round.game(), round.swap2(), cx.options.digits),
            sgf: round.to_sgf(),
            exported: None,
            caption: "This command opens the round anywhere.",
            help: "The command holds the board and the moves, but not the names or the score. A finished \
                   round opens in the review. The same flags give the position to check and analyze.",
        };
        screen.copy_and_open(cx)
    }

    pub fn of_result(line: String, cx: &mut Context) -> Screen {
        let screen = Self {
            text: line,
            sgf: None,
            exported: None,
            caption: "This line gives no move away.",
            help: "The line says how the puzzle went. A friend opens the same one with puzzle --date and its day.",
        };
        screen.copy_and_open(cx)
    }

    fn copy_and_open(self, cx: &mut Context) -> Screen {
        cx.send(Effect::Copy(self.text.clone()));
        Screen::Share(self)
    }

    fn keymap(&self) -> Keymap<ShareAction> {
        let mut keys = Keymap::new();
        keys.bind_char("c", ShareAction::Copy)
            .footer("copy again", Priority::Normal)
            .help("copy again, to the clipboard");
        if self.sgf.is_some() {
            keys.bind_char("s", ShareAction::Export)
                .footer("save as SGF", Priority::Normal)
                .help("save as SGF, in this folder");
        }
        keys.bind_back(ShareAction::Back);
        keys.bind_enter(ShareAction::Back);
        keys
    }
}

impl Component for ShareScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match self.keymap().action_for(input) {
            Some(ShareAction::Copy) => cx.send(Effect::Copy(self.text.clone())),
            Some(ShareAction::Export) => self
                .sgf
                .iter()
                .for_each(|sgf| cx.send(Effect::Export(sgf.clone()))),
            Some(ShareAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn on_event(&mut self, event: &Event, _cx: &mut Context) -> Transition {
        if let Event::Store(StoreEvent::Exported(result)) = event {
            self.exported = Some(wording::exported(result));
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        let shared = Line::styled(self.text.as_str(), Theme::STRONG);
        let explanation = Line::styled(format!("{} {COPIED}", self.caption), ui.theme.faint);
        let exported = self
            .exported
            .as_deref()
            .map(|it| Line::styled(it, ui.theme.accent));
        let lines = [Line::default(), shared, Line::default(), explanation];
        let text = wrapped(Vec::from_iter(lines.into_iter().chain(exported.clone())));
        let height = height_of(&text, body.width.min(WIDTH)) + 2;
        // A command that is cut off would open another position, so it shows whole or not at all.
        let text = if height <= body.height {
            text
        } else {
            wrapped(Vec::from_iter(
                [Line::from(TOO_LONG)].into_iter().chain(exported),
            ))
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
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new("Share", self.help)
    }
}
