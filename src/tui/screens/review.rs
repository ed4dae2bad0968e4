//! Stepping through a round with the coach.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};
use tictactoe::Mark;

use super::{Component, HelpTopic, LegendSymbol, PlayScreen, Screen, Transition};
use crate::{
    coach::MoveSign,
    control::{Context, ReviewCommand, ReviewController, ReviewEvent},
    tui::{
        draw::{DrawContext, DrawResult},
        event::{
            ClickTarget, Event, Input,
            Key::{self, Char},
            Step,
        },
        keymap::{KeyHint, Keymap, Priority},
        layout::BoardLayout,
        widgets::{
            Annotations, BoardWidget, EvalGraph, Heading, MovesPanel, SummaryPanel, values_legend,
        },
    },
    wording::{self, coach::review::summary},
};

#[derive(Clone, Debug)]
pub struct ReviewScreen {
    pub controller: ReviewController,
}

#[derive(Clone, Copy)]
enum ReviewAction {
    Command(ReviewCommand),
    Back,
}

impl ReviewScreen {
    pub fn open(controller: ReviewController) -> Screen {
        Screen::Review(Self { controller })
    }

    fn keymap(&self) -> Keymap<ReviewAction> {
        use ReviewAction::{Back, Command};
        use ReviewCommand::{NextMistake, PreviousMistake, Show, ShowLine, ToggleValues};
        let (analysis, shown) = (self.controller.analysis(), self.controller.shown());
        let (steps, line_length) = (self.controller.line_steps(), self.controller.line().1.len());
        let is_in_line = steps > 0;

        let mut keys = Keymap::new();
        let one_move = |step: Step| {
            if is_in_line {
                Command(ShowLine(step.within(steps, line_length)))
            } else {
                Command(Show(step.within(shown, analysis.length())))
            }
        };
        keys.bind_left_right(one_move)
            .footer("step", Priority::High)
            .help("step through the moves");
        let one_mistake = |step| match step {
            Step::Previous => Command(PreviousMistake),
            Step::Next => Command(NextMistake),
        };
        keys.bind_up_down(one_mistake)
            .footer("mistakes", Priority::Normal)
            .help("jump between mistakes");
        let is_line_offered =
            steps < line_length && (is_in_line || analysis.mistake(shown).is_some());
        let word = if is_in_line { "go on" } else { "why" };
        keys.bind(
            "space",
            &[Char(' ')],
            Command(ShowLine(Step::Next.around(steps, line_length + 1))),
        )
        .footer_if(is_line_offered, word, Priority::High)
        .help("see why, and go on through the line");
        keys.bind_each("home", [(Key::Home, Command(Show(0)))])
            .help("the empty board");
        keys.bind_each("end", [(Key::End, Command(Show(analysis.length())))])
            .footer_if(shown < analysis.length(), "summary", Priority::Low)
            .help("the last move, and the summary");
        let (word, help) = match self.controller.move_to_retry() {
            Some(number) if number == shown => ("retry", "retry this move (or p)"),
            Some(_) => ("retry yours", "retry yours: your mistake (or p)"),
            None => ("play on", "play on from here (or p)"),
        };
        keys.bind(
            "enter",
            &[Key::Enter, Char('p')],
            Command(ReviewCommand::Retry),
        )
        .footer(word, Priority::High)
        .help(help);
        keys.bind_char("a", Command(ToggleValues))
            .footer("values", Priority::Normal)
            .help("show or hide values of the moves");
        keys.bind_back(if is_in_line {
            Command(ShowLine(0))
        } else {
            Back
        });
        keys.bind_char("v", Back);
        keys
    }

    /// Draws the column beside the board, and returns whether it holds the summary.
    fn draw_side(&self, ui: &mut DrawContext, layout: &BoardLayout, rows: [Rect; 3]) -> bool {
        let (review, theme) = (&self.controller, ui.theme);
        let (analysis, game) = (review.analysis(), &review.shown_game());
        let heading = Heading {
            variant: game.variant(),
            activity: Some("Review"),
            theme,
        };
        let [heading_area, mut graph_area, mut rest] = rows;
        ui.render(heading, heading_area);

        let (summary, room) = (SummaryPanel { analysis, theme }, graph_area.union(rest));
        let summary_height = (review.shows_summary().then(|| summary.height(room.width)))
            .filter(|&height| height <= room.height);
        if let Some(height) = summary_height {
            // The summary comes before the graph, and both before the moves.
            let graph_height =
                EvalGraph::height_within(graph_area.height.min(room.height - height));
            let rows = Layout::vertical([Length(graph_height), Length(height), Fill(1)]);
            let summary_area;
            [graph_area, summary_area, rest] = room.layout(&rows);
            ui.render(summary, summary_area);
        }
        ui.render_clickable(EvalGraph { review, theme }, graph_area);
        let moves = MovesPanel {
            game: analysis.round().game(),
            digits: ui.cx.options.digits,
            review: Some(review),
            theme,
        };
        ui.values_or_moves(game, review.values(), moves, layout, rest);
        summary_height.is_some()
    }
}

