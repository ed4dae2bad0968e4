//! The line that `:` opens, where a cell is typed by name. It takes the place of the status.

use ratatui::{
    layout::{Constraint::Length, Layout, Position, Rect},
    text::{Line, Span},
    widgets::Clear,
};
use tictactoe::Game;

use super::{Component, HelpTopic, Screen, Transition};
use crate::{
    control::{Context, MatchCommand},
    matches::Round,
    tui::{
        draw::{DrawContext, DrawResult},
        event::{Input, Key, Reply},
        geometry::to_u16,
        keymap::{KeyHint, Keymap, Priority},
        layout::BoardLayout,
        text_field::TextField,
        theme::Theme,
        widgets::{height_of, status_block, wrapped},
    },
    wording::play::ULTIMATE_CELL_NAMES,
};

#[derive(Clone, Debug)]
pub struct PromptScreen {
    field: TextField,
    /// The game beneath, which decides where the status lies.
    game: Game,
}

#[derive(Clone, Copy)]
enum PromptAction {
    Place,
    Back,
}

impl PromptScreen {
    /// `typed` is as much of the name as the player has typed already.
    pub fn open(round: &Round, typed: &str) -> Screen {
        let mut field = TextField::default();
        field.edit(&Input::Paste(typed.to_owned()));
        Screen::Prompt(Self {
            field,
            game: round.game().clone(),
        })
    }
}

fn keymap() -> Keymap<PromptAction> {
    let mut keys = Keymap::new();
    keys.bind("enter", &[Key::Enter], PromptAction::Place)
        .footer("place", Priority::High)
        .help("place a mark there");
    keys.bind_back(PromptAction::Back);
    keys
}

impl Component for PromptScreen {
    fn on_input(&mut self, input: &Input, _cx: &mut Context) -> Transition {
        let text = self.field.text().trim().to_owned();
        match keymap().action_for(input) {
            Some(PromptAction::Place) if !text.is_empty() => {
                Transition::Pop(Some(Reply::Command(MatchCommand::PlaceTyped(text))))
            }
            Some(PromptAction::Place | PromptAction::Back) => Transition::Pop(None),
            None => {
                self.field.edit(input);
                Transition::Stay
            }
        }
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let (layout, theme) = (BoardLayout::new(window, &self.game)?, ui.theme);
        let block = status_block(layout.style.status, theme.accent, theme);
        let inner = block.inner(layout.status);
        ui.render(Clear, layout.status);
        ui.render(block, layout.status);

        let instruction = if self.game.variant().is_ultimate() {
            "Type a board and a cell, such as 53".to_owned()
        } else {
            format!("Type a cell, such as {}", self.game.rules().centre())
        };
        let instruction = wrapped(Line::styled(instruction, Theme::STRONG));
        let rows = [Length(height_of(&instruction, inner.width)), Length(1)];
        let [above, row] = inner.layout(&Layout::vertical(rows));
        ui.render(instruction, above);

        let colon = Span::styled(": ", theme.accent);
        let caret = to_u16(colon.width() + self.field.caret());
        ui.info.caret = Some(Position::new(row.x + caret, row.y));
        ui.render(Line::from(vec![colon, self.field.text().into()]), row);
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let text = if self.game.variant().is_ultimate() {
            ULTIMATE_CELL_NAMES
        } else {
            "A cell is its column's letter and its row's number. The top left one is a1."
        };
        HelpTopic::new("Typing a cell", text)
    }

    fn is_typing(&self) -> bool {
        true
    }
}
