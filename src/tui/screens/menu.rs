//! The menu: what can be done to the match, and then the ways to everything else.
//!
//! Help, quitting and going back have no entries, because their keys are in the footer.

use ratatui::layout::Rect;

use super::{
    Component, ConfirmScreen, HelpTopic, HistoryScreen, HomeScreen, NetworkScreen, OptionsScreen,
    PlayersScreen, PuzzleScreen, Screen, Transition,
};
use crate::{
    control::{Context, MatchCommand, MatchController, NetSession},
    matches::{MatchChange, MatchSettings, Seat},
    tui::{
        draw::{DrawContext, DrawResult},
        event::{Event, Input, Key, Reply},
        form::{Field, Form, FormAction},
        keymap::KeyHint,
    },
    wording::Confirmation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MenuItem {
    Restart,
    Swap,
    Resign(Seat),
    ResetScore,
    ChangeAddress,
    Players,
    Share,
    NewMatch,
    Puzzles,
    Friend,
    History,
    Options,
}

impl MenuItem {
    /// Its label, and the rest of the sentence that the label begins in the help.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Restart => ("Restart", "clears the board, and keeps the score."),
            Self::Swap => ("Swap symbols", "exchanges X and O, but not the turn."),
            Self::Resign(_) => ("Resign", "gives the round to the other player."),
            Self::ResetScore => ("Reset score", "keeps the round in progress."),
            Self::ChangeAddress => ("Change address", "hosts this match at another one."),
            Self::Players => ("Players", "changes a name, or the computer's level."),
            Self::Share => ("Share", "gives a command that opens this round."),
            Self::NewMatch => ("New match", "opens the home screen. This match is kept."),
            Self::Puzzles => ("Puzzles", "opens today's puzzle, while this match waits."),
            Self::Friend => ("Play a friend", "hosts this game, or joins a friend's."),
            Self::History => ("History", "has the kept matches and the records."),
            Self::Options => ("Options", "sets the colours, the digit keys and more."),
        }
    }
}

#[derive(Clone, Debug)]
pub struct MenuScreen {
    items: Vec<MenuItem>,
    focus: usize,
    // Of the match beneath.
    settings: MatchSettings,
    is_connected: bool,
}

impl MenuScreen {
    pub fn open(controller: &MatchController) -> Screen {
        use MenuItem::*;
        let is_connected = controller.session().is_some_and(NetSession::is_connected);
        let mut items = vec![Restart];
        // In Swap2, a player would take this for the choice of a side.
        items.extend(controller.round().swap2_step().is_none().then_some(Swap));
        if controller.is_practice() {
            items.push(Players);
        } else {
            items.extend(controller.resigning_seat().map(Resign));
            if controller.session().is_none() {
                items.push(ResetScore);
            } else if controller.match_().guest().is_some() && !is_connected {
                items.push(ChangeAddress);
            }
            items.extend([Players, Share, NewMatch, Puzzles]);
            items.extend(controller.session().is_none().then_some(Friend));
            items.push(History);
        }
        items.push(Options);
        Screen::Menu(Self {
            items,
            focus: 0,
            settings: controller.round().settings().clone(),
            is_connected,
        })
    }

    pub fn form(&self) -> Form<'_> {
        let labels = self.items.iter().map(|item| item.words().0);
        Form {
            title: "Menu",
            fields: labels.map(Field::button).collect(),
            focus: self.focus,
            enter: "select",
            can_go_back: true,
            message: None,
        }
    }

    fn confirmation_for(&self, item: MenuItem) -> Option<Confirmation> {
        match item {
            MenuItem::Resign(seat) => Some(Confirmation::resign(&self.settings.players, seat)),
            MenuItem::ResetScore => Some(Confirmation::reset_score()),
            MenuItem::NewMatch if self.is_connected => Some(Confirmation::leave_friend()),
            _ => None,
        }
    }

    fn choose(&self, item: MenuItem, cx: &mut Context) -> Transition {
        let close_with = |command| Transition::Pop(Some(Reply::Command(command)));
        let change = |change| close_with(MatchCommand::Change(change));
        match item {
            MenuItem::Restart => close_with(MatchCommand::Restart),
            MenuItem::Swap => change(MatchChange::SwapSymbols),
            MenuItem::Resign(_) => change(MatchChange::Resign),
            MenuItem::ResetScore => change(MatchChange::ResetScore),
            MenuItem::ChangeAddress => {
                Transition::push(NetworkScreen::open(self.settings.clone(), true))
            }
            MenuItem::Players => Transition::push(PlayersScreen::open(&self.settings.players)),
            MenuItem::Share => Transition::Pop(Some(Reply::Share)),
            MenuItem::NewMatch => Transition::push(HomeScreen::from_menu(&self.settings)),
            MenuItem::Puzzles => Transition::push(PuzzleScreen::daily(cx)),
            MenuItem::Friend => Transition::push(NetworkScreen::open(self.settings.clone(), false)),
            MenuItem::History => Transition::push(HistoryScreen::open(cx)),
            MenuItem::Options => Transition::push(OptionsScreen::open(cx.options)),
        }
    }
}

impl Component for MenuScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.focus = focus;
        let item = self.items[focus];
        match (action, input) {
            (Some(FormAction::Enter), _) => match self.confirmation_for(item) {
                Some(confirmation) => Transition::push(ConfirmScreen::open(confirmation)),
                None => self.choose(item, cx),
            },
            // The key that opened the menu closes it too.
            (Some(FormAction::Back), _) | (_, Input::Key(Key::Char('m'))) => Transition::Pop(None),
            _ => Transition::Stay,
        }
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Reply(Reply::Confirmed) => self.choose(self.items[self.focus], cx),
            // Anything else is for the board beneath.
            Event::Reply(reply) => Transition::Pop(Some(reply.clone())),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        ui.form_dialog(&self.form(), window)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.form().key_hints()
    }

    fn help(&self) -> HelpTopic {
        let sentence = |item: &MenuItem| {
            let (label, rest) = item.words();
            format!("{label} {rest}")
        };
        let sentences: Vec<String> = self.items.iter().map(sentence).collect();
        HelpTopic::new("Menu", &sentences.join("\n"))
    }
}
