//! The menu.

use tictactoe::Level;

use super::{
    Behaviour, ConfirmScreen, MatchesScreen, NetworkScreen, OptionsScreen, PuzzleScreen,
    RecordsScreen, RenameScreen, Screen, SetupScreen, Topic, Transition,
};
use crate::{
    app::{
        Input, Key, Legend, Shared, Step,
        board::{Board, BoardAction},
        form::{Field, Form, Gesture},
        friend::Contact,
        status::resignation_words,
    },
    matches::{Command, MatchId, Round, Seat, Settings},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Restart,
    Swap,
    Resign(Seat),
    Rename,
    Share,
    NewMatch,
    Network,
    /// Holds the match in play.
    Matches(MatchId),
    ResetScore,
    LeavePractice,
    Options,
    Level(Seat),
    Records,
    Puzzles,
    Help,
    Quit,
}

/// The left column is about the board beneath, and the right one leads elsewhere.
#[derive(Clone, Debug)]
pub struct MenuScreen {
    /// Each with its heading. The first is the left column.
    groups: Vec<(&'static str, Vec<Item>)>,
    /// Counted through all the groups.
    focus: usize,
    /// Those of the board beneath.
    settings: Settings,
    is_with_a_friend: bool,
}

impl MenuScreen {
    pub fn of_match(board: &Board) -> Self {
        let round = board.round();
        let mut here = vec![Item::Resume, Item::Restart, Item::Swap];
        here.extend(board.resigning_seat().map(Item::Resign));
        if board.role().is_none() {
            here.push(Item::ResetScore);
            here.extend(round.players().has_human().then_some(Item::Rename));
        }
        here.extend(levels(round));
        here.push(Item::Share);
        let play = vec![
            Item::NewMatch,
            Item::Network,
            Item::Matches(board.match_().id()),
            Item::Records,
            Item::Puzzles,
        ];
        Self {
            is_with_a_friend: board.session.contact == Contact::Live,
            ..Self::of(round, vec![("This match", here), ("Play", play)])
        }
    }

    pub fn of_practice(round: &Round) -> Self {
        let mut here = vec![Item::Resume, Item::Restart, Item::Swap, Item::LeavePractice];
        here.extend(levels(round));
        Self::of(round, vec![("Practice", here)])
    }

    fn of(round: &Round, mut groups: Vec<(&'static str, Vec<Item>)>) -> Self {
        groups.push(("Game", vec![Item::Options, Item::Help, Item::Quit]));
        Self {
            groups,
            focus: 0,
            settings: round.settings().clone(),
            is_with_a_friend: false,
        }
    }

    /// Each heading, with how many of the form's fields stand under it.
    pub fn headings(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.groups
            .iter()
            .map(|(heading, items)| (*heading, items.len()))
    }

    fn items(&self) -> Vec<Item> {
        self.groups
            .iter()
            .flat_map(|(_, items)| items)
            .copied()
            .collect()
    }

    /// To the same row of the other column, as near as there is one.
    fn cross_over(&mut self, step: Step) {
        let (left, all) = (self.groups[0].1.len(), self.items().len());
        self.focus = match (step, self.focus.checked_sub(left)) {
            (Step::Next, None) => (left + self.focus).min(all - 1),
            (Step::Previous, Some(row)) => row.min(left - 1),
            _ => self.focus,
        };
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
            remark: None,
        }
    }

    fn field(&self, item: Item) -> Field<'_> {
        match item {
            Item::Resume => Field::button("Resume"),
            Item::Restart => Field::button("Restart round"),
            Item::Swap => Field::button("Swap symbols"),
            Item::Resign(_) => Field::button("Resign"),
            Item::Matches(_) => Field::button("Matches"),
            Item::Share => Field::button("Share"),
            Item::Rename => Field::button("Rename players"),
            Item::NewMatch => Field::button("New match"),
            Item::Network => Field::button("Host/join"),
            Item::ResetScore => Field::button("Reset score"),
            Item::LeavePractice => Field::button("Leave practice"),
            Item::Options => Field::button("Options"),
            Item::Level(seat) => {
                let players = &self.settings.players;
                let label = match seat {
                    _ if players.has_human() => "Level",
                    Seat::First => "Level 1",
                    Seat::Second => "Level 2",
                };
                Field::choice(label, players[seat].mover.to_string())
            }
            Item::Records => Field::button("Records"),
            Item::Puzzles => Field::button("Puzzles"),
            Item::Help => Field::button("Help"),
            Item::Quit => Field::button("Quit"),
        }
    }

