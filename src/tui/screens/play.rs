//! A match, or practice from a position of the review.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{
    Component, ConfirmScreen, HelpTopic, LegendSymbol, MenuScreen, PromptScreen, ReviewScreen,
    Screen, ShareScreen, Transition,
};
use crate::{
    control::{
        Context, Effect, MatchCommand, MatchController, MatchEvent, NetSession, Notice,
        ReviewAccess,
    },
    matches::MatchChange,
    tui::{
        board::{BoardState, BoardView, CursorStep, bind_placing_keys, bind_prompt_key},
        draw::{DrawContext, DrawResult},
        event::{
            ClickTarget, Event, Input,
            Key::{self, Char},
            Reply,
        },
        keymap::{KeyHint, Keymap, Priority},
        layout::BoardLayout,
        widgets::{Heading, MatchResultPanel, MovesPanel, ScorePanel},
    },
    wording::{Confirmation, network::invitation, play::ULTIMATE_CELL_NAMES, swap2},
};

/// How long confetti falls when a match is won.
const CONFETTI_TIME: Duration = Duration::from_millis(1600);

#[derive(Clone, Debug)]
pub struct PlayScreen {
    pub controller: Box<MatchController>,
    state: BoardState,
    /// When the match was won, if that was seen to happen and no key has been pressed since.
    match_won_at: Option<Duration>,
}

#[derive(Clone)]
enum PlayAction {
    Command(MatchCommand),
    MoveCursor(CursorStep),
    /// Enter after a result: a restart, once the result has had time to be seen.
    PlayAgain,
    CopyInvitation,
    Confirm(Confirmation, MatchCommand),
    Prompt,
    Review,
    Menu,
    LeavePractice,
}

impl PlayScreen {
    pub fn open(controller: MatchController) -> Screen {
        let state = BoardState::new(&controller);
        let controller = Box::new(controller);
        Screen::Play(Self {
            controller,
            state,
            match_won_at: None,
        })
    }

    /// Closes every screen, and plays this match.
    pub fn switch_to(controller: MatchController, cx: &mut Context) -> Transition {
        cx.seed.advance();
        Transition::replace(Self::open(controller))
    }

