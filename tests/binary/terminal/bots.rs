//! Bots at a terminal: in a seat of the full screen, in a saved match, and in an arena that is stopped.

use std::{fs, path::Path};

use rustix::process::Signal;
use tempfile::tempdir;

use super::{
    launch_in,
    pty::{self, Window},
    steps::key::{ENTER, ESC, RECORDS, REVIEW},
};
use crate::{
    BINARY,
    scripted_bots::{FIRST_MOVE, ScriptedBot},
};

/// It never answers, has signalled its own process group, and has started a process of its own.
const HANGS: &str =
    r#"exec 3>"$here/alive"; trap '' TERM; kill 0; sleep 60 & echo started >>"$here/log"; wait"#;

fn launch_with(home: &Path, flags: &str, bot: &ScriptedBot) -> Window {
    let command = pty::command(BINARY, home).args(flags.split(' '));
    Window::start(command.arg(bot.speaking("codingame")))
}

#[test]
fn a_round_against_a_bot_is_reviewed_and_recorded() {
    let (home, bot) = (tempdir().unwrap(), ScriptedBot::new(FIRST_MOVE));
    let mut game = launch_with(home.path(), "--name Ann --vs", &bot);
    game.shows("bot.sh (codingame)")
        .play(&[5])
        .shows("bot.sh played 1");
    game.play(&[3])
        .shows("bot.sh played 2")
        .play(&[7])
        .shows("Congratulations");
    game.press(&[REVIEW])
        .shows("bot.sh: cell 2 ignores X's threat at 7");
    game.press(&[ESC])
        .shows("Congratulations")
        .choose_from_menu("History");
    game.press(&[RECORDS]).shows("Ann beat bot.sh").quit();
}

#[test]
fn a_saved_match_runs_its_command_only_once_the_player_has_agreed() {
    let script = format!(r#"echo ran >>"$here/log"; {FIRST_MOVE}"#);
    let (home, bot) = (tempdir().unwrap(), ScriptedBot::new(&script));
    let mut game = launch_with(home.path(), "--name Ann --vs", &bot);
    game.shows("bot.sh")
        .play(&[5])
        .shows("bot.sh played 1")
        .quit();

    let mut game = launch_in(home.path(), "");
    game.shows("Resumed")
        .play(&[9])
        .shows("bot.sh runs only if you agree");
    // A second Enter is a no.
    game.press(&[ENTER])
        .shows("Run this command?")
        .press(&[ENTER]);
    game.stops_showing("Run this command?").quit();
    let mut game = launch_in(home.path(), "--plain");
    game.shows("Its command is: sh ")
        .shows("Type run")
        .type_lines(&["yes", "quit"])
        .exit();
    assert_eq!(bot.log(), "ran\n");

    let mut game = launch_in(home.path(), "");
    game.shows("only if you agree")
        .press(&[ENTER])
        .shows("Run this command?");
    game.send("y").shows("bot.sh played 2").quit();
}

#[test]
fn a_saved_bot_runs_in_its_own_folder_and_loses_no_round_if_it_cannot_start() {
    let [home, own, other] = [(); 3].map(|()| tempdir().unwrap());
    let script = own.path().join("bot.sh");
    let plays_the_first_cell = r#"while read last; read count; read move; do echo "$move"; for i in $(seq 2 "$count"); do read move; done; done"#;
    fs::write(&script, plays_the_first_cell).unwrap();
    fs::write(other.path().join("bot.sh"), "echo junk").unwrap();
    let launch_from = |folder: &Path, flags: &[&str]| {
        Window::start(
            pty::command(BINARY, home.path())
                .current_dir(folder)
                .args(flags),
        )
    };
    let mut game = launch_from(own.path(), &["--vs", "codingame:sh bot.sh"]);
    game.shows("bot.sh")
        .play(&[5])
        .shows("bot.sh played 1")
        .quit();

    fs::remove_file(&script).unwrap();
    let mut game = launch_from(other.path(), &[]);
    game.shows("Resumed").play(&[9]).shows("only if you agree");
    game.press(&[ENTER]).shows("Run this command?").send("y");
    game.shows("bot.sh is not running");
    fs::write(&script, plays_the_first_cell).unwrap();
    game.press(&[ENTER]).shows("bot.sh played 2").quit();
}

#[test]
fn keys_work_while_a_bot_hangs_and_nothing_outlives_the_game_however_it_ends() {
    for signal in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        let (home, bot) = (tempdir().unwrap(), ScriptedBot::new(HANGS));
        let processes = bot.watch_processes();
        let mut game = launch_with(home.path(), "--as", &bot);
        game.shows("Thinking")
            .until("the bot", |_| !bot.log().is_empty());
        game.send("m").shows("History");
        match signal {
            Some(signal) => drop(game.signal(signal).exit()),
            None => drop(game.quit()),
        }
        game.until("the bot's end", |_| processes.is_finished());
    }
}

#[test]
fn the_arena_shows_its_progress_and_ctrl_c_prints_the_results_so_far() {
    let (home, bot) = (tempdir().unwrap(), ScriptedBot::new(FIRST_MOVE));
    let mut arena = launch_with(home.path(), "arena --games 1000000 expert", &bot);
    arena.until("ten wins", |it| {
        let text = it.text();
        let won = text
            .split_once("of 1000000: won ")
            .and_then(|(_, rest)| rest.split_once(','));
        text.contains("[---") && won.is_some_and(|(count, _)| count.len() > 1)
    });
    arena
        .signal(Signal::INT)
        .shows("Stopped after")
        .shows("Elo difference");
    assert_eq!(arena.exit().code(), Some(130));
}
