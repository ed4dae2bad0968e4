//! The home screen: the game, its two players, and the ways to everything else.

use std::num::NonZeroU32;

use ratatui::layout::Rect;
use tictactoe::{Mark, Rules, Variant};

use super::{
    Component, HelpScreen, HelpTopic, HistoryScreen, NetworkScreen, PlayScreen, PuzzleScreen,
    Screen, Transition,
};
use crate::{
    control::{Context, MatchController},
    matches::{MatchSettings, PlayerKind, Seat, SkillKey},
    notation::presets::Preset,
    tui::{
        draw::{DrawContext, DrawResult},
        event::{ClickTarget, Input, Key, Step},
        form::{Field, Form, FormAction, FormMessage, NameFields},
        keymap::KeyHint,
        layout::HomeLayout,
        widgets::{FormWidget, GamePicture, HomePanel, HomeRow},
    },
};

/// The choices that few people change, which the row *More* leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MoreRow {
    Opener,
    FirstTo,
    Rows,
    Columns,
    WinLength,
    LongerLine,
    Opening,
    MostBoards,
    Done,
}

/// The row that has the focus, and so the page that is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Focus {
    Home(HomeRow),
    More(MoreRow),
}

#[derive(Clone, Debug)]
pub struct HomeScreen {
    focus: Focus,
    names: NameFields,
    symbol: Mark,
    opener: Seat,
    preset: Preset,
    custom: Rules,
    /// It applies only while the game is the custom one.
    custom_swap2: bool,
    /// It applies only while the game is Ultimate.
    most_boards: bool,
    first_to: Option<NonZeroU32>,
    /// The name that has the focus was typed just now, so Enter means "next".
    has_just_typed: bool,
    error: Option<String>,
    can_go_back: bool,
}

impl HomeScreen {
    pub fn first() -> Screen {
        Self::without_a_match(&MatchSettings::default())
    }

    pub fn without_a_match(last: &MatchSettings) -> Screen {
        Screen::Home(Self::offering(last))
    }

    pub fn from_menu(last: &MatchSettings) -> Screen {
        Screen::Home(Self {
            can_go_back: true,
            ..Self::offering(last)
        })
    }

    fn offering(last: &MatchSettings) -> Self {
        Self {
            focus: Focus::Home(HomeRow::Game),
            names: NameFields::new(&last.players.without_remote()),
            symbol: last.symbol,
            opener: last.opener,
            preset: Preset::of(last.variant, last.swap2),
            custom_swap2: last.swap2,
            custom: if last.variant.is_resizable() {
                last.variant.rules()
            } else {
                Rules::CLASSIC
            },
            most_boards: last.variant == Variant::UltimateMostBoards,
            first_to: last.first_to,
            has_just_typed: false,
            error: None,
            can_go_back: false,
        }
    }

    // What has been chosen.

    fn variant(&self) -> Variant {
        match self.preset.variant {
            Some(Variant::Ultimate) if self.most_boards => Variant::UltimateMostBoards,
            Some(variant) => variant,
            None => Variant::Standard(self.custom),
        }
    }

    fn swap2(&self) -> bool {
        self.preset
            .variant
            .map_or(self.custom_swap2, |_| self.preset.swap2)
    }

    fn opening_mark(&self) -> Mark {
        match self.opener {
            _ if self.swap2() => self.symbol,
            Seat::First => self.symbol,
            Seat::Second => self.symbol.other(),
        }
    }

    fn length(&self) -> String {
        self.first_to
            .map_or_else(|| "Endless".to_owned(), |wins| format!("First to {wins}"))
    }

    /// Fails if the names are not allowed, or a bot cannot play the game.
    fn settings(&self) -> Result<MatchSettings, String> {
        let settings = MatchSettings {
            players: self.names.players()?,
            symbol: self.symbol,
            opener: self.opener,
            variant: self.variant(),
            swap2: self.swap2(),
            first_to: self.first_to,
        };
        settings.check_bots()?;
        Ok(settings)
    }

    // The page as a form.

