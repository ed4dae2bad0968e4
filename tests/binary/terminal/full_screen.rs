//! Playing the full-screen game by keys and by mouse.

use std::time::Duration;

use super::{ANN_AND_BEN, launch};

#[test]
fn whole_games_by_digit() {
    for (symbol, digits, result) in [
        ("x", "12569", "Congratulations Ann, you have won!"),
        ("o", "2135689", "Congratulations Ann, you have won!"),
        ("o", "213546879", "This is a draw game"),
        ("x", "123456879", "Congratulations Ann, you have won!"),
    ] {
        let (mut game, _home) = launch(&format!("{ANN_AND_BEN} --symbol {symbol}"));
        game.shows(&format!("Ann's turn ({})", symbol.to_uppercase()))
            .send(digits)
            .shows(result);
        assert!(game.send("q").exit().success() && game.is_restored());
    }
}

#[test]
fn the_setup_takes_typed_and_pasted_names() {
    let (mut game, _home) = launch("");
    game.send("Zoëq\x7f\t\x1b[200~山田\n\x1b[201~\r\r")
        .shows("Zoë's turn (X)");
    game.send("\r").shows("山田's turn (O)");
}

#[test]
fn enter_starts_the_next_round_only_after_a_pause() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("1256j\r\r\r")
        .shows("Congratulations")
        .settle(Duration::from_millis(600));
    game.send("\r").shows("round 2").shows("Ben's turn (O)");
}

#[test]
fn clicks_place_and_work_in_menus() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.click("7")
        .shows("X 7")
        .click("m menu")
        .click("Swap symbols")
        .shows("Ben's turn (X)");
    assert!(game.send("\x1b").click("Quit").exit().success());
}

#[test]
fn numpad_puts_7_at_the_top_left() {
    let (mut game, _home) = launch("--numpad --size 3");
    game.send("kh\r").shows("X 7");
}

#[test]
fn a_digit_on_a_large_board_explains_how_to_move() {
    let (mut game, _home) = launch("--size 4x9");
    game.send("5")
        .shows("Move with the arrows")
        .send(" ")
        .shows("X e3");
}

#[test]
fn ascii_writes_no_other_bytes() {
    let (mut game, _home) = launch("--ascii");
    game.send("\r125m")
        .shows("Resume")
        .click("Help")
        .shows("Take turns")
        .send("q")
        .exit();
    assert!(game.output.is_ascii());
}

#[test]
fn the_computer_replies_after_the_players_move_is_drawn() {
    let (mut game, _home) = launch("--name Ann --vs expert");
    game.send("1")
        .shows("Computer played 5")
        .send("2")
        .shows("Computer played 3");
    assert!(game.output.windows(8).any(|bytes| bytes == b"Thinking"));
    game.send("4")
        .shows("Computer wins")
        .send("v")
        .shows("The round turned on move 5");
    game.send("k")
        .shows("Better was 7")
        .send("\r")
        .shows("Practice")
        .send("t")
        .shows("Hint: 7 blocks");
}

#[test]
fn keys_work_while_the_computer_thinks() {
    let (mut game, _home) = launch("--name Ann --vs expert --size 15");
    game.send("\ru")
        .shows("y redo")
        .settle(Duration::from_millis(400));
    assert!(!game.shows("Ann's turn").text().contains("Computer played"));
    assert!(game.send("\rq").exit().success());
}

#[test]
fn two_computers_can_be_watched_and_paused() {
    let (mut game, _home) = launch("--as expert --vs easy");
    game.shows("Computer 1 played").send(" ").shows("Paused");
    assert!(
        !game
            .settle(Duration::from_millis(100))
            .readable(Duration::from_millis(900))
    );
    game.send(" ").shows("space pause").shows("2. O");
}

#[test]
fn a_round_is_shared_as_a_command_and_a_finished_one_opens_in_the_review() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("5m")
        .click("Share")
        .shows(r#"tictactoe --size 3 --moves "b2""#);
    let copied = "\x1b]52;c;dGljdGFjdG9lIC0tc2l6ZSAzIC0tbW92ZXMgImIyIg==";
    assert!(String::from_utf8_lossy(&game.output).contains(copied));

    let (mut game, home) = launch("--size 3 --moves a1,b1,b2,c2,c3");
    game.shows("Review").shows("The round turned on move 2");
    assert!(game.send("vsq").exit().success());
    assert!(
        !home.path().join("rounds.jsonl").exists(),
        "it was not played here"
    );
}
