//! A stock `Table` of texts: a first column that takes the spare room, and figures to its right.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Text},
    widgets::{Row, StatefulWidget, Table, TableState},
};

use super::scrollbar;
use crate::{
    app::{Step, Target},
    text::cut,
    ui::{Drawn, Theme, extent},
};

/// The columns after the first, each with its heading and its width.
pub type Headings = &'static [(&'static str, u16)];

pub fn header_height(headings: Headings) -> u16 {
    let lines = headings.iter().map(|(heading, _)| heading.lines().count());
    extent(lines.max().unwrap_or(1))
}

/// Which rows are in view.
#[derive(Clone, Copy)]
pub enum Showing {
    From(usize),
    /// Those around this one, which is highlighted. The rows can be clicked.
    Chosen(usize),
}

pub struct TextTable<'a> {
    pub first_heading: &'static str,
    pub headings: Headings,
    pub count: usize,
    /// The texts of a row. Only the rows in view are asked for, since there may be thousands.
    pub texts: &'a dyn Fn(usize) -> Vec<String>,
    pub row_height: u16,
    pub showing: Showing,
    pub theme: Theme,
}

impl StatefulWidget for TextTable<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let header_height = header_height(self.headings);
        let [_, body] = area.layout(&Layout::vertical([Length(header_height), Fill(1)]));
        let room = usize::from(body.height / self.row_height);
        let (first, chosen) = match self.showing {
            Showing::From(first) => (first, None),
            Showing::Chosen(row) => (
                row.saturating_sub(room / 2)
                    .min(self.count.saturating_sub(room)),
                Some(row),
            ),
        };
        let in_view = first..self.count.min(first + room);

        let headings = self
            .headings
            .iter()
            .map(|&(heading, _)| Text::from(heading).right_aligned());
        let header = Row::new([Text::from(self.first_heading)].into_iter().chain(headings));
        let widths = self.widths(area.width);
        let table = Table::new(
            in_view.clone().map(|row| self.row(row, &widths)),
            widths.iter().copied(),
        )
        .header(header.height(header_height).style(self.theme.accent))
        .row_highlight_style(Theme::SELECTED);
        table.render(
            area,
            buf,
            &mut TableState::new().with_selected(chosen.map(|row| row - first)),
        );
        scrollbar(buf, body, first, room, self.count);

        for (area, row) in body.rows().zip(in_view).filter(|_| chosen.is_some()) {
            drawn.clickable(area, Target::Row(row, Step::Next));
        }
    }
}

impl TextTable<'_> {
    fn widths(&self, whole: u16) -> Vec<u16> {
        let others = self.headings.iter().map(|&(_, width)| width);
        let first = whole.saturating_sub(others.clone().map(|width| width + 1).sum());
        [first].into_iter().chain(others).collect()
    }

    fn row(&self, row: usize, widths: &[u16]) -> Row<'static> {
        let texts = (self.texts)(row);
        let cells = texts
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(column, (text, &width))| {
                let text: Text = text
                    .lines()
                    .map(|line| Line::from(shortened(line, width.into())))
                    .collect();
                if column == 0 {
                    text
                } else {
                    text.right_aligned()
                }
            });
        Row::new(cells).height(self.row_height)
    }
}

/// What does not fit ends in an ellipsis. A level says more than the word before it, so that goes first.
fn shortened(text: &str, width: usize) -> String {
    let whole = cut(text, width);
    if whole == text {
        whole
    } else {
        cut(&text.replace("Computer (", "("), width)
    }
}
