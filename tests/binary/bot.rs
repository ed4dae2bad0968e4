//! `tictactoe bot`, with a script for its manager.

use tictactoe::{Budget, Cell, Game, Level, Mark, Outcome, Rules, Variant, choose_move};

use crate::pipe;

/// The lines that the Gomocup bot answers to `commands`, in which a semicolon ends a line.
#[track_caller]
fn gomocup(flags: &str, commands: &str) -> Vec<String> {
    let piped = pipe(
        &format!("bot gomocup {flags}"),
        commands.replace(';', "\r\n"),
    );
    assert_eq!(piped.status, Some(0), "{}", piped.err);
    piped.out.lines().map(str::to_owned).collect()
}

const QUICK: &str = "--time 0";
/// With the bot to move on 3x3, only 2,0 wins.
const TOP_ROW: &str = "BOARD;0,1,2;1,0,1;1,1,2;0,0,1;DONE";

#[test]
fn gomocup_puts_the_column_first_and_the_width_first() {
    let answers = gomocup(
        QUICK,
        "RECTSTART 9,5;BOARD;4,4,1;5,4,1;6,4,1;7,4,1;3,4,2;0,0,2;0,2,2;1,3,2;DONE;TURN 4,8",
    );
    assert_eq!(answers, ["OK", "8,4", "ERROR 4,8 is not on the board"]);
}

#[test]
fn gomocup_takes_any_line_end_any_case_and_stray_bytes() {
    let input = b"\xef\xbb\xbfstart 3\r\r\n\n\0InFo folder \xff\x1b[2J\rboard\n0,0,1\r 1 , 0 , 1\0\n0,1,2\n1,1,2\ndone\n\x1b[2J\nAbout";
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        pipe("bot gomocup --win 3", input).out,
        format!("OK\n2,0\nUNKNOWN\nname=\"tictactoe\", version=\"{version}\"\n")
    );
    assert_eq!(
        gomocup("", &format!("{};START 15", "x".repeat(100_000))),
        ["UNKNOWN", "OK"]
    );
}

#[test]
fn gomocup_ends_silently_wherever_the_manager_does() {
    for rest in ["", "END;ABOUT", "BOARD;1,1,1", "BOARD;1,1,1;END;DONE"] {
        assert_eq!(gomocup("", &format!("START 15;{rest}")), ["OK"]);
    }
}

#[test]
fn gomocup_takes_moves_back_and_restarts() {
    let commands = format!(
        "START 3;{TOP_ROW};TURN 2,2;TAKEBACK 2,0;TAKEBACK 2,2;TAKEBACK 1,1;TURN 1,2;BEGIN;RESTART;TURN 0,0"
    );
    let (over, not_empty) = ("ERROR the game is over", "ERROR BEGIN needs an empty board");
    assert_eq!(
        gomocup("--win 3", &commands),
        [
            "OK", "2,0", over, "OK", "OK", "OK", "2,0", not_empty, "OK", "1,1"
        ]
    );
}

#[test]
fn gomocup_plays_on_any_numbers_of_stones() {
    for (flags, start, stones, answer) in [
        (QUICK, 15, "0,7,1;1,7,1;2,7,1;3,7,1", "4,7"),
        (QUICK, 15, "0,7,2;1,7,2;2,7,2;3,7,2", "4,7"),
        // Only a search finds the cell that makes two fours.
        (
            "",
            15,
            "0,0,1;1,0,1;2,0,1;4,2,1;4,3,1;4,4,1;3,0,2;14,14,2;4,5,2;5,0,1;6,0,1;7,0,1",
            "4,0",
        ),
        // An extra stone to even the numbers out would seem to win elsewhere.
        ("--win 3", 3, "2,1,2;0,2,2;1,2,1;2,2,2", "2,0"),
        // Here there is no room to even the numbers out.
        (
            "--win 3",
            3,
            "0,0,1;1,0,1;0,1,1;2,1,1;1,2,1;2,2,1;2,0,2;0,2,2",
            "1,1",
        ),
        (
            "--win 3",
            3,
            "0,0,2;1,0,2;2,1,2;1,2,2;2,2,2;0,1,2;2,0,1;0,2,1",
            "1,1",
        ),
    ] {
        assert_eq!(
            gomocup(flags, &format!("START {start};BOARD;{stones};DONE")),
            ["OK", answer],
            "{stones}"
        );
    }
}