    fn rows(&self) -> Vec<Focus> {
        if let Focus::Home(_) = self.focus {
            return HomeRow::ALL.map(Focus::Home).to_vec();
        }
        let mut rows = vec![MoreRow::Opener, MoreRow::FirstTo];
        if self.variant().is_resizable() {
            rows.extend([MoreRow::Rows, MoreRow::Columns, MoreRow::WinLength]);
        }
        // Where no longer line fits, as on 3x3, the tournament's rules would only be clutter.
        if self.variant().is_resizable() && self.variant().rules().exact().is_exact()
            || self.swap2()
        {
            rows.extend([MoreRow::LongerLine, MoreRow::Opening]);
        }
        if self.variant().is_ultimate() {
            rows.push(MoreRow::MostBoards);
        }
        rows.push(MoreRow::Done);
        rows.into_iter().map(Focus::More).collect()
    }

    pub fn form(&self) -> Form<'_> {
        let rows = self.rows();
        let is_more = matches!(self.focus, Focus::More(_));
        let field = |&row| match row {
            Focus::Home(row) => self.home_field(row),
            Focus::More(row) => self.more_field(row),
        };
        Form {
            title: if is_more { "More" } else { "Tic-Tac-Toe" },
            fields: rows.iter().map(field).collect(),
            focus: rows.iter().position(|&row| row == self.focus).unwrap_or(0),
            enter: match self.focus {
                _ if self.has_just_typed => "next",
                Focus::Home(
                    HomeRow::More | HomeRow::Puzzle | HomeRow::Friend | HomeRow::History,
                ) => "open",
                Focus::More(MoreRow::Done) => "done",
                _ => "start",
            },
            can_go_back: self.can_go_back || is_more,
            message: self.error.as_deref().map(FormMessage::Error),
        }
    }

    fn home_field(&self, row: HomeRow) -> Field<'static> {
        let who = |seat| match &self.names.kinds[seat] {
            PlayerKind::Human | PlayerKind::Remote => "person".to_owned(),
            PlayerKind::Bot(_) => "bot".to_owned(),
            computer => computer.to_string(),
        };
        match row {
            HomeRow::Game if self.preset == Preset::CUSTOM => {
                let (rows, cols, k) = (self.custom.rows(), self.custom.cols(), self.custom.k());
                let line = if self.custom.is_exact() {
                    format!("exactly {k}")
                } else {
                    format!("{k} in a row")
                };
                Field::choice("Game", format!("Custom: {rows}x{cols}, {line}"))
            }
            HomeRow::Game if self.variant() == Variant::UltimateMostBoards => {
                Field::choice("Game", self.variant().guide().name.into_owned())
            }
            HomeRow::Game => Field::choice("Game", self.preset.name),
            HomeRow::Player(Seat::First) => Field::choice("Player 1", who(Seat::First)),
            HomeRow::Player(Seat::Second) => Field::choice("Player 2", who(Seat::Second)),
            HomeRow::Symbols => Field::choice("Symbols", self.symbol.to_string()),
            HomeRow::More => Field::button("More"),
            HomeRow::Start => Field::button("Start"),
            HomeRow::Puzzle => Field::button("Today's puzzle"),
            HomeRow::Friend => Field::button("Play a friend"),
            HomeRow::History => Field::button("History"),
        }
    }

    fn more_field(&self, row: MoreRow) -> Field<'static> {
        let grid = self.variant().rules();
        match row {
            MoreRow::Opener => Field::choice("Opens", self.names.name(self.opener)),
            MoreRow::FirstTo => Field::choice("Length", self.length()),
            MoreRow::Rows => Field::choice("Rows", grid.rows().to_string()),
            MoreRow::Columns => Field::choice("Columns", grid.cols().to_string()),
            MoreRow::WinLength => Field::choice("In a row", grid.k().to_string()),
            MoreRow::LongerLine if grid.is_exact() => Field::choice("Longer", "Does not win"),
            MoreRow::LongerLine => Field::choice("Longer", "Wins too"),
            MoreRow::Opening if self.swap2() => Field::choice("Opening", "Swap2"),
            MoreRow::Opening => Field::choice("Opening", "Free"),
            MoreRow::MostBoards if self.most_boards => Field::choice("No line", "Most boards win"),
            MoreRow::MostBoards => Field::choice("No line", "Draw"),
            MoreRow::Done => Field::button("Done"),
        }
    }

    // Input.

    /// Whose name a letter would go into. The screen opens on the game's row, where a player may
    /// type their name straight away.
    fn seat_being_named(&self) -> Option<Seat> {
        let seat = match self.focus {
            Focus::Home(HomeRow::Game) => Seat::First,
            Focus::Home(HomeRow::Player(seat)) => seat,
            _ => return None,
        };
        (self.names.kinds[seat] == PlayerKind::Human).then_some(seat)
    }

    /// The seat whose name `input` edits. The arrows move the caret as far as the name goes, and
    /// beyond it they change who plays.
    fn name_edited_by(&self, input: &Input) -> Option<Seat> {
        let seat = self.seat_being_named()?;
        let is_on_name = self.focus == Focus::Home(HomeRow::Player(seat));
        let name = self.names.text_field(seat);
        let edits = match input {
            Input::Key(Key::Left) => is_on_name && name.has_text_before_caret(),
            Input::Key(Key::Right) => is_on_name && name.has_text_after_caret(),
            Input::Key(Key::Char(' ')) => is_on_name,
            Input::Key(Key::Char(_) | Key::Backspace | Key::Delete | Key::ClearLine) => true,
            Input::Key(Key::Home | Key::End) | Input::Paste(_) => true,
            _ => false,
        };
        edits.then_some(seat)
    }

    fn move_focus(&mut self, focus: Focus) {
        self.has_just_typed &= focus == self.focus;
        self.focus = focus;
    }

    /// Goes where the row with the focus leads, which for any setting is the match.
    fn leave(&mut self, cx: &mut Context) -> Transition {
        match (self.focus, self.settings()) {
            (Focus::Home(HomeRow::History), _) => Transition::push(HistoryScreen::open(cx)),
            (Focus::Home(HomeRow::Puzzle), _) => Transition::push(PuzzleScreen::daily(cx)),
            (Focus::Home(HomeRow::Friend), Ok(settings)) => {
                Transition::push(NetworkScreen::open(settings, false))
            }
            (_, Ok(settings)) => PlayScreen::switch_to(MatchController::new(settings, cx), cx),
            (_, Err(error)) => {
                self.error = Some(error);
                Transition::Stay
            }
        }
    }

    fn change(&mut self, step: Step) {
        let grid = self.variant().rules();
        let (rows, cols) = (grid.rows(), grid.cols());
        let nudge = |number| step.within(number, usize::MAX);
        match self.focus {
            Focus::Home(HomeRow::Game) => self.preset = step.cycle(&Preset::all(), self.preset),
            Focus::Home(HomeRow::Player(seat)) => {
                self.names.kinds[seat] =
                    step.cycle(&PlayerKind::ALL, self.names.kinds[seat].clone());
                self.has_just_typed = false;
            }
            Focus::Home(HomeRow::Symbols) => self.symbol = self.symbol.other(),
            Focus::More(MoreRow::Opener) => self.opener = self.opener.other(),
            Focus::More(MoreRow::FirstTo) => {
                let wins = self.first_to.map_or(0, NonZeroU32::get);
                self.first_to = NonZeroU32::new(match step {
                    Step::Previous => wins.saturating_sub(1),
                    Step::Next => wins.saturating_add(1),
                });
            }
            Focus::More(MoreRow::Rows) => self.resize(nudge(rows), cols),
            Focus::More(MoreRow::Columns) => self.resize(rows, nudge(cols)),
            Focus::More(MoreRow::WinLength) => self.set_board(rows, cols, nudge(grid.k())),
            Focus::More(MoreRow::LongerLine) => {
                self.set_game(rows, cols, grid.k(), !grid.is_exact(), self.swap2())
            }
            Focus::More(MoreRow::Opening) => {
                self.set_game(rows, cols, grid.k(), grid.is_exact(), !self.swap2())
            }
            Focus::More(MoreRow::MostBoards) => self.most_boards = !self.most_boards,
            Focus::Home(_) | Focus::More(MoreRow::Done) => {}
        }
    }

    /// k follows the size until the player sets one of their own.
    fn resize(&mut self, rows: usize, cols: usize) {
        let old = self.variant().rules();
        let k = if old.k() == Rules::default_k(old.rows(), old.cols()) {
            Rules::default_k(rows, cols)
        } else {
            old.k().min(rows.max(cols))
        };
        self.set_board(rows, cols, k);
    }

    fn set_board(&mut self, rows: usize, cols: usize, k: usize) {
        self.set_game(
            rows,
            cols,
            k,
            self.variant().rules().is_exact(),
            self.swap2(),
        );
    }

    /// A board that the rules do not allow changes nothing.
    fn set_game(&mut self, rows: usize, cols: usize, k: usize, is_exact: bool, swap2: bool) {
        if let Ok(rules) = Rules::new(rows, cols, k) {
            self.custom = if is_exact { rules.exact() } else { rules };
            self.custom_swap2 = swap2;
            self.preset = Preset::of(Variant::Standard(self.custom), swap2);
        }
        // Without Swap2, a board on which no longer line fits loses the row that had the focus.
        if !self.rows().contains(&self.focus) {
            self.focus = Focus::More(MoreRow::Done);
        }
    }
}