fn transition_for(event: Option<ReviewEvent>) -> Transition {
    match event {
        Some(ReviewEvent::PracticeStarted(practice)) => {
            Transition::push(PlayScreen::open(*practice))
        }
        Some(ReviewEvent::AnalysisFinished) | None => Transition::Stay,
    }
}

impl Component for ReviewScreen {
    fn on_input(&mut self, input: &Input, _cx: &mut Context) -> Transition {
        let command = match (input, self.keymap().action_for(input)) {
            (&Input::Click(ClickTarget::Move(moves)), _) => ReviewCommand::Show(moves),
            (_, Some(ReviewAction::Command(command))) => command,
            (_, Some(ReviewAction::Back)) => return Transition::Pop(None),
            (_, None) => return Transition::Stay,
        };
        transition_for(self.controller.apply(command))
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Engine(task, result) => {
                transition_for(self.controller.on_engine(task, result, cx))
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let (review, theme, digits) = (&self.controller, ui.theme, ui.cx.options.digits);
        let (game, values) = (&review.shown_game(), review.values());
        let mut layout = BoardLayout::new(window, game)?;
        // The better move belongs to the position before, and would be in the way of a line or values.
        let has_other_notes = review.line_steps() > 0 || !values.is_empty();
        let mistake = review
            .analysis()
            .mistake(review.shown())
            .filter(|_| !has_other_notes);
        let board = BoardWidget {
            game,
            scale: layout.style.scale,
            digits,
            cursor: None,
            in_play: None,
            annotations: Annotations {
                hint: mistake.map(|mistake| mistake.comparison.better),
                related: mistake.map_or(Vec::new(), |mistake| mistake.comparison.lit_cells()),
                values,
                numbered: review.line_steps(),
                ..Annotations::default()
            },
            line_progress: 1.0,
            theme,
        };
        ui.render_clickable(board, layout.board);
        let mut status = wording::coach::review::status(review, digits);
        status
            .details
            .extend(values_legend(values, layout.geometry(game)));
        // The graph keeps its place from move to move. Only the list below it gives way to the status.
        let [heading, graph, mut list] = layout.side_rows(EvalGraph::height(layout.side.height));
        // The summary needs the rows of the column, or else takes the place of the status.
        if !review.shows_summary() {
            let panel = ui.status_panel(&status, &layout);
            layout.fit_status(panel.height(layout.status.width));
            list.height = layout.side.bottom().saturating_sub(list.y);
        }
        let rows = [heading, graph, list].map(|area| area.intersection(layout.side));
        let has_summary_panel = self.draw_side(ui, &layout, rows);
        if review.shows_summary() && !has_summary_panel && mistake.is_none() {
            let counts = |side| summary(review.analysis(), side).player_and_counts();
            status.details = [Mark::X, Mark::O].map(counts).into();
        }
        ui.status(&status, &layout);
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let text = "The graph shows who was ahead, from the first move to the last. The more of its height a side has, the better that side stood. All of it is a proved win.";
        HelpTopic {
            game: Some(self.controller.shown_game()),
            signs: vec![
                (LegendSymbol::Shown, "the position on show"),
                (LegendSymbol::MoveSign(MoveSign::Blunder), "a blunder"),
                (LegendSymbol::MoveSign(MoveSign::Mistake), "a mistake"),
                (
                    LegendSymbol::MoveSign(MoveSign::OnlyMove),
                    "the only good move",
                ),
                (LegendSymbol::Hint, "the better move"),
                (LegendSymbol::Related, "what the coach speaks of"),
                (LegendSymbol::LastMove, "the move that was played"),
            ],
            ..HelpTopic::new("Review", text)
        }
    }
}
