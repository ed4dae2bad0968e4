//! Hints, the overlay and the review.

use tictactoe::{Budget, Cell, Game, Level, Mark, Rules, Value, Variant, analyze, choose_move};

use super::{Tester, drawing::text};
use crate::{
    coach::{Effort, Evaluation, MoveSign, Pass},
    control::{Effect, EngineTask},
    matches::{MatchSettings, PlayerKind, Seat},
    tui::event::Key,
    wording::coach::review::summary,
};

fn lost_to_the_expert() -> Tester {
    let mut game = Tester::ann_against(Level::Expert, Seat::First);
    for digit in "284136579".chars() {
        game = game.press(Key::Char(digit)).engine_answers();
    }
    assert_eq!(game.score(), [0, 1, 0]);
    game
}

#[test]
fn at_80x24_a_long_hint_keeps_its_verdict_and_values_replace_its_line() {
    let game = Tester::ann_and_ben_on(Rules::GOMOKU)
        .places("h8 i9 i7 j6 g8 i8 g9 g10 h9 h10 f10 e11")
        .hint();
    assert!(game.detail().len() > 76 && game.detail().contains("It wins in"));
    let screen = text(&game, 80, 24).replace('│', " ");
    let words = Vec::from_iter(screen.split_whitespace()).join(" ");
    assert!(words.contains(&game.detail()), "{screen}");
    assert!(game.hint().values().detail().starts_with("Hint: "));
}

#[test]
fn the_values_agree_with_a_hint_whichever_comes_first() {
    let game = Tester::ann_and_ben_on(Rules::GOMOKU).places("h8 g7");
    for game in [game.clone().hint().values(), game.values().hint()] {
        let (hint, best) = (
            game.controller().found_hint().unwrap(),
            game.controller().values()[0],
        );
        assert_eq!((best.cell, best.value), (hint.best, hint.value));
    }
}

#[test]
fn hints_use_plain_words_and_light_what_they_speak_of() {
    for (digits, words, lit) in [
        ("1425", "Hint: 3 wins on the top row", 3),
        ("152", "Hint: 3 blocks the top row. It keeps the draw", 3),
        (
            "1259",
            "makes a fork, with threats at 3 and 4. It wins in 2",
            5,
        ),
        ("159", "so X has no time to fork. It keeps the draw", 3),
        ("52", "It wins in 3", 3),
        ("5", "keeps the draw", 0),
    ] {
        let game = Tester::ann_and_ben().plays(digits).hint();
        assert!(game.detail().ends_with(words), "{}", game.detail());
        assert_eq!(game.controller().lit_cells().len(), lit, "{digits}");
    }
}

#[test]
fn the_overlay_follows_the_play_and_never_shows_an_old_position() {
    let game = Tester::ann_and_ben().plays("5").values();
    assert_eq!(game.controller().values().len(), 8);
    assert_eq!(game.clone().press(Key::Up).detail(), "2 loses in 3");

    let played = game.waits(1000).plays("2");
    assert_eq!((played.moves(), played.controller().values().len()), (2, 0));
    let answered = played.engine_answers();
    assert!(answered.controller().values()[0].value.is_win());
    assert_eq!(answered.toggle_values().controller().values().len(), 0);
}

#[test]
fn the_overlay_does_not_keep_the_computer_from_replying() {
    let game = Tester::ann_against(Level::Expert, Seat::First)
        .toggle_values()
        .plays("5");
    let game = game.engine_answers_once(false);
    assert_eq!(game.moves(), 2);
    assert_eq!(game.engine_answers().controller().values().len(), 7);
}

#[test]
fn the_review_opens_on_the_players_mistake_and_enter_retries_it() {
    let game = lost_to_the_expert();
    let opened = game.clone().review();
    assert!(opened.headline().contains("a blunder by Ann"));
    let mistake = opened.open_review().shown();
    // Enter may come at once, after the engine has done, or at the round's last move.
    for review in [
        game.ask_for_review(),
        opened.clone(),
        opened.press(Key::End),
    ] {
        let practice = review.press(Key::Enter).engine_answers();
        assert_eq!(
            (practice.moves(), practice.headline().as_str()),
            (mistake - 1, "Ann's turn (X)")
        );
    }
}

