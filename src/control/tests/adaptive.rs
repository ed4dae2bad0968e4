//! The adaptive opponent's level, through a match and from one match to the next.

use super::*;
use crate::matches::{Match, SkillKey};

const TOP_ROW: &str = "a1 a2 b1 b2 c1";

fn new_match() -> MatchTester {
    MatchTester::new(ann_against(PlayerKind::Adaptive))
}

impl MatchTester {
    fn resumes(mut self, match_: &Match) -> Self {
        self.controller = MatchController::open(match_.clone(), &mut self.cx);
        self
    }

    fn reviews(mut self) -> Self {
        self.controller.review(&mut self.cx);
        self
    }

    /// The level of this round, and the one that is remembered for the next.
    fn levels(&self) -> (u8, u8) {
        let round = self.controller.round();
        let remembered = self.cx.skills.get(&SkillKey::of(round.settings()).unwrap());
        (round.skill().unwrap().level(), remembered.level())
    }
}

#[test]
fn a_round_moves_the_level_once_however_it_is_replayed() {
    let won = new_match().plays(TOP_ROW);
    let undone = || won.clone().undo();
    assert_eq!(undone().levels(), (7, 7));
    assert_eq!(undone().redo().undo().redo().levels(), (7, 11));
    assert_eq!(undone().plays("c3 c2").levels(), (7, 3));
    assert_eq!(undone().resign().undo().levels(), (7, 7));
    assert_eq!(undone().restart().redo().redo().levels(), (7, 11));
    assert_eq!(undone().restart().plays(TOP_ROW).cx.skills, won.cx.skills);
    assert_eq!(
        won.clone().change(MatchChange::SwapSymbols).levels(),
        (7, 11)
    );
    assert_eq!(won.restart().restart().undo().levels(), (11, 11));
}

#[test]
fn a_win_with_hints_values_or_the_review_does_not_raise_the_level() {
    let begun = || new_match().plays("a1 a2");
    let values = begun().command(MatchCommand::ToggleValues).engine_answers();
    for helped in [
        begun().command(MatchCommand::Hint).engine_answers(),
        values.command(MatchCommand::ToggleValues),
        begun().reviews(),
    ] {
        assert_eq!(helped.clone().resign().levels(), (7, 3));
        let won = helped.plays("b1 b2 c1");
        assert_eq!(won.levels(), (7, 7));
        assert!(won.controller.match_().record().unwrap().is_helped);
        assert_eq!(won.restart().plays("c3 a1 c2 a2 b3 a3").levels(), (7, 11));
    }
    assert_eq!(new_match().plays(TOP_ROW).reviews().levels(), (7, 11));
}

#[test]
fn an_older_match_does_not_put_the_level_back() {
    let game = new_match().plays("a1 a2");
    let unfinished = game.controller.match_().clone();
    let game = game.plays("b1 b2 c1");
    let finished = game.controller.match_().clone();
    let game = game
        .resumes(&Match::new(ann_against(PlayerKind::Adaptive)))
        .plays(TOP_ROW);

    assert_eq!(game.clone().resumes(&unfinished).levels(), (14, 14));
    let reopened = game.resumes(&finished).undo();
    assert_eq!(reopened.levels(), (7, 14));
    assert_eq!(reopened.resign().restart().levels(), (14, 14));
}

#[test]
fn a_result_that_was_saved_without_its_level_is_counted_on_resuming() {
    let won = new_match().plays(TOP_ROW);
    assert_eq!(
        new_match().resumes(won.controller.match_()).levels(),
        (7, 11)
    );
}
