//! A match without any screen: round after round between two players, and its score.
//!
//! `match` is a keyword, so a variable that holds a [`Match`] is called `match_`.

mod adaptive;
mod bot_command;
mod change;
mod learning;
mod link;
mod name;
mod offers;
mod player;
pub mod progress;
mod records;
mod redo;
mod round;
mod round_form;
mod seat;
mod settings;
mod strength;
#[cfg(test)]
mod tests;

pub use adaptive::{SkillChange, SkillKey, Skills};
pub use bot_command::{BotCommand, Protocol};
pub use change::{ChangeError, MatchChange};
pub use learning::Learning;
pub use link::{Address, HostOrJoin, JoinCode, PeerLink, Role, local_name};
pub use name::Name;
pub use offers::{Offer, OpenOffer, PeerAction};
pub use player::{Player, PlayerKind, Players};
pub use records::{PastRound, Records, RoundId, RoundRecord, Tally};
pub use redo::RedoStack;
pub use round::{EarlyEnding, EndReason, Round, RoundResult, Score};
pub use round_form::{DamagedRound, RoundForm};
pub use seat::{BySeat, Seat};
pub use settings::MatchSettings;
pub use strength::Strength;
use tictactoe::Action;

/// Tells one match from another while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchId(u64);

/// Round after round between two players. Everything that a player does goes through [`Match::apply`].
/// The other methods that change it bring in facts from elsewhere: the host's copy, the round's record,
/// the address, the coach's help, and the adaptive opponent's remembered skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    id: MatchId,
    round: Round,
    /// The rounds before this one. This one's point is derived, so undo cannot count it twice.
    earlier: Score,
    redo: RedoStack,
    /// The latest finish of this round. It outlives an undo, so that the next finish replaces it.
    record: Option<RoundRecord>,
    /// The coach has given something away in this round. No undo or restart takes that back.
    is_helped: bool,
    link: Option<PeerLink>,
    /// The guest has told the host that it has the round which won the match.
    is_end_acknowledged: bool,
}

impl Match {
    pub fn new(settings: MatchSettings) -> Self {
        Self::at(Round::new(settings, 1), Score::default())
    }

    /// A match that has come as far as `round`, with the score of the rounds before it.
    pub fn at(round: Round, earlier: Score) -> Self {
        Self::restore(round, earlier, RedoStack::default(), None)
    }

    /// A match whose round was played elsewhere. If that is over, it has no record here.
    pub fn imported(round: Round, earlier: Score) -> Self {
        Self {
            record: None,
            ..Self::at(round, earlier)
        }
    }

    /// A match from its saved parts.
    pub fn restore(
        round: Round,
        earlier: Score,
        redo: RedoStack,
        record: Option<RoundRecord>,
    ) -> Self {
        let mut match_ = Self {
            id: MatchId(fastrand::u64(..)),
            round,
            earlier,
            redo,
            record,
            is_helped: false,
            link: None,
            is_end_acknowledged: false,
        };
        match_.record_if_over();
        match_
    }

    pub fn with_link(self, link: Option<PeerLink>) -> Self {
        Self { link, ..self }
    }

    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    /// It does not change the record of a finish that came before the help.
    pub fn set_helped(&mut self, is_helped: bool) {
        self.is_helped = is_helped;
    }

    pub fn link(&self) -> Option<&PeerLink> {
        self.link.as_ref()
    }

    /// The friend's name, if the match is hosted here.
    pub fn guest(&self) -> Option<&Name> {
        let is_hosted = self.link()?.role == Role::Host;
        is_hosted.then(|| &self.round.players()[Role::Guest.seat()].name)
    }

    /// Replaces the guest's copy of the match with the host's.
    pub fn sync(&mut self, round: Round, earlier: Score, record: Option<RoundRecord>) {
        (self.round, self.earlier, self.redo) = (round, earlier, RedoStack::default());
        self.record = match (self.record.take(), record) {
            (Some(own), Some(hosts)) if own.id == hosts.id => Some(own),
            // In a match that was saved in format 2, each side has logged the round under an id of its own.
            (Some(own), Some(hosts)) if own.round.is_same_play(&hosts.round) => Some(RoundRecord {
                replaces: Some(own.id),
                ..hosts
            }),
            (_, hosts) => hosts,
        };
    }

    /// The guest takes over the host's record, so that both log the round under one id.
    pub fn set_record(&mut self, record: RoundRecord) {
        self.record.take_if(|own| own.id != record.id);
        self.record.get_or_insert(record);
    }

