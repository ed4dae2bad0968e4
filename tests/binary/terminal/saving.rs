//! Saving and resuming, also after a kill, with damaged files and on a disk that fails.

use std::{fs, path::Path, thread, time::Duration};

use rustix::process::Signal;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{
    ANN_AND_BEN, BINARY, launch, launch_in,
    pty::{self, Window},
    resume,
    steps::{DEFAULT, OPENER_WINS, key::*},
};

const FORMAT_1_FILES: [&str; 3] = ["match.json", "options.json", "rounds.jsonl"];

/// A copy of the files that a released version saved. The originals must never be edited.
fn format_1() -> TempDir {
    let home = tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    for name in FORMAT_1_FILES {
        fs::copy(fixtures.join(name), home.path().join(name)).unwrap();
    }
    home
}

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap()
}

/// Changes a file, and returns its new text.
fn edit(home: &TempDir, name: &str, change: impl Fn(&str) -> String) -> String {
    let changed = change(&read(home, name));
    assert_ne!(changed, read(home, name));
    fs::write(home.path().join(name), &changed).unwrap();
    changed
}

fn cut_off_at(text: &str, field: &str) -> String {
    text[..text.find(&format!("\"{field}")).unwrap()].to_owned()
}

/// The name of the only match's file, once there is one.
fn match_file(home: &TempDir) -> Option<String> {
    let entry = fs::read_dir(home.path().join("matches")).ok()?.next()?;
    Some(format!("matches/{}", entry.ok()?.file_name().display()))
}

/// How many moves the only match's file holds.
fn saved_moves(home: &TempDir) -> Option<usize> {
    let saved: Value = serde_json::from_str(&read(home, &match_file(home)?)).unwrap();
    Some(saved["moves"].as_str().unwrap().split_whitespace().count())
}

/// Call it after the game has exited: damage is reported only once its backup has been written, which
/// may be long after the first frame.
#[track_caller]
fn assert_no_damage_was_found(home: &TempDir) {
    for folder in [home.path(), &home.path().join("matches")] {
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let name = entry.unwrap().file_name();
            assert!(!name.to_string_lossy().contains("damaged"), "{name:?}");
        }
    }
}

/// Opens the records, and waits for a row of these words however they are spaced.
#[track_caller]
fn records_show(game: &mut Window, row: &str) {
    game.choose_from_menu("History")
        .press(&[RECORDS])
        .until(row, |game| {
            let text = game.text().replace(['│', '|'], " ");
            let words: Vec<&str> = text.split_whitespace().collect();
            words.join(" ").contains(row)
        });
}

#[test]
fn a_launch_without_flags_resumes_the_match_its_redo_and_the_options() {
    let (mut game, home) = launch("--name Ann --name Ben --symbol o");
    game.play(OPENER_WINS).press(&[RESTART]);
    game.play(&[5, 3]).press(&[UNDO]);
    game.choose_from_menu("Options").click("1 at top left");
    game.shows("7 at top left").quit();

    let mut game = resume(&home);
    game.shows("round 2").shows("Ann's turn (O)");
    // Cell 3 is called 9 in the new digit layout.
    game.press(&[REDO]).shows("O 9");
    game.choose_from_menu("New match");
    game.shows("O opens").shows("Ann").shows("Ben").quit();

    let mut game = launch_in(home.path(), "--size 4");
    game.shows("Player 1's turn").shows("round 1");
}

#[test]
fn the_line_by_line_game_at_a_terminal_saves_and_resumes() {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), "--plain --name Ann");
    game.type_lines(&["5", "quit"]).exits_successfully();

    let mut game = launch_in(home.path(), "--plain");
    game.shows("Resumed").shows("Player 2's turn");
    game.type_lines(&["new", "Eve", DEFAULT, DEFAULT, DEFAULT]);
    game.shows("Eve's turn (X)");
}