#[test]
fn gomocup_answers_random_boards_with_a_free_cell_unless_they_are_finished() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut commands, mut boards) = ("START 5".to_owned(), Vec::new());
    for _ in 0..300 {
        let (filled, own) = (rng.f64(), rng.f64());
        let mut stone = || (rng.f64() < filled).then(|| if rng.f64() < own { 1 } else { 2 });
        let board: [[Option<u8>; 5]; 5] = [[(); 5]; 5].map(|row| row.map(|()| stone()));
        commands += ";BOARD";
        for (x, y) in (0..25).map(|index| (index % 5, index / 5)) {
            commands.extend(board[y][x].map(|who| format!(";{x},{y},{who}")));
        }
        commands += ";DONE";
        boards.push(board);
    }
    let answers = gomocup("--win 4 --time 0", &commands);
    assert_eq!(answers.len(), 1 + boards.len());
    for (board, answer) in boards.iter().zip(&answers[1..]) {
        if tictactoe::find_winner(board, 4) == Ok(Outcome::Open) {
            let (x, y) = answer.split_once(',').unwrap();
            assert_eq!(
                board[y.parse::<usize>().unwrap()][x.parse::<usize>().unwrap()],
                None
            );
        } else {
            assert_eq!(answer, "ERROR the game is over");
        }
    }
}

#[test]
fn gomocup_refuses_with_a_reason_and_goes_on() {
    for (commands, reason) in [
        ("START 21", "each side must be from 3 to 20"),
        ("START 4", "cannot play 5 in a row on a board 4 wide"),
        ("START -1", "expected a size"),
        ("START", "expected a size"),
        ("RECTSTART 15", "a width and a height"),
        ("BEGIN", "send START first"),
        ("RESTART", "send START first"),
        ("BOARD;1,1,1;DONE", "send START first"),
        ("INFO rule 5;START 15", "rule 5 (exactly five, renju)"),
        ("START 15;TURN 15,0", "15,0 is not on the board"),
        ("START 15;TURN 1 1", "expected x,y"),
        ("START 15;TURN 99999999999999999999,1", "expected x,y"),
        ("START 15;TAKEBACK 99,1", "no stone on 99,1"),
        ("START 15;BOARD;1,1,1;1,1,2;2,2,1;DONE", "1,1 is taken"),
        ("START 15;BOARD;1,1,3;DONE", "1 or 2, not to 3"),
        ("START 15;BOARD;1,1;DONE", "expected x,y,who"),
    ] {
        let mut answers = gomocup(QUICK, &format!("{commands};INFO rule 0;START 19"));
        assert_eq!(answers.pop().as_deref(), Some("OK"));
        answers.retain(|answer| answer != "OK");
        let is_refusal = |answer: &str| answer.starts_with("ERROR ") && answer.contains(reason);
        assert!(
            matches!(&answers[..], [only] if is_refusal(only)),
            "{commands}: {answers:?}"
        );
    }
}

#[test]
fn gomocup_exits_when_it_is_to_move_under_a_rule_that_it_does_not_play() {
    for (commands, reason) in [
        ("INFO rule 6\nBEGIN", "rule 6 (a continuous game, renju)"),
        ("INFO rule 8\nBOARD\nDONE", "rule 8 (caro)"),
        ("INFO rule renju\nTURN 1,1", "after INFO rule"),
    ] {
        let bot = pipe("bot gomocup", format!("START 15\n{commands}\nABOUT\n"));
        bot.fails_with(reason);
        assert!(bot.out.starts_with("OK\nERROR ") && bot.out.lines().count() == 2);
    }
}

#[test]
fn gomocup_answers_an_unknown_command_of_several_lines_once() {
    let answers = gomocup("", "START 15;YXBOARD;7,7,1;8,8,2;DONE;YXSTOP;RESTART");
    assert_eq!(answers, ["OK", "UNKNOWN", "UNKNOWN", "OK"]);
}

#[test]
fn on_several_threads_it_stops_an_open_three() {
    let open_three = "START 15;BOARD;6,7,2;0,0,1;7,7,2;14,14,1;8,7,2;DONE";
    let block = &gomocup("--threads 3 --time 40", open_three)[1];
    assert!(["5,7", "9,7"].contains(&block.as_str()), "{block}");
}

/// Without the limit in each case, the move would outlast the test's deadline.
#[test]
fn gomocup_obeys_each_of_the_managers_limits() {
    for info in [
        "timeout_turn 0",
        "timeout_match 20",
        "time_left -5",
        "max_memory 1;INFO TIMEOUT_TURN 20;INFO timeout_match 99999999999999999999999",
    ] {
        let commands = format!("START 15;INFO {info};BOARD;7,7,1;8,8,2;DONE");
        let answers = gomocup("--time 10000000", &commands);
        assert!(
            answers[1].starts_with(|c: char| c.is_ascii_digit()),
            "{answers:?}"
        );
    }
    let piped = pipe("bot gomocup", "INFO timeout_turn soon\nINFO\nSTART 15\n");
    assert_eq!(piped.warns("timeout_turn needs a whole number").out, "OK\n");
}

