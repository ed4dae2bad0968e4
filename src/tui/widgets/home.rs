//! The two halves of the home screen: a picture of the game, and the panel of choices.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Position, Rect, Size,
    },
    style::Style,
    text::{Line, Span},
    widgets::{StatefulWidget, Widget},
};
use tictactoe::{Game, Mark, Skill};

use super::{Annotations, BoardWidget, FrameInfo, panel, wrapped};
use crate::{
    matches::Seat,
    notation::DigitLayout,
    tui::{
        event::{ClickTarget, Step},
        form::{FieldKind, Form, FormMessage, NameFields},
        geometry::to_u16,
        layout::largest_scale,
        theme::Theme,
    },
    wording::adaptive,
};

/// The columns of an arrow and the space beside it. Rows without arrows are set in as far.
const ARROW: u16 = 2;

/// A board that only shows what a game looks like. It is left out where it does not fit.
pub struct GamePicture<'a> {
    pub game: &'a Game,
    pub theme: Theme,
}

impl Widget for GamePicture<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(scale) = largest_scale(self.game, area.as_size()) else {
            return;
        };
        let size = scale.size(self.game.rules());
        let board = BoardWidget {
            game: self.game,
            scale,
            digits: DigitLayout::default(),
            cursor: None,
            in_play: None,
            annotations: Annotations::default(),
            line_progress: 1.0,
            theme: self.theme,
        };
        let area = area.centered(Length(size.width), Length(size.height));
        board.render(area, buf, &mut FrameInfo::default());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HomeRow {
    Game,
    Player(Seat),
    Symbols,
    More,
    Start,
    Puzzle,
    Friend,
    History,
}

impl HomeRow {
    /// In the order in which they take the focus.
    pub const ALL: [Self; 9] = [
        Self::Game,
        Self::Player(Seat::First),
        Self::Player(Seat::Second),
        Self::Symbols,
        Self::More,
        Self::Start,
        Self::Puzzle,
        Self::Friend,
        Self::History,
    ];

    fn index(self) -> usize {
        Self::ALL.iter().position(|&row| row == self).unwrap_or(0)
    }
}

pub struct HomePanel<'a> {
    /// It has a field for each of [`HomeRow::ALL`].
    pub form: &'a Form<'a>,
    /// What the game is, in one line.
    pub summary: &'a str,
    pub names: &'a NameFields,
    /// What the adaptive opponent would play at, if it is chosen.
    pub skill: Option<Skill>,
    /// The first player's.
    pub symbol: Mark,
    /// What is chosen behind *More*.
    pub more: &'a str,
    pub theme: Theme,
}

