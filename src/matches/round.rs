//! One round of a match: a game, and the players who play it.

use serde::{Deserialize, Serialize};
use tictactoe::{
    Action, Cell, Game, Line, Mark, Outcome, Skill, Swap2, Swap2Choice, Swap2Step, Variant,
};

use super::{
    BySeat, ChangeError, MatchSettings, Name, PlayerKind, Players, Seat, Strength,
    round_form::{EndingForm, RoundForm},
};
use crate::notation::records::sgf::{self, RecordedResult};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Won(Seat),
    Drawn,
}

/// The results of some rounds, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: BySeat<u32>,
    pub draws: u32,
}

impl Score {
    pub fn with(mut self, result: RoundResult) -> Self {
        let points = match result {
            RoundResult::Won(seat) => &mut self.wins[seat],
            RoundResult::Drawn => &mut self.draws,
        };
        *points = points.saturating_add(1);
        self
    }
}

/// Why a round is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    WinningLine,
    /// The loser completed this line, as in Misère.
    LosingLine(Line),
    /// The winner has more small boards. The game describes that by this line of its win.
    MoreBoards(Line),
    /// Where most boards win, each side has this many, and neither can get another.
    EqualBoards(usize),
    /// Nobody can complete a line any more.
    NoLineLeft,
    /// The same position came up three times, as it can in Vanishing.
    Repetition,
    Agreement,
    Resignation(Seat),
}

/// How the players ended a round early, while its game was still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "EndingForm", from = "EndingForm")]
pub enum EarlyEnding {
    /// Nobody could win it any more.
    CalledDraw,
    AgreedDraw,
    Resigned(Seat),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RoundForm", try_from = "RoundForm")]
pub struct Round {
    settings: MatchSettings,
    /// Counts from 1.
    number: u32,
    game: Game,
    /// `None` unless the settings ask for it.
    swap2: Option<Swap2>,
    ending: Option<EarlyEnding>,
    /// What the adaptive opponent plays at, if it has a seat.
    skill: Skill,
}

impl Round {
    pub fn new(settings: MatchSettings, number: u32) -> Self {
        let game = Game::new(settings.variant, settings.symbol);
        let mut round = Self {
            number,
            ..Self::of_game(settings, game)
        };
        if round.swap2.is_none() && round.opener() == Seat::Second {
            round.game.swap_marks();
        }
        round
    }

    /// A first round that has come as far as `game`, which is played by the rules in `settings`.
    pub fn of_game(settings: MatchSettings, game: Game) -> Self {
        Self {
            swap2: settings.swap2.then(Swap2::default),
            settings,
            number: 1,
            game,
            ending: None,
            skill: Skill::default(),
        }
    }

    /// With the choices that were made among its moves, if it has Swap2.
    pub fn with_swap2(mut self, swap2: Swap2) -> Self {
        self.swap2 = self.swap2.and(Some(swap2));
        self
    }

    pub fn settings(&self) -> &MatchSettings {
        &self.settings
    }

    pub fn players(&self) -> &Players {
        &self.settings.players
    }

    /// `None` unless the adaptive opponent has a seat.
    pub fn skill(&self) -> Option<Skill> {
        self.players().adaptive_seat().map(|_| self.skill)
    }

    pub fn set_skill(&mut self, skill: Skill) {
        self.skill = skill;
    }

    /// `None` unless this program moves for the seat itself.
    pub fn strength_of(&self, seat: Seat) -> Option<Strength> {
        match self.players()[seat].kind {
            PlayerKind::Human | PlayerKind::Remote | PlayerKind::Bot(_) => None,
            PlayerKind::Random => Some(Strength::Random),
            PlayerKind::Computer(level) => Some(Strength::Fixed(level)),
            PlayerKind::Adaptive => Some(Strength::Adaptive(self.skill)),
        }
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn moves(&self) -> &[Cell] {
        self.game.moves()
    }

    pub fn swap2(&self) -> Option<Swap2> {
        self.swap2
    }

    /// What is to be done next in Swap2, while that lasts.
    pub fn swap2_step(&self) -> Option<Swap2Step> {
        let step = self.swap2?.step(self.moves().len());
        (step != Swap2Step::Play && !self.is_over()).then_some(step)
    }

    /// The choices of which one must be made before the next mark.
    pub fn swap2_choices(&self) -> &'static [Swap2Choice] {
        let swap2 = self.swap2.filter(|_| !self.is_over());
        swap2.map_or(&[], |swap2| swap2.options(self.moves().len()))
    }

