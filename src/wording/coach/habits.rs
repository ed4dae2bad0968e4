//! The kinds of mistake that keep coming back, and what to do about each.

use crate::matches::progress::Habit;

/// Its name, and the advice against it.
pub fn words(habit: Habit) -> (&'static str, &'static str) {
    match habit {
        Habit::MissingWinInOne => ("Missing a win in one", "look for a winning move first"),
        Habit::IgnoringThreat => ("Ignoring a threat", "check whether the reply can win"),
        Habit::IgnoringOpenThree => ("Ignoring an open three", "answer an open three at once"),
        Habit::AllowingFork => (
            "Allowing a double threat",
            "guard cells where two lines cross",
        ),
        Habit::AllowingForcedWin => ("Allowing a short win", "look two replies ahead"),
        Habit::MissingForcedWin => ("Missing a short win", "look for a forced win first"),
        Habit::BlockingWrongCell => ("Blocking on the wrong cell", "compare both ends of a three"),
        Habit::WastingAttack => ("Wasting a three or a four", "save threats until they win"),
        Habit::PlayingFarAway => ("Playing too far away", "stay next to the other marks"),
        Habit::GivingBoard => ("Giving a board away", "check the board that you send to"),
        Habit::GivingFreeMove => ("Giving a free move", "do not send to a closed board"),
        Habit::MakingLine => ("Making a line", "count your safe cells"),
    }
}
