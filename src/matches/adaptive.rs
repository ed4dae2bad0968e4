//! The adaptive opponent's level: what is remembered for each person and game, and how a round moves it.

use serde::{Deserialize, Serialize};
use tictactoe::{Skill, Variant};

use super::{Match, MatchSettings, RoundRecord, RoundResult};

/// What a level is remembered for: one person at one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillKey {
    /// [Normalized](super::Name::normalized), as in the records.
    pub name: String,
    #[serde(flatten)]
    pub variant: Variant,
}

impl SkillKey {
    /// `None` unless the adaptive opponent has a seat.
    pub fn of(settings: &MatchSettings) -> Option<Self> {
        let person = settings.players.adaptive_seat()?.other();
        Some(Self {
            name: settings.players[person].name.normalized(),
            variant: settings.variant,
        })
    }
}

/// The skill at which each person's next round of each game is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skills {
    levels: Vec<SkillEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SkillEntry {
    #[serde(flatten)]
    key: SkillKey,
    #[serde(flatten)]
    skill: Skill,
}

impl Skills {
    /// A newcomer gets the default.
    pub fn get(&self, key: &SkillKey) -> Skill {
        let entry = self.levels.iter().rfind(|entry| entry.key == *key);
        entry.map(|entry| entry.skill).unwrap_or_default()
    }

    pub fn set(&mut self, key: SkillKey, skill: Skill) {
        self.levels.retain(|entry| entry.key != key);
        self.levels.push(SkillEntry { key, skill });
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Takes over every entry of `newer`.
    pub fn merge(&mut self, newer: Self) {
        for SkillEntry { key, skill } in newer.levels {
            self.set(key, skill);
        }
    }
}

/// What one finished round does to a remembered skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkillChange {
    pub key: SkillKey,
    pub from: Skill,
    pub to: Skill,
}

impl SkillChange {
    /// A win with help says nothing about the person.
    fn of(
        RoundRecord {
            round, is_helped, ..
        }: &RoundRecord,
    ) -> Option<Self> {
        let computer = round.players().adaptive_seat()?;
        let from = round.skill()?;
        let to = match round.result()? {
            RoundResult::Won(seat) if seat == computer => from.after_loss(),
            RoundResult::Won(_) if *is_helped => from,
            RoundResult::Won(_) => from.after_win(),
            RoundResult::Drawn => from.after_draw(),
        };
        let key = SkillKey::of(round.settings())?;
        Some(Self { key, from, to })
    }

    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }
}

impl Match {
    /// What this round's result does, for as long as that result is on the board. It comes from the
    /// record, so it belongs to whoever finished the round, even if the players are changed afterwards.
    pub fn skill_change(&self) -> Option<SkillChange> {
        self.recorded_skill_change()
            .filter(|_| self.round.is_over())
    }

    /// Sets the adaptive opponent to the remembered skill. A round that has already been finished keeps
    /// its own, so that another finish after an undo starts from the same level as the first.
    pub fn adopt_skill(&mut self, skills: &Skills) {
        let Some(key) = SkillKey::of(self.round.settings()) else {
            return;
        };
        let skill = match self.recorded_skill_change() {
            Some(change) if change.key == key => change.from,
            _ => skills.get(&key),
        };
        self.round.set_skill(skill);
    }

    fn recorded_skill_change(&self) -> Option<SkillChange> {
        SkillChange::of(self.record.as_ref()?)
    }
}