    pub fn board(&self) -> BoardView<'_> {
        BoardView {
            controller: &self.controller,
            state: &self.state,
        }
    }

    /// How far the confetti for a won match has fallen, from 0 to 1, while it is falling.
    pub fn confetti(&self, cx: &Context) -> Option<f32> {
        let elapsed = cx.now.saturating_sub(self.match_won_at?);
        let is_falling = cx.options.motion && elapsed < CONFETTI_TIME;
        is_falling.then(|| elapsed.div_duration_f32(CONFETTI_TIME))
    }

    fn on_events(&mut self, events: Vec<MatchEvent>, now: Duration) {
        if events.contains(&MatchEvent::PositionChanged) {
            self.match_won_at = self.controller.match_().winner().map(|_| now);
        }
        self.state.on_events(events, &self.controller, now);
    }

    fn on_reply(&mut self, reply: &Reply, cx: &mut Context) -> Transition {
        match reply {
            Reply::Command(command) => self.apply(command.clone(), cx),
            Reply::Confirmed => self.open_review(cx),
            Reply::Share => Transition::push(ShareScreen::open(self.controller.round(), cx)),
        }
    }

    fn apply(&mut self, command: MatchCommand, cx: &mut Context) -> Transition {
        self.state.notice = None;
        let events = self.controller.apply(command, cx);
        self.on_events(events, cx.now);
        Transition::Stay
    }

    fn copy_invitation(&mut self, cx: &mut Context) -> Transition {
        if let Some(command) = invitation(&self.controller) {
            cx.send(Effect::Copy(command.clone()));
            self.state.notice = Some(Notice::SentToClipboard(command));
        }
        Transition::Stay
    }

    fn ask_for_review(&mut self, cx: &mut Context) -> Transition {
        match self.controller.review_access() {
            ReviewAccess::Allowed => self.open_review(cx),
            ReviewAccess::AskFirst => Transition::push(ConfirmScreen::open(Confirmation::review())),
            ReviewAccess::Refused(notice) => {
                self.state.notice = Some(notice);
                Transition::Stay
            }
        }
    }

    fn open_review(&mut self, cx: &mut Context) -> Transition {
        Transition::push(ReviewScreen::open(self.controller.review(cx)))
    }

    /// Draws the score, or the result of a match that is over. Returns the rows above and below it.
    fn draw_score(&self, ui: &mut DrawContext, layout: &BoardLayout) -> [Rect; 2] {
        let (match_, theme) = (self.controller.match_(), ui.theme);
        if let Some(winner) = match_.winner() {
            let [above, area, below] =
                layout.side_rows(MatchResultPanel::height(layout.side.height));
            let confetti = self.confetti(ui.cx);
            ui.render(
                MatchResultPanel {
                    match_,
                    winner,
                    confetti,
                    theme,
                },
                area,
            );
            return [above, below];
        }
        let score = ScorePanel {
            round: match_.round(),
            score: (!self.controller.is_practice()).then(|| match_.score()),
            scale: layout.style.scale,
            theme,
        };
        let [above, area, below] = layout.side_rows(score.height());
        ui.render(score, area);
        [above, below]
    }

    fn keymap(&self) -> Keymap<PlayAction> {
        let mut keys = Keymap::new();
        self.bind_network_keys(&mut keys);
        let network_keys = keys.hints.len();
        self.bind_move_keys(&mut keys);
        self.bind_round_keys(&mut keys);
        if self.is_waiting_for_friend() {
            for hint in &mut keys.hints[network_keys..] {
                hint.footer = None;
            }
        }
        self.bind_screen_keys(&mut keys);
        keys
    }

    /// Whether nothing can be done on the board until the friend is back, or an offer is answered.
    fn is_waiting_for_friend(&self) -> bool {
        let is_over = self.controller.round().is_over();
        let session = self.controller.session();
        session.is_some_and(|session| {
            !session.is_connected() || is_over && session.open_offer().is_some()
        })
    }

    fn bind_network_keys(&self, keys: &mut Keymap<PlayAction>) {
        if self
            .controller
            .session()
            .is_some_and(NetSession::is_offline)
        {
            keys.bind_char("c", PlayAction::Command(MatchCommand::Resume))
                .footer("connect", Priority::High)
                .help("connect to your friend");
        }
        if invitation(&self.controller).is_some() {
            keys.bind_char("c", PlayAction::CopyInvitation)
                .footer("copy", Priority::High)
                .help("copy the command to join");
        }
        if self.controller.has_offer_to_answer() {
            keys.bind_char("y", PlayAction::Command(MatchCommand::AnswerOffer(true)))
                .footer("accept", Priority::High)
                .help("accept the offer");
            keys.bind_char("n", PlayAction::Command(MatchCommand::AnswerOffer(false)))
                .footer("decline", Priority::High)
                .help("decline it");
        }
    }

    fn bind_move_keys(&self, keys: &mut Keymap<PlayAction>) {
        let controller = &self.controller;
        if controller.round().is_over() {
            let word = match controller.match_().winner() {
                _ if controller.is_practice() => "try again",
                Some(_) => "rematch",
                None => "next round",
            };
            keys.bind_enter(PlayAction::PlayAgain)
                .footer(word, Priority::High)
                .help(word);
        } else if controller.stopped_bot().is_some() && !controller.needs_consent() {
            keys.bind_enter(PlayAction::Command(MatchCommand::RunBot))
                .footer("try again", Priority::High)
                .help("start the bot again");
        } else if let Some(bot) = controller.stopped_bot() {
            keys.bind_enter(PlayAction::Confirm(
                Confirmation::run_bot(bot),
                MatchCommand::RunBot,
            ))
            .footer("run the bot", Priority::High)
            .help("see the bot's command, and run it");
        } else if controller.is_watched() {
            let word = if controller.is_paused() {
                "go on"
            } else {
                "pause"
            };
            keys.bind(
                "space",
                &[Char(' '), Key::Enter],
                PlayAction::Command(MatchCommand::TogglePause),
            )
            .footer(word, Priority::High)
            .help("pause, or go on");
        } else {
            bind_placing_keys(
                keys,
                self.board(),
                PlayAction::Command,
                PlayAction::MoveCursor,
            );
        }
        // Someone who has asked for a hint may want more. Nobody else needs it in the footer.
        let is_wanted = controller.shows_values() || controller.hint().is_some();
        let word = if controller.shows_values() {
            "hide values"
        } else {
            "values"
        };
        keys.bind_char("a", PlayAction::Command(MatchCommand::ToggleValues))
            .footer_if(is_wanted, word, Priority::Normal)
            .help("show or hide values of the moves");
    }

    /// In a network match `command` is an offer, which cannot be taken back. Its key `letter` may also begin
    /// a cell's name, as in `d8`. So on a board with that column, the key asks `question` first.
    fn offer_action(
        &self,
        letter: char,
        command: MatchCommand,
        question: &'static str,
    ) -> PlayAction {
        let rules = self.controller.round().game().rules();
        let is_column = || {
            format!("{letter}1")
                .parse()
                .is_ok_and(|cell| rules.contains(cell))
        };
        if self.controller.session().is_some() && self.controller.takes_moves() && is_column() {
            PlayAction::Confirm(Confirmation::offer(question), command)
        } else {
            PlayAction::Command(command)
        }
    }

    fn bind_round_keys(&self, keys: &mut Keymap<PlayAction>) {
        let (match_, round) = (self.controller.match_(), self.controller.round());
        let change = |change| PlayAction::Command(MatchCommand::Change(change));
        let can_redo = !match_.redo().is_empty() && match_.link().is_none();
        if !round.is_over() {
            let call_draw = MatchCommand::Change(MatchChange::CallDraw);
            let draw = keys.bind_char("d", self.offer_action('d', call_draw, "Offer a draw?"));
            if match_.link().is_some() && !round.is_dead() {
                draw.footer("draw", Priority::Low).help("offer a draw");
            } else {
                draw.footer_if(round.is_dead(), "draw", Priority::High)
                    .help("call a dead round a draw");
            }
        }
        keys.bind_char("u", change(MatchChange::Undo))
            .footer("undo", Priority::Normal)
            .help("undo");
        keys.bind_char("y", change(MatchChange::Redo))
            .footer_if(can_redo, "redo", Priority::Normal)
            .help("redo");
        if self.controller.is_practice() {
            let has_retried_move = self.controller.retried_move().is_some();
            keys.bind_char("r", PlayAction::Command(MatchCommand::Restart))
                .footer_if(
                    has_retried_move && !round.is_over(),
                    "try again",
                    Priority::High,
                )
                .help("try the position again");
            let has_next = self.controller.has_next_mistake();
            keys.bind_char("n", PlayAction::Command(MatchCommand::NextMistake))
                .footer_if(has_retried_move && has_next, "next mistake", Priority::High)
                .help("retry your next mistake");
        } else {
            keys.bind_char(
                "r",
                self.offer_action('r', MatchCommand::Restart, "Ask to restart?"),
            )
            .footer_if(match_.winner().is_none(), "restart", Priority::Low)
            .help("restart the round");
        }
        // In Swap2, a player would take this key for the choice of a side.
        if self.controller.round().swap2_step().is_none() {
            let swap = MatchCommand::Change(MatchChange::SwapSymbols);
            keys.bind_char("s", self.offer_action('s', swap, "Ask to swap symbols?"))
                .footer("swap", Priority::Low)
                .help("swap symbols");
        }
    }

    /// The keys that lead to other screens.
    fn bind_screen_keys(&self, keys: &mut Keymap<PlayAction>) {
        if self.controller.takes_moves() {
            bind_prompt_key(keys, &self.controller, PlayAction::Prompt);
        }
        if self.controller.is_practice() {
            keys.bind_char("m", PlayAction::Menu)
                .footer("menu", Priority::Normal)
                .help("menu");
            keys.bind_back(PlayAction::LeavePractice)
                .help("back to the review");
        } else {
            keys.bind_char("v", PlayAction::Review)
                .footer_if(self.controller.round().is_over(), "review", Priority::High)
                .help("review the round");
            keys.bind("m", &[Char('m'), Key::Esc], PlayAction::Menu)
                .footer("menu", Priority::High)
                .help("menu (or esc)");
        }
    }
}

