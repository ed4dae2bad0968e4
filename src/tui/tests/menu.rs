//! The menu, and the rule that a feature has one name in the footer, the menu, the help and the manual.

use tictactoe::{Level, Rules, Variant};

use super::{
    Tester,
    drawing::{text, with_matches, with_records},
    pair::{GUEST, HOST, Pair},
};
use crate::{
    matches::{MatchSettings, PlayerKind, Seat},
    net::NetEvent,
    tui::event::Key,
};

const MANUAL: &str = include_str!("../../../docs/playing.md");

fn practice() -> Tester {
    let review = Tester::ann_and_ben().opener_wins().review();
    review.press(Key::Enter)
}

fn network_side(side: usize) -> Tester {
    Pair::at(MatchSettings::default()).sides[side].clone()
}

fn every_kind_of_match() -> [Tester; 9] {
    [
        Tester::ann_and_ben(),
        Tester::ann_and_ben().opener_wins(),
        Tester::ann_against(Level::Easy, Seat::First),
        Tester::two_computers(),
        practice(),
        network_side(HOST),
        network_side(GUEST),
        network_side(HOST).network_reports(NetEvent::Disconnected),
        network_side(GUEST).network_reports(NetEvent::Disconnected),
    ]
}

fn labels(game: &Tester) -> Vec<&'static str> {
    game.form().fields.iter().map(|field| field.label).collect()
}

#[test]
fn every_menu_begins_with_restart_and_swap_and_shows_whole_in_the_usual_window() {
    for menu in every_kind_of_match().map(Tester::menu) {
        let labels = labels(&menu);
        assert_eq!(labels[..2], ["Restart", "Swap symbols"]);
        for label in &labels {
            let screen = text(&menu.clone().go_to(label), 40, 24);
            let rows = screen.lines().map(|row| row.trim_matches([' ', '│']));
            let shown: Vec<&str> = rows.filter(|row| labels.contains(row)).collect();
            assert_eq!(shown, labels, "{screen}");
        }
    }
}

#[test]
fn only_a_host_whose_guest_is_away_can_change_the_address() {
    let can_change = |game: Tester| labels(&game.menu()).contains(&"Change address");
    let alone = |side| network_side(side).network_reports(NetEvent::Disconnected);
    assert!(can_change(alone(HOST)));
    assert!(!can_change(alone(GUEST)));
    assert!(!can_change(network_side(HOST)));
    assert!(!can_change(Tester::ann_and_ben()));
}

#[test]
fn players_changes_the_level_when_it_is_done_and_not_on_escape() {
    let level = |game: Tester| {
        game.controller().round().players()[Seat::Second]
            .kind
            .clone()
    };
    let game = Tester::ann_against(Level::Easy, Seat::First).plays("5");
    let form = game.menu().choose("Players").set("Level", "hard");
    assert_eq!(
        level(form.clone().back()),
        PlayerKind::Computer(Level::Easy)
    );
    let changed = form.press(Key::Enter);
    assert_eq!(changed.moves(), 1);
    assert_eq!(level(changed), PlayerKind::Computer(Level::Hard));
}

#[test]
fn each_of_two_computers_has_a_level_of_its_own() {
    let form = Tester::two_computers().menu().choose("Players");
    let game = form.set("Level 2", "easy").choose("Done");
    assert_eq!(
        game.controller().round().players().player_kinds().0,
        [Level::Expert, Level::Easy].map(PlayerKind::Computer)
    );
}

#[test]
fn the_help_and_the_manual_call_each_entry_what_the_menu_does() {
    for menu in every_kind_of_match().map(Tester::menu) {
        let help = text(&menu.clone().help(), 80, 40);
        for label in labels(&menu) {
            assert!(help.contains(&format!("│ {label} ")), "{label}\n{help}");
            assert!(MANUAL.contains(&format!("| *{label}* |")), "{label}");
        }
    }
}

#[test]
fn a_screen_and_its_help_have_the_name_of_the_entry_that_opens_it() {
    let host = network_side(HOST).network_reports(NetEvent::Disconnected);
    for label in ["Change address", "Players", "Share", "History", "Options"] {
        let opened = host.clone().menu().choose(label);
        let screen = text(&opened, 80, 24);
        assert!(screen.contains(&format!(" {label} ─")), "{screen}");
        assert_eq!(opened.app.top().component().help().title, label);
    }
}

#[test]
fn the_help_explains_each_key_with_the_word_that_the_footer_has_for_it() {
    let review = Tester::ann_and_ben().opener_wins().review();
    let others = [
        Tester::ann_and_ben().hint(),
        Tester::ann_and_ben().values(),
        Tester::ann_and_ben().plays("5").undo(),
        Tester::ann_and_ben().menu(),
        Tester::ann_and_ben().menu().choose("Share"),
        Tester::ann_and_ben().menu().choose("Options"),
        Tester::ann_and_ben().open_prompt(),
        Tester::ann_and_ben_on(Rules::new(9, 9, 5).unwrap()),
        Tester::ann_and_ben_at(Variant::Ultimate),
        Tester::ann_and_ben_at(Variant::Ultimate).plays("5"),
        Tester::two_computers().space(),
        Tester::at_home(),
        Tester::at_puzzle(3, 1),
        Tester::at_puzzle(3, 1).show_solution(),
        review.clone().space(),
        review.clone().press(Key::End),
        review.clone().press(Key::Home),
        review,
        with_matches(),
        with_records(),
    ];
    for game in every_kind_of_match().into_iter().chain(others) {
        for hint in game.app.top().component().key_hints() {
            if let Some((word, _)) = hint.footer {
                assert!(
                    hint.help.is_some_and(|help| help.contains(word)),
                    "{hint:?}"
                );
            }
        }
    }
}

#[test]
fn a_screen_that_closes_beneath_another_closes_itself_and_not_only_the_top_one() {
    let mut game = Tester::ann_and_ben().menu().help();
    let closes = crate::tui::screens::Transition::Pop(None);
    game.app.follow(1, closes, &mut game.cx);
    assert!(game.app.top().board().is_some());
}

#[test]
fn the_puzzles_and_a_friend_are_one_entry_away() {
    let menu = Tester::ann_and_ben().plays("5").menu();
    assert_eq!(
        menu.clone().choose("Play a friend").form().title,
        "Play a friend"
    );
    assert!(text(&menu.clone().go_to("Options"), 40, 12).contains("Options"));
    assert!(
        menu.choose("Puzzles")
            .engine_answers()
            .headline()
            .starts_with("X to move")
    );
}
