//! The ways in which full-screen programs break a terminal, or a terminal breaks them.

use std::{os::unix::process::ExitStatusExt, time::Duration};

use rustix::process::Signal;
use tempfile::tempdir;

use super::{
    ANN_AND_BEN, BINARY, launch,
    pty::{self, Window},
};

#[test]
fn a_fatal_signal_restores_the_terminal_and_is_reported() {
    for signal in [Signal::TERM, Signal::INT, Signal::QUIT, Signal::HUP] {
        let home = tempdir().unwrap();
        // QUIT may leave a core file in the working folder.
        let mut game = Window::start(pty::command(BINARY, home.path()).current_dir(&home));
        assert_eq!(
            game.shows("quit").signal(signal).exit().signal(),
            Some(signal.as_raw())
        );
        assert!(game.is_restored());
    }
}

#[test]
fn ctrl_c_quits_even_from_a_name_field() {
    let (mut game, _home) = launch("");
    assert!(game.send("\x03").exit().success() && game.is_restored());
}

#[test]
fn closing_the_window_ends_the_game_even_without_a_signal() {
    let (mut game, home) = launch(ANN_AND_BEN);
    let status = game.hang_up().exit();
    assert!(
        status.success() || status.signal() == Some(Signal::HUP.as_raw()),
        "{status}"
    );

    // The signal goes to the shell, which ignores it.
    let script = ["-c", "trap '' HUP; \"$0\"; exit $?", BINARY];
    let mut game = Window::start(pty::command("/bin/sh", home.path()).args(script));
    assert!(game.shows("quit").hang_up().exit().success());
}

#[test]
fn a_suspended_game_gives_the_terminal_back_and_resumes_or_dies() {
    let home = tempdir().unwrap();
    let shell = pty::command("/bin/bash", home.path())
        .args(["--norc", "--noediting", "-i"])
        .env("GAME", BINARY);
    let mut shell = Window::start(shell.env("HISTFILE", "/dev/null"));
    shell
        .send("set -b; $GAME --name Ann --name Ben\n")
        .shows("Ann's turn")
        .send("5")
        .shows("Ben's turn");
    assert!(shell.send("\x1a").shows("Stopped").is_restored());
    shell
        .send("fg\n")
        .shows("Ben's turn")
        .send("1")
        .shows("Ann's turn");
    shell.send("\x1a").until("the shell", |shell| {
        shell.text().matches("Stopped").count() == 2
    });
    // bash may not notice that a stopped job has died until it next runs a command.
    shell.send("kill %1; while kill -0 %1; do /bin/sleep 0.05; done; echo job-$((6*7))\n");
    assert!(shell.shows("job-42").is_restored());
}

#[test]
fn a_tiny_window_says_what_it_needs_and_keeps_the_game() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("5")
        .shows("Ben's turn")
        .resize(0, 0)
        .settle(Duration::from_millis(30));
    game.resize(30, 8)
        .shows("needs 40x12")
        .send("1")
        .settle(Duration::from_millis(100));
    // Keypad 5 is a code that crossterm cannot parse.
    game.send("\x1b[E").resize(40, 12).shows("Ben's turn");
}

#[test]
fn pastes_chords_and_split_mouse_reports_play_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("\x1b[200~159q\x1b[201~\x1c\x1b4\x1b")
        .settle(Duration::from_millis(2));
    game.send("[<35;12;6M").settle(Duration::from_millis(50));
    if game.text().contains("Resume") {
        game.send("m");
    }
    game.send("u").shows("Nothing to undo");
}

#[test]
fn a_long_burst_of_keys_does_not_stall() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send(&format!("{}5", "x".repeat(3000)))
        .shows("Ben's turn");
}

#[test]
fn no_color_sets_no_colour_and_keeps_the_highlight() {
    let home = tempdir().unwrap();
    let mut game = Window::start(pty::command(BINARY, home.path()).env("NO_COLOR", "1"));
    game.shows("quit")
        .send("\r12569")
        .shows("Congratulations")
        .settle(Duration::from_millis(200));
    let cells: Vec<_> = (0..24 * 80)
        .filter_map(|n| game.screen().cell(n / 80, n % 80))
        .collect();
    assert!(
        cells
            .iter()
            .all(|cell| cell.fgcolor() == vt100::Color::Default)
    );
    assert_eq!(
        cells.iter().filter(|cell| cell.inverse()).count(),
        3 * 11 * 5
    );
}

#[test]
fn an_idle_game_writes_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    assert!(
        !game
            .settle(Duration::from_millis(200))
            .readable(Duration::from_millis(700))
    );
}

#[test]
fn ctrl_c_quits_cleanly_whatever_came_before_it() {
    for junk in [
        "\x1b",
        "\x1b[",
        "\x1bO",
        "\x1b[3$",
        "\x1b[?997;1n",
        "\x1b]11;rgb:",
        "\x1b[200~ab",
    ] {
        let (mut game, _home) = launch(ANN_AND_BEN);
        assert!(
            game.send(junk).send("\x03").exit().success() && game.is_restored(),
            "{junk:?}"
        );
    }
}

#[test]
fn a_stray_reply_plays_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("\x1b]11;rgb:1234/5678/9abc\x1b\\\x1b[?997;1nu")
        .shows("Nothing to undo");
}

#[test]
fn ctrl_l_paints_the_whole_screen_again() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.settle(Duration::from_millis(50)).output.clear();
    game.send("\x0c").until("a repaint", |game| {
        game.output.windows(5).any(|bytes| bytes == b"Score")
    });
}