    pub fn must_choose(&self) -> bool {
        !self.swap2_choices().is_empty()
    }

    /// How many marks are placed before the players have sides.
    pub fn swap2_marks(&self) -> usize {
        self.swap2.map_or(0, Swap2::marks)
    }

    /// The moves and the choices of Swap2 so far, each with the seat that made it.
    pub fn history(&self) -> Vec<(Action, Seat)> {
        let Some(swap2) = self.swap2 else {
            let moves = self.moves().iter().enumerate();
            return moves
                .map(|(before, &cell)| (Action::Place(cell), self.seat_to_move_at(before)))
                .collect();
        };
        let actions = swap2.actions(self.moves()).into_iter();
        actions
            .map(|(action, is_proposers)| (action, self.opener().same_if(is_proposers)))
            .collect()
    }

    pub fn actions(&self) -> Vec<Action> {
        self.history()
            .into_iter()
            .map(|(action, _)| action)
            .collect()
    }

    /// The players take turns to open.
    pub fn opener(&self) -> Seat {
        self.settings.opener.same_if(self.number % 2 == 1)
    }

    /// In Swap2 this can change until a side has been taken.
    pub fn mark_of(&self, seat: Seat) -> Mark {
        let mut marks = [Mark::X, Mark::O].into_iter();
        marks
            .find(|&mark| self.seat_of(mark) == seat)
            .unwrap_or(Mark::X)
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        self.swap2.map_or(self.settings.seat_of(mark), |swap2| {
            let is_opening_side = mark == self.game.opener();
            self.opener()
                .same_if(is_opening_side == swap2.proposer_has_opening_side())
        })
    }

    pub fn name_of(&self, mark: Mark) -> &Name {
        &self.players()[self.seat_of(mark)].name
    }

    /// Ignores names, symbols and levels, which can be changed after a round has been played.
    pub fn is_same_play(&self, other: &Self) -> bool {
        let outline = |round: &Self| {
            (
                round.settings.variant,
                round.number,
                round.seat_to_move_at(0),
                round.ending,
            )
        };
        outline(self) == outline(other) && self.actions() == other.actions()
    }

    pub fn result(&self) -> Option<RoundResult> {
        match self.game.outcome() {
            Outcome::Open => self.ending.map(|ending| match ending {
                EarlyEnding::CalledDraw | EarlyEnding::AgreedDraw => RoundResult::Drawn,
                EarlyEnding::Resigned(seat) => RoundResult::Won(seat.other()),
            }),
            Outcome::Draw => Some(RoundResult::Drawn),
            Outcome::Win(win) => Some(RoundResult::Won(self.seat_of(*win.symbol()))),
        }
    }

    pub fn end_reason(&self) -> Option<EndReason> {
        Some(match self.game.outcome() {
            Outcome::Win(win) if win.is_by_count() => EndReason::MoreBoards(win.lines()[0]),
            Outcome::Win(win) if *win.symbol() == self.game.turn() => {
                EndReason::LosingLine(win.lines()[0])
            }
            Outcome::Win(_) => EndReason::WinningLine,
            Outcome::Draw if self.game.can_be_won() => EndReason::Repetition,
            Outcome::Draw => self.why_nobody_can_win(),
            Outcome::Open => match self.ending? {
                EarlyEnding::CalledDraw => self.why_nobody_can_win(),
                EarlyEnding::AgreedDraw => EndReason::Agreement,
                EarlyEnding::Resigned(seat) => EndReason::Resignation(seat),
            },
        })
    }

