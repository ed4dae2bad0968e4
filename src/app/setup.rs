//! The set-up screen: a form that becomes [`Settings`].

use tictactoe::{Level, Mark, Rules};

use super::{
    Action, BySeat, Players, Seat, Settings,
    list::{Gesture, Step, cycle, navigate},
    name::NameField,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name(Seat),
    Opponent,
    Symbol,
    Opener,
    Board,
    Rows,
    Columns,
    WinLength,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Classic,
    FiveByFive,
    Gomoku,
    Custom,
}

impl Preset {
    const ALL: [Self; 4] = [Self::Classic, Self::FiveByFive, Self::Gomoku, Self::Custom];

    fn rules(self) -> Option<Rules> {
        match self {
            Self::Classic => Some(Rules::CLASSIC),
            Self::FiveByFive => Rules::new(5, 5, 4).ok(),
            Self::Gomoku => Rules::new(15, 15, 5).ok(),
            Self::Custom => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub focus: Field,
    pub names: BySeat<NameField>,
    pub computer: Option<Level>,
    pub symbol: Mark,
    pub opener: Seat,
    pub preset: Preset,
    pub custom: Rules,
    /// Why the match did not start.
    pub refusal: Option<String>,
}

impl Setup {
    pub fn new(last: &Settings) -> Self {
        let preset = Preset::ALL
            .into_iter()
            .find(|preset| preset.rules() == Some(last.rules));
        Self {
            focus: Field::Name(Seat::First),
            names: BySeat::from_fn(|seat| match last.players.computer_at(seat) {
                Some(_) => NameField::default(),
                None => NameField::new(last.players.name(seat), seat),
            }),
            computer: last.players.computer(),
            symbol: last.symbol,
            opener: last.opener,
            preset: preset.unwrap_or(Preset::Custom),
            custom: last.rules,
            refusal: None,
        }
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut fields = Seat::BOTH.map(Field::Name).to_vec();
        fields.extend([Field::Opponent, Field::Symbol, Field::Opener, Field::Board]);
        if self.preset == Preset::Custom {
            fields.extend([Field::Rows, Field::Columns, Field::WinLength]);
        }
        fields.push(Field::Start);
        fields
    }

    /// Whose name the keys go into. The computer's cannot be changed.
    pub fn typing_for(&self) -> Option<Seat> {
        match self.focus {
            Field::Name(seat) if seat == Seat::First || self.computer.is_none() => Some(seat),
            _ => None,
        }
    }

    /// Returns the settings once the player starts the match.
    pub fn update(&mut self, action: Action) -> Option<Settings> {
        self.refusal = None;
        if let Some(seat) = self.typing_for() {
            edit(&mut self.names[seat], action);
        }
        match (
            navigate(&self.fields(), &mut self.focus, action)?,
            self.focus,
        ) {
            (Gesture::Enter, _) | (Gesture::Click(_), Field::Start) => return self.start(),
            (gesture, _) => self.change(gesture.step()),
        }
        None
    }

    fn start(&mut self) -> Option<Settings> {
        let [first, second] = self.names.0.each_ref().map(NameField::text);
        let players = Players::new(&first, &second, self.computer)
            .map_err(|why| self.refusal = Some(why))
            .ok()?;
        let rules = self.preset.rules().unwrap_or(self.custom);
        Some(Settings {
            players,
            symbol: self.symbol,
            opener: self.opener,
            rules,
        })
    }

    fn change(&mut self, step: Step) {
        let (rows, cols, k) = (self.custom.rows(), self.custom.cols(), self.custom.k());
        let nudge = |n: usize| if step == Step::Next { n + 1 } else { n - 1 };
        match self.focus {
            Field::Opponent => {
                let opponents: Vec<_> = [None].into_iter().chain(Level::ALL.map(Some)).collect();
                self.computer = cycle(&opponents, self.computer, step);
            }
            Field::Symbol => self.symbol = self.symbol.other(),
            Field::Opener => self.opener = self.opener.other(),
            Field::Board => self.preset = cycle(&Preset::ALL, self.preset, step),
            Field::Rows => self.resize(nudge(rows), cols),
            Field::Columns => self.resize(rows, nudge(cols)),
            Field::WinLength => {
                self.custom = Rules::new(rows, cols, nudge(k)).unwrap_or(self.custom)
            }
            Field::Name(_) | Field::Start => {}
        }
    }

    /// k follows the size until the player sets one of their own.
    fn resize(&mut self, rows: usize, cols: usize) {
        let old = self.custom;
        let k = if old.k() == Rules::default_k(old.rows(), old.cols()) {
            Rules::default_k(rows, cols)
        } else {
            old.k().min(rows.max(cols))
        };
        self.custom = Rules::new(rows, cols, k).unwrap_or(old);
    }
}

fn edit(field: &mut NameField, action: Action) {
    match action {
        Action::Type(c) => field.insert(c),
        Action::Erase => drop(field.erase()),
        Action::Delete => drop(field.delete()),
        Action::Clear => *field = NameField::default(),
        Action::Left => field.left(),
        Action::Right => field.right(),
        _ => {}
    }
}
