//! The line-by-line game and the commands, at a terminal instead of a pipe.

use tempfile::tempdir;

use super::{
    BINARY, launch_in,
    pty::{self, Window},
    steps::{
        DEFAULT,
        key::{CTRL_D, ESC},
    },
};

const TWO_COMPUTERS: &str = "--plain --as easy --vs easy --size 19";

#[test]
fn a_dumb_terminal_is_asked_for_names_and_gets_no_escape_sequences() {
    let home = tempdir().unwrap();
    let mut game = Window::start(pty::command(BINARY, home.path()).env("TERM", "dumb"));
    game.shows("Name of player 1");
    game.type_lines(&["Ann", "Ann"]).shows("must differ");
    game.type_lines(&[DEFAULT, "o", DEFAULT]);
    game.shows("Ann's turn (O)");
    game.press(&[CTRL_D]).exits_successfully();
    assert!(!game.has_written(ESC));
}

#[test]
fn the_set_up_offers_ultimate_for_most_boards() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain");
    game.shows("Name of player 1");
    game.type_lines(&["Ann", "Ben", DEFAULT, "ultimate-most-boards", "share"]);
    game.shows("tictactoe --variant ultimate --most-boards");
}

#[test]
fn at_a_terminal_the_players_can_be_renamed() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain --name Ann --name Ben");
    game.type_lines(&["5", "rename", DEFAULT, "Eve"]);
    game.shows("Eve's turn (O)");
}

#[test]
fn matches_are_listed_and_resumed_by_number() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain --name Ann --size 4");
    game.type_lines(&["b2", "quit"]).exits_successfully();

    let mut game = launch_in(home.path(), "--plain --name Eve");
    game.type_lines(&["5", "matches"])
        .shows("1. Eve vs Player 2, 3x3, 0-0, at move 1, in play")
        .shows("2. Ann vs Player 2, 4x4, 0-0, at move 1, just now");
    game.type_lines(&["3"]).shows("the numbers go up to 2");
    game.type_lines(&["2"]).shows("Resumed your match");
    game.type_lines(&["a1"]).shows("Ann's turn (X)");
}

#[test]
fn a_long_analysis_shows_its_progress() {
    let home = tempdir().unwrap();
    let mut analysis = launch_in(home.path(), "analyze --size 15 --time 60000");
    analysis.shows("Thinking").shows(" s of ");
}

#[test]
fn the_questions_offer_the_opponent_and_the_game() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain");
    game.type_lines(&["Ann", "easy", DEFAULT, "chess"]);
    game.shows("20x20");
    game.type_lines(&["5x5"]).shows("5x5, four in a row");
    game.type_lines(&["c3"]).shows("Computer played");
    game.type_lines(&["matches", "delete 1", "yes"]);
    game.shows("No match is kept yet");
    game.type_lines(&[DEFAULT]).shows("Name of player 1");
}

#[test]
fn two_computers_can_be_paused_and_left() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), TWO_COMPUTERS);
    let pause_or_go_on = "";
    game.shows("played");
    game.type_lines(&[pause_or_go_on]).shows("Paused");
    game.type_lines(&[pause_or_go_on, "quit"]);
    game.exits_successfully();
}

#[test]
fn two_computers_play_on_when_resumed_and_commands_work_meanwhile() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), TWO_COMPUTERS);
    game.shows("played");
    game.type_lines(&["quit"]).exits_successfully();

    let mut game = launch_in(home.path(), "--plain --name Ann");
    game.type_lines(&["matches", "1"]).shows("played");
    game.type_lines(&["new"]).shows("Name of player 1");
}

#[test]
fn the_adaptive_level_is_said_and_remembered_between_launches() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain");
    game.type_lines(&["Ann", "adaptive", DEFAULT, DEFAULT]);
    game.shows("Computer plays at level 7 of 20");
    game.type_lines(&["resign", "yes"]);
    game.shows("Computer goes down to level 3 of 20");
    game.type_lines(&["quit"]).exits_successfully();

    for (args, level) in [
        ("", "Computer goes down to level 3 of 20"),
        ("--name Ann --as adaptive", "plays at level 3 of 20"),
        (
            "--name Ann --vs adaptive --size 4",
            "plays at level 7 of 20",
        ),
        ("--name Ben --vs adaptive", "plays at level 7 of 20"),
    ] {
        let mut game = launch_in(home.path(), &format!("--plain {args}"));
        game.shows(level).type_lines(&["quit"]).exits_successfully();
    }
}