impl Component for PlayScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        // Any key ends the confetti, and still does what it always does.
        self.match_won_at = None;
        let round = self.controller.round();
        let action = match *input {
            Input::Key(key) => self.keymap().action(key),
            Input::Click(ClickTarget::Cell(_)) if round.is_over() => Some(PlayAction::PlayAgain),
            Input::Click(ClickTarget::Cell(cell)) => {
                Some(PlayAction::Command(MatchCommand::Place(cell)))
            }
            _ => None,
        };
        match action {
            Some(PlayAction::Command(command)) => self.apply(command, cx),
            Some(PlayAction::MoveCursor(step)) => {
                match self.state.move_cursor(step, &self.controller) {
                    Some(command) => self.apply(command, cx),
                    None => Transition::Stay,
                }
            }
            Some(PlayAction::PlayAgain) if self.state.accepts_enter(cx.now) => {
                self.apply(MatchCommand::Restart, cx)
            }
            Some(PlayAction::CopyInvitation) => self.copy_invitation(cx),
            Some(PlayAction::Confirm(question, command)) => {
                Transition::push(ConfirmScreen::with_reply(question, Reply::Command(command)))
            }
            Some(PlayAction::Prompt) => Transition::push(PromptScreen::open(round, "")),
            Some(PlayAction::Review) => self.ask_for_review(cx),
            Some(PlayAction::Menu) => Transition::push(MenuScreen::open(&self.controller)),
            Some(PlayAction::LeavePractice) => Transition::Pop(None),
            Some(PlayAction::PlayAgain) | None => Transition::Stay,
        }
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        let events = match event {
            Event::Reply(reply) => return self.on_reply(reply, cx),
            Event::Engine(task, result) => self.controller.on_engine(task, result, cx),
            Event::Net(id, event) => self.controller.on_net(*id, event, cx),
            Event::Store(event) => {
                self.controller.on_store(event);
                Vec::new()
            }
            Event::Drawn(_) => Vec::new(),
        };
        self.on_events(events, cx.now);
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let (controller, theme) = (&self.controller, ui.theme);
        let game = controller.round().game();
        let mut layout = BoardLayout::new(window, game)?;
        ui.board_and_status(self.board(), &mut layout);
        ui.info.has_text_to_copy = invitation(controller).is_some();

        let heading = Heading {
            variant: game.variant(),
            activity: (controller.is_practice().then_some("Practice"))
                .or(controller.round().swap2().map(|_| "Swap2")),
            theme,
        };
        let moves = MovesPanel {
            game,
            digits: ui.cx.options.digits,
            review: None,
            theme,
        };
        let [heading_area, rest] = self.draw_score(ui, &layout);
        ui.render(heading, heading_area);
        ui.values_or_moves(game, controller.values(), moves, &layout, rest);
        Ok(layout.footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let game = self.controller.round().game();
        let guide = game.variant().guide();
        let mut topic = if self.controller.is_practice() {
            HelpTopic::new(
                "Practice",
                "Try the position as often as you like. Nothing here is scored or saved.",
            )
        } else {
            HelpTopic::new(&guide.name, &guide.rules)
        };
        if self.controller.round().swap2().is_some() {
            topic.text = format!("{} {}", topic.text, swap2::RULES);
        }
        topic.picture = guide.picture;
        topic.game = Some(game.clone());
        topic.signs = LegendSymbol::on_board_of(game);
        if game.variant().is_ultimate() {
            topic.text = format!("{} {ULTIMATE_CELL_NAMES}", topic.text);
        }
        topic
    }
}
