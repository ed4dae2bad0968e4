//! Tournament gomoku: exactly five, and Swap2.

use tictactoe::{Action, Level, Rules};

use super::{
    Tester,
    pair::{GUEST, HOST, Pair},
};
use crate::{
    bots::BotError,
    control::EngineResult,
    matches::{MatchSettings, PlayerKind, Round, Seat},
    tui::event::Key,
};

fn tournament(opener: Seat) -> MatchSettings {
    MatchSettings {
        variant: Rules::GOMOKU.exact().into(),
        swap2: true,
        opener,
        ..MatchSettings::default()
    }
}

fn ann_and_ben() -> Tester {
    let people = [PlayerKind::Human, PlayerKind::Human];
    Tester::playing(["Ann", "Ben"], people, tournament(Seat::First))
}

#[test]
fn the_home_screen_offers_it_by_name() {
    let game = Tester::at_home()
        .set("Game", "Tournament gomoku")
        .press(Key::Enter);
    assert_eq!(
        *game.controller().round().settings(),
        tournament(Seat::First)
    );
}

#[test]
fn the_status_leads_through_each_step() {
    let game = ann_and_ben().places("h8");
    assert_eq!(game.headline(), "Ann places mark 2 of 3 (O)");
    assert!(game.detail().contains("Ben then picks a side"));
    let game = game.places("h9 c3 d4");
    assert_eq!(
        (game.headline().as_str(), game.moves()),
        ("Ben chooses a side", 3)
    );
    assert!(
        game.detail()
            .starts_with("Choose first. 1: take X. 2: take O")
    );
    let game = game.types("3").places("d4");
    assert_eq!(game.headline(), "Ben places mark 5 of 5 (X)");
    let game = game.places("m12").types("3");
    assert_eq!(game.headline(), "Ann chooses a side");
    let game = game.types("2");
    assert_eq!(game.headline(), "Ann's turn (O)");
    assert_eq!(game.detail(), "Ann took O, so Ben is X");
}

#[test]
fn a_digit_after_a_shortcut_takes_a_side_and_names_no_cell() {
    let game = ann_and_ben().places("h8 h9 c3").types("h2");
    assert_eq!(game.headline(), "Ben's turn (O)");
}

#[test]
fn the_point_goes_to_whoever_took_the_winning_side() {
    let game = ann_and_ben()
        .places("a1 a3 b1")
        .types("1")
        .places("b3 c1 c3 d1 d3 e1");
    assert_eq!(game.score(), [0, 1, 0]);
    assert_eq!(game.restart().headline(), "Ben places mark 1 of 3 (X)");
}

#[test]
fn undo_redo_and_saving_take_each_step_of_the_opening() {
    let mut game = ann_and_ben()
        .places("h8 h9 c3")
        .types("3")
        .places("d4 m12")
        .types("1")
        .places("e5");
    let mut earlier = Vec::new();
    while game.moves() > 0 {
        let round = game.controller().round().clone();
        let saved = serde_json::to_string(&round).unwrap();
        assert_eq!(serde_json::from_str::<Round>(&saved).unwrap(), round);
        earlier.push(round);
        game = game.undo();
    }
    assert_eq!(earlier.len(), 8);
    for round in earlier.iter().rev() {
        game = game.redo();
        assert_eq!(game.controller().round(), round);
    }
}

#[test]
fn the_computer_proposes_and_chooses() {
    let against = |opener| {
        let kinds = [PlayerKind::Human, PlayerKind::Computer(Level::Medium)];
        Tester::playing(["Ann", ""], kinds, tournament(opener))
    };
    let game = against(Seat::Second).engine_answers();
    assert_eq!(game.headline(), "Ann chooses a side");
    assert!(game.clone().hint().detail().starts_with("Hint: take "));
    assert_eq!(
        game.types("1").engine_answers().headline(),
        "Ann's turn (X)"
    );

    let game = against(Seat::First).places("h8 a1 h9").engine_answers();
    assert_eq!(game.detail(), "Computer took X, so Ann is O");
    assert_eq!(game.undo().headline(), "Ann places mark 3 of 3 (X)");
}

#[test]
fn a_friend_makes_the_choice_on_their_own_machine() {
    let mut pair = Pair::at(tournament(Seat::First));
    pair.does(HOST, |host| host.places("h8 h9 c3").types("1"));
    assert_eq!(pair.headlines(), ["Ben chooses a side"; 2]);
    pair.does(GUEST, |guest| guest.types("1"));
    assert_eq!(pair.headlines(), ["Your turn, Ann (O)", "Ann's turn (O)"]);
}

#[test]
fn an_overline_is_explained() {
    let game =
        Tester::ann_and_ben_on(Rules::GOMOKU.exact()).places("a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1");
    assert_eq!(game.headline(), "Ben's turn (O)");
    assert_eq!(
        game.detail(),
        "X's 6 in a row does not win: only exactly 5 does"
    );
}

#[test]
fn a_bot_that_stops_in_the_opening_is_named_whichever_mark_is_next() {
    let kinds = [
        PlayerKind::Human,
        PlayerKind::typed("gomocup:brain").unwrap(),
    ];
    let game = Tester::playing(["Ann", ""], kinds, tournament(Seat::Second));
    let proposal = ["h8", "h9", "c3"].map(|cell| Action::Place(cell.parse().unwrap()));
    let query = game.query().unwrap();
    let game = game.engine_returns(&query, &EngineResult::Turn(proposal.to_vec()));
    // The bot is to take a side, and until it has, the next mark counts as Ann's.
    let game = game.types("3").places("d4 m12");
    let query = game.query().unwrap();
    let stopped = game.engine_returns(&query, &EngineResult::BotFailed(BotError::NotApproved));
    assert_eq!(stopped.headline(), "brain runs only if you agree");
}

#[test]
fn restarting_a_practice_brings_back_the_side_that_was_taken() {
    let won = ann_and_ben()
        .places("a1 a3 b1")
        .types("1")
        .places("b3 c1 c3 d1 d3 e1");
    let review = won.review().press(Key::Home);
    let practice = (0..3)
        .fold(review, |it, _| it.press(Key::Right))
        .press(Key::Enter);
    let actions = |game: &Tester| game.controller().round().actions();
    let (start, undone) = (actions(&practice), practice.undo());
    assert!(undone.controller().is_practice() && actions(&undone) != start);
    assert_eq!(actions(&undone.restart()), start);
}
