//! A stock `Table` of texts: a first column that takes the spare room, and figures to its right.

use std::iter;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Text,
    widgets::{Row, StatefulWidget, Table, TableState},
};
use unicode_width::UnicodeWidthStr;

use super::{FrameInfo, scrollbar};
use crate::{
    matches::Player,
    notation::text::cut,
    tui::{
        event::{ClickTarget, Step},
        theme::Theme,
    },
};

/// How a row names its players. A line that is too long for its column gets their short titles.
pub type PlayerTitle = fn(&Player) -> String;

/// Which rows are in view.
#[derive(Clone, Copy)]
pub enum VisibleRows {
    From(usize),
    /// Those around this one, which is highlighted. The rows can be clicked.
    Chosen(usize),
}

pub struct TextTable<'a> {
    pub first_heading: &'static str,
    /// The columns after the first, each with its heading and its width.
    pub headings: &'a [(&'static str, u16)],
    pub count: usize,
    /// The texts of a row. Only the rows in view are asked for, since there may be thousands.
    pub texts: &'a dyn Fn(usize, PlayerTitle) -> Vec<String>,
    pub row_height: u16,
    pub visible: VisibleRows,
    pub theme: Theme,
}

impl StatefulWidget for TextTable<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let [_, body] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let room = usize::from(body.height / self.row_height);
        let (first, chosen) = match self.visible {
            VisibleRows::From(first) => (first, None),
            VisibleRows::Chosen(row) => (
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
        .header(header.style(self.theme.accent))
        .row_highlight_style(Theme::SELECTED);
        table.render(
            area,
            buf,
            &mut TableState::new().with_selected(chosen.map(|row| row - first)),
        );
        scrollbar(buf, body, first, room, self.count);

        let row_of_each_line = in_view.flat_map(|row| iter::repeat_n(row, self.row_height.into()));
        for (area, row) in body
            .rows()
            .zip(row_of_each_line)
            .filter(|_| chosen.is_some())
        {
            info.clickable(area, ClickTarget::Row(row, Step::Next));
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
        let [whole, short] =
            [Player::title, Player::short_title].map(|title| (self.texts)(row, title));
        let cell = |(column, &width): (usize, &u16)| {
            let lines = whole[column].lines().zip(short[column].lines());
            let text: Text = lines
                .map(|(whole, short)| {
                    if whole.width() <= width.into() {
                        whole.to_owned()
                    } else {
                        cut(short, width.into())
                    }
                })
                .collect();
            if column == 0 {
                text
            } else {
                text.right_aligned()
            }
        };
        Row::new(widths.iter().enumerate().map(cell)).height(self.row_height)
    }
}
