//! The computer in either seat, and in both.

use tictactoe::Cell;

use super::*;

#[test]
fn a_reply_to_a_position_that_has_changed_is_dropped() {
    let game = MatchTester::against(Level::Easy, Seat::First).plays("a1");
    let task = game.controller.engine_task();
    let harder = ann_against(PlayerKind::Computer(Level::Hard)).players;
    let is_accepted = |mut changed: MatchTester| {
        // As the event loop does before and after each command.
        changed.cx.set_engine_task(task.clone());
        let query = changed.cx.query().cloned().unwrap();
        changed.cx.set_engine_task(changed.controller.engine_task());
        changed.cx.finish_query(&query)
    };
    assert!(is_accepted(game.clone()));
    for changed in [
        game.clone().undo(),
        game.clone().restart(),
        game.clone().undo().plays("b1"),
        game.clone().change(MatchChange::SwapSymbols),
        game.change(MatchChange::SetPlayers(harder)),
    ] {
        assert!(!is_accepted(changed));
    }
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let game = MatchTester::against(Level::Expert, Seat::Second);
    assert_eq!(
        game.command(MatchCommand::Place(Cell::new(1, 1))).moves(),
        0
    );
}

#[test]
fn undo_returns_to_the_players_own_turn() {
    let game = MatchTester::against(Level::Hard, Seat::Second).plays("b2 a1 c3");
    assert_eq!(game.clone().undo().moves(), 1);
    assert_eq!(game.clone().undo().undo().moves(), 1);
    assert_eq!(game.clone().undo().redo().moves(), 3);
    let restarted = game.clone().restart().engine_answers();
    assert_eq!(restarted.moves(), 1);
    assert_eq!(restarted.redo().controller.round(), game.controller.round());
}

#[test]
fn two_computers_play_one_round_and_stop() {
    let experts = BySeat::from_fn(|_| PlayerKind::Computer(Level::Expert));
    let players = Players::new(BySeat(["", ""]), experts).unwrap();
    let game = MatchTester::new(MatchSettings {
        players,
        ..MatchSettings::default()
    })
    .engine_answers();
    assert_eq!((game.moves(), game.score()), (9, [0, 0, 1]));
    assert_eq!(game.restart().engine_answers().score(), [0, 0, 2]);
}