#[cfg(unix)]
#[test]
fn a_name_that_starts_with_pbrain_makes_it_the_gomocup_bot() {
    use std::{
        os::unix::process::CommandExt,
        process::{Command, Stdio},
    };

    let mut command = Command::new(crate::BINARY);
    command
        .arg0("engines/pbrain-tictactoe")
        .stdout(Stdio::piped());
    assert_eq!(
        crate::piped::run(command, b"START 15\r\nEND\r\n").out,
        "OK\n"
    );
}

fn turn(last: Option<Cell>, legal: &[Cell]) -> String {
    let line = |cell: &Cell| format!("{} {}\n", cell.row, cell.col);
    let last = last.as_ref().map_or("-1 -1\n".to_owned(), line);
    format!(
        "{last}{}\n{}",
        legal.len(),
        String::from_iter(legal.iter().map(line))
    )
}

/// The bot's last answer to `script`. With a seed it repeats the earlier ones, so a script can grow.
fn last_answer(flags: &str, script: &str) -> Cell {
    let out = pipe(&format!("bot codingame --seed 1 {flags}"), script).out;
    let (row, col) = out.lines().last().unwrap().split_once(' ').unwrap();
    Cell::new(row.parse().unwrap(), col.parse().unwrap())
}

#[test]
fn codingame_plays_whole_games_as_either_side() {
    for (flags, variant) in [
        ("--time 10000", Variant::Standard(Rules::CLASSIC)),
        (
            "--time 10000 --level hard --variant ultimate",
            Variant::Ultimate,
        ),
        (
            "--time 10000 --level hard --variant ultimate --most-boards",
            Variant::UltimateMostBoards,
        ),
    ] {
        for bot in [Mark::X, Mark::O] {
            let (mut game, mut script) = (Game::new(variant, Mark::X), String::new());
            while let Some(easy) = choose_move(
                &game,
                Level::Easy,
                game.moves().len() as u64,
                Budget::steps(0),
            ) {
                let cell = if game.turn() == bot {
                    script += &turn(game.moves().last().copied(), &game.legal_moves());
                    last_answer(flags, &script)
                } else {
                    easy
                };
                game.play(cell).unwrap();
            }
            assert!(
                !matches!(game.outcome(), Outcome::Win(win) if *win.symbol() != bot),
                "{:?}",
                game.moves()
            );
        }
    }
}

#[test]
fn codingame_keeps_to_the_list_of_moves() {
    let forced = "-1 -1\n1\n0 0\n1 1\n1\n2 2\n";
    assert_eq!(pipe("bot codingame", forced).out, "0 0\n2 2\n");
    // After a centre opening only a corner draws.
    assert_eq!(
        pipe(
            "bot codingame --time 10000",
            "1 1\r\n3\r\n0 1\r\n2 0\r\n1 2\r\n"
        )
        .out,
        "2 0\n"
    );
    // The only move that draws is not listed.
    let answer = last_answer("", "0 0\n2\n2 2\n0 1\n");
    assert!([Cell::new(2, 2), Cell::new(0, 1)].contains(&answer));
}

#[test]
fn codingame_names_the_cause_of_bad_input() {
    for (input, cause) in [
        ("hello\x1b[2J\n", "expected a row and a column"),
        ("-1 0\n", "expected a row and a column"),
        ("4 4\n", "--variant"),
        ("1 1\n", "ended in the middle of a turn"),
        ("1 1\n99999999999\n0 0\n", "ended in the middle of a turn"),
        ("1 1\n0\n", "the number of legal moves"),
        ("1 1\n1\n1 1\n", "the listed move '1 1' is illegal"),
        ("1 1\n1\n0 0\n-1 -1\n", "this one has begun"),
        ("0 0\n1\n1 0\n0 1\n1\n1 1\n0 2\n", "has ended the game"),
    ] {
        pipe("bot codingame", input).fails_with(cause);
    }
}

#[test]
fn bad_flags_are_refused() {
    for (flags, cause) in [
        ("", "codingame, gomocup"),
        ("gomocup --win 2", "from 3 to 20"),
        ("gomocup --level adaptive", "easy, medium, hard, expert"),
        ("gomocup --threads 0", "from 1 to 64"),
        ("codingame --time -1", "milliseconds"),
        ("codingame --most-boards", "--variant ultimate"),
    ] {
        pipe(&format!("bot {flags}"), "").is_refused_with(cause);
    }
}
