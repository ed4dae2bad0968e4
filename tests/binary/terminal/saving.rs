//! Close it at any time, and lose nothing.

use std::{fs, path::Path, time::Duration};

use rustix::process::Signal;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{
    ANN_AND_BEN, BINARY, launch, launch_in,
    pty::{self, Window},
    quit, resume,
};

const FILES: [&str; 3] = ["match.json", "options.json", "rounds.jsonl"];

/// A folder with the files that a released version saved. These must never be edited.
fn format_1() -> TempDir {
    let (home, fixtures) = (
        tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"),
    );
    for name in FILES {
        fs::copy(fixtures.join(name), home.path().join(name)).unwrap();
    }
    home
}

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap()
}

/// The name of the only match's file, once there is one.
fn match_file(home: &TempDir) -> Option<String> {
    let entry = fs::read_dir(home.path().join("matches")).ok()?.next()?;
    Some(format!("matches/{}", entry.ok()?.file_name().display()))
}

fn edit(home: &TempDir, name: &str, change: impl Fn(&str) -> String) -> String {
    let changed = change(&read(home, name));
    assert_ne!(changed, read(home, name));
    fs::write(home.path().join(name), &changed).unwrap();
    changed
}

/// Opens the records, and waits for a row of these words however they are spaced.
#[track_caller]
fn has_record(game: &mut Window, row: &str) {
    let squeezed = |game: &Window| {
        game.text()
            .split_whitespace()
            .filter(|word| !["│", "|"].contains(word))
            .collect::<Vec<_>>()
            .join(" ")
    };
    game.send("m")
        .click("Records")
        .until(row, |game| squeezed(game).contains(row));
}

#[test]
fn a_bare_launch_resumes_the_match_its_redo_and_the_options() {
    let (mut game, home) = launch("--name Ann --name Ben --symbol o");
    quit(
        game.send("12569r53um")
            .click("Options")
            .click("1 at top left")
            .shows("7 at top left"),
    );
    let mut game = resume(&home);
    game.shows("round 2")
        .shows("Ann's turn (O)")
        .send("y")
        .shows("O 9");
    game.send("m")
        .click("New match")
        .shows("O for Ann")
        .shows("Ben");
    quit(&mut game);
    launch_in(home.path(), "--size 4")
        .shows("Player 1's turn")
        .shows("round 1");
}

#[test]
fn the_line_by_line_game_at_a_terminal_saves_and_resumes() {
    let home = tempdir().unwrap();
    assert!(
        launch_in(home.path(), "--plain --name Ann")
            .send("5\nquit\n")
            .exit()
            .success()
    );
    let mut game = launch_in(home.path(), "--plain");
    game.shows("Resumed")
        .shows("Player 2's turn")
        .send("new\nEve\n\n\n\n")
        .shows("Eve's turn (X)");
}

#[test]
fn files_go_to_the_platforms_place_unless_told_not_to() {
    let home = tempdir().unwrap();
    let start = |args: &[&str]| {
        let command = pty::command(BINARY, Path::new(""))
            .env("HOME", home.path())
            .args(args);
        Window::start(command.env("XDG_DATA_HOME", home.path().join("data")))
    };
    quit(
        start(&["--no-save", "--size", "3"])
            .shows("quit")
            .send("12569")
            .shows("won"),
    );
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    quit(start(&["--size", "3"]).shows("quit").send("5"));
    assert!(home.path().join("data/tictactoe/matches").exists() || !cfg!(target_os = "linux"));
    start(&["--no-save"]).shows("New match");
}

#[test]
fn each_finished_round_is_kept_once() {
    let (mut game, home) = launch(ANN_AND_BEN);
    // Undone and redone, swapped, then finished again after a relaunch, with the other winner.
    quit(game.send("12569uyss").shows("won"));
    let mut game = resume(&home);
    quit(game.send("uuu4598").shows("Congratulations Ben"));
    // A reset, an undone finish that is abandoned, and a new match.
    let mut game = resume(&home);
    game.send("m")
        .click("Reset score")
        .click("Yes")
        .shows("round 2")
        .send("12569um")
        .click("New match");
    game.shows("Opponent")
        .send("\r12569")
        .shows("Congratulations Ann");
    has_record(&mut game, "Ann 3x3 1 0 2 1 1 vs Ben 2 0 1 0 2");
    game.send("j\r").shows("Review").shows("Ann played 2");
}

