//! One puzzle after another, without end.

use std::time::Duration;

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};
use tictactoe::PuzzleKind;

use super::{Component, HelpTopic, LegendSymbol, PromptScreen, Screen, ShareScreen, Transition};
use crate::{
    coach::after_line,
    control::{
        Attempt, Context, FirstPuzzle, MatchCommand, MatchEvent, Phase, PuzzleCommand,
        PuzzleController,
    },
    matches::progress::{DayResult, HintStep},
    tui::{
        board::{BoardState, BoardView, CursorStep, bind_placing_keys, bind_prompt_key},
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{
            ClickTarget, Event, Input,
            Key::{self, Char},
            Reply, Step,
        },
        keymap::{KeyHint, Keymap, Priority},
        layout::{BoardLayout, heading_height},
        widgets::{Annotations, Heading, ProgressPanel},
    },
    wording::{self, Status},
};

/// How long each move of a refutation stays before the next, which is time to read its reason.
const REFUTATION_MOVE_TIME: Duration = Duration::from_millis(1600);

#[derive(Clone, Debug)]
pub struct PuzzleScreen {
    pub controller: PuzzleController,
    /// `None` until the first puzzle has been generated.
    state: Option<BoardState>,
    playback: Playback,
}

/// How far a refutation has been played out.
#[derive(Clone, Copy, Debug)]
enum Playback {
    /// It began at this time, and goes on by itself.
    Running(Duration),
    /// This many moves are shown, and the arrow keys change that.
    Paused(usize),
}

#[derive(Clone)]
enum PuzzleAction {
    MoveCursor(CursorStep),
    Command(PuzzleCommand),
    /// Enter after the winning move, which may still be held down.
    NextOnceSeen,
    StepRefutation(Step),
    Share(String),
    Prompt,
    Back,
}

fn play(command: MatchCommand) -> PuzzleAction {
    PuzzleAction::Command(PuzzleCommand::Play(command))
}

impl PuzzleScreen {
    pub fn open(first: FirstPuzzle, cx: &mut Context) -> Screen {
        Screen::Puzzle(Self {
            controller: PuzzleController::new(first, cx),
            state: None,
            playback: Playback::Paused(1),
        })
    }

    pub fn daily(cx: &mut Context) -> Screen {
        Self::open(FirstPuzzle::Daily(PuzzleKind::Win), cx)
    }

