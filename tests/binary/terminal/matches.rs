//! The list of kept matches.

use super::{ANN_AND_BEN, launch, launch_in, quit, resume};

#[test]
fn flags_for_a_new_match_leave_the_old_one_to_be_resumed() {
    let (mut game, home) = launch(ANN_AND_BEN);
    quit(game.send("12569r5").shows("round 2"));
    quit(launch_in(home.path(), "--vs easy").shows("quit"));
    quit(resume(&home).shows("round 2"));

    let mut game = launch_in(home.path(), "--name Eve --size 15");
    game.shows("quit")
        .send(" m")
        .click("Matches")
        .shows("Matches: 2")
        .shows("in play");
    game.click("Ann vs Ben")
        .shows("Resumed your match")
        .shows("round 2")
        .shows("O 5");
}

#[test]
fn a_match_is_deleted_after_a_question_even_the_one_in_play() {
    let (mut game, home) = launch(ANN_AND_BEN);
    game.send("5m").click("Matches").shows("Matches: 1");
    game.send("d")
        .shows("Delete this match?")
        .send("\r")
        .shows("Matches: 1");
    game.send("d").click("Yes").shows("No match is kept yet");
    game.send("\x1b").shows("Opponent").click("Matches");
    quit(game.shows("No match is kept yet"));
    launch_in(home.path(), "").shows("Opponent");
}