#[test]
fn files_go_to_the_platforms_data_folder_unless_saving_is_off() {
    let home = tempdir().unwrap();
    let start = |args: &str| {
        let command = pty::command(BINARY, Path::new(""))
            .env("HOME", home.path())
            .env("XDG_DATA_HOME", home.path().join("data"));
        Window::start(command.args(args.split_whitespace()))
    };
    let mut game = start("--no-save --size 3");
    game.first_frame().play(OPENER_WINS).shows("won").quit();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);

    start("--size 3").first_frame().play(&[5]).quit();
    assert!(home.path().join("data/tictactoe/matches").exists() || !cfg!(target_os = "linux"));
    start("--no-save").shows("Play a friend");
}

#[test]
fn each_finished_round_is_recorded_once() {
    // Round 1 is undone and redone, and after a relaunch finished again with the other winner.
    let (mut game, home) = launch(ANN_AND_BEN);
    game.play(OPENER_WINS).press(&[UNDO, REDO, SWAP, SWAP]);
    game.shows("won").quit();
    let mut game = resume(&home);
    game.press(&[UNDO; 3]).play(&[4, 5, 9, 8]);
    game.shows("Congratulations Ben").quit();

    // Round 2 is finished, undone and abandoned.
    let mut game = resume(&home);
    game.choose_from_menu("Reset score").click("Yes");
    game.shows("round 2").play(OPENER_WINS).press(&[UNDO]);

    game.choose_from_menu("New match").shows("Play a friend");
    game.start_match().play(OPENER_WINS);
    game.shows("Congratulations Ann");
    records_show(&mut game, "Ann 3x3 1 0 2 1 1 vs Ben 2 0 1 0 2");
    game.press(&[DOWN, ENTER]).shows("Review");
    game.shows("Move 2, a blunder by Ann: cell 2");
}

#[test]
fn a_restarted_round_keeps_its_earlier_result_in_the_records() {
    let (mut game, _home) = launch(ANN_AND_BEN);
    game.play(OPENER_WINS).press(&[UNDO, RESTART, REDO, REDO]);
    game.press(&[UNDO, RESTART]).play(&[1, 4, 2, 5, 9, 6]);
    game.shows("Congratulations Ben");
    records_show(&mut game, "Ann 3x3 1 0 1");
}

#[test]
fn a_finished_round_in_a_damaged_file_is_not_counted_again() {
    let (mut game, home) = launch(ANN_AND_BEN);
    game.play(OPENER_WINS).shows("won").quit();
    let file = match_file(&home).unwrap();
    edit(&home, &file, |text| cut_off_at(text, "record"));
    let mut game = resume(&home);
    // The alert moves the menu down, so it must not arrive between finding an entry and clicking it.
    game.shows("damaged. It is kept");
    records_show(&mut game, "Ann 3x3 1 0 0");
}

#[test]
fn flags_for_one_run_are_not_saved() {
    let (mut game, home) = launch("--ascii --numpad --size 3");
    game.play(&[5]).choose_from_menu("Options");
    game.click("Blue").shows("Terminal's own").quit();

    let mut game = resume(&home);
    game.choose_from_menu("Options").shows("Terminal's own");
    game.shows("Unicode").shows("1 at top left");
}

#[test]
fn a_kill_at_any_moment_loses_at_most_the_last_move() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..25 {
        let (mut game, home) = launch(ANN_AND_BEN);
        let played = rng.usize(2..=5);
        for (number, &cell) in (1..=played).zip(OPENER_WINS) {
            let mark = ["O", "X"][number % 2];
            game.play(&[cell])
                .shows(&format!("{number}. {mark} {cell}"));
            // The promise does not cover keys that are faster than the disk.
            if number < played {
                game.until("the move to be saved", |_| {
                    saved_moves(&home) == Some(number)
                });
            }
        }
        // Keep the game writing, and kill it at a random moment. Any moment must do.
        game.press(&[UNDO, REDO].repeat(rng.usize(..20)));
        thread::sleep(Duration::from_micros(rng.u64(..8000)));
        game.signal(Signal::KILL).exit();

        let saved = saved_moves(&home).unwrap();
        assert!(
            saved == played || saved + 1 == played,
            "{saved} of {played}"
        );
        let mut game = resume(&home);
        game.play(&OPENER_WINS[saved..]).shows("Congratulations");
        records_show(&mut game, " 1 round ");
        game.quit();
        assert_no_damage_was_found(&home);
    }
}

