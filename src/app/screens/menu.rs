//! The menu.

use tictactoe::Level;

use super::{
    Behaviour, ConfirmScreen, MatchesScreen, OptionsScreen, PuzzleScreen, RecordsScreen,
    RenameScreen, Screen, SetupScreen, Topic, Transition,
};
use crate::{
    app::{
        Input, Key, Legend, Shared, Step,
        board::{Board, BoardAction},
        form::{Field, Form, Gesture},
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

#[derive(Clone, Debug)]
pub struct MenuScreen {
    items: Vec<Item>,
    focus: usize,
    /// Those of the board beneath.
    settings: Settings,
}

impl MenuScreen {
    pub fn of_match(board: &Board) -> Self {
        let round = board.round();
        let mut items = vec![Item::Resume, Item::Restart, Item::Swap];
        items.extend(board.resigning_seat().map(Item::Resign));
        items.push(Item::ResetScore);
        items.extend(round.players().has_human().then_some(Item::Rename));
        items.extend(levels(round));
        items.push(Item::Share);
        items.extend([
            Item::NewMatch,
            Item::Matches(board.match_().id()),
            Item::Records,
            Item::Puzzles,
        ]);
        items.extend([Item::Options, Item::Help, Item::Quit]);
        Self {
            items,
            focus: 0,
            settings: round.settings().clone(),
        }
    }

    pub fn of_practice(round: &Round) -> Self {
        let mut items = vec![
            Item::Resume,
            Item::Restart,
            Item::Swap,
            Item::LeavePractice,
            Item::Options,
        ];
        items.extend(levels(round));
        items.extend([Item::Help, Item::Quit]);
        Self {
            items,
            focus: 0,
            settings: round.settings().clone(),
        }
    }

    pub fn form(&self) -> Form<'_> {
        Form {
            title: "Menu",
            fields: self.items.iter().map(|&item| self.field(item)).collect(),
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
            Item::NewMatch => Transition::push(Screen::Setup(SetupScreen::after(&self.settings))),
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
        .filter(|&seat| !round.players()[seat].is_human());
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
        match (gesture, self.items[focus]) {
            (Some(Gesture::Enter), item) => self.choose(item, shared),
            (Some(Gesture::Turn(step)), Item::Level(seat)) => self.change_level(seat, step),
            (Some(Gesture::Back), _) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn confirmed(&mut self, _shared: &mut Shared) -> Transition {
        match self.items[self.focus] {
            Item::Resign(_) => command(Command::Resign),
            Item::ResetScore => command(Command::ResetScore),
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
             leads back to it. The Help row explains the game and its keys.",
        )
    }
}
