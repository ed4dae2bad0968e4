//! Puzzles on the full screen, with their count saved.

use super::{launch, launch_in, quit};

#[test]
fn a_solved_puzzle_is_still_counted_at_the_next_launch_and_leaves_no_match() {
    let args = "puzzle --in 2 --seed 5";
    let (mut game, home) = launch(args);
    for left in ["win in 2", "win in 1"] {
        game.shows(left).send("t").shows("Hint").send("\r");
    }
    quit(game.shows("Solved!"));
    let mut game = launch_in(home.path(), args);
    game.until("one is counted", |game| {
        let is_count = |line: &str| line.contains("Solved") && line.contains(" 1 ");
        game.text().lines().any(is_count)
    });
    assert!(!home.path().join("matches").exists());
}
