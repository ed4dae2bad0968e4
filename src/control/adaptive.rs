//! Keeps a match and the adaptive opponent's remembered levels in step.
//!
//! Each function returns the levels that it has changed. They must be saved in one write with the match: if a
//! kill came between the two, a round could move the level twice, or not at all.

use crate::matches::{Match, SkillChange, Skills};

/// Counts the result that is on the board, unless it has been counted.
pub fn count_result(match_: &mut Match, skills: &mut Skills) -> Skills {
    let changed = remember(match_.skill_change(), skills);
    match_.adopt_skill(skills);
    changed
}

/// For a match that was `before` a moment ago. Undoing a result takes back its step, as it does its point.
pub fn on_change(before: &Match, match_: &mut Match, skills: &mut Skills) -> Skills {
    // The next round begins without a record.
    let is_reopened = !match_.round().is_over() && match_.record().is_some();
    let undone = before.skill_change().filter(|_| is_reopened);
    let mut changed = remember(undone.map(SkillChange::reversed), skills);
    changed.merge(count_result(match_, skills));
    changed
}

/// A compare-and-swap. A skill counts its rounds, so a change no longer applies once it has been made,
/// or once another match has moved the level on.
fn remember(change: Option<SkillChange>, skills: &mut Skills) -> Skills {
    let mut changed = Skills::default();
    if let Some(SkillChange { key, from, to }) = change
        && skills.get(&key) == from
        && from != to
    {
        changed.set(key, to);
        skills.merge(changed.clone());
    }
    changed
}