    pub fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView {
            controller: &self.controller.attempt()?.controller,
            state: self.state.as_ref()?,
        })
    }

    pub fn status(&self, cx: &Context) -> Option<Status> {
        let (attempt, state) = self.controller.attempt().zip(self.state.as_ref())?;
        let (origin, notice) = (self.controller.origin(), state.notice.as_ref());
        let moves_shown = self.moves_shown(attempt, cx);
        Some(wording::puzzle::status(
            attempt,
            &origin,
            notice,
            moves_shown,
            cx.options.digits,
        ))
    }

    pub fn is_playing_refutation(&self, cx: &Context) -> bool {
        let has_more = |attempt| self.moves_shown(attempt, cx) < attempt.line_to_show().len();
        matches!(self.playback, Playback::Running(_))
            && self.controller.attempt().is_some_and(has_more)
    }

    /// How many moves of the attempt's line are on the board.
    fn moves_shown(&self, attempt: &Attempt, cx: &Context) -> usize {
        let all = attempt.line_to_show().len();
        match (&attempt.phase, self.playback) {
            (Phase::Refuted(_), Playback::Paused(moves)) => all.min(moves),
            (Phase::Refuted(_), Playback::Running(since)) => {
                let later_moves = cx
                    .now
                    .saturating_sub(since)
                    .div_duration_f32(REFUTATION_MOVE_TIME);
                all.min(1 + later_moves as usize)
            }
            _ => all,
        }
    }

    fn keymap(&self) -> Keymap<PuzzleAction> {
        use PuzzleAction::Command;
        let mut keys = Keymap::new();
        if let Some(attempt) = self.controller.attempt() {
            self.bind_keys_of_phase(&mut keys, attempt);
            let is_done = attempt.is_done();
            if !is_done {
                keys.bind_char("s", Command(PuzzleCommand::ShowSolution))
                    .footer("solution", Priority::Normal)
                    .help("show the solution");
            }
            keys.bind_char("n", Command(PuzzleCommand::Next))
                .footer_if(!is_done, "skip", Priority::Low)
                .help("skip to the next puzzle");
            keys.bind_char("o", Command(PuzzleCommand::NextSeries))
                .footer_if(is_done, "other kind", Priority::Normal)
                .help("today's puzzle, other kind");
            keys.bind(
                "r",
                &[Char('r'), Char('u')],
                Command(PuzzleCommand::StartOver),
            )
            .footer_if(is_done, "restart", Priority::Low)
            .help("restart this puzzle");
        }
        keys.bind_back(PuzzleAction::Back);
        keys
    }

    fn bind_keys_of_phase(&self, keys: &mut Keymap<PuzzleAction>, attempt: &Attempt) {
        let mut bind_enter = |action, word| {
            keys.bind_enter(action)
                .footer(word, Priority::High)
                .help(word);
        };
        match attempt.phase {
            Phase::WaitingForSolution => {}
            Phase::Solving => {
                if let Some(board) = self.board() {
                    bind_placing_keys(keys, board, play, PuzzleAction::MoveCursor);
                }
                if let Some(hint) = keys
                    .hints
                    .iter_mut()
                    .find(|key| key.button == Some(Char('t')))
                {
                    hint.help("hint: theme, line, then cell");
                }
                bind_prompt_key(keys, &attempt.controller, PuzzleAction::Prompt);
            }
            Phase::Refuted(_) => {
                bind_enter(PuzzleAction::Command(PuzzleCommand::TryAgain), "try again");
                keys.bind_left_right(PuzzleAction::StepRefutation)
                    .footer("step", Priority::Normal)
                    .help("step through the answer");
            }
            Phase::Solution(_) => bind_enter(PuzzleAction::Command(PuzzleCommand::Next), "next"),
            Phase::Solved => bind_enter(PuzzleAction::NextOnceSeen, "next"),
        }
        let share_line = wording::puzzle::share_line(attempt, &self.controller.origin());
        if let Some(line) = share_line.filter(|_| attempt.is_done()) {
            keys.bind_char("c", PuzzleAction::Share(line))
                .footer("share", Priority::Normal)
                .help("copy a line to share");
        }
    }

    fn action_for(&self, input: &Input) -> Option<PuzzleAction> {
        let is_solving = self
            .controller
            .attempt()
            .is_some_and(|attempt| attempt.phase == Phase::Solving);
        match *input {
            Input::Key(key) => self.keymap().action(key),
            Input::Click(ClickTarget::Cell(cell)) if is_solving => {
                Some(play(MatchCommand::Place(cell)))
            }
            Input::Click(ClickTarget::Cell(_)) => self.keymap().action(Key::Enter),
            _ => None,
        }
    }

    fn act(&mut self, action: PuzzleAction, cx: &mut Context) -> Transition {
        let command = match (action, self.controller.attempt().zip(self.state.as_mut())) {
            (PuzzleAction::Back, _) => return Transition::Pop(None),
            (PuzzleAction::Share(line), _) => {
                return Transition::push(ShareScreen::of_result(line, cx));
            }
            (_, None) => None,
            (PuzzleAction::Prompt, Some((attempt, _))) => {
                return Transition::push(PromptScreen::open(attempt.controller.round(), ""));
            }
            (PuzzleAction::MoveCursor(step), Some((attempt, state))) => state
                .move_cursor(step, &attempt.controller)
                .map(PuzzleCommand::Play),
            (PuzzleAction::NextOnceSeen, Some((_, state))) => {
                state.accepts_enter(cx.now).then_some(PuzzleCommand::Next)
            }
            (PuzzleAction::StepRefutation(step), Some((attempt, _))) => {
                let moves =
                    step.within(self.moves_shown(attempt, cx), attempt.line_to_show().len());
                self.playback = Playback::Paused(moves.max(1));
                None
            }
            (PuzzleAction::Command(command), Some((_, state))) => {
                if matches!(command, PuzzleCommand::Play(_)) {
                    state.notice = None;
                }
                Some(command)
            }
        };
        if let Some(command) = command {
            let events = self.controller.apply(command, cx);
            self.on_events(events, cx);
        }
        Transition::Stay
    }

    fn on_events(&mut self, events: Vec<MatchEvent>, cx: &Context) {
        let Some(attempt) = self.controller.attempt() else {
            return;
        };
        // Taking a wrong move back loads the position before it.
        if events.contains(&MatchEvent::PositionLoaded) {
            self.playback = if cx.options.motion {
                Playback::Running(cx.now)
            } else {
                Playback::Paused(1)
            };
        }
        let state = self
            .state
            .get_or_insert_with(|| BoardState::new(&attempt.controller));
        state.on_events(events, &attempt.controller, cx.now);
    }

    /// Returns the room that is left below the panel.
    fn draw_side(&self, ui: &mut DrawContext, attempt: &Attempt, layout: &BoardLayout) -> Rect {
        let (theme, today) = (ui.theme, ui.cx.today());
        let heading = Heading {
            variant: attempt.game().variant(),
            activity: Some(wording::puzzle::title(&self.controller.origin(), today)),
            theme,
        };
        let panel = ProgressPanel {
            puzzles: &self.controller,
            today,
            theme,
        };
        let room = layout.side.height - heading_height(layout.side.height);
        let [heading_area, panel_area, rest] = layout.side_rows(panel.height().min(room));
        ui.render(heading, heading_area);
        ui.render(panel, panel_area);
        rest.inner(Margin::new(2, u16::from(rest.height > 2)))
    }
}

