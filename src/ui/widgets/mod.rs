//! The parts that screens are made of. Each is built for one frame from what it shows.

mod alert;
mod board;
mod brush;
mod footer;
mod form;
mod graph;
mod mark;
mod menu;
mod moves;
mod notes;
mod panel;
mod puzzle;
mod score;
mod small_boards;
mod status;
mod text_table;
mod title;
mod values;
mod winning_line;

pub use alert::AlertBand;
pub use board::BoardWidget;
pub use footer::Footer;
pub use form::FormWidget;
pub use graph::{Graph, harm_sign, prospect_sign};
pub use mark::MarkWidget;
pub use menu::MenuWidget;
pub use moves::MovesPanel;
pub use notes::{Notes, legend};
pub use panel::{panel, scrollbar};
pub use puzzle::PuzzlePanel;
use ratatui::{
    buffer::Buffer,
    layout::Position,
    style::Style,
    text::Text,
    widgets::{Paragraph, Wrap},
};
pub use score::ScorePanel;
pub use status::{PromptPanel, StatusPanel};
pub use text_table::{Headings, Showing, TextTable, header_height};
pub use title::Heading;
pub use values::ValuesPanel;

use super::extent;

/// `text` broken between words.
pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// The rows that `paragraph` takes at `width`.
pub fn height_of(paragraph: &Paragraph, width: u16) -> u16 {
    extent(paragraph.line_count(width))
}

/// Sets one character, and replaces its style.
fn put(buf: &mut Buffer, at: impl Into<Position>, c: char, style: Style) {
    if let Some(cell) = buf.cell_mut(at) {
        cell.reset();
        cell.set_char(c).set_style(style);
    }
}
