//! One puzzle after another, without end.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use tictactoe::{Mark, Puzzle};

use super::{Component, HelpTopic, LegendSymbol, PromptScreen, Screen, Transition};
use crate::{
    control::{
        Context, MatchCommand, MatchEvent, Phase, PuzzleCommand, PuzzleController, PuzzleSpec,
    },
    tui::{
        board::{BoardAction, BoardState, BoardView, bind_placing_keys, bind_prompt_key},
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{
            ClickTarget, Event, Input,
            Key::{self, Char},
            Reply,
        },
        keymap::{KeyHint, Keymap, Priority},
        layout::BoardLayout,
        theme::Theme,
        widgets::{Annotations, Heading, panel},
    },
    wording,
};

const PANEL_HEIGHT: u16 = 6;

#[derive(Clone, Debug)]
pub struct PuzzleScreen {
    pub controller: PuzzleController,
    /// `None` until the first puzzle has been generated.
    state: Option<BoardState>,
}

#[derive(Clone)]
enum PuzzleAction {
    Board(BoardAction),
    Command(PuzzleCommand),
    /// Enter after the winning move, which may still be held down.
    NextOnceSeen,
    Prompt,
    Back,
}

impl PuzzleScreen {
    pub fn open(first: PuzzleSpec, cx: &mut Context) -> Screen {
        Screen::Puzzle(Self {
            controller: PuzzleController::new(first, cx),
            state: None,
        })
    }

    pub fn daily(cx: &mut Context) -> Screen {
        Self::open(PuzzleSpec::of_day(cx.today), cx)
    }

    pub fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView {
            controller: &self.controller.attempt()?.controller,
            state: self.state.as_ref()?,
        })
    }

    fn keymap(&self) -> Keymap<PuzzleAction> {
        use PuzzleAction::Command;
        let mut keys = Keymap::new();
        if let Some(attempt) = self.controller.attempt() {
            let enter = match attempt.phase {
                Phase::Solving | Phase::WaitingForSolution => None,
                Phase::Refuted { .. } => Some((Command(PuzzleCommand::TryAgain), "try again")),
                Phase::Solution(_) => Some((Command(PuzzleCommand::Next), "next puzzle")),
                Phase::Solved => Some((PuzzleAction::NextOnceSeen, "next puzzle")),
            };
            if let Some((action, word)) = enter {
                keys.bind_enter(action)
                    .footer(word, Priority::High)
                    .help(word);
            }
            if attempt.phase == Phase::Solving {
                bind_placing_keys(&mut keys, &attempt.controller, PuzzleAction::Board);
                bind_prompt_key(&mut keys, &attempt.controller, PuzzleAction::Prompt);
            }
            if !attempt.is_done() {
                keys.bind_char("s", Command(PuzzleCommand::ShowSolution))
                    .footer("solution", Priority::Normal)
                    .help("show the solution");
            }
            keys.bind_char("n", Command(PuzzleCommand::Next))
                .footer_if(!attempt.is_done(), "skip", Priority::Low)
                .help("skip to the next puzzle");
            keys.bind(
                "r",
                &[Char('r'), Char('u')],
                Command(PuzzleCommand::StartOver),
            )
            .footer_if(attempt.is_done(), "restart", Priority::Normal)
            .help("restart this puzzle");
        }
        keys.bind_back(PuzzleAction::Back);
        keys
    }

    fn action_for(&self, input: &Input) -> Option<PuzzleAction> {
        let is_solving = self
            .controller
            .attempt()
            .is_some_and(|attempt| attempt.phase == Phase::Solving);
        match *input {
            Input::Key(key) => self.keymap().action(key),
            Input::Click(ClickTarget::Cell(cell)) if is_solving => Some(PuzzleAction::Board(
                BoardAction::Command(MatchCommand::Place(cell)),
            )),
            Input::Click(ClickTarget::Cell(_)) => self.keymap().action(Key::Enter),
            _ => None,
        }
    }

    fn act(&mut self, action: PuzzleAction, cx: &mut Context) -> Transition {
        let command = match (action, self.controller.attempt().zip(self.state.as_mut())) {
            (PuzzleAction::Back, _) => return Transition::Pop(None),
            (_, None) => None,
            (PuzzleAction::Prompt, Some((attempt, _))) => {
                return Transition::push(PromptScreen::open(attempt.controller.round()));
            }
            (PuzzleAction::Board(action), Some((attempt, state))) => state
                .command_for(action, &attempt.controller, cx.now)
                .map(PuzzleCommand::Play),
            (PuzzleAction::NextOnceSeen, Some((_, state))) => {
                state.accepts_enter(cx.now).then_some(PuzzleCommand::Next)
            }
            (PuzzleAction::Command(command), _) => Some(command),
        };
        if let Some(command) = command {
            let events = self.controller.apply(command, cx);
            self.on_events(events, cx);
        }
        Transition::Stay
    }

    fn on_events(&mut self, events: Vec<MatchEvent>, cx: &Context) {
        if let Some(attempt) = self.controller.attempt() {
            let state = self
                .state
                .get_or_insert_with(|| BoardState::new(&attempt.controller));
            state.on_events(events, &attempt.controller, cx.now);
        }
    }

    /// How hard the puzzle is, and how many have been solved.
    fn draw_panel(&self, ui: &mut DrawContext, area: Rect) {
        let (theme, today, length) = (ui.theme, ui.cx.today, self.controller.spec().length);
        let diamond = |level| {
            if level <= length {
                Span::styled("◆", theme.mark(Mark::X))
            } else {
                Span::styled("◇", theme.faint)
            }
        };
        let goal = Line::styled(format!("Win in {length}"), Theme::STRONG);
        let mut entries: Vec<(Line, Line)> = vec![(goal, Puzzle::LENGTHS.map(diamond).collect())];
        if let Some(progress) = self.controller.progress() {
            let counts = [
                ("Solved", progress.solved),
                ("Days in a row", progress.streak_on(today)),
                ("Longest run", progress.best_streak),
            ];
            let entry = |(name, count): (&'static str, u32)| {
                (name.into(), Line::styled(count.to_string(), Theme::STRONG))
            };
            entries.extend(counts.map(entry));
        }
        let block = panel(wording::puzzle::title(&self.controller, today), theme);
        let rows = block.inner(area).rows();
        ui.render(block, area);
        for ((name, value), row) in entries.into_iter().zip(rows) {
            ui.render(name, row);
            ui.render(value.right_aligned(), row);
        }
    }
}

