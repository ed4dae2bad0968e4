//! A match without any screen: round after round between two players, and its score.
//!
//! `match` is a keyword, so a variable that holds a [`Match`] is called `match_`.

mod command;
mod link;
mod name;
mod offers;
mod player;
mod record;
mod records;
mod redo;
mod round;
mod score;
mod seat;
mod settings;
#[cfg(test)]
mod tests;

pub use command::{Command, Refusal};
pub use link::{Address, Code, Link, Role};
pub use name::Name;
pub use offers::{Act, Offer, Offers};
pub use player::{Mover, Players};
pub use record::{Record, RoundId};
pub use records::{PastRound, Records, Tally};
pub use redo::Redo;
pub use round::{Ending, Round};
pub use score::{RoundResult, Score};
pub use seat::{BySeat, Seat};
pub use settings::Settings;
use tictactoe::Cell;

/// Tells one match from another while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchId(u64);

/// It changes only through [`Match::obey`]. A guest's is replaced when it has [caught up](Match::caught_up).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    id: MatchId,
    round: Round,
    /// The rounds before this one. This one's point is derived, so undo cannot count it twice.
    earlier: Score,
    redo: Redo,
    /// The latest finish of this round. It outlives an undo, so that the next finish replaces it.
    record: Option<Record>,
    link: Option<Link>,
    /// The guest has told the host that it has the round which won the match.
    is_end_noted: bool,
}

impl Match {
    pub fn new(settings: Settings) -> Self {
        Self::at(Round::new(settings, 1), Score::default())
    }

    /// A match that has come as far as `round`, with the score of the rounds before it.
    pub fn at(round: Round, earlier: Score) -> Self {
        Self::restore(round, earlier, Redo::default(), None)
    }

    /// A match whose round was played elsewhere. If that is over, it has no record here.
    pub fn brought_in(round: Round, earlier: Score) -> Self {
        Self {
            record: None,
            ..Self::at(round, earlier)
        }
    }

    /// A match from its saved parts.
    pub fn restore(round: Round, earlier: Score, redo: Redo, record: Option<Record>) -> Self {
        let mut match_ = Self {
            id: MatchId(fastrand::u64(..)),
            round,
            earlier,
            redo,
            record,
            link: None,
            is_end_noted: false,
        };
        match_.record_if_over();
        match_
    }

