//! The stack of open screens. The top one has the keys, and Esc returns to the one below.

mod cell_name;

use std::{iter, mem, time::Duration};

use cell_name::CellNameEntry;
use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use super::{
    board::BoardView,
    draw::DrawContext,
    event::{ClickTarget, Event, Input, Key, WindowFit},
    keymap::{GlobalAction, KeyHint, global_keymap},
    layout::TooSmall,
    screens::{
        Component, HelpScreen, HomeScreen, LobbyScreen, PlayScreen, PuzzleScreen, ReviewScreen,
        Screen, Transition,
    },
    theme::{Theme, replace_with_ascii},
    widgets::{AlertBand, FrameInfo},
};
use crate::{
    control::{
        Context, Effect, EngineTask, LaunchTarget, LobbyController, MatchController,
        ReviewController,
    },
    net::Endpoint,
    store::{StoreEvent, options::Colours},
    wording::{self, network::OFFER_REMINDER},
};

/// An alert stays until the first key after this long, so that fast play cannot hide it.
const ALERT_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct App {
    /// It is kept apart so that the stack cannot be empty.
    bottom: Screen,
    above: Vec<Screen>,
    /// How the last frame fitted the window.
    fit: WindowFit,
    /// The alerts on show, and when the last one came.
    alert: Option<(String, Duration)>,
    cell_name_entry: CellNameEntry,
}

impl App {
    pub fn new(start: LaunchTarget, cx: &mut Context) -> Self {
        let (bottom, above) = match start {
            LaunchTarget::Home => (HomeScreen::first(), None),
            LaunchTarget::NewMatch(settings) => {
                (PlayScreen::open(MatchController::new(settings, cx)), None)
            }
            LaunchTarget::Resume(match_) => {
                (PlayScreen::open(MatchController::open(*match_, cx)), None)
            }
            LaunchTarget::Import(round) if !round.is_over() => {
                (PlayScreen::open(MatchController::import(round, cx)), None)
            }
            LaunchTarget::Import(round) | LaunchTarget::Review(round) => {
                let review = ReviewScreen::open(ReviewController::new(round.clone(), None, false));
                (
                    PlayScreen::open(MatchController::import(round, cx)),
                    Some(review),
                )
            }
            LaunchTarget::Puzzles {
                first,
                last_settings,
            } => {
                let setup = last_settings
                    .as_ref()
                    .map_or_else(HomeScreen::first, HomeScreen::without_a_match);
                (setup, Some(PuzzleScreen::open(first, cx)))
            }
            LaunchTarget::Lobby { plan, may_resume } => (
                LobbyScreen::at_launch(LobbyController::new(plan, may_resume, cx)),
                None,
            ),
        };
        Self {
            bottom,
            above: Vec::from_iter(above),
            fit: WindowFit::Whole,
            alert: None,
            cell_name_entry: CellNameEntry::Nothing,
        }
    }

    /// Gives `event` to the screens that it is for, and follows their transitions.
    pub fn on_event(&mut self, event: &Event, cx: &mut Context) {
        self.name_match_in_play(cx);
        let top = self.above.len();
        match event {
            Event::Engine(..) => {
                let asker = self
                    .screens()
                    .position(|screen| screen.engine_task().is_some());
                if let Some(from_top) = asker {
                    self.deliver(top - from_top, event, cx);
                }
            }
            Event::Store(StoreEvent::Alert(alert)) => {
                self.show_alert(&wording::store::alert(alert), cx)
            }
            // Each screen takes the answers to its own requests, and ignores the rest.
            Event::Store(_) | Event::Net(..) => {
                let transitions: Vec<_> = (self.screens_mut().zip((0..=top).rev()))
                    .map(|(screen, depth)| (depth, screen.component_mut().on_event(event, cx)))
                    .collect();
                // Only the lowest counts, since it closes the screens above its own.
                let lowest = transitions
                    .into_iter()
                    .rfind(|(_, it)| !matches!(it, Transition::Stay));
                if let Some((depth, transition)) = lowest {
                    self.follow(depth, transition, cx);
                }
            }
            Event::Drawn(fit) => {
                self.fit = *fit;
                self.deliver(top, event, cx);
            }
            Event::Reply(_) => self.deliver(top, event, cx),
        }
    }