    /// Where a network match listens or connects from now on.
    pub fn set_address(&mut self, address: Address) {
        if let Some(link) = &mut self.link {
            link.address = address;
        }
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    /// A new match between the same players. The player who did not open the last round opens it.
    fn rematch(&self) -> Self {
        let opener = self.round.opener().other();
        Self::new(MatchSettings {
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

    /// Whether its file can go: the match is won, and any guest has acknowledged that.
    pub fn can_be_discarded(&self) -> bool {
        self.winner().is_some() && (self.guest().is_none() || self.is_end_acknowledged)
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

    pub fn redo(&self) -> &RedoStack {
        &self.redo
    }

    pub fn record(&self) -> Option<&RoundRecord> {
        self.record.as_ref()
    }

    /// Makes the change that `seat` asks for, or says why not.
    pub fn apply(&mut self, seat: Seat, change: MatchChange) -> Result<(), ChangeError> {
        let was_over = self.round.is_over();
        match change {
            MatchChange::Place(cell) => self.act(seat, Action::Place(cell))?,
            MatchChange::Choose(choice) => self.act(seat, Action::Choose(choice))?,
            MatchChange::CallDraw => self.end(EarlyEnding::CalledDraw)?,
            MatchChange::AgreeDraw => self.end(EarlyEnding::AgreedDraw)?,
            MatchChange::Resign => self.end(EarlyEnding::Resigned(seat))?,
            MatchChange::Undo => self.undo(seat)?,
            MatchChange::Redo => self.redo.restore(&mut self.round)?,
            MatchChange::Rewind(moves) => self.rewind(moves),
            MatchChange::NextRound if self.winner().is_some() => {
                return Err(ChangeError::MatchOver);
            }
            MatchChange::NextRound => self.next_round()?,
            MatchChange::Rematch if self.winner().is_none() => {
                return Err(ChangeError::MatchNotOver);
            }
            MatchChange::Rematch => *self = self.rematch(),
            MatchChange::SwapSymbols => self.round.swap_symbols(),
            MatchChange::ResetScore => {
                // A round in play goes on. A finished one would still show its point.
                if self.round.is_over() {
                    self.next_round()?;
                }
                self.earlier = Score::default();
            }
            MatchChange::SetPlayers(players) => self.round.set_players(players),
            MatchChange::AcknowledgeEnd => self.is_end_acknowledged = true,
        }
        self.is_end_acknowledged &= self.winner().is_some();
        if !was_over {
            self.record_if_over();
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<(), ChangeError> {
        if self.round.turn().ok_or(ChangeError::RoundOver)? != seat {
            return Err(ChangeError::NotYourTurn);
        }
        let had_begun = self.has_person_acted(0);
        self.round.act(action)?;
        // When the computer opens again after a restart, redo must still bring the old moves back.
        if self.has_person_acted(0) {
            self.redo = RedoStack::default();
            if !had_begun {
                self.begin_new_record();
            }
        }
        Ok(())
    }

    /// Replaying a round from its first move counts as a new round, so its old record stays valid. The
    /// exception is an undone resignation, which may have come before any move.
    fn begin_new_record(&mut self) {
        self.record
            .take_if(|record| record.round.resigner().is_none());
    }

    fn end(&mut self, ending: EarlyEnding) -> Result<(), ChangeError> {
        self.round.end(ending)?;
        self.redo = RedoStack::default();
        Ok(())
    }

    fn undo(&mut self, seat: Seat) -> Result<(), ChangeError> {
        let history = self.round.history();
        // A bot that has forfeited would only do so again, so the move before that goes too.
        let has_bot_forfeited = matches!(self.round.ending(),
            Some(EarlyEnding::Resigned(loser)) if self.round.players()[loser].is_computer());
        let kept = if self.round.ending().is_some() && !has_bot_forfeited {
            Some(history.len())
        } else {
            history.iter().rposition(|&(_, actor)| actor == seat)
        };
        let kept = kept.ok_or(ChangeError::NothingToUndo)?;
        self.redo.remember(&self.round);
        self.round.replay(&self.round.actions()[..kept])
    }

    fn rewind(&mut self, moves: usize) {
        let mut rewound = self.round.clone();
        rewound.rewind(moves);
        if self.has_person_acted(rewound.history().len()) {
            self.redo.remember(&self.round);
        }
        self.round = rewound;
    }

    fn next_round(&mut self) -> Result<(), ChangeError> {
        if !self.round.is_over() {
            return Err(ChangeError::RoundNotOver);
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

    /// Whether a person has done anything after the first `skipped` actions. Between two computers, either counts.
    fn has_person_acted(&self, skipped: usize) -> bool {
        let is_computer = |seat: Seat| self.round.players()[seat].is_computer();
        let mut later = self.round.history().into_iter().skip(skipped);
        later.any(|(_, seat)| !is_computer(seat) || is_computer(seat.other()))
    }

    fn record_if_over(&mut self) {
        if self.round.is_over() {
            self.record = Some(RoundRecord::of(
                &self.round,
                self.is_helped,
                self.record.take(),
            ));
        }
    }
}
