//! Keeps a match and the adaptive opponent's remembered levels in step.

use super::Context;
use crate::{
    matches::{Match, SkillChange},
    store::StoreRequest,
};

/// For a match that has just been started or opened. Its result is counted here too, in case a kill
/// came between saving the match and saving the level.
pub fn on_open(match_: &mut Match, cx: &mut Context) {
    if let Some(change) = match_.skill_change() {
        remember(change, cx);
    }
    match_.adopt_skill(&cx.skills);
}

/// For a match that was `before` a moment ago. Undoing a result takes back its step, as it does its point.
pub fn on_change(before: &Match, match_: &mut Match, cx: &mut Context) {
    // The next round begins without a record.
    let is_reopened = !match_.round().is_over() && match_.record().is_some();
    if let Some(change) = before.skill_change().filter(|_| is_reopened) {
        remember(change.reversed(), cx);
    }
    on_open(match_, cx);
}

/// A compare-and-swap. A skill counts its rounds, so a change no longer applies once it has been made,
/// or once another match has moved the level on.
fn remember(SkillChange { key, from, to }: SkillChange, cx: &mut Context) {
    if cx.skills.get(&key) == from && from != to {
        cx.skills.set(key.clone(), to);
        cx.ask_store(StoreRequest::SaveSkill(key, to));
    }
}