impl Component for HomeScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        self.error = None;
        if let Input::Click(ClickTarget::Name(seat)) = *input {
            self.move_focus(Focus::Home(HomeRow::Player(seat)));
            return Transition::Stay;
        }
        // A letter on the first row begins a name, but someone who presses `?` there wants help.
        if self.focus == Focus::Home(HomeRow::Game) && matches!(input, Input::Key(Key::Char('?'))) {
            return Transition::push(HelpScreen::about(self));
        }
        if let Some(seat) = self.name_edited_by(input) {
            self.move_focus(Focus::Home(HomeRow::Player(seat)));
            self.has_just_typed |= self.names.edit(seat, input);
            return Transition::Stay;
        }
        let (index, action) = self.form().interpret(input);
        self.move_focus(self.rows()[index]);
        match (action, self.focus) {
            (Some(FormAction::Enter), _) if self.has_just_typed => {
                self.move_focus(self.rows()[index + 1]);
            }
            (Some(FormAction::Enter), Focus::Home(HomeRow::More)) => {
                self.focus = Focus::More(MoreRow::Opener);
            }
            (Some(FormAction::Enter), Focus::More(MoreRow::Done))
            | (Some(FormAction::Back), Focus::More(_)) => self.focus = Focus::Home(HomeRow::Start),
            (Some(FormAction::Enter), _) => return self.leave(cx),
            (Some(FormAction::Change(step)), _) => self.change(step),
            (Some(FormAction::Back), Focus::Home(_)) => return Transition::Pop(None),
            (Some(FormAction::Edit) | None, _) => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let (form, theme) = (&self.form(), ui.theme);
        let layout = HomeLayout::new(window, HomePanel::SIZE)?;
        let game = &self.preset.sample(self.variant(), self.opening_mark());
        ui.render(GamePicture { game, theme }, layout.picture);
        match self.focus {
            Focus::More(_) => {
                let widget = FormWidget { form, theme };
                let height = widget.height(layout.panel.width).min(layout.panel.height);
                ui.render_clickable(
                    widget,
                    Rect {
                        height,
                        ..layout.panel
                    },
                );
            }
            Focus::Home(_) => {
                let length = self.length().to_lowercase();
                let opening = if self.swap2() {
                    "Swap2".to_owned()
                } else {
                    format!("{} opens", self.opening_mark())
                };
                let settings = self.settings().ok();
                let skill_key = settings.as_ref().and_then(SkillKey::of);
                let panel = HomePanel {
                    form,
                    summary: self.preset.summary,
                    names: &self.names,
                    skill: skill_key.map(|key| ui.cx.skills.get(&key)),
                    symbol: self.symbol,
                    more: &format!("{opening}, {length}"),
                    theme,
                };
                ui.render_clickable(panel, layout.panel);
            }
        }
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        let mut hints = self.form().key_hints();
        hints.extend(self.is_typing().then_some(KeyHint {
            label: "ctrl-u",
            footer: None,
            help: Some("clear the name"),
            button: None,
        }));
        hints
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Home screen",
            "Choose a game and press Enter. On a player's row, type a name, or press the right arrow \
             to give that side to the computer at a level. The level adaptive follows your results. \
             Give the computer both sides to watch it play. \
             More has who opens, the length of the match and the size of the board. \
             On a larger board it has whether a longer line wins, and the opening Swap2. \
             For Ultimate it also has whether most boards win a round without a line.",
        )
    }

    fn is_typing(&self) -> bool {
        self.seat_being_named().is_some()
    }
}