    fn why_nobody_can_win(&self) -> EndReason {
        if self.settings.variant != Variant::UltimateMostBoards {
            return EndReason::NoLineLeft;
        }
        let boards = self.game.small_boards().into_iter();
        EndReason::EqualBoards(boards.filter(|board| board.winner == Some(Mark::X)).count())
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    pub fn ending(&self) -> Option<EarlyEnding> {
        self.ending
    }

    /// The player who gave up, if one did.
    pub fn resigner(&self) -> Option<&Name> {
        match self.ending? {
            EarlyEnding::Resigned(seat) => Some(&self.players()[seat].name),
            EarlyEnding::CalledDraw | EarlyEnding::AgreedDraw => None,
        }
    }

    /// Whether the round goes on although nobody can complete a line.
    pub fn is_dead(&self) -> bool {
        !self.is_over() && !self.game.can_be_won()
    }

    /// Whose move it is, unless the round is over.
    pub fn turn(&self) -> Option<Seat> {
        (!self.is_over()).then(|| self.seat_to_move_at(self.moves().len()))
    }

    /// Who moves, or moved, once `moves` moves are on the board.
    pub fn seat_to_move_at(&self, moves: usize) -> Seat {
        match self.swap2 {
            Some(swap2) => self.opener().same_if(swap2.is_proposers_turn(moves)),
            None => self.seat_of(self.game.mover_of(moves)),
        }
    }

    /// `None` unless its game is k in a row.
    pub fn to_sgf(&self) -> Option<String> {
        let result = match self.result() {
            Some(RoundResult::Won(seat)) => RecordedResult::Won(self.mark_of(seat)),
            Some(RoundResult::Drawn) => RecordedResult::Drawn,
            None => RecordedResult::Unfinished,
        };
        let name_of = |mark| self.name_of(mark).to_string();
        (self.settings.variant.is_resizable())
            .then(|| sgf::write(&self.game, self.swap2, name_of, result))
    }

    pub fn act(&mut self, action: Action) -> Result<(), ChangeError> {
        match action {
            _ if self.is_over() => Err(ChangeError::RoundOver),
            Action::Place(_) if self.must_choose() => Err(ChangeError::MustChoose),
            Action::Place(cell) => {
                (self.game.play(cell)).map_err(|error| ChangeError::IllegalMove(cell, error))
            }
            Action::Choose(choice) => {
                let after = self
                    .swap2
                    .and_then(|swap2| swap2.after(self.moves().len(), choice));
                self.swap2 = Some(after.ok_or(ChangeError::NoSuchChoice)?);
                Ok(())
            }
        }
    }

    /// Starts again from the empty board, and goes as far as `actions`.
    pub fn replay(&mut self, actions: &[Action]) -> Result<(), ChangeError> {
        self.rewind(0);
        actions.iter().try_for_each(|&action| self.act(action))
    }

    pub fn end(&mut self, ending: EarlyEnding) -> Result<(), ChangeError> {
        if self.is_over() {
            return Err(ChangeError::RoundOver);
        }
        if ending == EarlyEnding::CalledDraw && self.game.can_be_won() {
            return Err(ChangeError::StillWinnable);
        }
        self.ending = Some(ending);
        Ok(())
    }

    /// Keeps only the first `moves`, and takes back an early ending.
    pub fn rewind(&mut self, moves: usize) {
        self.ending = None;
        self.game.rewind(moves);
        self.swap2 = self.swap2.map(|swap2| swap2.rewound(moves));
    }

    /// Its first `moves`, played from this keyboard and without a match to win.
    pub fn as_practice(&self, moves: usize) -> Self {
        let mut round = self.clone().at_this_keyboard();
        round.settings.first_to = None;
        round.rewind(moves);
        round
    }

    /// With any friend's seat played from here.
    pub fn at_this_keyboard(mut self) -> Self {
        self.settings.players = self.settings.players.at_this_keyboard();
        self
    }

    pub(super) fn swap_symbols(&mut self) {
        self.settings.symbol = self.settings.symbol.other();
        self.game.swap_marks();
    }

    pub fn set_players(&mut self, players: Players) {
        self.settings.players = players;
    }
}