#[test]
fn space_steps_through_the_line_that_punishes_a_mistake() {
    let game = Tester::ann_and_ben().opener_wins().review();
    let end = (0..5).fold(game.clone(), |game, _| game.space());
    assert_eq!(end.headline(), "After move 2: Ann wins in 3");
    assert!(end.detail().starts_with("X ") && end.detail().split(", ").count() == 5);
    assert_eq!(
        end.open_review().shown_game().legal_moves(),
        Vec::<Cell>::new()
    );
    assert_eq!(end.clone().space().headline(), game.headline());
    assert_eq!(end.back().headline(), game.headline());
}

#[test]
fn a_review_in_the_middle_of_a_round_asks_first() {
    let asked = Tester::ann_and_ben().plays("12").ask_for_review();
    assert_eq!(asked.form().title, "Review now?");
    assert_eq!(asked.clone().press(Key::Enter).headline(), "Ann's turn (X)");
    let review = asked.choose("Yes, review").engine_answers();
    assert_eq!(
        review.headline(),
        "Move 2, a blunder by Ben: cell 2 allows 5, which leads to a fork at 7"
    );
    assert_eq!(review.back().moves(), 2);
}

#[test]
fn a_review_takes_its_positions_in_any_order_without_starting_the_engine_again() {
    let asked = Tester::ann_and_ben().plays("14253").ask_for_review();
    let searches = |game: &Tester| {
        let is_search = |effect: &&Effect| matches!(effect, Effect::Engine(Some(_)));
        game.effects.iter().filter(is_search).count()
    };
    let parts = asked.query().unwrap().parts();
    assert_eq!(parts.len(), 5);
    let mut game = asked.clone();
    for (index, done) in [3, 0, 1, 4, 2].into_iter().zip(1..) {
        assert_eq!(searches(&game), searches(&asked));
        game = game.engine_runs(&parts[index], false);
        assert_eq!(game.open_review().analysis().progress(), (done, 5));
    }
    let in_order = asked.engine_answers_once(false);
    assert_eq!(game.headline(), in_order.headline());
    assert_eq!(
        game.open_review().analysis().evaluations(),
        in_order.open_review().analysis().evaluations()
    );
}

#[test]
fn a_position_from_the_review_of_another_round_is_dropped() {
    let left = Tester::ann_and_ben().plays("14253").ask_for_review();
    let late = &left.query().unwrap().parts()[0];
    let other = left.back().undo().undo().plays("93").ask_for_review();
    let review = other.engine_runs(late, false);
    assert_eq!(review.open_review().analysis().progress(), (0, 5));
}

/// A round of gomoku in which X follows a quick search, and O plays as hard.
fn followed_hints(rules: Rules, seed: u64) -> String {
    let mut game = Game::new(rules, Mark::X);
    while let Some(cell) = match game.turn() {
        Mark::X => analyze(&game, Budget::steps(12_000)).map(|analysis| analysis.best),
        Mark::O => choose_move(&game, Level::Hard, seed, Budget::steps(2_000)),
    } {
        game.play(cell).unwrap();
    }
    let cells: Vec<String> = game.moves().iter().map(Cell::to_string).collect();
    cells.join(" ")
}

#[test]
fn the_reviews_count_falls_after_each_of_the_coachs_moves() {
    let (rules, mut countdowns) = (Rules::new(15, 15, 5).unwrap(), 0);
    for seed in 0..6 {
        let game = Tester::ann_and_ben_on(rules).places(&followed_hints(rules, seed));
        // The last positions get no time, so only a kept proof can give them a count.
        let mut game = game.ask_for_review();
        for part in game.query().unwrap().parts().iter().take(16) {
            game = game.engine_runs(part, true);
        }
        while let Some(EngineTask::Review(task)) = game.query().map(|query| query.task) {
            countdowns += usize::from(task.pass == Pass::Wins);
            let is_hasty = matches!(task.pass, Pass::BestMove(Effort::Full) | Pass::Alternatives);
            game = game.engine_answers_once(is_hasty);
        }
        let analysis = game.open_review().analysis();
        let count = |position| analysis.value(position).and_then(Value::distance);
        for (position, &played) in analysis.round().moves().iter().enumerate().rev().skip(2) {
            let hint = analysis.at(position).unwrap();
            if let (Value::WinsIn(moves), true) = (hint.value, hint.best == played) {
                let (after_move, after_reply) =
                    (count(position + 1).unwrap(), count(position + 2).unwrap());
                assert!(
                    moves > after_move && after_move >= after_reply,
                    "seed {seed}, {position}"
                );
            }
        }
    }
    assert!(countdowns > 0, "no round needed its proof kept");
}

