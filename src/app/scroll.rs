//! How far a text that is taller than its frame has been scrolled.

use super::Step;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    offset: usize,
    /// The lines that the last frame had no room for.
    hidden_lines: usize,
}

impl Scroll {
    pub fn step(&mut self, step: Step) {
        self.offset = step.within(self.offset, self.hidden_lines);
    }

    pub fn fit(&mut self, hidden_lines: usize) {
        self.offset = self.first_line(hidden_lines);
        self.hidden_lines = hidden_lines;
    }

    /// The first line on show in a frame that has no room for `hidden_lines`.
    pub fn first_line(self, hidden_lines: usize) -> usize {
        self.offset.min(hidden_lines)
    }
}
