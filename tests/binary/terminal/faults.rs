//! The ways in which full-screen programs break a terminal, or a terminal breaks them.

use std::{os::unix::process::ExitStatusExt, time::Duration};

use rustix::process::Signal;
use tempfile::tempdir;

use super::{
    ANN_AND_BEN, BINARY, launch,
    pty::{self, Window},
    steps::{OPENER_WINS, key::*},
};

const CTRL_BACKSLASH: &str = "\x1c";
const ALT_4: &str = "\x1b4";
/// crossterm cannot parse this one.
const KEYPAD_5: &str = "\x1b[E";
const MOUSE_MOTION: &str = "\x1b[<35;12;6M";
const BACKGROUND_COLOUR_REPLY: &str = "\x1b]11;rgb:1234/5678/9abc\x1b\\";
const DARK_MODE_REPORT: &str = "\x1b[?997;1n";
const KONSOLE_SHIFT_F1_TO_F4: &str = "\x1bO2P\x1bO2Q\x1bO2R\x1bO2S";
const ALT_TAB: &str = "\x1b\t";
const RXVT_ALT_UP: &str = "\x1b\x1b[A";

#[test]
fn a_fatal_signal_restores_the_terminal_and_is_reported() {
    for signal in [Signal::TERM, Signal::INT, Signal::QUIT, Signal::HUP] {
        let home = tempdir().unwrap();
        // QUIT may leave a core file in the working folder.
        let mut game = Window::start(pty::command(BINARY, home.path()).current_dir(&home));
        let status = game.first_frame().signal(signal).exit();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        assert!(game.is_restored());
    }
}

#[test]
fn ctrl_c_quits_even_from_a_name_field() {
    let (mut game, _home) = launch("");
    assert!(game.quit().is_restored());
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
    game.first_frame().hang_up().exits_successfully();
}

#[test]
fn a_suspended_game_restores_the_terminal_and_can_be_resumed_or_killed() {
    let home = tempdir().unwrap();
    let bash = pty::command("/bin/bash", home.path())
        .args(["--norc", "--noediting", "-i"])
        .env("GAME", BINARY)
        .env("HISTFILE", "/dev/null");
    let mut shell = Window::start(bash);
    shell.type_lines(&["set -b; $GAME --name Ann --name Ben"]);
    shell.shows("Ann's turn").play(&[5]).shows("Ben's turn");
    assert!(shell.press(&[CTRL_Z]).shows("Stopped").is_restored());

    shell.type_lines(&["fg"]);
    shell.shows("Ben's turn").play(&[1]).shows("Ann's turn");
    shell.press(&[CTRL_Z]).until("a second stop", |shell| {
        shell.text().matches("Stopped").count() == 2
    });
    // bash may not notice that a stopped job has died until it next runs a command.
    shell.type_lines(&["kill %1; while kill -0 %1; do /bin/sleep 0.05; done; echo job-$((6*7))"]);
    assert!(shell.shows("job-42").is_restored());
}

#[test]
fn with_no_shell_to_return_to_the_game_is_never_suspended() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.press(&[CTRL_Z]).play(&[5]).shows("Ben's turn");
    game.signal(Signal::TSTP).catch_up();
    game.play(&[1]).shows("Ann's turn").quit();
}

#[test]
fn a_piped_game_under_nohup_survives_a_hang_up() {
    let home = tempdir().unwrap();
    // The game's input waits for a line from the test, sends it SIGHUP, and then plays a move.
    let script = format!(
        "{{ read go; kill -HUP $(cat pid); echo 5; }} |
         sh -c 'echo $$ >pid; exec nohup \"$0\" {ANN_AND_BEN}' \"$0\" | cat"
    );
    let shell = pty::command("/bin/sh", home.path()).current_dir(&home);
    let mut game = Window::start(shell.args(["-c", &script, BINARY]));
    game.shows("Ann's turn").type_lines(&["hang up"]);
    game.shows("Ben's turn").exits_successfully();
}