impl Component for PuzzleScreen {
    fn update(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Input(input) => {
                if let Some(action) = self.action_for(input) {
                    return self.act(action, cx);
                }
            }
            Event::Reply(Reply::Command(command)) => {
                return self.act(
                    PuzzleAction::Board(BoardAction::Command(command.clone())),
                    cx,
                );
            }
            Event::Engine(task, result) => {
                let events = self.controller.on_engine(task, result, cx);
                self.on_events(events, cx);
            }
            Event::Store(event) => self.controller.on_store(event),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let Some((attempt, board)) = self.controller.attempt().zip(self.board()) else {
            let [body, footer] = body_and_footer(window)?;
            ui.message(
                body,
                wording::puzzle::title(&self.controller, ui.cx.today),
                "Making it…",
            );
            return Ok(footer);
        };
        let game = &attempt.shown_game();
        let layout = BoardLayout::new(window, game)?;
        let mut widget = ui.board_widget(board, &layout);
        if !attempt.shown_line().is_empty() {
            (widget.game, widget.cursor) = (game, None);
            widget.annotations = Annotations {
                numbered: attempt.shown_line().len(),
                ..Annotations::default()
            };
        }
        ui.render_clickable(widget, layout.board);
        let status =
            wording::puzzle::status(attempt, board.state.notice.as_ref(), ui.cx.options.digits);
        ui.status(&status, &layout);

        let heading = Heading {
            variant: game.variant(),
            activity: Some("Puzzle"),
            theme: ui.theme,
        };
        let [heading_area, panel_area, _] =
            layout.side_rows(PANEL_HEIGHT.min(layout.side.height - 1));
        ui.render(heading, heading_area);
        self.draw_panel(ui, panel_area);
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let text = "Win for X in the number of moves that is given, against the best defence. The next puzzle is \
                    harder if you needed no help, and easier after a wrong move, a skip or the solution.";
        HelpTopic {
            game: self
                .board()
                .map(|board| board.controller.round().game().clone()),
            signs: LegendSymbol::ON_EVERY_BOARD.to_vec(),
            ..HelpTopic::new("Puzzles", text)
        }
    }
}