fn annotations(attempt: &Attempt, moves_shown: usize) -> Annotations<'_> {
    let mut annotations = Annotations {
        numbered: moves_shown,
        ..Annotations::default()
    };
    match attempt.hint() {
        Some((HintStep::Line, clue)) => annotations.related.clone_from(&clue.line),
        Some((HintStep::Cell, clue)) => annotations.hint = Some(clue.cell),
        Some((HintStep::Theme, _)) | None => {}
    }
    annotations
}

/// What [`annotations`] puts on the board, in words.
fn board_legend(attempt: &Attempt) -> Option<&'static str> {
    match attempt.hint() {
        Some((HintStep::Line, _)) => Some("◇ marks the line"),
        Some((HintStep::Cell, _)) => Some("◆ marks the cell"),
        _ if attempt.line_to_show().is_empty() => None,
        _ => Some("Numbers give the move order"),
    }
}

impl Component for PuzzleScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        self.action_for(input)
            .map_or(Transition::Stay, |action| self.act(action, cx))
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Reply(Reply::Command(command)) => return self.act(play(command.clone()), cx),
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
        let (Some(attempt), Some(board), Some(mut status)) =
            (self.controller.attempt(), self.board(), self.status(ui.cx))
        else {
            let [body, footer] = body_and_footer(window)?;
            let title = wording::puzzle::title(&self.controller.origin(), ui.cx.today());
            ui.message(body, title, "Making it…");
            return Ok(footer);
        };
        let moves_shown = self.moves_shown(attempt, ui.cx);
        let game = &after_line(attempt.game(), &attempt.line_to_show()[..moves_shown]);
        let layout = BoardLayout::new(window, game)?;
        let mut widget = ui.board_widget(board, &layout);
        (widget.game, widget.annotations) = (game, annotations(attempt, moves_shown));
        if attempt.phase != Phase::Solving {
            (widget.cursor, widget.in_play) = (None, None);
        }
        ui.render_clickable(widget, layout.board);
        let spare = self.draw_side(ui, attempt, &layout);
        if let Some(words) = board_legend(attempt) {
            let legend = Line::styled(words, ui.theme.faint);
            if !spare.is_empty() && legend.width() <= spare.width.into() {
                ui.render(legend, spare);
            } else if attempt.hint().is_some() {
                // The status drops its last sentences first, so this comes right after the hint.
                status.details.truncate(1);
                status.details.push(words.to_owned());
            } else {
                status.details.push(words.to_owned());
            }
        }
        ui.status(&status, &layout);
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let mut topic = HelpTopic::new("Puzzles", wording::puzzle::RULES);
        if let Some(game) = self.controller.attempt().map(Attempt::game) {
            topic.signs = LegendSymbol::on_board_of(game);
            topic.game = Some(game.clone());
        }
        topic
            .signs
            .retain(|(sign, _)| !matches!(sign, LegendSymbol::Turn));
        topic.signs.extend([
            (LegendSymbol::MoveNumbers, "the order of moves"),
            (
                LegendSymbol::Day(Some(DayResult::Solved)),
                "a day with one solved",
            ),
            (
                LegendSymbol::Day(Some(DayResult::Helped)),
                "solved only with help",
            ),
            (LegendSymbol::Day(None), "a day with none"),
        ]);
        topic
    }
}