    pub fn with_link(self, link: Option<Link>) -> Self {
        Self { link, ..self }
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    /// The friend's name, if the match is hosted here.
    pub fn guest(&self) -> Option<&Name> {
        let is_hosted = self.link()?.role == Role::Host;
        is_hosted.then(|| &self.round.players()[Role::Guest.seat()].name)
    }

    /// This match, caught up with what its host says of it. A round that has its record here gets no second one.
    pub fn caught_up(&self, round: Round, earlier: Score) -> Self {
        // Only its opener tells the first round of a rematch from that of the match before.
        let place = |round: &Round, earlier| (round.number(), round.seat_after(0), earlier);
        let is_same_round = place(&round, earlier) == place(&self.round, self.earlier);
        let is_behind = round.number() == self.round.number() - 1;
        let mut match_ = Self::restore(
            round,
            earlier,
            Redo::default(),
            self.record.clone().filter(|_| is_same_round),
        );
        let had_none = self.round.is_over() && self.record.is_none() && is_same_round;
        match_.record.take_if(|_| is_behind || had_none);
        Self {
            id: self.id,
            link: self.link.clone(),
            ..match_
        }
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    /// A new match between the same players. Whose turn it would have been to open, opens.
    fn rematch(&self) -> Self {
        let opener = self.round.seat_after(0).other();
        Self::new(Settings {
            opener,
            ..self.round.settings().clone()
        })
        .with_link(self.link.clone())
    }

    /// Whether anything has been played, even if it has been taken back since, or a friend has joined.
    pub fn has_begun(&self) -> bool {
        self.round.number() > 1
            || !self.round.moves().is_empty()
            || !self.redo.is_empty()
            || self.record.is_some()
            || self.link.is_some()
    }

    /// Who has reached the wins that end the match.
    pub fn winner(&self) -> Option<Seat> {
        let (needed, wins) = (self.round.settings().first_to?.get(), self.score().wins);
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.round.is_over() && wins[seat] >= needed)
    }

    /// Whether nothing would be lost with it: it is won, and no guest is still to hear of that.
    pub fn is_done_with(&self) -> bool {
        self.winner().is_some() && (self.guest().is_none() || self.is_end_noted)
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn score(&self) -> Score {
        match self.round.result() {
            Some(result) => self.earlier.with(result),
            None => self.earlier,
        }
    }

    /// The score without this round.
    pub fn earlier_score(&self) -> Score {
        self.earlier
    }

    pub fn redo(&self) -> &Redo {
        &self.redo
    }

    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// Carries out what `seat` asks, or says why not.
    pub fn obey(&mut self, seat: Seat, command: Command) -> Result<(), Refusal> {
        let was_over = self.round.is_over();
        match command {
            Command::Place(cell) => self.place(seat, cell)?,
            Command::CallDraw => self.end(Ending::CalledDraw)?,
            Command::Resign => self.end(Ending::Resigned(seat))?,
            Command::Undo => self.undo(seat)?,
            Command::Redo => self.redo.restore(&mut self.round)?,
            Command::Rewind(moves) => self.rewind(moves),
            Command::NextRound if self.winner().is_some() => return Err(Refusal::MatchOver),
            Command::NextRound => self.next_round()?,
            Command::Rematch if self.winner().is_none() => return Err(Refusal::MatchNotOver),
            Command::Rematch => *self = self.rematch(),
            Command::SwapSymbols => self.round.swap_symbols(),
            Command::ResetScore => {
                // A round in play goes on. A finished one would still show its point.
                if self.round.is_over() {
                    self.next_round()?;
                }
                self.earlier = Score::default();
            }
            Command::SetPlayers(players) => self.round.set_players(players),
            Command::NoteTheEnd => self.is_end_noted = true,
        }
        self.is_end_noted &= self.winner().is_some();
        if !was_over {
            self.record_if_over();
        }
        Ok(())
    }

    fn place(&mut self, seat: Seat, cell: Cell) -> Result<(), Refusal> {
        if self.round.turn().ok_or(Refusal::RoundOver)? != seat {
            return Err(Refusal::NotYourTurn);
        }
        let moves_before = self.round.moves().len();
        self.round.place(cell)?;
        let first_choice = self.first_choice_from(0);
        // When the computer opens again after a restart, redo must still bring the old moves back.
        if moves_before >= first_choice {
            self.redo = Redo::default();
        }
        // A round that is begun afresh is another one, and leaves the earlier result standing.
        // Not so a resignation that was taken back, which may have come before any move.
        if moves_before == first_choice {
            self.record
                .take_if(|record| record.round.resigner().is_none());
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<(), Refusal> {
        self.round.end(ending)?;
        self.redo = Redo::default();
        Ok(())
    }

    fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        let moves = self.round.moves().len();
        let kept = if self.round.ending().is_some() {
            Some(moves)
        } else {
            (0..moves).rfind(|&before| self.round.seat_after(before) == seat)
        };
        let kept = kept.ok_or(Refusal::NothingToUndo)?;
        self.redo.remember(&self.round);
        self.round.rewind(kept);
        Ok(())
    }

    fn rewind(&mut self, moves: usize) {
        if self.round.moves().len() > self.first_choice_from(moves) {
            self.redo.remember(&self.round);
        }
        self.round.rewind(moves);
    }

    fn next_round(&mut self) -> Result<(), Refusal> {
        if !self.round.is_over() {
            return Err(Refusal::RoundNotOver);
        }
        let number = self.round.number().saturating_add(1);
        let round = Round::new(self.round.settings().clone(), number);
        *self = Self {
            id: self.id,
            link: self.link.clone(),
            ..Self::at(round, self.score())
        };
        Ok(())
    }

    /// From `moves` on, how many are on the board when a human first has the turn. What the computer
    /// plays before that is no part of the human's try at the round.
    fn first_choice_from(&self, moves: usize) -> usize {
        let is_computer = |moves| self.round.players()[self.round.seat_after(moves)].is_computer();
        if is_computer(moves) && !is_computer(moves + 1) {
            moves + 1
        } else {
            moves
        }
    }

    fn record_if_over(&mut self) {
        if self.round.is_over() {
            self.record = Some(Record::of(&self.round, self.record.take()));
        }
    }
}
