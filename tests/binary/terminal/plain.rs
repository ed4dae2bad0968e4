//! The line-by-line game and the commands, with someone watching.

use tempfile::tempdir;

use super::{
    BINARY, launch_in,
    pty::{self, Window},
};

#[test]
fn a_dumb_terminal_is_asked_for_names_and_gets_no_codes() {
    let home = tempdir().unwrap();
    let mut game = Window::start(pty::command(BINARY, home.path()).env("TERM", "dumb"));
    game.shows("Name of player 1")
        .send("Ann\nAnn\n")
        .shows("must differ")
        .send("\no\n\n")
        .shows("Ann's turn (O)");
    assert!(game.send("\x04").exit().success() && !game.output.contains(&0x1b));
}

#[test]
fn at_a_terminal_the_players_can_be_renamed() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain --name Ann --name Ben");
    game.send("5\nrename\n\nEve\n").shows("Eve's turn (O)");
}

#[test]
fn matches_are_listed_and_resumed_by_number() {
    let home = tempdir().unwrap();
    assert!(
        launch_in(home.path(), "--plain --name Ann --size 4")
            .send("b2\nquit\n")
            .exit()
            .success()
    );
    let mut game = launch_in(home.path(), "--plain --name Eve");
    game.send("5\nmatches\n")
        .shows("1. Eve vs Player 2, 3x3, 0-0, at move 1, in play")
        .shows("2. Ann vs Player 2, 4x4, 0-0, at move 1, just now");
    game.send("3\n")
        .shows("the numbers go up to 2")
        .send("2\n")
        .shows("Resumed your match");
    game.send("a1\n").shows("Ann's turn (X)");
}

#[test]
fn a_long_run_shows_progress_on_a_terminal() {
    let home = tempdir().unwrap();
    assert!(
        launch_in(home.path(), "analyze --size 15 --time 60000")
            .shows("Thinking")
            .text()
            .contains("of")
    );
}

#[test]
fn the_questions_offer_the_opponent_and_the_game() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain");
    game.send("Ann\neasy\n\nchess\n")
        .shows("19x19")
        .send("5x5\n")
        .shows("5x5, four in a row");
    game.send("c3\n").shows("Computer played");
    game.send("matches\ndelete 1\nyes\n")
        .shows("No match is kept yet")
        .send("\n")
        .shows("Name of player 1");
}

#[test]
fn two_computers_can_be_paused_and_left() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain --as easy --vs easy --size 19");
    assert!(
        game.shows("played")
            .send("\n")
            .shows("Paused")
            .send("\nquit\n")
            .exit()
            .success()
    );
}

#[test]
fn a_resumed_match_of_two_computers_goes_on_and_questions_show_meanwhile() {
    let home = tempdir().unwrap();
    let mut first = launch_in(home.path(), "--plain --as easy --vs easy --size 19");
    assert!(first.shows("played").send("quit\n").exit().success());
    let mut game = launch_in(home.path(), "--plain --name Ann");
    game.send("matches\n1\n")
        .shows("played")
        .send("new\n")
        .shows("Name of player 1");
}
