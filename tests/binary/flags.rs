//! The command line.

use crate::pipe;

#[test]
fn a_bad_value_gets_one_line_that_says_what_is_allowed() {
    for (args, allowed) in [
        ("--size 2", "from 3 to 19"),
        ("--size 3x20", "from 3 to 19"),
        ("--size -4", "from 3 to 19"),
        ("--size 4x6 --win 7", "from 3 to 6"),
        ("--win many", "whole number"),
        ("--symbol \x1b[2J", "x or o"),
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
            "move 2 (e5) is illegal: the move must be in the top right board",
        ),
        ("--first 3", "1 or 2"),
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
            .prints("no-save");
    }
    pipe("completions bash", "").prints("human easy medium");
    pipe("completions cmd", "").is_refused_with("bash");
}
