//! The menu. Its groups stand in two columns, so that all of it shows at once in the smallest window.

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
use tictactoe::Level;

use super::{
    Component, ConfirmScreen, HelpTopic, HomeScreen, MatchesScreen, NetworkScreen, OptionsScreen,
    PuzzleScreen, RecordsScreen, RenameScreen, Screen, Transition,
};
use crate::{
    control::{Context, Effect, MatchCommand, MatchController, NetSession},
    matches::{MatchChange, MatchId, MatchSettings, Seat},
    tui::{
        draw::{DrawContext, DrawResult},
        event::{Event, Input, Key, Reply, Step},
        form::{Field, Form, FormAction},
        geometry::to_u16,
        keymap::KeyHint,
        theme::Theme,
        widgets::{FormWidget, FrameInfo, panel, untitled_panel},
    },
    wording::Confirmation,
};

const RIGHT_COLUMN_WIDTH: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MenuItem {
    Resume,
    Restart,
    Swap,
    Resign(Seat),
    Rename,
    Share,
    NewMatch,
    Network,
    Matches,
    ResetScore,
    LeavePractice,
    Options,
    Level(Seat),
    Records,
    Puzzles,
    Help,
    Quit,
}

#[derive(Clone, Debug)]
pub struct MenuScreen {
    /// Each with its heading. The first is the left column, which is about the board beneath.
    groups: Vec<(&'static str, Vec<MenuItem>)>,
    /// Counted through all the groups.
    focus: usize,
    // Of the match beneath.
    settings: MatchSettings,
    match_id: MatchId,
    is_connected: bool,
    /// It is hosted here, and its guest is away.
    awaits_guest: bool,
}

impl MenuScreen {
    pub fn open(controller: &MatchController) -> Screen {
        use MenuItem::*;
        let players = controller.round().players();
        let computers = Seat::BOTH
            .into_iter()
            .filter(|&seat| players[seat].is_computer());
        let mut here = vec![Resume, Restart, Swap];
        let mut groups = if controller.is_practice() {
            here.push(LeavePractice);
            here.extend(computers.map(Level));
            vec![("Practice", here)]
        } else {
            here.extend(controller.resigning_seat().map(Resign));
            if controller.session().is_none() {
                here.push(ResetScore);
            }
            here.extend(players.has_human().then_some(Rename));
            here.extend(computers.map(Level));
            here.push(Share);
            vec![
                ("This match", here),
                ("Play", vec![NewMatch, Network, Matches, Records, Puzzles]),
            ]
        };
        groups.push(("Game", vec![Options, Help, Quit]));
        let is_connected = controller.session().is_some_and(NetSession::is_connected);
        Screen::Menu(Self {
            groups,
            focus: 0,
            settings: controller.round().settings().clone(),
            match_id: controller.match_().id(),
            is_connected,
            awaits_guest: controller.match_().guest().is_some() && !is_connected,
        })
    }

    fn items(&self) -> Vec<MenuItem> {
        self.groups
            .iter()
            .flat_map(|(_, items)| items)
            .copied()
            .collect()
    }

    pub fn form(&self) -> Form<'_> {
        Form {
            title: "Menu",
            fields: self
                .items()
                .into_iter()
                .map(|item| self.field(item))
                .collect(),
            focus: self.focus,
            enter: "select",
            can_go_back: true,
            message: None,
        }
    }

