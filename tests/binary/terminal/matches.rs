//! The list of saved matches.

use super::{
    ANN_AND_BEN, launch, launch_in, resume,
    steps::{OPENER_WINS, key::*},
};

#[test]
fn flags_for_a_new_match_leave_the_old_one_to_be_resumed() {
    let (mut game, home) = launch(ANN_AND_BEN);
    game.play(OPENER_WINS).press(&[RESTART]).play(&[5]);
    game.shows("round 2").quit();
    launch_in(home.path(), "--vs easy").first_frame().quit();
    resume(&home).shows("round 2").quit();

    let mut game = launch_in(home.path(), "--name Eve --size 15");
    game.first_frame().press(&[SPACE]);
    game.choose_from_menu("History");
    game.shows("2 matches").shows("in play");
    game.click("vs Ben").shows("Resumed your match");
    game.shows("round 2").shows("O 5");
}

#[test]
fn deleting_asks_first_and_works_on_the_match_in_play() {
    let (mut game, home) = launch(ANN_AND_BEN);
    game.play(&[5]).choose_from_menu("History");
    game.shows("1 match ");
    game.press(&[DELETE_MATCH]).shows("Delete this match?");
    // The default answer is no.
    game.press(&[ENTER]).does_not_show("Delete this match?");
    game.shows("1 match ");

    game.press(&[DELETE_MATCH]).click("Yes");
    game.shows("No match is kept yet");
    game.press(&[ESC]).shows("Play a friend").click("History");
    game.shows("No finished rounds").quit();
    launch_in(home.path(), "").shows("Play a friend");
}
