//! What is said about the adaptive opponent's level.

use std::cmp::Ordering;

use tictactoe::Skill;

use crate::matches::{Match, Round, SkillChange};

/// As in "level 7 of 20".
pub fn level(skill: Skill) -> String {
    format!("level {} of {}", skill.level(), Skill::LEVELS.end())
}

pub fn level_in_play(round: &Round) -> Option<String> {
    Some(format!("Computer plays at {}", level(round.skill()?)))
}

/// The level, if play has begun, begun again or changed its level since the round was `told`.
pub fn level_if_news(told: Option<&Round>, round: &Round) -> Option<String> {
    let is_known = told.is_some_and(|told| !told.is_over() && told.skill() == round.skill());
    level_in_play(round).filter(|_| !is_known && !round.is_over())
}

/// What the result on the board does to the level.
pub fn level_change(match_: &Match) -> Option<String> {
    let SkillChange { from, to, .. } = match_.skill_change()?;
    let verb = match to.level().cmp(&from.level()) {
        Ordering::Greater => "goes up to",
        Ordering::Less => "goes down to",
        Ordering::Equal => "stays at",
    };
    let is_helped_win = from == to && match_.record()?.is_helped;
    let why = if is_helped_win {
        ", since you had help"
    } else {
        ""
    };
    Some(format!("Computer {verb} {}{why}", level(to)))
}