#[test]
fn a_round_begun_afresh_leaves_the_earlier_result() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.send("12569uryy")
        .send("ur142596")
        .shows("Congratulations Ben");
    has_record(&mut game, "Ann 3x3 1 0 1");
}

#[test]
fn a_finished_round_in_a_damaged_file_is_not_counted_again() {
    let (mut game, home) = launch(ANN_AND_BEN);
    quit(game.send("12569").shows("won"));
    edit(&home, &match_file(&home).unwrap(), |text| {
        text[..text.find("\"record").unwrap()].to_owned()
    });
    has_record(&mut resume(&home), "Ann 3x3 1 0 0");
}

#[test]
fn flags_for_one_run_are_not_saved() {
    let (mut game, home) = launch("--ascii --numpad --size 3");
    quit(
        game.send("5m")
            .click("Options")
            .click("Blue")
            .shows("Terminal's own"),
    );
    resume(&home)
        .send("m")
        .click("Options")
        .shows("Terminal's own")
        .shows("Unicode")
        .shows("1 at top left");
}

#[test]
fn a_kill_at_any_moment_loses_at_most_the_last_move() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..25 {
        let (mut game, home) = launch(ANN_AND_BEN);
        let seen = rng.usize(2..=5);
        for (number, digit) in (1..=seen).zip("12569".chars()) {
            let mark = ["O", "X"][number % 2];
            game.send(&digit.to_string())
                .shows(&format!("{number}. {mark} {digit}"));
            // A disk that is slower than the keys is allowed to fall behind.
            while number < seen
                && match_file(&home).is_none_or(|file| moves_in(&read(&home, &file)) != number)
            {
                game.settle(Duration::from_millis(1));
            }
        }
        game.send(&"uy".repeat(rng.usize(..20)));
        std::thread::sleep(Duration::from_micros(rng.u64(..8000)));
        game.signal(Signal::KILL).exit();

        let saved = moves_in(&read(&home, &match_file(&home).unwrap()));
        assert!(saved == seen || saved + 1 == seen, "{saved} of {seen}");
        let mut game = resume(&home);
        assert!(!game.text().contains("damaged"));
        game.send(&"12569"[saved..]).shows("Congratulations");
        has_record(&mut game, "Records of 1 round ");
    }
}

fn moves_in(text: &str) -> usize {
    serde_json::from_str::<Value>(text).unwrap()["moves"]
        .as_str()
        .unwrap()
        .split_whitespace()
        .count()
}

#[test]
fn format_1_opens_whole() {
    let home = format_1();
    let mut game = resume(&home);
    game.shows("4x5, four in a row")
        .shows("round 3")
        .shows("Zoë's turn (O)")
        .shows("Computer (hard)")
        .shows("+ Score");
    assert!(!game.text().contains("damaged") && game.text().contains("2. X b3"));
    game.send("y").shows("4. X d1");
    has_record(&mut game, "Ann 3x3 1 1 0");
    game.shows("Records of 4 rounds")
        .shows("Computer (hard) beat Zoë");
    quit(&mut game);
    assert_eq!(
        read(&home, "rounds.jsonl"),
        read(&format_1(), "rounds.jsonl")
    );
}