/// X wins, although no one move of O's costs much.
const SLOW_LOSS: &str = "h8 i8 i7 j6 i9 h9 g7 j10 j7 h7 g6 g8 f6 e5 f7 i6 f9 f8 e8 d9 d7 c6 e7 c7 g5 h4 f4 j5 k4 h6 f5 f3 g4 g3 e6 c8 h3";

#[test]
fn a_round_without_a_big_mistake_is_said_to_be_lost_step_by_step() {
    let detail = gomoku_reviewed_at(SLOW_LOSS, 0).detail();
    assert!(
        detail.starts_with("No big mistake: Ben fell behind step by step"),
        "{detail}"
    );
}

#[test]
fn a_win_that_only_the_move_played_proves_has_a_count() {
    let game = Tester::ann_and_ben_on(Rules::GOMOKU)
        .places(SLOW_LOSS)
        .ask_for_review();
    // X's searches get no time, so they miss its longer wins.
    let game = game
        .query()
        .unwrap()
        .parts()
        .into_iter()
        .fold(game, |game, part| {
            let is_xs =
                matches!(&part.task, EngineTask::Review(task) if task.positions[0] % 2 == 0);
            game.engine_runs(&part, is_xs)
        });
    let analysis = game.open_review().analysis();
    let is_missed_by_its_search = |&position: &usize| {
        let searched = analysis.at(position).unwrap().value;
        searched.chance().is_some() && analysis.evaluations()[position] == Evaluation::Win(Mark::X)
    };
    let missed = Vec::from_iter((0..analysis.length()).filter(is_missed_by_its_search));
    let count = |position| analysis.value(position).and_then(Value::distance).unwrap();
    assert!(missed.iter().any(|position| position % 2 == 0));
    for position in missed.into_iter().filter(|position| position % 2 == 0) {
        assert_eq!(count(position), count(position + 1) + 1);
    }
}

/// The review of a round of gomoku, at move `number`.
fn gomoku_reviewed_at(moves: &str, number: usize) -> Tester {
    let game = Tester::ann_and_ben_on(Rules::new(15, 15, 5).unwrap()).places(moves);
    let game = game.ask_for_review().engine_answers_once(false);
    (0..number).fold(game.press(Key::Home), |game, _| game.press(Key::Right))
}

#[test]
fn an_ignored_three_and_a_missed_win_are_named_and_lit() {
    let moves = "h8 a1 i8 a15 j8 o1 k8 o15 a8 o8 l8";
    for (number, headline, detail) in [
        (
            6,
            "Move 6, a blunder by Ben: o1 ignores X's open three h8-j8",
            "Ann wins in 2",
        ),
        (
            9,
            "Move 9, a mistake by Ann: a8 misses a win in one at g8",
            "it wins on row 8",
        ),
    ] {
        let game = gomoku_reviewed_at(moves, number);
        assert_eq!(game.headline(), headline);
        assert!(game.detail().contains(detail), "{}", game.detail());
        let mistake = game.open_review().analysis().mistake(number).unwrap();
        let lit = mistake.comparison.lit_cells();
        assert!(
            ["h8", "i8", "j8"]
                .iter()
                .all(|it| lit.contains(&it.parse().unwrap()))
        );
    }
}

#[test]
fn only_a_move_that_took_finding_gets_an_exclamation_mark() {
    // The centre is the one answer to a corner. All that follows is forced, or has company.
    let game = Tester::ann_and_ben().plays("159287364").review();
    let analysis = game.open_review().analysis();
    let signed = (1..=9).filter_map(|number| Some((number, analysis.sign(number)?)));
    assert_eq!(Vec::from_iter(signed), [(2, MoveSign::OnlyMove)]);
    let game = game.press(Key::Home).press(Key::Right).press(Key::Right);
    assert_eq!(
        game.headline(),
        "Move 2, well played by Ben: cell 5 is the only move that does not lose"
    );
}

