//! The match itself.

use std::mem;

use super::{
    Behaviour, ConfirmScreen, MenuScreen, PromptScreen, ReviewScreen, Screen, Topic, Transition,
};
use crate::{
    app::{
        Answer, Input, Key, Keymap, Legend, Rank, Shared, Task,
        board::{Board, BoardAction, Notice},
        friend::{Errand, News},
    },
    matches::{Match, Settings},
};

const GIVES_THE_GAME_AWAY: &str = "The round is not over, and a review gives the best moves away.";

#[derive(Clone, Debug)]
pub struct PlayScreen {
    pub board: Board,
}

#[derive(Clone)]
enum Action {
    Board(BoardAction),
    Prompt,
    Review,
    Menu,
}

impl PlayScreen {
    pub fn new_match(settings: Settings) -> Screen {
        Screen::Play(Self {
            board: Board::new(Match::new(settings), None),
        })
    }

    pub fn resuming(match_: Match) -> Screen {
        // A match with a friend says instead that it is not connected.
        let notice = match_.link().is_none().then_some(Notice::Resumed);
        Screen::Play(Self {
            board: Board::new(match_, notice),
        })
    }

    pub fn ask_for_review(&mut self) -> Transition {
        let round = self.board.round();
        let refusal = if round.is_over() {
            return self.review();
        } else if !self.board.allows_coaching() {
            Notice::CoachMustWait
        } else if round.moves().is_empty() {
            Notice::NothingToReview
        } else {
            let answers = ["No, play on", "Yes, review"];
            return ConfirmScreen::ask("Review now?", GIVES_THE_GAME_AWAY.to_owned(), answers);
        };
        self.board.notice = Some(refusal);
        Transition::Stay
    }

    fn review(&self) -> Transition {
        Transition::push(ReviewScreen::of(
            self.board.round().clone(),
            self.board.overlay.is_on,
        ))
    }

    fn keymap(&self) -> Keymap<Action> {
        let again = if self.board.match_().winner().is_some() {
            "rematch"
        } else {
            "next round"
        };
        let mut keys = self.board.keymap(again).map(Action::Board);
        PromptScreen::bind(&mut keys, &self.board, Action::Prompt);
        keys.bind("v", &[Key::Char('v')], Action::Review)
            .footer_if(self.board.round().is_over(), "review", Rank::Vital)
            .help("review the round");
        keys.bind("m", &[Key::Char('m'), Key::Esc], Action::Menu)
            .footer("menu", Rank::Vital)
            .help("menu (or esc)");
        keys
    }
}

impl Behaviour for PlayScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let action = match *input {
            Input::Key(key) => self.keymap().action(key),
            _ => self.board.clicked(input).map(Action::Board),
        };
        let round = self.board.round();
        match action {
            Some(Action::Board(action)) => Transition::TellBoard(action),
            Some(Action::Prompt) => Transition::push(Screen::Prompt(PromptScreen::new(round))),
            Some(Action::Menu) => Transition::push(Screen::Menu(MenuScreen::of_match(&self.board))),
            Some(Action::Review) => self.ask_for_review(),
            None => Transition::Stay,
        }
    }

    fn hear_news(&mut self, news: News, shared: &mut Shared) -> Transition {
        self.board.hear(news, shared.now);
        Transition::Stay
    }

    fn take_errands(&mut self) -> Vec<Errand> {
        mem::take(&mut self.board.session.errands)
    }

    fn confirmed(&mut self, _shared: &mut Shared) -> Transition {
        self.review()
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        self.board.topic()
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn act(&mut self, action: BoardAction, shared: &mut Shared) {
        self.board.act(action, shared);
    }

    fn answer(&mut self, task: &Task, answer: Answer, shared: &mut Shared) -> Transition {
        self.board.answer(task, answer, shared.now);
        Transition::Stay
    }
}
