//! The adaptive opponent's levels, which came with format 3.

use serde_json::Value;
use tictactoe::Skill;

use super::{
    JsonDocument,
    values::{self, number},
    version_2::{self, JsonFields},
};
use crate::matches::{SkillKey, Skills};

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
    JsonDocument::new([("levels", skill_entries(skills))])
}

pub(super) fn skill_entries(skills: &Skills) -> Value {
    let entry = |(key, skill): &(SkillKey, Skill)| {
        let mut fields = vec![("name", key.name.as_str().into())];
        fields.extend(version_2::game_fields(key.variant));
        fields.extend(skill_fields(*skill));
        version_2::nested(fields)
    };
    skills.iter().map(entry).collect()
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
