//! Puzzles at a terminal, where they are saved.

use rustix::process::Signal;

use super::{launch, launch_in, pty::Window, steps::key::*};

const CHRISTMAS: &str = "puzzle --date 2026-12-25";

/// The last step of a hint puts the cursor on its move.
fn play_the_hint(game: &mut Window) -> &mut Window {
    game.press(&[HINT, HINT, HINT])
        .shows("Hint 3 of 3")
        .press(&[ENTER])
}

#[test]
fn a_days_puzzle_survives_a_kill_and_then_stays_solved_and_leaves_no_match() {
    let (mut game, home) = launch(CHRISTMAS);
    play_the_hint(game.shows("and win in 3")).shows("and win in 2");
    let file = home.path().join("puzzles.json");
    game.until("the move to be saved", |_| {
        let text = std::fs::read_to_string(&file).unwrap_or_default();
        text.contains(r#""hint": null"#)
    });
    game.signal(Signal::KILL).exit();

    let mut game = launch_in(home.path(), CHRISTMAS);
    for goal in ["and win in 2", "and win in 1"] {
        play_the_hint(game.shows(goal));
    }
    game.shows("Solved, with help").quit();

    launch_in(home.path(), &format!("{CHRISTMAS} --plain"))
        .shows("tictactoe 2026-12-25: win in 3, solved with help")
        .shows("Puzzles solved: 1. Days in a row: 1");
    assert!(!home.path().join("matches").exists());
}

#[test]
fn a_mistake_from_a_finished_round_comes_back_in_a_later_launch() {
    let (mut game, home) = launch(crate::ANN_AND_BEN);
    game.play(&[1, 2, 5, 6, 9]).shows("you have won").quit();

    let mut game = launch_in(home.path(), CHRISTMAS);
    game.shows("Your mistakes").press(&["n"]);
    game.shows("In your round you played 2").play(&[5]);
    game.shows("Solved!").stops_showing("Your mistakes");
}