#[test]
fn the_summary_gives_each_player_one_piece_of_advice() {
    // Ben ignores the top row twice, and Ann misses it once.
    let game = Tester::ann_and_ben().plays("1529473").review();
    let advice = |side| summary(game.open_review().analysis(), side).advice.unwrap();
    assert_eq!(advice(Mark::X), "Next time: look for a winning move first");
    assert_eq!(
        advice(Mark::O),
        "Next time: check whether the reply can win"
    );
}

#[test]
fn a_retried_move_is_judged_at_once_and_can_be_tried_again() {
    // After 5 and 2, Ann wins with anything but 8.
    let retry = Tester::ann_and_ben()
        .plays("528")
        .ask_for_review()
        .choose("Yes, review");
    let retry = retry.engine_answers().press(Key::End).press(Key::Enter);
    assert!(retry.detail().starts_with("Find a better move than 8"));
    let wrong = retry.plays("8").engine_answers();
    assert!(
        wrong.headline().starts_with("Wrong: 8 "),
        "{}",
        wrong.headline()
    );
    let best = wrong.restart().plays("1").engine_answers();
    assert_eq!(
        best.headline(),
        "Best: 1 makes a threat at 9, and leads to a fork at 7"
    );
    assert_eq!(best.plays("9").plays("7").headline(), "Ben's turn (O)");
}

#[test]
fn a_slower_win_is_good_enough_and_n_goes_to_the_next_mistake() {
    let review = Tester::ann_and_ben()
        .plays("1259")
        .ask_for_review()
        .choose("Yes, review");
    let first = review.engine_answers().press(Key::Enter);
    assert_eq!(
        first.clone().types("n").detail(),
        "There is no other mistake to retry"
    );

    // Ann has 3 and 4 for the win, and plays 8.
    let review = Tester::ann_and_ben()
        .plays("1259768")
        .ask_for_review()
        .choose("Yes, review");
    let mut retry = review.engine_answers().press(Key::Enter);
    while retry.moves() != 6 {
        retry = retry.types("n");
    }
    assert!(retry.detail().starts_with("Find a better move than 8"));
    let won = retry.plays("4").engine_answers();
    assert_eq!(won.headline(), "Best: 4 wins on the left column");
}

#[test]
fn a_hint_names_what_its_line_leads_to_and_a_second_one_shows_the_line() {
    let game =
        Tester::ann_and_ben_on(Rules::GOMOKU).places("h8 g8 i8 a1 j8 a15 k10 o1 k12 o15 j11 a8");
    let hinted = game.hint();
    assert!(
        hinted.detail().contains("double three"),
        "{}",
        hinted.detail()
    );
    let line = hinted.clone().hint();
    assert!(line.detail().starts_with("The win: X "));
    assert_ne!(
        text(&line, 80, 24).matches('·').count(),
        text(&hinted, 80, 24).matches('·').count()
    );
    assert_eq!(line.clone().press(Key::Left).detail(), hinted.detail());
    assert_eq!(line.press(Key::Enter).moves(), 13);
}

#[test]
fn a_hint_in_ultimate_names_a_board_and_a_line_of_boards() {
    let game = Tester::ann_and_ben_at(Variant::Ultimate)
        .places("55 51 15 59")
        .hint();
    assert!(
        game.detail().contains("board") && game.detail().contains(" line "),
        "{}",
        game.detail()
    );
}

#[test]
fn a_long_hint_keeps_its_verdict_where_the_status_cannot_grow() {
    let people = [PlayerKind::Human, PlayerKind::Human];
    let game = Tester::playing(["Annabelle", "Ben"], people, MatchSettings::default());
    let screen = text(&game.plays("125").hint(), 80, 24);
    let words = Vec::from_iter(screen.split([' ', '│', '\n']).filter(|it| !it.is_empty()));
    assert!(
        words
            .join(" ")
            .contains("But the round is lost: Annabelle wins in 2"),
        "{screen}"
    );
}