#[test]
fn format_1_opens_with_nothing_lost() {
    let home = format_1();
    let mut game = resume(&home);
    game.shows("4x5, four in a row").shows("round 3");
    game.shows("Zoë's turn (O)").shows("Computer (hard)");
    // The corner of an ASCII frame shows that the options were read.
    game.shows("+ Score").shows("2. X b3");
    game.press(&[REDO]).shows("4. X d1");
    records_show(&mut game, "Ann 3x3 1 1 0");
    game.shows(" 4 rounds ");
    game.shows("Computer (hard) beat Zoë").quit();

    assert_no_damage_was_found(&home);
    let original_log = read(&format_1(), "rounds.jsonl");
    assert_eq!(read(&home, "rounds.jsonl"), original_log);
}

#[test]
fn a_damaged_file_is_backed_up_and_what_can_be_read_is_used() {
    type Damage = fn(&str) -> String;
    let truncate: Damage = |text| cut_off_at(text, "moves");
    let illegal_move: Damage = |text| text.replace(r#""moves": ""#, r#""moves": "a1 b1 a1 "#);
    let garbage: Damage = |_| "\0\0\x1b[2J".to_owned();
    let empty: Damage = |_| String::new();
    let unknown_value: Damage = |text| text.replace("numpad", "rotary");

    for (name, damage, what_survives) in [
        ("match.json", truncate, "Zoë's turn"),
        ("match.json", illegal_move, "2. X b1"),
        ("match.json", garbage, "Play a friend"),
        ("match.json", empty, "Play a friend"),
        ("options.json", unknown_value, "+ Status"),
    ] {
        let home = format_1();
        let damaged = edit(&home, name, damage);
        let backup = format!("{name}.damaged-1");
        let mut game = launch_in(home.path(), "");
        game.shows("damaged. It is kept").shows(&backup);
        game.shows(what_survives).quit();
        assert_eq!(read(&home, &backup), damaged);

        // The damage was repaired, so the next launch has nothing to back up.
        fs::remove_file(home.path().join(&backup)).unwrap();
        launch_in(home.path(), "").first_frame().quit();
        assert_no_damage_was_found(&home);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let home = format_1();
    let newer = FORMAT_1_FILES.map(|name| {
        edit(&home, name, |text| {
            text.replace("\"version\": 1", "\"version\": 99")
                .replace("\"version\":1", "\"version\":99")
        })
    });
    let mut game = launch_in(home.path(), "");
    game.shows("A newer version");
    game.start_match().play(OPENER_WINS).shows("won");
    game.shows("Not saving");
    game.choose_from_menu("Options").click("Colours");
    game.catch_up().shows("Not saving");
    game.press(&[ESC]).click("History").press(&[RECORDS]);
    game.shows("No finished rounds").quit();
    assert_eq!(FORMAT_1_FILES.map(|name| read(&home, name)), newer);
}

#[test]
fn two_games_at_once_both_keep_their_rounds() {
    let (mut game, home) = launch(ANN_AND_BEN);
    game.play(&[1, 2]).shows("O 2").quit();
    let mut games = [resume(&home), resume(&home)];
    // The same round, finished with the same moves in both, would rightly count once.
    for (game, reply) in games.iter_mut().zip([6, 3]) {
        game.play(&[5, reply, 9]);
        for _ in 2..=10 {
            game.press(&[RESTART]).play(OPENER_WINS);
        }
    }
    for game in &mut games {
        game.shows("round 10").shows("won").quit();
    }
    records_show(&mut resume(&home), "Ann 3x3 10 0 10");
}

#[test]
fn on_a_full_disk_or_a_bad_path_the_game_plays_on_and_says_so() {
    let home = format_1();
    let before = FORMAT_1_FILES.map(|name| read(&home, name));
    // Permissions do not stop root, but a limit on file size and a path through a file stop anyone.
    let script = "ulimit -f 0; exec \"$0\" --plain --size 3";
    let on_full_disk = pty::command("/bin/sh", home.path()).args(["-c", script, BINARY]);
    let bad_path = home.path().join("match.json/inside");
    let on_bad_path = pty::command(BINARY, &bad_path).args(["--plain", "--size", "3"]);

    for command in [on_full_disk, on_bad_path] {
        let mut game = Window::start(command);
        game.type_lines(&["a1", "b1", "b2", "c2", "c3", "no"]);
        game.shows("Congratulations").exits_successfully();
        let output = String::from_utf8_lossy(&game.output);
        let warning = "warning: not everything could be saved";
        for phrase in ["Not saving", "(not saved) > ", warning] {
            assert!(output.contains(phrase), "no {phrase:?} in:\n{output}");
        }
    }
    assert_eq!(FORMAT_1_FILES.map(|name| read(&home, name)), before);

    let mut game = launch_in(&bad_path, "");
    game.first_frame().start_match().play(OPENER_WINS);
    game.shows("won").shows("Not saving");
}

#[test]
fn a_damaged_log_is_backed_up_when_it_is_next_read_or_appended_to() {
    for opens_records in [true, false] {
        let home = format_1();
        let cut_last_line = |text: &str| text[..text.len() - 30].to_owned();
        let damaged = edit(&home, "rounds.jsonl", cut_last_line);
        let mut game = launch_in(home.path(), ANN_AND_BEN);
        game.first_frame();
        if opens_records {
            records_show(&mut game, " 3 rounds ");
        } else {
            game.play(OPENER_WINS);
        }
        game.shows("damaged. It is kept");
        assert_eq!(read(&home, "rounds.jsonl.damaged-1"), damaged);
    }
}

#[test]
fn a_save_error_shows_until_a_retry_succeeds_and_is_repeated_at_exit() {
    let (mut game, home) = launch(ANN_AND_BEN);
    let lock = fs::File::create(home.path().join(".lock")).unwrap();
    let take_lock = |game: &mut Window| {
        game.until("the game to release the lock", |_| lock.try_lock().is_ok());
    };
    for cell in [1, 2] {
        take_lock(&mut game);
        game.play(&[cell]);
        game.shows("Not saving. Another program holds the lock");
        lock.unlock().unwrap();
        game.stops_showing("Not saving");
    }
    take_lock(&mut game);
    game.play(&[3]).quit();
    game.shows("warning: not everything could be saved");
    resume(&home).shows("2. O 2");
}

#[test]
fn each_variant_is_played_saved_resumed_and_recorded() {
    let cases: [(&str, &[u8], &str, &str); 3] = [
        ("ultimate", &[5, 5, 3], "to the top right board", "Ultimate"),
        (
            "vanishing",
            &[1, 2, 3, 5, 8, 7],
            "The X on 1 goes",
            "Vanishing",
        ),
        ("misere", &[1, 4], "2. O 4", "Misère"),
    ];
    for (variant, cells, status, title) in cases {
        let (mut game, home) = launch(&format!("{ANN_AND_BEN} --variant {variant}"));
        game.play(cells).shows(status).quit();

        let mut game = resume(&home);
        game.press(&[UNDO, REDO]).catch_up().shows(status);
        game.choose_from_menu("Resign").press(&[YES]);
        game.shows("Congratulations Ben");
        records_show(&mut game, &format!("Ann {title} 0 0 1"));
    }
}
