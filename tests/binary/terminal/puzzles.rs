//! Puzzles on the full screen, with their count saved.

use super::{launch, launch_in, steps::key::*};

#[test]
fn a_solved_puzzle_is_still_counted_at_the_next_launch_and_leaves_no_match() {
    let args = "puzzle --in 2 --seed 5";
    let (mut game, home) = launch(args);
    for goal in ["win in 2", "win in 1"] {
        // A hint puts the cursor on its move.
        game.shows(goal).press(&[HINT]).shows("Hint");
        game.press(&[ENTER]);
    }
    game.shows("Solved!").quit();

    let mut game = launch_in(home.path(), args);
    game.until("a count of 1 solved", |game| {
        let is_count = |line: &str| line.contains("Solved") && line.contains(" 1 ");
        game.text().lines().any(is_count)
    });
    assert!(!home.path().join("matches").exists());
}
