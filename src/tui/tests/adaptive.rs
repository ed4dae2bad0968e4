//! The adaptive opponent's level, through a match and from one match to the next.

use super::{Tester, drawing::text};
use crate::{
    control::EngineResult,
    matches::{PastRound, Records, RoundId, SkillKey},
    store::StoreEvent,
    tui::event::Key,
};

impl Tester {
    pub fn ann_against_adaptive() -> Self {
        let home = Self::at_home().types("Ann").set("Player 2", "adaptive");
        home.choose("Start")
    }

    /// Plays the moves of both sides, so the result does not depend on the engine.
    fn both_play(self, cells: &str) -> Self {
        cells
            .split(' ')
            .fold(self, |game, cell| match game.query() {
                Some(query) => {
                    game.engine_returns(&query, &EngineResult::Turn(vec![cell.parse().unwrap()]))
                }
                None => game.places(cell),
            })
    }

    fn opener_takes_the_top_row(self) -> Self {
        self.both_play("a1 a2 b1 b2 c1")
    }

    /// The level of this round, and the one that is remembered for the next.
    fn levels(&self) -> (u8, u8) {
        let round = self.controller().round();
        let remembered = self.cx.skills.get(&SkillKey::of(round.settings()).unwrap());
        (round.skill().unwrap().level(), remembered.level())
    }
}

#[test]
fn the_level_is_shown_and_moves_after_each_round() {
    let game = Tester::ann_against_adaptive();
    assert!(text(&game, 80, 24).contains("Computer, level 7 of 20"));
    let game = game.opener_takes_the_top_row();
    assert_eq!(game.detail(), "Computer goes up to level 11 of 20");
    let game = game.restart();
    assert!(text(&game, 80, 24).contains("Computer, level 11 of 20"));
    assert!(text(&game, 40, 12).contains("level 11 of 20"));
    let game = game.opener_takes_the_top_row();
    assert_eq!(game.detail(), "Computer goes down to level 8 of 20");
    let game = game.restart().both_play("b1 a1 c1 b2 a2 c2 b3 a3 c3");
    assert_eq!(game.detail(), "Computer stays at level 8 of 20");
}

#[test]
fn a_win_with_help_says_why_the_level_stays() {
    let helped = Tester::ann_against_adaptive().both_play("a1 a2").hint();
    assert_eq!(
        helped.both_play("b1 b2 c1").detail(),
        "Computer stays at level 7 of 20, since you had help"
    );
}

#[test]
fn each_name_and_game_has_a_level_of_its_own() {
    let won = Tester::ann_against_adaptive().opener_takes_the_top_row();
    let home = won.clone().menu().choose("New match");
    assert!(text(&home, 40, 12).contains("level 11 of 20"));
    assert_eq!(home.clone().choose("Start").levels(), (11, 11));
    assert_eq!(
        home.set("Game", "Ultimate").choose("Start").levels(),
        (7, 7)
    );

    let rename = |game: Tester, name| {
        let form = game.menu().choose("Players").go_to("Name 1");
        form.press(Key::ClearLine).types(name).press(Key::Enter)
    };
    let eve = rename(won, "Eve");
    assert_eq!(eve.levels(), (7, 7));
    assert_eq!(rename(eve.restart(), "Ann").levels(), (11, 11));
}

#[test]
fn practice_does_not_move_the_level() {
    let lost = Tester::ann_against_adaptive().both_play("a1 b2 b1 c1 a2 a3");
    let mut practice = lost.clone().review().press(Key::Enter).engine_answers();
    assert!(practice.controller().is_practice());
    while !practice.controller().round().is_over() {
        practice = practice.hint().press(Key::Enter).engine_answers();
    }
    assert_eq!(practice.cx.skills, lost.cx.skills);
}

#[test]
fn it_needs_a_person_to_follow() {
    let home = Tester::at_home().set("Player 1", "adaptive");
    assert_eq!(home.clone().choose("Start").engine_answers().moves(), 1);
    let refused = home.set("Player 2", "easy").choose("Start");
    assert!(text(&refused, 40, 12).contains("Not yet: adaptive follows"));
}

#[test]
fn the_records_total_all_its_levels_and_name_that_of_each_round() {
    let first = Tester::ann_against_adaptive().opener_takes_the_top_row();
    let second = first.clone().restart().opener_takes_the_top_row();
    let rounds = [&second, &first].map(|game| PastRound {
        id: RoundId(0),
        round: game.controller().round().clone(),
        is_helped: game.controller().match_().is_helped(),
        age: std::time::Duration::ZERO,
    });
    let records = Records::new(rounds.into_iter());
    assert_eq!(records.tallies.len(), 1);
    let history = first.menu().choose("History").types("r");
    let shown = text(&history.store_answers(StoreEvent::Records(records)), 40, 12);
    assert!(shown.contains("vs adaptive") && shown.contains("adaptive level 11 beat Ann"));
}

#[test]
fn a_review_from_history_counts_as_help_only_for_the_round_on_the_board() {
    let game = Tester::ann_against_adaptive().opener_takes_the_top_row();
    let is_helped_by_review_of = |id| {
        let past = PastRound {
            id,
            round: game.controller().round().clone(),
            is_helped: false,
            age: std::time::Duration::ZERO,
        };
        let records = StoreEvent::Records(Records::new([past].into_iter()));
        let history = game.clone().menu().choose("History").types("r");
        let reviewing = history.store_answers(records).press(Key::Enter);
        reviewing.controller().match_().is_helped()
    };
    let on_board = game.controller().match_().record().unwrap().id;
    assert!(is_helped_by_review_of(on_board));
    assert!(!is_helped_by_review_of(RoundId(!on_board.0)));
}