#[test]
fn a_damaged_file_is_set_aside_and_what_can_be_read_is_used() {
    type Damage = fn(&str) -> String;
    let cases: [(&str, Damage, &str); 5] = [
        (
            "match.json",
            |text| text[..text.find("\"moves").unwrap()].to_owned(),
            "Zoë's turn",
        ),
        (
            "match.json",
            |text| text.replace("\"moves\": \"", "\"moves\": \"a1 b1 a1 "),
            "2. X b1",
        ),
        ("match.json", |_| "\0\0\x1b[2J".to_owned(), "New match"),
        ("match.json", |_| String::new(), "New match"),
        (
            "options.json",
            |text| text.replace("numpad", "rotary"),
            "+ Status",
        ),
    ];
    for (name, damage, survives) in cases {
        let home = format_1();
        let damaged = edit(&home, name, damage);
        let aside = format!("{name}.damaged-1");
        quit(
            launch_in(home.path(), "")
                .shows("damaged. It is kept")
                .shows(&aside)
                .shows(survives),
        );
        assert_eq!(read(&home, &aside), damaged);
        assert!(
            !launch_in(home.path(), "")
                .shows("quit")
                .settle(Duration::from_millis(50))
                .text()
                .contains("damaged")
        );
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let home = format_1();
    let newer = FILES.map(|name| {
        edit(&home, name, |text| {
            text.replace("\"version\": 1", "\"version\": 3")
                .replace("\"version\":1", "\"version\":3")
        })
    });
    let mut game = launch_in(home.path(), "");
    game.shows("A newer version")
        .send("\r12569")
        .shows("won")
        .send("m")
        .click("Options")
        .click("Colours")
        .shows("Not saving")
        .send("\x1b");
    quit(game.click("Records").shows("No finished rounds"));
    assert_eq!(FILES.map(|name| read(&home, name)), newer);
}

#[test]
fn two_games_at_once_both_keep_their_rounds() {
    let (mut game, home) = launch(ANN_AND_BEN);
    quit(game.send("12").shows("O 2"));
    let mut games = [resume(&home), resume(&home)];
    for game in &mut games {
        game.send(&format!("569{}", "r12569".repeat(9)));
    }
    for game in &mut games {
        quit(game.shows("round 10").shows("won"));
    }
    has_record(&mut resume(&home), "Ann 3x3 10 0 10");
}

#[test]
fn without_room_or_a_folder_it_plays_on_and_says_so() {
    let home = format_1();
    let before = FILES.map(|name| read(&home, name));
    // Permissions do not stop root, but a limit on file size and a path through a file stop anyone.
    let full = pty::command("/bin/sh", home.path()).args([
        "-c",
        "ulimit -f 0; exec \"$0\" --plain --size 3",
        BINARY,
    ]);
    let blocked = pty::command(BINARY, &home.path().join("match.json/inside"))
        .args(["--plain", "--size", "3"]);
    for command in [full, blocked] {
        let mut game = Window::start(command);
        assert!(
            game.send("a1\nb1\nb2\nc2\nc3\nno\n")
                .shows("Congratulations")
                .exit()
                .success()
        );
        let said = String::from_utf8_lossy(&game.output);
        assert!(
            said.contains("Not saving") && said.contains("(not saved) > "),
            "{said}"
        );
        assert!(
            said.contains("warning: not everything could be saved"),
            "{said}"
        );
    }
    assert_eq!(FILES.map(|name| read(&home, name)), before);
    launch_in(&home.path().join("match.json/inside"), "")
        .shows("quit")
        .send("\r12569")
        .shows("won")
        .shows("Not saving");
}

#[test]
fn a_damaged_log_is_set_aside_when_it_is_next_used() {
    for opens_records in [true, false] {
        let home = format_1();
        let damaged = edit(&home, "rounds.jsonl", |text| {
            text[..text.len() - 30].to_owned()
        });
        let mut game = launch_in(home.path(), ANN_AND_BEN);
        game.shows("quit");
        if opens_records {
            game.send("m").click("Records").shows("Records of 3 rounds");
        } else {
            game.send("12569");
        }
        game.shows("damaged. It is kept");
        assert_eq!(read(&home, "rounds.jsonl.damaged-1"), damaged);
    }
}

#[test]
fn trouble_shows_until_a_retry_succeeds_and_leaving_with_it_warns() {
    let (mut game, home) = launch(ANN_AND_BEN);
    let lock = fs::File::create(home.path().join(".lock")).unwrap();
    for digit in ["1", "2"] {
        lock.lock().unwrap();
        game.send(digit)
            .shows("Not saving. Another program holds the lock");
        lock.unlock().unwrap();
        game.until("the end of it", |game| !game.text().contains("Not saving"));
    }
    lock.lock().unwrap();
    quit(game.send("3"));
    game.shows("warning: not everything could be saved");
    resume(&home).shows("2. O 2");
}

#[test]
fn each_game_is_played_saved_resumed_and_recorded() {
    for (variant, keys, resumed, record) in [
        (
            "ultimate",
            "553",
            "Play in the top right board",
            "Ann Ultimate 0 0 1",
        ),
        (
            "vanishing",
            "123587",
            "The X on 1 goes",
            "Ann Vanishing 0 0 1",
        ),
        ("misere", "14", "2. O 4", "Ann Misère 0 0 1"),
    ] {
        let (mut game, home) = launch(&format!("{ANN_AND_BEN} --variant {variant}"));
        quit(game.send(keys).shows(resumed));
        let mut game = resume(&home);
        game.send("uy")
            .shows(resumed)
            .send("m")
            .click("Resign")
            .send("y")
            .shows("Congratulations Ben");
        has_record(&mut game, record);
    }
}
