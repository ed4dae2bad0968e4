//! The line-by-line game says what happened, and the records tell it who is new to Ultimate.

use tempfile::tempdir;

use super::launch_in;

#[test]
fn the_sending_rule_is_taught_until_both_players_have_finished_a_round_of_ultimate() {
    let home = tempdir().unwrap();
    let is_taught = |opponent: &str| {
        let args = format!("--plain --variant ultimate --name Ann --name {opponent}");
        let mut game = launch_in(home.path(), &args);
        game.type_lines(&["51"])
            .shows(&format!("{opponent}'s turn"));
        let lesson = format!("Ann's top left cell sends {opponent} to the top left board");
        let is_taught = game.text().contains(&lesson);
        game.type_lines(&["resign", "yes", "quit"])
            .exits_successfully();
        is_taught
    };
    assert_eq!(["Ben", "Ben", "Eve"].map(is_taught), [true, false, true]);
}

#[test]
fn a_typed_swap_says_how_to_take_it_back() {
    let home = tempdir().unwrap();
    launch_in(home.path(), "--plain --name Ann --name Ben")
        .type_lines(&["s"])
        .shows("Swapped: Ann is O, Ben is X. Type swap to swap back");
}
