//! Format 3, which is format 2 with more kinds of player and the rule that most boards win. Only what
//! mentions one of those is written as format 3, so version 0.2.0 can still open the rest.

use serde_json::Value;
use tictactoe::{Skill, Variant};

use super::{
    JsonDocument,
    values::{self, number},
    version_2::{self, JsonFields},
};
use crate::matches::{PlayerKind, Round, SkillKey, Skills};

const VERSION: u64 = 3;

/// A document in the oldest format that can hold all of `rounds`.
pub(super) fn document_with<'a>(
    mut rounds: impl Iterator<Item = &'a Round>,
    fields: JsonFields,
) -> JsonDocument {
    if rounds.any(needs_format_3) {
        JsonDocument::in_format(VERSION, fields)
    } else {
        JsonDocument::new(fields)
    }
}

fn needs_format_3(round: &Round) -> bool {
    let is_new = |kind: &PlayerKind| {
        matches!(
            kind,
            PlayerKind::Adaptive | PlayerKind::Random | PlayerKind::Bot(_)
        )
    };
    round.players().player_kinds().0.iter().any(is_new)
        || round.settings().variant == Variant::UltimateMostBoards
}

pub(super) fn skill_fields(skill: Skill) -> JsonFields {
    vec![
        ("level", skill.level().into()),
        ("rounds_adapted", skill.rounds().into()),
    ]
}

pub(super) fn skill(document: &mut JsonDocument) -> Option<Skill> {
    let rounds = document.get("rounds_adapted", number)?;
    document.get("level", |value| Skill::new(number(value)?, rounds))
}

pub fn write_skills(skills: &Skills) -> JsonDocument {
    let entry = |(key, skill): &(SkillKey, Skill)| {
        let mut fields = vec![("name", key.name.as_str().into())];
        fields.extend(version_2::game_fields(key.variant));
        fields.extend(skill_fields(*skill));
        version_2::nested(fields)
    };
    JsonDocument::in_format(VERSION, [("levels", skills.iter().map(entry).collect())])
}

/// A damaged entry does not cost the others.
pub fn read_skills(document: &mut JsonDocument) -> Skills {
    let entries = document.get("levels", |value| value.as_array().cloned());
    let mut skills = Skills::default();
    for entry in entries.unwrap_or_default() {
        match read_entry(&entry) {
            Some((key, skill)) => skills.set(key, skill),
            None => document.is_damaged = true,
        }
    }
    skills
}

fn read_entry(entry: &Value) -> Option<(SkillKey, Skill)> {
    let entry = &mut JsonDocument::nested(entry)?;
    let name = entry.get("name", |value| value.as_str().map(str::to_owned))?;
    let grid = entry.get("board", values::rules)?;
    let variant = version_2::variant(entry, grid)?;
    Some((SkillKey { name, variant }, skill(entry)?))
}
