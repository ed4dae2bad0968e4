//! `--exact` and `--swap2` in the commands, and in both ends of Gomocup's protocol.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{BINARY, pipe, piped};

const OVERLINE: &str = "a1a3b1b3c1c3e1e3f1f3d1";

#[test]
fn a_longer_line_wins_only_without_exact() {
    pipe(&format!("check --size 20 --moves {OVERLINE}"), "").prints("X wins with 6 in a row");
    let checked = pipe(&format!("check --size 20 --exact --moves {OVERLINE}"), "");
    checked.prints("Nobody has exactly 5 in a row yet");
    pipe("analyze --time 20", &checked.out).prints("--exact");

    let board = "XXXX./...../OO.../O..../....O";
    pipe("check --win 3 --exact", board).prints("Nobody has exactly 3");
    pipe("analyze --win 3 --exact", board).prints("2 [.]");
    pipe("--variant ultimate --exact", "").is_refused_with("rules of k in a row");
}

#[test]
fn swap2_is_played_line_by_line_and_shared_with_its_choices() {
    let ann_and_ben = "--variant tournament --name Ann --name Ben";
    pipe(
        ann_and_ben,
        "h8\nh9\nc3\nd4\n3\nd4\nm12\nx\nundo\no\ne5\nshare\n",
    )
    .prints("Choose first. 1: take X")
    .prints("Ben chose to place two more")
    .prints("Ann took X, so Ben is O\n")
    .prints("Took back the choice")
    .prints("Ann played e5")
    .prints(r#"--size 15 --exact --swap2 --moves "h8 h9 c3 place-two d4 m12 stay e5""#);
    for (moves, turn) in [
        ("h8,h9,c3", "Ben chooses a side"),
        ("h8,h9,c3,d4", "Ann's turn (X)"),
        ("h8,h9,c3,swap,d4", "Ben's turn (X)"),
        ("h8,h9,c3,d4,e5,stay", "Ann's turn (O)"),
    ] {
        pipe(&format!("{ann_and_ben} --moves {moves}"), "").prints(turn);
    }
    pipe("--variant tournament --moves h8,h9,swap", "")
        .is_refused_with("swap cannot follow move 2");
    pipe("--size 15 --moves h8,h9,c3,swap", "").is_refused_with("needs --swap2");
    pipe("check --moves 1,swap,2", "").is_refused_with("needs --swap2");
    pipe("analyze --variant tournament", "h8 swap h9").is_refused_with("swap cannot follow move 1");
}

#[test]
fn the_review_blames_nobody_for_the_marks_of_the_opening() {
    pipe("review --variant tournament --moves h8,a1,h9,swap", "")
        .prints("After mark 3 of Swap2, X has about ")
        .prints("Player 2 took X")
        .does_not_print("Move 2");
}

#[test]
fn the_review_says_who_took_a_side_that_is_proved_to_lose() {
    pipe(
        "review --size 4 --win 3 --swap2 --moves b2,a1,c2,stay,d4,d2",
        "",
    )
    .prints("Player 2 took O, although X had a proved win")
    .prints("After mark 3 of Swap2, X wins with best play");
}

#[test]
fn our_bot_plays_20x20_exactly_five_and_swap2() {
    let answer = |commands: &str| {
        let input = format!("INFO rule 1;START 20;{commands};DONE").replace(';', "\n");
        pipe("bot gomocup --time 100", input)
            .out
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    // 3,0 would make six, so it blocks.
    let board = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;19,19,2;18,19,2;17,19,2;16,19,2;9,9,2";
    assert_eq!(answer(board), "15,19");
    assert_eq!(answer("SWAP2BOARD").split(' ').count(), 3);
    assert_eq!(answer("SWAP2BOARD;9,9;0,0;9,10"), "SWAP");
    assert!(
        answer("SWAP2BOARD;0,0;9,9;19,19;9,10;0,19")
            .split(',')
            .all(|it| it.parse::<u8>().is_ok())
    );
    assert!(answer("SWAP2BOARD;9,9").starts_with("ERROR"));
}

#[test]
fn the_arena_plays_swap2_and_goes_on_from_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let mut command = Command::new(BINARY);
        let flags = "arena easy --variant tournament --games 4 --time 10 --margin 9000 --json --log a.jsonl";
        command
            .args(flags.split(' '))
            .arg(format!("gomocup:'{BINARY}' bot gomocup"));
        command.current_dir(folder.path()).stdout(Stdio::piped());
        serde_json::from_str::<Value>(&piped::run(command, b"").out).unwrap()
    };
    let result = run();
    assert_eq!(result["losses"], 4);
    for game in result["games"].as_array().unwrap() {
        assert!(
            game["forfeit"].is_null() && game["swap2"][0].is_string(),
            "{game}"
        );
    }
    assert_eq!(run()["games"], result["games"]);
}

#[cfg(unix)]
#[test]
fn a_seated_bot_can_place_two_more() {
    let bot = crate::scripted_bots::ScriptedBot::new(
        r#"while read -r line; do case $line in
            START*) echo OK ;;
            SWAP2BOARD*) answer='0,0 1,1' ;;
            BOARD*) answer=2,2 ;;
            DONE*) echo $answer ;;
            END*) exit ;;
        esac; done"#,
    );
    let mut command = Command::new(BINARY);
    command
        .args(["--variant", "tournament", "--vs", &bot.speaking("gomocup")])
        .stdout(Stdio::piped());
    piped::run(command, b"h8\nh9\nk3\nx\n")
        .prints("bot.sh chose to place two more\nbot.sh played a1\nbot.sh played b2")
        .prints("bot.sh played c3");
}

#[cfg(unix)]
#[test]
fn a_bot_has_extra_time_only_once_and_its_forfeit_is_no_resignation() {
    // It proposes at once, and then takes half a second over its first ordinary move.
    let bot = crate::scripted_bots::ScriptedBot::new(
        r#"while read -r line; do case $line in
            START*) echo OK ;;
            SWAP2BOARD*) answer='0,0 8,8 0,8' ;;
            BOARD*) sleep 0.5; answer=8,0 ;;
            DONE*) echo $answer ;;
            END*) exit ;;
        esac; done"#,
    );
    let mut command = Command::new(BINARY);
    command
        .args(["arena", &bot.speaking("gomocup"), "easy", "--sgf"])
        .arg(bot.file("games.sgf"))
        .args("--size 9 --swap2 --games 2 --time 10 --margin 50 --jobs 1".split(' '))
        .stdout(Stdio::piped());
    piped::run(command, b"").prints("lost 2");
    let games = std::fs::read_to_string(bot.file("games.sgf")).unwrap();
    let [as_proposer, as_chooser] = Vec::from_iter(games.lines())[..] else {
        panic!("{games}");
    };
    assert!(
        as_proposer.contains("+T]") && !as_proposer.contains("[ia]"),
        "{games}"
    );
    assert!(as_chooser.contains("+F]"), "{games}");
}