impl HomePanel<'_> {
    /// With a blank row around each group of rows. The smallest window has it without those, and without the game's summary.
    pub const SIZE: Size = Size::new(40, 17);

    fn has_focus(&self, row: HomeRow) -> bool {
        self.form.focus == row.index()
    }

    /// The selection's style if `row` has the focus, and else `otherwise`.
    fn style(&self, row: HomeRow, otherwise: Style) -> Style {
        if self.has_focus(row) {
            Theme::SELECTED
        } else {
            otherwise
        }
    }

    fn value(&self, row: HomeRow) -> &str {
        match &self.form.fields[row.index()].kind {
            FieldKind::Choice(value) => value,
            _ => "",
        }
    }

    /// A value between two arrows.
    fn choice(
        &self,
        row: HomeRow,
        value: Span,
        area: Rect,
        buf: &mut Buffer,
        info: &mut FrameInfo,
    ) {
        let arrow = |text| Span::styled(text, self.style(row, self.theme.faint));
        let style = self.style(row, value.style);
        Line::from(vec![arrow("◂ "), value.style(style), arrow(" ▸")]).render(area, buf);
        let [left_arrow, rest] = area.layout(&Layout::horizontal([Length(ARROW), Fill(1)]));
        info.clickable(left_arrow, ClickTarget::Row(row.index(), Step::Previous));
        info.clickable(rest, ClickTarget::Row(row.index(), Step::Next));
    }

    fn button(&self, row: HomeRow, note: &str, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let label = format!("  {:<14} ", self.form.fields[row.index()].label);
        let weight = match row {
            HomeRow::Start => self.theme.accent,
            _ => Style::new(),
        };
        Span::styled(label, self.style(row, weight)).render(area, buf);
        let note = Span::styled(note, self.theme.faint);
        note.into_right_aligned_line().render(area, buf);
        info.clickable(area, ClickTarget::Row(row.index(), Step::Next));
    }

    /// Who it is, the name and the symbol.
    fn player(&self, seat: Seat, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let row = HomeRow::Player(seat);
        // Both rows make room for the longer word, so that the names stay in line.
        let words = Seat::BOTH.map(|seat| self.value(HomeRow::Player(seat)).len());
        let width = words.into_iter().fold("person".len(), usize::max);
        let arrows_and_gap = 5;
        let columns =
            Layout::horizontal([Length(to_u16(width) + arrows_and_gap), Fill(1), Length(1)]);
        let [who, name, symbol] = area.layout(&columns);
        self.choice(
            row,
            format!("{:<width$}", self.value(row)).into(),
            who,
            buf,
            info,
        );

        let typed = self.names.text_field(seat);
        let (text, caret) = typed.visible(name.width.into());
        let is_person = !self.names.kinds[seat].is_computer();
        if is_person && !text.is_empty() {
            text.render(name, buf);
        } else if let Some(skill) = self.skill.filter(|_| !is_person) {
            Span::styled(adaptive::level(skill), self.theme.faint).render(name, buf);
        } else {
            Span::styled(self.names.name(seat), self.theme.faint).render(name, buf);
        }
        if is_person && self.has_focus(row) {
            info.caret = Some(Position::new(name.x + to_u16(caret), name.y));
        }
        info.clickable(name, ClickTarget::Name(seat));

        let mark = match seat {
            Seat::First => self.symbol,
            Seat::Second => self.symbol.other(),
        };
        Span::styled(mark.to_string(), self.theme.mark(mark)).render(symbol, buf);
        info.clickable(
            symbol,
            ClickTarget::Row(HomeRow::Symbols.index(), Step::Next),
        );
    }
}

impl StatefulWidget for HomePanel<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let block = panel(self.form.title, self.theme);
        let inner = block.inner(area);
        block.render(area, buf);

        let gap = u16::from(area.height >= Self::SIZE.height);
        let groups = Layout::vertical([Fill(1), Length(4), Length(1), Length(3)])
            .spacing(gap)
            .vertical_margin(gap);
        let [game, players, start, elsewhere] = inner.layout(&groups);
        let three_rows = Layout::vertical([Length(1); 3]);

        let [name, summary] = game.layout(&Layout::vertical([Length(1), Fill(1)]));
        let value = Span::styled(self.value(HomeRow::Game), Theme::STRONG);
        self.choice(HomeRow::Game, value, name, buf, info);
        Line::from(format!("  {}", self.summary)).render(summary, buf);

        let [first, second, symbols, more] = players.layout(&Layout::vertical([Length(1); 4]));
        self.player(Seat::First, first, buf, info);
        self.player(Seat::Second, second, buf, info);
        let first_symbol = format!("{} is {}", self.names.name(Seat::First), self.symbol);
        self.choice(HomeRow::Symbols, first_symbol.into(), symbols, buf, info);
        self.button(HomeRow::More, self.more, more, buf, info);
        self.button(HomeRow::Start, "", start, buf, info);

        // The next key clears the error, and so brings the last rows back.
        if let Some(FormMessage::Error(why)) = self.form.message {
            let error = Line::styled(format!("Not yet: {why}"), self.theme.accent);
            return wrapped(error).render(elsewhere, buf);
        }
        let [puzzle, friend, history] = elsewhere.layout(&three_rows);
        self.button(HomeRow::Puzzle, "find the win", puzzle, buf, info);
        self.button(HomeRow::Friend, "at another machine", friend, buf, info);
        self.button(HomeRow::History, "matches, records", history, buf, info);
    }
}
