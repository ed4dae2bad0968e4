//! One round of a match: a game, and the players who play it.

use serde::{Deserialize, Serialize};
use tictactoe::{Cell, Game, Line, Mark, Outcome, Skill, Variant};

use super::{
    BySeat, ChangeError, MatchSettings, Name, PlayerKind, Players, Seat, Strength,
    round_form::{EndingForm, RoundForm},
};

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
    ending: Option<EarlyEnding>,
    /// What the adaptive opponent plays at, if it has a seat.
    skill: Skill,
}

impl Round {
    /// The players take turns to open.
    pub fn new(settings: MatchSettings, number: u32) -> Self {
        let opener = if number % 2 == 1 {
            settings.opener
        } else {
            settings.opener.other()
        };
        let game = Game::new(settings.variant, settings.mark_of(opener));
        Self {
            settings,
            number,
            game,
            ending: None,
            skill: Skill::default(),
        }
    }

    /// A first round that has come as far as `game`, which is played by the rules in `settings`.
    pub fn of_game(settings: MatchSettings, game: Game) -> Self {
        Self {
            settings,
            number: 1,
            game,
            ending: None,
            skill: Skill::default(),
        }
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

    /// Ignores names, symbols and levels, which can be changed after a round has been played.
    pub fn is_same_play(&self, other: &Self) -> bool {
        let outline = |round: &Self| {
            (
                round.settings.variant,
                round.number,
                round.seat_after(0),
                round.ending,
            )
        };
        outline(self) == outline(other) && self.moves() == other.moves()
    }

    pub fn result(&self) -> Option<RoundResult> {
        match self.game.outcome() {
            Outcome::Open => self.ending.map(|ending| match ending {
                EarlyEnding::CalledDraw | EarlyEnding::AgreedDraw => RoundResult::Drawn,
                EarlyEnding::Resigned(seat) => RoundResult::Won(seat.other()),
            }),
            Outcome::Draw => Some(RoundResult::Drawn),
            Outcome::Win(win) => Some(RoundResult::Won(self.settings.seat_of(*win.symbol()))),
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
        (!self.is_over()).then(|| self.seat_after(self.moves().len()))
    }

    /// Who moves, or moved, once `moves` moves are on the board.
    pub fn seat_after(&self, moves: usize) -> Seat {
        self.settings.seat_of(self.game.mover_of(moves))
    }

    /// The middle of the board, where the cursor starts.
    pub fn centre(&self) -> Cell {
        let grid = self.game.rules();
        Cell::new(grid.rows() / 2, grid.cols() / 2)
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), ChangeError> {
        if self.is_over() {
            return Err(ChangeError::RoundOver);
        }
        let played = self.game.play(cell);
        played.map_err(|error| ChangeError::IllegalMove(cell, error))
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
