//! A form in its box: a stock `List` with one line for each field.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Position, Rect,
    },
    style::Style,
    text::{Line, Span, Text},
    widgets::{List, ListState, Paragraph, StatefulWidget, Widget},
};

use super::{FrameInfo, height_of, panel, scrollbar, wrapped};
use crate::{
    notation::text::cut,
    tui::{
        event::{ClickTarget, Step},
        form::{Field, FieldKind, Form, FormMessage},
        geometry::to_u16,
        theme::Theme,
    },
};

/// The arrow before a choice and the space after it. Other values are set in as far.
const ARROW: u16 = 2;

pub struct FormWidget<'a> {
    pub form: &'a Form<'a>,
    pub theme: Theme,
}

impl FormWidget<'_> {
    /// With its box, and a blank row at each end that it gives up where there is no room.
    pub fn height(&self, width: u16) -> u16 {
        let (intro, error) = self.messages();
        let text_width = width.saturating_sub(4);
        self.form.fields.iter().map(rows_of_field).sum::<u16>()
            + 4
            + height_of(&intro, text_width)
            + height_of(&error, text_width)
    }

    /// What stands above the fields, and what below.
    fn messages(&self) -> (Paragraph<'_>, Paragraph<'_>) {
        let (above, below) = match self.form.message {
            Some(FormMessage::Intro(text)) => (vec![Line::from(text), Line::default()], Vec::new()),
            Some(FormMessage::Error(why)) => (
                Vec::new(),
                vec![Line::styled(format!("Not yet: {why}"), self.theme.accent)],
            ),
            None => (Vec::new(), Vec::new()),
        };
        (wrapped(above), wrapped(below))
    }

    /// The columns before a value: those of the longest label that has one, and a space each side.
    fn label_width(&self) -> u16 {
        let with_values = self
            .form
            .fields
            .iter()
            .filter(|field| !matches!(field.kind, FieldKind::Button));
        to_u16(
            with_values
                .map(|field| field.label.len())
                .max()
                .unwrap_or(0)
                + 2,
        )
    }

    /// Where a field can be clicked, and where its caret is.
    fn record_field(&self, row: usize, area: Rect, info: &mut FrameInfo) {
        let arrow = Rect {
            x: area.x + self.label_width(),
            width: ARROW,
            ..area
        };
        info.clickable(area, ClickTarget::Row(row, Step::Next));
        info.clickable(
            arrow.intersection(area),
            ClickTarget::Row(row, Step::Previous),
        );
        if let FieldKind::Text { field, .. } = self.form.fields[row].kind
            && row == self.form.focus
        {
            let (_, caret) = field.visible(self.room(area.width));
            info.caret = Some(Position::new(arrow.right() + to_u16(caret), area.y));
        }
    }

    /// The columns for a value.
    fn room(&self, width: u16) -> usize {
        width.saturating_sub(self.label_width() + 2 * ARROW).into()
    }

    fn item<'a>(&self, field: &'a Field, has_focus: bool, width: u16) -> Text<'a> {
        let gap = field.ends_group.then(Line::default);
        [self.line(field, has_focus, width)]
            .into_iter()
            .chain(gap)
            .collect()
    }

    fn line<'a>(&self, field: &'a Field, has_focus: bool, width: u16) -> Line<'a> {
        let label_width = usize::from(self.label_width());
        let label = Span::raw(format!("{:<label_width$}", format!(" {}", field.label)));
        let room = self.room(width);
        let faint = if has_focus {
            Style::new()
        } else {
            self.theme.faint
        };
        let line = match &field.kind {
            FieldKind::Button => Line::from(label),
            FieldKind::Choice(value) => Line::from(vec![
                label,
                Span::styled("◂ ", faint),
                cut(value, room).into(),
                Span::styled(" ▸", faint),
            ]),
            FieldKind::Text { field, placeholder } => {
                let text = match field.text() {
                    text if text.is_empty() => Span::styled(placeholder, self.theme.faint),
                    _ => field.visible(room).0.into(),
                };
                // The bar stops short of the text, where it would hide the caret.
                let label = if has_focus {
                    label.style(Theme::SELECTED)
                } else {
                    label
                };
                return Line::from(vec![label, "  ".into(), text]);
            }
        };
        if has_focus {
            line.style(Theme::SELECTED)
        } else {
            line
        }
    }
}

fn rows_of_field(field: &Field) -> u16 {
    1 + u16::from(field.ends_group)
}

impl StatefulWidget for FormWidget<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let Form {
            title,
            fields,
            focus,
            ..
        } = self.form;
        let block = panel(title, self.theme);
        let padding = u16::from(area.height >= self.height(area.width));
        let inner = block.inner(area).inner(Margin::new(0, padding));
        block.render(area, buf);

        let (intro, error) = self.messages();
        let rows_of = |text| Length(height_of(text, inner.width));
        let parts = Layout::vertical([rows_of(&intro), Fill(1), rows_of(&error)]);
        let [above, rows, below] = inner.layout(&parts);
        intro.render(above, buf);
        error.render(below, buf);

        let lines = fields
            .iter()
            .enumerate()
            .map(|(row, field)| self.item(field, row == *focus, rows.width));
        let mut state = ListState::default().with_selected(Some(*focus));
        StatefulWidget::render(List::new(lines).scroll_padding(1), rows, buf, &mut state);
        let gaps = fields.iter().filter(|field| field.ends_group).count();
        scrollbar(
            buf,
            rows,
            state.offset(),
            usize::from(rows.height).saturating_sub(gaps),
            fields.len(),
        );

        let mut areas = rows.rows();
        for (row, field) in fields.iter().enumerate().skip(state.offset()) {
            let Some(area) = areas.next() else { break };
            areas
                .by_ref()
                .take(usize::from(rows_of_field(field) - 1))
                .for_each(drop);
            self.record_field(row, area, info);
        }
    }
}
