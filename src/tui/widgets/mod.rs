//! The parts that screens are made of. Each is built for one frame from what it shows.
//!
//! A widget that can be clicked is a `StatefulWidget` whose state is the [`FrameInfo`], so a click always
//! agrees with the picture.

mod annotations;
mod board;
mod footer;
mod form;
mod graph;
mod home;
mod match_result;
mod moves;
mod panel;
mod progress;
mod side_panels;
mod small_boards;
mod status;
mod stones;
mod summary;
mod text_table;
mod winning_line;

pub use annotations::{Annotations, ValuesPanel, values_legend};
pub use board::BoardWidget;
pub use footer::Footer;
pub use form::FormWidget;
pub use graph::{EvalGraph, styled_sign};
pub use home::{GamePicture, HomePanel, HomeRow};
pub use match_result::MatchResultPanel;
pub use moves::MovesPanel;
pub use panel::{height_of, open_panel, panel, scrollbar, wrapped};
pub use progress::{ProgressPanel, day_sign};
use ratatui::layout::{Position, Rect};
pub use side_panels::{Heading, ScorePanel};
pub use status::{AlertBand, StatusPanel, status_block};
pub use summary::SummaryPanel;
pub use text_table::{PlayerTitle, TextTable, VisibleRows};

use super::event::{ClickTarget, WindowFit};

/// What drawing a frame finds out: where it can be clicked, where the caret is, and how much fitted.
#[derive(Default)]
pub struct FrameInfo {
    targets: Vec<(Rect, ClickTarget)>,
    /// Where the terminal's own cursor belongs.
    pub caret: Option<Position>,
    pub fit: WindowFit,
    /// The mouse is then left to the terminal, so that the player can select that text.
    pub has_text_to_copy: bool,
}

impl FrameInfo {
    pub fn clickable(&mut self, area: Rect, target: ClickTarget) {
        self.targets.push((area, target));
    }

    /// What was drawn last lies on top.
    pub fn target_at(&self, at: Position) -> Option<ClickTarget> {
        let (_, target) = self.targets.iter().rfind(|(area, _)| area.contains(at))?;
        Some(*target)
    }
}
