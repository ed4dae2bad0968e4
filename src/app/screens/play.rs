//! The match itself.

use tictactoe::AnyGame;

use super::{Behaviour, MenuScreen, PromptScreen, ReviewScreen, Screen, Topic, Transition};
use crate::{
    app::{
        Answer, Input, Key, Keymap, Legend, Rank, Shared,
        board::{Board, BoardAction, Notice},
    },
    matches::{Match, Settings},
};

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
        Screen::Play(Self {
            board: Board::new(match_, Some(Notice::Resumed)),
        })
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
            .help("review a finished round");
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
            Some(Action::Review) => match ReviewScreen::new(round.clone()) {
                Some(review) => Transition::push(Screen::Review(review)),
                None => {
                    self.board.notice = Some(Notice::ReviewMustWait);
                    Transition::Stay
                }
            },
            None => Transition::Stay,
        }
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

    fn answer(&mut self, _game: &AnyGame, answer: Answer, shared: &Shared) {
        self.board.answer(answer, shared.now);
    }
}