    fn field(&self, item: MenuItem) -> Field<'_> {
        match item {
            MenuItem::Resume => Field::button("Resume"),
            MenuItem::Restart => Field::button("Restart round"),
            MenuItem::Swap => Field::button("Swap symbols"),
            MenuItem::Resign(_) => Field::button("Resign"),
            MenuItem::Matches => Field::button("Matches"),
            MenuItem::Share => Field::button("Share"),
            MenuItem::Rename => Field::button("Rename players"),
            MenuItem::NewMatch => Field::button("New match"),
            MenuItem::Network => Field::button("Host/join"),
            MenuItem::ResetScore => Field::button("Reset score"),
            MenuItem::LeavePractice => Field::button("Leave practice"),
            MenuItem::Options => Field::button("Options"),
            MenuItem::Level(seat) => {
                let players = &self.settings.players;
                let label = match seat {
                    _ if players.has_human() => "Level",
                    Seat::First => "Level 1",
                    Seat::Second => "Level 2",
                };
                Field::choice(label, players[seat].kind.to_string())
            }
            MenuItem::Records => Field::button("Records"),
            MenuItem::Puzzles => Field::button("Puzzles"),
            MenuItem::Help => Field::button("Help"),
            MenuItem::Quit => Field::button("Quit"),
        }
    }

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.focus = focus;
        match (action, self.items()[focus], input) {
            (Some(FormAction::Enter), item, _) => match self.confirmation_for(item) {
                Some(confirmation) => Transition::push(ConfirmScreen::open(confirmation)),
                None => self.choose(item, cx),
            },
            (Some(FormAction::Change(step)), MenuItem::Level(seat), _) => {
                self.change_level(seat, step)
            }
            // The key that opened the menu closes it too.
            (Some(FormAction::Back), ..) | (.., Input::Key(Key::Char('m'))) => {
                Transition::Pop(None)
            }
            (.., Input::Key(Key::Left)) => self.switch_column(Step::Previous),
            (.., Input::Key(Key::Right)) => self.switch_column(Step::Next),
            _ => Transition::Stay,
        }
    }

    fn confirmation_for(&self, item: MenuItem) -> Option<Confirmation> {
        match item {
            MenuItem::Resign(seat) => Some(Confirmation::resign(&self.settings.players, seat)),
            MenuItem::ResetScore => Some(Confirmation::reset_score()),
            MenuItem::NewMatch | MenuItem::Network if self.is_connected => {
                Some(Confirmation::leave_friend())
            }
            _ => None,
        }
    }

    fn choose(&mut self, item: MenuItem, cx: &mut Context) -> Transition {
        let close_with = |reply| Transition::Pop(Some(reply));
        let change = |change| close_with(Reply::Command(MatchCommand::Change(change)));
        match item {
            MenuItem::Resume => Transition::Pop(None),
            MenuItem::Restart => close_with(Reply::Command(MatchCommand::Restart)),
            MenuItem::Swap => change(MatchChange::SwapSymbols),
            MenuItem::Resign(_) => change(MatchChange::Resign),
            MenuItem::ResetScore => change(MatchChange::ResetScore),
            MenuItem::Level(seat) => self.change_level(seat, Step::Next),
            MenuItem::Share => Transition::TellParent(Reply::Share),
            MenuItem::LeavePractice => close_with(Reply::LeavePractice),
            MenuItem::Help => close_with(Reply::Help),
            MenuItem::Rename => Transition::push(RenameScreen::open(&self.settings.players)),
            MenuItem::NewMatch => Transition::push(HomeScreen::from_menu(&self.settings)),
            MenuItem::Network => Transition::push(NetworkScreen::open(
                self.settings.clone(),
                self.awaits_guest,
            )),
            MenuItem::Matches => Transition::push(MatchesScreen::open(Some(self.match_id), cx)),
            MenuItem::Records => Transition::push(RecordsScreen::open(cx)),
            MenuItem::Puzzles => Transition::push(PuzzleScreen::daily(cx)),
            MenuItem::Options => Transition::push(OptionsScreen::open(cx.options)),
            MenuItem::Quit => {
                cx.send(Effect::Quit);
                Transition::Stay
            }
        }
    }

    fn change_level(&mut self, seat: Seat, step: Step) -> Transition {
        let players = &mut self.settings.players;
        if let Some(level) = players[seat].kind.level() {
            *players = players
                .clone()
                .with_level(seat, step.cycle(&Level::ALL, level));
        }
        let change = MatchChange::SetPlayers(players.clone());
        Transition::TellParent(Reply::Command(MatchCommand::Change(change)))
    }

    /// Moves the focus to the same row of the other column, or the nearest that there is.
    fn switch_column(&mut self, step: Step) -> Transition {
        let (left, all) = (self.groups[0].1.len(), self.items().len());
        self.focus = match (step, self.focus.checked_sub(left)) {
            (Step::Next, None) => (left + self.focus).min(all - 1),
            (Step::Previous, Some(row)) => row.min(left - 1),
            _ => self.focus,
        };
        Transition::Stay
    }

    /// With its box and the blank rows. Where there is no room it gives those up, and the first headings
    /// take the place of its title.
    fn height(&self) -> u16 {
        let mut groups = self.groups.iter().map(|(_, items)| to_u16(items.len()) + 2);
        let left = groups.next().unwrap_or(0);
        left.max(groups.sum()) + 3
    }
}

impl Component for MenuScreen {
    fn update(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Input(input) => self.on_input(input, cx),
            Event::Reply(Reply::Confirmed) => self.choose(self.items()[self.focus], cx),
            // Anything else is for the board beneath.
            Event::Reply(reply) => Transition::Pop(Some(reply.clone())),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let theme = ui.theme;
        ui.dialog(MenuWidget { menu: self, theme }, self.height(), window)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.form().key_hints()
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Menu",
            "Restart round keeps the score. Swap symbols exchanges X and O, and the turn and the \
             score stay with the players. New match keeps this one, and Matches \
             leads back to it. Host/join is for a friend at another machine. The Help row explains the game and its keys.",
        )
    }
}

#[derive(PartialEq)]
enum MenuLine {
    Heading(&'static str),
    Field(usize),
    Blank,
}

struct MenuWidget<'a> {
    menu: &'a MenuScreen,
    theme: Theme,
}

impl StatefulWidget for MenuWidget<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let (form, theme) = (&self.menu.form(), self.theme);
        let has_blank_rows = area.height >= self.menu.height();
        let (block, inner) = if has_blank_rows {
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

        let mut columns = [Vec::new(), Vec::new()];
        let mut fields = 0..;
        for (index, (heading, items)) in self.menu.groups.iter().enumerate() {
            let lines = &mut columns[index.min(1)];
            lines.push(MenuLine::Heading(heading));
            lines.extend(fields.by_ref().take(items.len()).map(MenuLine::Field));
            lines.extend(has_blank_rows.then_some(MenuLine::Blank));
        }
        let halves = Layout::horizontal([Fill(1), Length(RIGHT_COLUMN_WIDTH)]).spacing(1);
        for (lines, area) in columns.iter().zip(inner.layout::<2>(&halves)) {
            // A column that is too long scrolls to keep the focus in view.
            let focus = lines
                .iter()
                .position(|line| *line == MenuLine::Field(form.focus));
            let scroll = focus.map_or(0, |focus| (focus + 1).saturating_sub(area.height.into()));
            for (line, row) in lines.iter().skip(scroll).zip(area.rows()) {
                match *line {
                    MenuLine::Heading(text) => {
                        Span::styled(format!(" {text} "), Style::reset().patch(theme.accent))
                            .render(row, buf)
                    }
                    MenuLine::Field(field) => {
                        FormWidget { form, theme }.render_field(field, row, buf, info)
                    }
                    MenuLine::Blank => {}
                }
            }
        }
    }
}
