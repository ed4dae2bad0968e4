//! The command line.

use std::process::{Command, Stdio};

use crate::{
    BINARY, pipe,
    piped::{self, Piped},
};

#[test]
fn a_bad_value_gets_one_line_that_says_what_is_allowed() {
    for (args, allowed) in [
        ("--size 2", "from 3 to 20"),
        ("--size 3x21", "from 3 to 20"),
        ("--size -4", "from 3 to 20"),
        ("--size 4x6 --win 7", "from 3 to 6"),
        ("--win many", "whole number"),
        ("--symbol \x1b[2J", "x, o"),
        ("--vs genius", "easy, medium"),
        ("--vs easy --name Computer", "must differ"),
        ("--as nobody", "easy, medium"),
        ("--first-to 0", "from 1 up"),
        ("--name Zoé --name Zoe\u{301}", "must differ"),
        ("--name Ann --name A\u{200b}nn", "must differ"),
        ("--variant chess", "ultimate, vanishing"),
        ("--variant ultimate --size 9", "takes no --size or --win"),
        (
            "analyze --variant misere --win 3",
            "takes no --size or --win",
        ),
        ("analyze --variant misere -", "from --moves"),
        (
            "--variant ultimate --moves c1,e5",
            "move 2 (e5) is illegal: the move must be in board 3 (top right)",
        ),
        (
            "--variant gomoku --size 19",
            "gomoku means --size 15 --win 5",
        ),
        (
            "host --variant classic --size 4",
            "classic means --size 3 --win 3",
        ),
        (
            "analyze --variant 5x5 --win 5",
            "5x5 means --size 5 --win 4",
        ),
        ("--as hard --vs adaptive", "must be a person"),
        ("--first 3", "1, 2"),
        ("--name Ann --name Ann", "must differ"),
        ("--name A --name B --name C", "at most twice"),
        ("--name ABCDEFGHIJKLMNOPQRSTU", "20 columns"),
        ("--sise 4", "--size"),
    ] {
        pipe(args, "").is_refused_with(allowed);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    pipe("--help", "").prints("Examples:");
    for shell in ["bash", "zsh", "fish"] {
        pipe(&format!("completions {shell}"), "")
            .prints("expert")
            .prints("adaptive")
            .prints("no-save");
    }
    pipe("completions bash", "").prints("human easy medium");
    pipe("completions bash", "")
        .prints("classic ultimate vanishing misere gomoku tournament 5x5 custom");
    pipe("completions bash", "")
        .prints("codingame gomocup")
        .prints("\"easy medium hard expert\"");
    pipe("completions cmd", "").is_refused_with("bash");
}

#[test]
fn variant_takes_every_name_that_the_set_up_shows() {
    for (name, shared_as) in [
        ("Classic", "--size 3"),
        ("Ultimate", "--variant ultimate"),
        ("Vanishing", "--variant vanishing"),
        ("Misère", "--variant misere"),
        ("Gomoku", "--size 15"),
        ("gomoku --size 15 --win 5", "--size 15"),
        ("5x5", "--size 5 --win 4"),
        ("Custom --size 4x6", "--size 4x6"),
        ("standard --size 7 --win 4", "--size 7 --win 4"),
    ] {
        pipe(&format!("--variant {name}"), "share").prints(&format!("tictactoe {shared_as}\n"));
        pipe(&format!("analyze --time 0 --variant {name}"), "").prints("X to move");
    }
    for command in ["", "host", "analyze"] {
        pipe(&format!("{command} --help"), "")
            .prints("classic, ultimate, vanishing, misere, gomoku, tournament, 5x5");
    }
}

/// Opens `variant` after `moves`, and asks for the command that shares the round.
fn share_after(variant: &str, moves: &str) -> Piped {
    let mut command = Command::new(BINARY);
    command
        .args(["--variant", variant, "--moves", moves])
        .stdout(Stdio::piped());
    piped::run(command, b"share")
}

#[test]
fn moves_may_be_numbered_and_in_ultimate_may_be_pairs() {
    for (variant, moves, shared) in [
        ("gomoku", "1. h8 i9 2. g9", "h8 i9 g9"),
        ("gomoku", "1.h8 i9\n2.g9 j10", "h8 i9 g9 j10"),
        ("gomoku", "1) h8, 2) i9, 3) g9", "h8 i9 g9"),
        ("classic", "1. 5 1 2. 9", "5 1 9"),
        ("ultimate", "55 51 19", "55 51 19"),
        ("ultimate", "555119", "55 51 19"),
        ("ultimate", "ee Ea ai", "55 51 19"),
        ("ultimate", "1.55 51 2. 19", "55 51 19"),
        ("ultimate", "e5d4 19", "55 51 19"),
    ] {
        share_after(variant, moves).prints(&format!("--moves \"{shared}\""));
    }
}

#[test]
fn moves_that_could_be_misread_are_refused() {
    for (variant, moves, cause) in [
        ("gomoku", "1. h8 i9 3. g9", "the number 3 does not match"),
        (
            "gomoku",
            "1. h8 i9 2. g9 3. a1",
            "the number 3 does not match",
        ),
        ("gomoku", "7. h8 i9", "the number 7 does not match"),
        ("gomoku", "hh", "move 1 (hh) is not a cell"),
        ("classic", "1.5", "put spaces"),
        ("classic", "1. 5 1 2 9", "the number 1 does not match"),
        ("classic", "1. 5 1 2.", "the number 2 does not match"),
        ("classic", "5 1.", "the number 1 does not match"),
        ("ultimate", "5 5", "use a board and a cell"),
        ("ultimate", "555", "move 2 (555) is not a cell"),
        ("ultimate", "5e", "move 1 (5e) is not a cell"),
        ("ultimate", "5é", "move 1 (5é) is not a cell"),
        (
            "ultimate",
            "53 55",
            "move 2 (55) is illegal: the move must be in board 3",
        ),
    ] {
        share_after(variant, moves).is_refused_with(cause);
    }
}