    /// Gives `event` to the screen that lies on `depth` others.
    fn deliver(&mut self, depth: usize, event: &Event, cx: &mut Context) {
        let transition = self.screen_at(depth).on_event(event, cx);
        self.follow(depth, transition, cx);
    }

    fn screen_at(&mut self, depth: usize) -> &mut dyn Component {
        match depth.checked_sub(1) {
            Some(index) => self.above[index].component_mut(),
            None => self.bottom.component_mut(),
        }
    }

    fn name_match_in_play(&self, cx: &mut Context) {
        cx.match_in_play = self
            .bottom
            .board()
            .map(|board| board.controller.match_().id());
    }

    /// A transition belongs to the screen at `depth`, which need not be the top one.
    pub(super) fn follow(&mut self, depth: usize, transition: Transition, cx: &mut Context) {
        let parent = depth.saturating_sub(1);
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => {
                self.note_review(&screen, cx);
                self.above.truncate(depth);
                self.above.push(*screen);
            }
            Transition::Pop(reply) => {
                self.above.truncate(parent);
                if let Some(reply) = reply {
                    self.deliver(parent, &Event::Reply(reply), cx);
                }
            }
            Transition::PopAll(reply) => {
                self.above.clear();
                self.deliver(0, &Event::Reply(reply), cx);
            }
            Transition::Replace { bottom, top } => {
                (self.bottom, self.above) = (*bottom, Vec::from_iter(top.map(|top| *top)));
                self.cell_name_entry = CellNameEntry::Nothing;
            }
        }
    }

    /// History can open the review of the round that is still on the board, where an undo would use it as help.
    fn note_review(&mut self, opened: &Screen, cx: &mut Context) {
        if let (Screen::Review(review), Screen::Play(play)) = (opened, &mut self.bottom)
            && let Some(record) = play.controller.match_().record()
            && review.controller.record() == Some(record.id)
        {
            play.controller.note_review(cx);
        }
    }

    /// Gives `input` to the top screen, unless it is a key that works everywhere.
    pub fn on_input(&mut self, input: &Input, cx: &mut Context) {
        self.name_match_in_play(cx);
        self.alert
            .take_if(|(_, since)| cx.now >= *since + ALERT_TIME);
        let cell_name_entry = mem::take(&mut self.cell_name_entry);
        match *input {
            Input::Click(ClickTarget::Key(key)) => self.dispatch(Input::Key(key), cx),
            Input::Key(key) if !self.is_typing() => self.on_shortcut(key, cell_name_entry, cx),
            _ => self.dispatch(input.clone(), cx),
        }
    }

    fn dispatch(&mut self, input: Input, cx: &mut Context) {
        let (top, is_too_small) = (self.above.len(), self.fit == WindowFit::TooSmall);
        match global_keymap(self.is_typing(), true).action_for(&input) {
            Some(GlobalAction::Quit) => cx.send(Effect::Quit),
            Some(GlobalAction::Help) if self.is_help_open() => drop(self.above.pop()),
            Some(GlobalAction::Help) => self.above.push(HelpScreen::about(self.top().component())),
            None if is_too_small && !matches!(input, Input::Key(key) if self.leads_away(key)) => {}
            None => {
                let transition = self.screen_at(top).on_input(&input, cx);
                self.follow(top, transition, cx);
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.top().component().is_typing() && self.fit != WindowFit::TooSmall
    }

    /// Nothing may be played blind, so in a window that is too small only the keys that leave the
    /// screen work. The menu may fit where the board does not.
    fn leads_away(&self, key: Key) -> bool {
        let skips_puzzle = matches!((self.top(), key), (Screen::Puzzle(_), Key::Char('n' | 'o')));
        key == Key::Esc
            || skips_puzzle
            || key == Key::Char('m') && !self.top().component().is_typing()
    }

    fn show_alert(&mut self, text: &str, cx: &Context) {
        let text = match self.alert.take() {
            Some((earlier, _)) => format!("{earlier}\n{text}"),
            None => text.to_owned(),
        };
        self.alert = Some((text, cx.now));
    }

    // The stack, and what is derived from it.

    pub fn top(&self) -> &Screen {
        self.above.last().unwrap_or(&self.bottom)
    }

    /// From the top down.
    fn screens(&self) -> impl Iterator<Item = &Screen> {
        self.above.iter().rev().chain(iter::once(&self.bottom))
    }

    fn screens_mut(&mut self) -> impl Iterator<Item = &mut Screen> {
        self.above
            .iter_mut()
            .rev()
            .chain(iter::once(&mut self.bottom))
    }

    fn is_help_open(&self) -> bool {
        matches!(self.top(), Screen::Help(_))
    }

    /// The uppermost board that is played on.
    pub fn board(&self) -> Option<BoardView<'_>> {
        self.screens().find_map(Screen::board)
    }

    /// The engine works for the uppermost screen that needs it.
    pub fn engine_task(&self) -> Option<EngineTask> {
        let decides = |screen: &&Screen| screen.engine_task().is_some() || screen.pauses_match();
        self.screens().find(decides)?.engine_task()
    }

    /// The network works for the uppermost screen that has an endpoint.
    pub fn endpoint(&self) -> Option<Endpoint> {
        self.screens().find_map(Screen::endpoint)
    }

    pub fn is_animating(&self, cx: &Context) -> bool {
        let is_lighting_line = self
            .board()
            .is_some_and(|board| board.state.line_progress(cx) < 1.0);
        is_lighting_line
            || matches!(self.top(), Screen::Play(play) if play.confetti(cx).is_some())
            || matches!(self.top(), Screen::Puzzle(puzzle) if puzzle.is_playing_refutation(cx))
    }

    /// The store's alert, or else a reminder of an offer that another screen hides.
    pub fn alert(&self) -> Option<&str> {
        let has_offer = self
            .bottom
            .board()
            .is_some_and(|board| board.controller.has_offer_to_answer());
        let reminder = (has_offer && !self.above.is_empty()).then_some(OFFER_REMINDER);
        self.alert
            .as_ref()
            .map(|(text, _)| text.as_str())
            .or(reminder)
    }

    // Drawing.

    /// Unless it `allows_colour`, no colour is set at all, whatever the options say.
    pub fn draw(&self, buf: &mut Buffer, cx: &Context, allows_colour: bool) -> FrameInfo {
        let colours = if allows_colour {
            cx.options.colours
        } else {
            Colours::None
        };
        let (theme, window) = (Theme::new(colours, cx.options.ascii), buf.area);
        let band = AlertBand {
            save_error: cx.save_error.as_deref(),
            alert: self.alert(),
            theme,
        };
        // The band takes rows of its own at the top. Only where the screen needs them all does it lie
        // over the last ones, so it never hides the board.
        let height = band.height(window.width).min(window.height);
        let mut band_area = Rect { height, ..window };
        let below_band = Rect {
            y: band_area.bottom(),
            height: window.height - height,
            ..window
        };
        let mut info = self.draw_screen(below_band, buf, cx, theme);
        if height > 0 && info.fit == WindowFit::TooSmall {
            buf.reset();
            info = self.draw_screen(window, buf, cx, theme);
            band_area.y = window.bottom() - height;
        }
        band.render(band_area, buf);

        if cx.options.ascii {
            replace_with_ascii(buf);
        }
        info
    }

    fn draw_screen(&self, window: Rect, buf: &mut Buffer, cx: &Context, theme: Theme) -> FrameInfo {
        let mut ui = DrawContext {
            cx,
            theme,
            buf,
            info: FrameInfo::default(),
            board: self.board(),
            board_has_keys: self.top().board().is_some(),
        };
        // The prompt covers only the status of the screen that opened it.
        if let (Screen::Prompt(_), Some(parent)) = (self.top(), self.screens().nth(1)) {
            let _ = parent.component().draw(&mut ui, window);
        }
        let screen = self.top().component();
        let mut hints: Vec<KeyHint> = screen.key_hints();
        let (footer, is_typing) = match screen.draw(&mut ui, window) {
            Ok(footer) => (footer, screen.is_typing()),
            Err(TooSmall(needed)) => {
                hints.retain(|hint| hint.button.is_some_and(|key| self.leads_away(key)));
                (ui.too_small(window, needed), false)
            }
        };
        hints.extend(global_keymap(is_typing, !self.is_help_open()).hints);
        ui.footer(hints, footer);
        ui.info
    }
}
