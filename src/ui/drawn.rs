//! What a frame reports: where it can be clicked, where the caret is, and how much fitted.

use ratatui::layout::{Position, Rect};

use crate::app::{Fit, Target};

#[derive(Default)]
pub struct Drawn {
    targets: Vec<(Rect, Target)>,
    /// Where the terminal's own cursor belongs.
    pub caret: Option<Position>,
    pub fit: Fit,
}

impl Drawn {
    pub(super) fn clickable(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// What was drawn last lies on top.
    pub fn target_at(&self, at: Position) -> Option<Target> {
        let (_, target) = self.targets.iter().rfind(|(area, _)| area.contains(at))?;
        Some(*target)
    }
}
