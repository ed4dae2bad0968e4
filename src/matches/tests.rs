//! A match by its commands alone.

use tictactoe::{Cell, Level, Mark};

use super::*;

/// Plays 3x3 digits, each from the seat whose turn it is.
fn play(match_: &mut Match, digits: &str) {
    for digit in digits.bytes().map(|digit| usize::from(digit - b'1')) {
        let seat = match_.round().turn().unwrap();
        match_
            .apply(seat, MatchChange::Place(Cell::new(digit / 3, digit % 3)))
            .unwrap();
    }
}

fn after(digits: &str) -> Match {
    let mut match_ = Match::new(MatchSettings::default());
    play(&mut match_, digits);
    match_
}

#[test]
fn a_refused_command_changes_nothing() {
    let centre = Cell::new(1, 1);
    let outside = Cell::new(3, 0);
    for (digits, seat, command, refusal) in [
        (
            "",
            Seat::Second,
            MatchChange::Place(centre),
            ChangeError::NotYourTurn,
        ),
        (
            "",
            Seat::First,
            MatchChange::Place(outside),
            ChangeError::IllegalMove(outside, tictactoe::MoveError::OffBoard),
        ),
        (
            "5",
            Seat::Second,
            MatchChange::Place(centre),
            ChangeError::IllegalMove(centre, tictactoe::MoveError::Taken(Mark::X)),
        ),
        (
            "14273",
            Seat::Second,
            MatchChange::Place(centre),
            ChangeError::RoundOver,
        ),
        (
            "5",
            Seat::Second,
            MatchChange::Undo,
            ChangeError::NothingToUndo,
        ),
        (
            "5",
            Seat::First,
            MatchChange::Redo,
            ChangeError::NothingToRedo,
        ),
        (
            "5",
            Seat::First,
            MatchChange::CallDraw,
            ChangeError::StillWinnable,
        ),
        (
            "5",
            Seat::First,
            MatchChange::NextRound,
            ChangeError::RoundNotOver,
        ),
    ] {
        let mut match_ = after(digits);
        let before = match_.clone();
        assert_eq!(match_.apply(seat, command), Err(refusal));
        assert_eq!(match_, before);
    }
}

#[test]
fn undo_goes_back_to_the_turn_of_the_seat_that_asks() {
    for (seat, moves_left) in [(Seat::First, 2), (Seat::Second, 1)] {
        let mut match_ = after("125");
        match_.apply(seat, MatchChange::Undo).unwrap();
        assert_eq!(match_.round().moves().len(), moves_left);
        assert_eq!(match_.round().turn(), Some(seat));
    }
}

#[test]
fn a_round_keeps_its_id_until_it_is_finished_in_another_way() {
    let mut match_ = after("12569");
    let first = match_.record().unwrap().id;
    for command in [
        MatchChange::Undo,
        MatchChange::Redo,
        MatchChange::SwapSymbols,
        MatchChange::Undo,
    ] {
        match_.apply(Seat::First, command).unwrap();
        assert_eq!(match_.record().unwrap().id, first);
    }
    play(&mut match_, "479");
    let second = match_.record().unwrap();
    assert_ne!(second.id, first);
    assert_eq!(second.replaces, Some(first));
}

#[test]
fn a_round_begun_afresh_replaces_nothing() {
    let mut match_ = after("12569");
    match_.apply(Seat::First, MatchChange::Rewind(0)).unwrap();
    play(&mut match_, "142596");
    assert_eq!(match_.record().unwrap().replaces, None);
}

#[test]
fn a_resignation_that_was_undone_is_replaced_however_the_round_goes_on() {
    let mut match_ = after("");
    match_.apply(Seat::First, MatchChange::Resign).unwrap();
    let resigned = match_.record().unwrap().id;
    match_.apply(Seat::First, MatchChange::Undo).unwrap();
    play(&mut match_, "14253");
    assert_eq!(match_.record().unwrap().replaces, Some(resigned));
}

#[test]
fn the_computer_is_named_by_where_it_sits() {
    let (human, easy) = (PlayerKind::Human, PlayerKind::Computer(Level::Easy));
    let titles = |kinds: [&PlayerKind; 2]| {
        let players =
            Players::new(BySeat(["Ann", "Ben"]), BySeat(kinds.map(Clone::clone))).unwrap();
        Seat::BOTH.map(|seat| players[seat].title())
    };
    assert_eq!(titles([&easy, &human]), ["Computer (easy)", "Ben"]);
    assert_eq!(titles([&human, &easy]), ["Ann", "Computer (easy)"]);
    assert_eq!(
        titles([&easy, &easy]),
        ["Computer 1 (easy)", "Computer 2 (easy)"]
    );
    let bot = PlayerKind::Bot(Box::new("codingame:python3 a.py".parse().unwrap()));
    assert_eq!(
        titles([&bot, &easy]),
        ["a.py (codingame)", "Computer (easy)"]
    );
    assert_eq!(
        titles([&bot, &bot]),
        ["a.py 1 (codingame)", "a.py 2 (codingame)"]
    );
}