#[test]
fn a_tiny_window_says_what_it_needs_and_keeps_the_game() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.play(&[5]).shows("Ben's turn");
    game.repaints_after(|game| game.resize(0, 0));
    game.resize(30, 8).shows("needs 40x12");
    // A move on a board that cannot be seen must be ignored.
    game.play(&[1]).catch_up();
    game.press(&[KEYPAD_5]).resize(40, 12).shows("Ben's turn");
}

#[test]
fn pastes_chords_and_split_mouse_reports_play_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.paste("159q").press(&[CTRL_BACKSLASH, ALT_4]);
    // Too many for one read, so that some are split. The decoder's own tests try every split and
    // delay against a fake clock.
    game.press(&[MOUSE_MOTION; 300]);
    game.press(&[UNDO]).shows("Nothing to undo");
}

#[test]
fn a_long_burst_of_keys_does_not_stall() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    let unbound_key = "x";
    game.press(&[unbound_key; 3000]);
    game.play(&[5]).shows("Ben's turn");
}

#[test]
fn no_color_sets_no_colour_and_keeps_the_highlight() {
    /// Three board cells of 11 by 5 characters.
    const WINNING_LINE_AREA: usize = 3 * 11 * 5;
    fn cells(game: &Window) -> impl Iterator<Item = &vt100::Cell> {
        (0..24 * 80).filter_map(|n| game.screen().cell(n / 80, n % 80))
    }

    let home = tempdir().unwrap();
    let mut game = Window::start(pty::command(BINARY, home.path()).env("NO_COLOR", "1"));
    game.first_frame().start_match();
    game.play(OPENER_WINS).shows("Congratulations");
    game.until("the whole winning line in reverse video", |game| {
        cells(game).filter(|cell| cell.inverse()).count() == WINNING_LINE_AREA
    });
    assert!(cells(&game).all(|cell| cell.fgcolor() == vt100::Color::Default));
}

#[test]
fn an_idle_game_writes_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    // Silence can only be watched for a while, but a slow machine cannot make this fail.
    assert!(!game.catch_up().readable(Duration::from_millis(700)));
}

#[test]
fn ctrl_c_quits_cleanly_after_any_incomplete_or_unknown_sequence() {
    let incomplete = ["\x1b", "\x1b[", "\x1bO", "\x1b]11;rgb:", "\x1b[200~ab"];
    let unknown = ["\x1b[3$", DARK_MODE_REPORT];
    for sequence in incomplete.into_iter().chain(unknown) {
        let (mut game, _home) = launch(ANN_AND_BEN);
        assert!(game.send(sequence).quit().is_restored(), "{sequence:?}");
    }
}

#[test]
fn a_stray_reply_from_the_terminal_plays_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.press(&[BACKGROUND_COLOUR_REPLY, DARK_MODE_REPORT, UNDO]);
    game.shows("Nothing to undo");
}

#[test]
fn ctrl_l_paints_the_whole_screen_again() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.shows("Score").output.clear();
    game.press(&[CTRL_L]);
    game.until("a repaint", |game| game.has_written("Score"));
}

#[test]
fn function_keys_and_alt_keys_do_nothing() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    let before = game.play(&[5]).shows("Ben's turn").catch_up().text();
    for keys in [KONSOLE_SHIFT_F1_TO_F4, ALT_TAB, RXVT_ALT_UP] {
        assert_eq!(game.press(&[keys]).catch_up().text(), before, "{keys:?}");
    }
}

#[test]
fn the_keys_work_with_the_kitty_protocol_left_on() {
    let (keypad_5, esc, ctrl_c) = ("\x1b[57404;129u", "\x1b[27u", "\x1b[99;5u");
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.press(&[keypad_5]).shows("Ben's turn");
    game.press(&[esc]).shows("Swap symbols");
    assert!(game.press(&[ctrl_c]).exits_successfully().is_restored());
}
