//! The menu: its groups in two columns, so that all of it shows at once in the smallest window.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    style::Style,
    text::Span,
    widgets::{StatefulWidget, Widget},
};

use super::{
    FormWidget,
    panel::{panel, untitled_panel},
};
use crate::{
    app::screens::MenuScreen,
    ui::{Drawn, Theme, extent},
};

const RIGHT_COLUMN: u16 = 11;

pub struct MenuWidget<'a> {
    pub menu: &'a MenuScreen,
    pub theme: Theme,
}

impl MenuWidget<'_> {
    /// With its box and the blank rows. Where there is no room it gives those up, and the first headings
    /// take the place of its title.
    pub fn height(&self) -> u16 {
        let mut groups = self.menu.headings().map(|(_, rows)| extent(rows) + 2);
        let left = groups.next().unwrap_or(0);
        left.max(groups.sum()) + 3
    }
}

impl StatefulWidget for MenuWidget<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let (form, theme) = (&self.menu.form(), self.theme);
        let air = u16::from(area.height >= self.height());
        let (block, inner) = if air > 0 {
            (panel(form.title, theme), area.inner(Margin::new(1, 2)))
        } else {
            let beside_the_sides = area.inner(Margin::new(1, 0));
            let height = area.height.saturating_sub(1);
            (
                untitled_panel(theme),
                Rect {
                    height,
                    ..beside_the_sides
                },
            )
        };
        block.render(area, buf);

        let columns = inner.layout(&Layout::horizontal([Fill(1), Length(RIGHT_COLUMN)]).spacing(1));
        let [mut left, mut right] = columns.map(Rect::rows);
        let mut fields = 0..form.fields.len();
        for (place, (heading, count)) in self.menu.headings().enumerate() {
            let rows = if place == 0 { &mut left } else { &mut right };
            if let Some(row) = rows.next() {
                Span::styled(format!(" {heading} "), Style::reset().patch(theme.accent))
                    .render(row, buf);
            }
            for (field, row) in fields.by_ref().take(count).zip(&mut *rows) {
                FormWidget { form, theme }.render_field(field, row, buf, drawn);
            }
            rows.take(air.into()).for_each(drop);
        }
    }
}