    fn choose(&mut self, item: Item, shared: &mut Shared) -> Transition {
        match item {
            Item::Resume => Transition::Pop,
            Item::Restart => Transition::BackToBoard(BoardAction::Restart),
            Item::Swap => command(Command::SwapSymbols),
            Item::Rename => {
                Transition::push(Screen::Rename(RenameScreen::new(&self.settings.players)))
            }
            Item::NewMatch | Item::Network if self.is_with_a_friend => ConfirmScreen::ask(
                "Leave your friend?",
                "A new match ends the link. This one is kept, and Matches leads back to it."
                    .to_owned(),
                ["No, play on", "Yes, set one up"],
            ),
            Item::NewMatch => self.set_up(),
            Item::Network => self.host_or_join(),
            Item::Resign(seat) => ConfirmScreen::ask(
                "Resign?",
                resignation_words(&self.settings.players, seat),
                ["No, play on", "Yes, resign"],
            ),
            Item::ResetScore => ConfirmScreen::ask(
                "Reset the score?",
                "The records stay as they are.".to_owned(),
                ["No, keep it", "Yes, back to zero"],
            ),
            Item::Matches(in_play) => {
                Transition::push(Screen::Matches(MatchesScreen::new(Some(in_play), shared)))
            }
            Item::Share => Transition::Share,
            Item::LeavePractice => Transition::Leave,
            Item::Options => Transition::push(Screen::Options(OptionsScreen::new(shared.options))),
            Item::Level(seat) => self.change_level(seat, Step::Next),
            Item::Records => Transition::push(Screen::Records(RecordsScreen::new(shared))),
            Item::Puzzles => Transition::push(PuzzleScreen::todays(shared)),
            Item::Help => Transition::HelpWithBoard,
            Item::Quit => Transition::Quit,
        }
    }

    fn set_up(&self) -> Transition {
        Transition::push(Screen::Setup(SetupScreen::after(&self.settings)))
    }

    fn host_or_join(&self) -> Transition {
        Transition::push(Screen::Network(NetworkScreen::new(self.settings.clone())))
    }

    fn change_level(&mut self, seat: Seat, step: Step) -> Transition {
        let players = &mut self.settings.players;
        if let Some(level) = players[seat].mover.level() {
            *players = players
                .clone()
                .with_level(seat, step.cycle(&Level::ALL, level));
        }
        Transition::TellBoard(BoardAction::Command(Command::SetPlayers(players.clone())))
    }
}

fn command(command: Command) -> Transition {
    Transition::BackToBoard(BoardAction::Command(command))
}

/// A row for each seat that the computer has.
fn levels(round: &Round) -> impl Iterator<Item = Item> {
    let computers = Seat::BOTH
        .into_iter()
        .filter(|&seat| round.players()[seat].is_computer());
    computers.map(Item::Level)
}

impl Behaviour for MenuScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        // The key that opened the menu closes it too.
        if *input == Input::Key(Key::Char('m')) {
            return Transition::Pop;
        }
        let (focus, gesture) = self.form().read(input);
        self.focus = focus;
        match (gesture, self.items()[focus]) {
            (Some(Gesture::Enter), item) => self.choose(item, shared),
            (Some(Gesture::Turn(step)), Item::Level(seat)) => self.change_level(seat, step),
            (Some(Gesture::Back), _) => Transition::Pop,
            _ => {
                match input {
                    Input::Key(Key::Left) => self.cross_over(Step::Previous),
                    Input::Key(Key::Right) => self.cross_over(Step::Next),
                    _ => {}
                }
                Transition::Stay
            }
        }
    }

    fn confirmed(&mut self, _shared: &mut Shared) -> Transition {
        match self.items()[self.focus] {
            Item::Resign(_) => command(Command::Resign),
            Item::ResetScore => command(Command::ResetScore),
            Item::NewMatch => self.set_up(),
            Item::Network => self.host_or_join(),
            _ => Transition::Stay,
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Menu",
            "Restart round keeps the score. Swap symbols exchanges X and O, and the turn and the \
             score stay with the players. New match keeps this one, and Matches \
             leads back to it. Host/join is for a friend at another machine. The Help row explains the game and its keys.",
        )
    }
}
