//! History: its two tabs, their keys, and what they show in every window.

use std::time::Duration;

use ratatui::layout::Position;
use tictactoe::{Level, Rules, Variant};

use super::{
    Tester,
    drawing::{frame, text, with_matches, with_records},
};
use crate::{
    control::Effect,
    matches::{
        BySeat, PastRound, Records, RoundId, Score, Seat,
        progress::{Habit, Progress, Slip},
    },
    store::{FileId, MatchListing, MatchSummary, StoreEvent, StoreRequest},
    tui::{
        event::{Event, Input, Key},
        geometry::to_u16,
        screens::Screen,
    },
};

/// The screen's words, with one space between them and no borders.
fn words(game: &Tester, width: u16, height: u16) -> String {
    let screen = text(game, width, height).replace(['│', '┃'], " ");
    screen.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shows(game: &Tester, phrase: &str) -> bool {
    words(game, 80, 24).contains(phrase)
}

fn click(game: Tester, phrase: &str) -> Tester {
    let screen = text(&game, 80, 24);
    let place = |(y, row): (u16, &str)| {
        let (before, _) = row.split_once(phrase)?;
        Some(Position::new(to_u16(before.chars().count()), y))
    };
    let at = (0..).zip(screen.lines()).find_map(place).unwrap();
    let (_, info) = frame(&game, 80, 24, true);
    game.input(Input::Click(info.target_at(at).unwrap()))
}

fn history() -> Tester {
    Tester::ann_and_ben().menu().choose("History")
}

fn none_kept() -> StoreEvent {
    StoreEvent::Matches(MatchListing::default())
}

#[test]
fn it_opens_on_the_matches_if_any_is_kept_and_otherwise_on_the_records() {
    assert!(shows(&with_matches(), "3 matches"));
    let empty = history()
        .store_answers(none_kept())
        .store_answers(StoreEvent::Records(Records::default()));
    assert!(shows(&empty, "No finished rounds are saved yet"));
}

#[test]
fn a_list_that_is_read_late_does_not_change_the_tab_that_was_chosen() {
    let game = history().types("rm").store_answers(none_kept());
    assert!(shows(&game, "No match is kept yet"));
}

#[test]
fn letters_arrows_and_clicks_change_the_tab() {
    let records = with_records();
    for matches in [
        records.clone().types("m"),
        records.clone().press(Key::Left),
        click(records, "Matches"),
    ] {
        assert!(shows(&matches, "No match is kept yet"));
        for records in [
            matches.clone().types("r"),
            matches.clone().press(Key::Right),
            click(matches, "Records"),
        ] {
            assert!(shows(&records, "Recent rounds"));
        }
    }
}

#[test]
fn the_arrows_scroll_the_totals_before_they_leave_the_records() {
    let resigned_on = |side| {
        let game = Tester::ann_and_ben_on(Rules::new(side, side, 3).unwrap()).resign();
        PastRound {
            id: RoundId(0),
            round: game.controller().round().clone(),
            is_helped: game.controller().match_().is_helped(),
            age: Duration::ZERO,
        }
    };
    let records = Records::new((3..=5).map(resigned_on));
    let game = history()
        .store_answers(none_kept())
        .store_answers(StoreEvent::Records(records));
    let fit = frame(&game, 40, 12, true).1.fit;
    let game = game.gets(Event::Drawn(fit));

    let scrolled = game.clone().press(Key::Right);
    assert_ne!(text(&scrolled, 40, 12), text(&game, 40, 12));
    let back = scrolled.press(Key::Left);
    assert_eq!(text(&back, 40, 12), text(&game, 40, 12));
    assert!(shows(&back.press(Key::Left), "No match is kept yet"));
}

#[test]
fn keys_and_clicks_choose_a_match_to_resume() {
    let opened = |game: Tester| match game.effects.last() {
        Some(Effect::Store(StoreRequest::OpenMatch(FileId(file)))) => *file,
        other => panic!("{other:?}"),
    };
    for (keys, file) in [
        (&[Key::Down][..], 1),
        (&[Key::Tab], 1),
        (&[Key::End], 2),
        (&[Key::End, Key::Up], 1),
        (&[Key::End, Key::Home, Key::Down], 1),
    ] {
        let game = keys.iter().copied().fold(with_matches(), Tester::press);
        assert_eq!(opened(game.press(Key::Enter)), file, "{keys:?}");
    }
    assert_eq!(opened(click(with_matches(), "vs Computer")), 2);
}

#[test]
fn resuming_the_match_in_play_leads_straight_to_its_board() {
    let game = with_matches().press(Key::Enter);
    assert!(matches!(game.app.top(), Screen::Play(_)));
    assert_eq!(game.score(), [1, 0, 0]);
}

#[test]
fn the_keys_of_one_tab_do_nothing_to_the_other() {
    let game = with_matches().types("rd");
    assert!(matches!(game.app.top(), Screen::History(_)));
}

#[test]
fn enter_reviews_the_chosen_round() {
    let drawn = with_records().press(Key::Down).press(Key::Tab);
    let review = drawn.press(Key::Enter);
    assert_eq!(review.open_review().analysis().length(), 9);
    assert!(shows(&review.back(), "Recent rounds"));
}

#[test]
fn both_tabs_show_won_drawn_and_lost_in_every_window() {
    let game = Tester::ann_against(Level::Medium, Seat::First);
    let mut settings = game.controller().round().settings().clone();
    settings.variant = Variant::Vanishing;
    let long_match = MatchSummary {
        file: FileId(0),
        id: None,
        settings,
        moves: 0,
        score: Score {
            wins: BySeat([1234, 56]),
            draws: 789,
        },
        age: Duration::ZERO,
    };
    let matches = history().store_answers(StoreEvent::Matches(MatchListing {
        matches: vec![long_match],
        unreadable: 0,
    }));
    let records = with_records();
    for width in (40..=200).step_by(5) {
        for height in [12, 13, 17, 24, 55] {
            for (game, row) in [
                (&matches, "Ann Vanishing 1234 789 56"),
                (&records, "Ann 3x3 5 1 1"),
            ] {
                let screen = words(game, width, height);
                assert!(screen.contains("Won Drawn Lost"), "{screen}");
                assert!(screen.contains(row), "{screen}");
            }
        }
    }
}

#[test]
fn progress_has_a_page_for_each_player_with_their_own_mistakes() {
    let lost = Tester::ann_and_ben().opener_wins();
    let record = lost.controller().match_().record().unwrap();
    let past = PastRound {
        id: record.id,
        round: record.round.clone(),
        is_helped: false,
        age: Duration::ZERO,
    };
    let progress = Progress {
        slips: vec![Slip {
            round: record.id,
            number: 4,
            habit: Habit::IgnoringThreat,
        }],
        ..Progress::default()
    };
    let history = lost.clone().menu().choose("History");
    let ann = history
        .store_answers(StoreEvent::Records(Records::new([past].into_iter())))
        .types("p")
        .store_answers(StoreEvent::Progress(Box::new(progress), Vec::new()));
    assert!(text(&ann, 80, 24).contains("No mistakes found yet"));
    let ben = text(&ann.press(Key::Down), 40, 12);
    assert!(
        ben.contains("Ben, 3x3, 1 round") && ben.contains("1  Ignoring a threat"),
        "{ben}"
    );
}
