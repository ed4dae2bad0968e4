//! Playing the full-screen game by keys and by mouse.

use std::{thread, time::Duration};

use super::{
    ANN_AND_BEN, launch,
    pty::Window,
    steps::{OPENER_WINS, key::*},
};

#[test]
fn whole_games_by_digit() {
    let ann_wins = "Congratulations Ann, you have won!";
    for (symbol, cells, result) in [
        ("x", OPENER_WINS, ann_wins),
        ("o", &[2, 1, 3, 5, 6, 8, 9], ann_wins),
        ("o", &[2, 1, 3, 5, 4, 6, 8, 7, 9], "This is a draw game"),
        ("x", &[1, 2, 3, 4, 5, 6, 8, 7, 9], ann_wins),
    ] {
        let (mut game, _home) = launch(&format!("{ANN_AND_BEN} --symbol {symbol}"));
        game.shows(&format!("Ann's turn ({})", symbol.to_uppercase()));
        game.play(cells).shows(result);
        assert!(game.press(&[QUIT]).exits_successfully().is_restored());
    }
}

#[test]
fn the_home_screen_takes_typed_and_pasted_names() {
    let (mut game, _home) = launch("");
    // In a name field the quit key is only a letter.
    game.send("Zoë").press(&[QUIT, BACKSPACE, TAB]);
    game.paste("山田\n").press(&[ENTER]);
    game.start_match().shows("Zoë's turn (X)");
    game.press(&[ENTER]).shows("山田's turn (O)");
}

#[test]
fn enter_starts_the_next_round_only_after_a_pause() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    // The first Enter wins on cell 9, and the other two are the key repeating.
    game.play(&[1, 2, 5, 6]).press(&[DOWN, ENTER, ENTER, ENTER]);
    game.does_not_show("round 2").shows("Congratulations");
    // This is the player's pause, of which the game wants half a second. Longer does no harm.
    thread::sleep(Duration::from_millis(600));
    game.press(&[ENTER])
        .shows("round 2")
        .shows("Ben's turn (O)");
}

#[test]
fn clicks_place_marks_and_work_in_menus() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.click("7").shows("X 7");
    game.click("m menu").click("Swap symbols");
    game.shows("Ben's turn (X)");
    game.press(&[ESC]).shows("esc back");
    game.click("q quit").exits_successfully();
}

#[test]
fn numpad_puts_7_at_the_top_left() {
    let (mut game, _home) = launch("--numpad --size 3");
    game.press(&[UP, LEFT, ENTER]).shows("X 7");
}

#[test]
fn a_digit_on_a_large_board_explains_how_to_move() {
    let (mut game, _home) = launch("--size 4x9");
    game.play(&[5]).shows("Move with the arrows");
    game.press(&[SPACE]).shows("X e3");
}

#[test]
fn ascii_writes_no_other_bytes() {
    let (mut game, _home) = launch("--ascii");
    game.start_match().play(&[1, 2, 5]);
    game.press(&[MENU]).shows("Swap symbols");
    game.press(&[ESC]).shows("m menu");
    game.click("? help").shows("Take turns");
    game.press(&[QUIT]).exits_successfully();
    assert!(game.output.is_ascii());
}

#[test]
fn a_round_is_lost_to_the_computer_reviewed_and_practised() {
    let (mut game, _home) = launch("--name Ann --vs expert");
    game.play(&[1]).shows("Computer played 5");
    game.play(&[2]).shows("Computer played 3");
    // The player's move was drawn before the reply.
    assert!(game.has_written("Thinking"));
    game.play(&[4]).shows("Computer wins");

    game.press(&[REVIEW]).shows("Move 5");
    game.shows("7 blocks it");
    game.press(&[ENTER]).shows("Practice");
    game.press(&[HINT]).shows("Hint: 7 blocks");
}

#[test]
fn keys_work_while_the_computer_thinks() {
    // The largest board has the longest search, and with a seed no clock cuts it short.
    let (mut game, _home) = launch("--name Ann --vs expert --size 19 --seed 1");
    // On a busy machine the search may win the race. If keys wait for it, it wins every time.
    let keys_won_a_race = (0..5).any(|_| cursor_moves_before_the_computer_replies(&mut game));
    assert!(
        keys_won_a_race,
        "keys waited for the engine:\n{}",
        game.text()
    );

    game.shows("Ann's turn").does_not_show("Computer played");
    game.press(&[ENTER, QUIT]).exits_successfully();
}

/// Plays a move, moves the cursor four times, and takes the move back. Each key is pressed only
/// when the one before has been drawn, so they cannot all queue up ahead of the computer's reply.
fn cursor_moves_before_the_computer_replies(game: &mut Window) -> bool {
    let cursor_column = |game: &Window| {
        let text = game.text();
        let (before, _) = text.lines().find_map(|line| line.split_once('['))?;
        Some(before.chars().count())
    };
    game.press(&[ENTER]).shows("1. X");
    for key in [LEFT, RIGHT, LEFT, RIGHT] {
        let before = cursor_column(game);
        game.press(&[key]);
        game.until("the cursor to move", |game| {
            cursor_column(game).is_some_and(|now| Some(now) != before)
        });
    }
    let is_still_thinking = game.text().contains("Thinking");
    game.press(&[UNDO]).shows("y redo");
    is_still_thinking
}

#[test]
fn two_computers_can_be_watched_and_paused() {
    let (mut game, _home) = launch("--as expert --vs easy");
    game.shows("Computer 1 played");
    game.press(&[SPACE]).shows("Paused").catch_up();
    // Longer than the 0.7 s between their moves.
    assert!(!game.readable(Duration::from_millis(900)));
    game.press(&[SPACE]).shows("space pause").shows("2. O");
}

#[test]
fn a_round_is_shared_as_a_command_and_copied() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.play(&[5]).choose_from_menu("Share");
    game.shows(r#"tictactoe --size 3 --moves "5""#);
    // OSC 52, with that command in Base64.
    let copy = "\x1b]52;c;dGljdGFjdG9lIC0tc2l6ZSAzIC0tbW92ZXMgIjUi";
    game.until("the copy", |game| game.has_written(copy));
}

#[test]
fn a_finished_shared_round_opens_in_the_review_and_is_not_recorded() {
    let (mut game, home) = launch("--size 3 --moves a1,b1,b2,c2,c3");
    game.shows("Review")
        .shows("Move 2")
        .shows("leads to a fork");
    // Back to the board, where a change makes the game save.
    game.press(&[REVIEW, SWAP, QUIT]).exits_successfully();
    assert!(!home.path().join("rounds.jsonl").exists());
}

#[test]
fn a_round_is_played_on_other_keyboards() {
    let (greek_undo, russian_redo, russian_quit) = ("θ", "н", "й");
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.press(&["&", "１", "２", "５"]).shows("X 5");
    game.press(&[greek_undo]).shows("Ann's turn");
    game.press(&[russian_redo]).shows("Ben's turn");
    game.play(&[6, 9]).shows("Congratulations Ann");
    game.press(&[russian_quit]).exits_successfully();
}

#[test]
fn the_help_points_to_ascii_unless_it_is_on() {
    let help = "?";
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.press(&[help]).shows("Start with --ascii");
    game.resize(40, 12).catch_up().shows("Start with --ascii");

    let (mut game, _home) = launch(&format!("{ANN_AND_BEN} --ascii"));
    game.press(&[help]).shows("Help").does_not_show("--ascii");
}
