//! Whole matches, played without a terminal.

use std::time::Duration;

use fastrand::Rng;
use tictactoe::{Cell, Mark, Rules};

use super::{status::Status, *};

pub fn ann_and_ben(side: usize, k: usize) -> App {
    let settings = Settings {
        players: Players::new("Ann", "Ben").unwrap(),
        rules: Rules::new(side, side, k).unwrap(),
        ..Settings::default()
    };
    App::playing(Match::new(settings), Options::default())
}

/// Runs one action for each character: digits and letters are their keys, `^v<>` the arrows,
/// `.` Enter and `~` Esc.
pub fn run(app: &mut App, script: &str) -> Vec<Effect> {
    let action = |key: char| match key {
        '^' => Action::Up,
        'v' => Action::Down,
        '<' => Action::Left,
        '>' => Action::Right,
        '.' => Action::Confirm,
        '~' => Action::Back,
        'u' => Action::Undo,
        'y' => Action::Redo,
        'r' => Action::Restart,
        's' => Action::Swap,
        'm' => Action::Menu,
        '?' => Action::Help,
        digit => Action::Digit(digit.to_digit(10).unwrap() as u8),
    };
    script.chars().flat_map(|key| app.update(action(key), Duration::ZERO)).collect()
}

pub fn after(mut app: App, script: &str) -> App {
    run(&mut app, script);
    app
}

pub fn random_action(rng: &mut Rng) -> Action {
    use Action::*;
    match rng.u8(..10) {
        0..3 => Digit(rng.u8(..10)),
        3 => Place(Cell::new(rng.usize(..6), rng.usize(..6))),
        4 => ClickRow(rng.usize(..12), if rng.bool() { Step::Next } else { Step::Previous }),
        5 => Type(rng.choice(['a', ' ', '山', '\u{301}', '\x1b', '\u{200d}']).unwrap()),
        6 => rng.choice([Undo, Undo, Redo, Restart, Swap, Menu, Help, Erase, Delete, Clear]).unwrap(),
        _ => rng.choice([Up, Down, Left, Right, Confirm, Confirm, Back]).unwrap(),
    }
}

fn classic(script: &str) -> App {
    after(ann_and_ben(3, 3), script)
}

fn status(app: &App) -> Status {
    Status::of(app.play(), app.options().digits)
}

/// First player's wins, second player's wins, draws.
fn score(app: &App) -> [u32; 3] {
    let score = app.play().contest.score();
    [score.wins[Seat::First], score.wins[Seat::Second], score.draws]
}

fn moves(app: &App) -> usize {
    app.play().contest.game().moves().len()
}

#[test]
fn an_invalid_move_names_its_cause_and_keeps_the_turn() {
    let said = |script| {
        let status = status(&classic(script));
        format!("{} / {}", status.headline, status.detail.unwrap())
    };
    assert_eq!(
        said("155"),
        "This is an invalid move, enter another number / 5 is taken by Ben. Ann's turn (X)"
    );
    assert_eq!(said("0"), "This is an invalid move, enter another number / 0 is not a cell. Ann's turn (X)");
    assert_eq!(said(".."), "This is an invalid move, pick another cell / 5 is taken by Ann. Ben's turn (O)");
}

#[test]
fn undo_takes_a_point_back_and_redo_returns_it() {
    assert_eq!(score(&classic("12569")), [1, 0, 0]);
    assert_eq!(score(&classic("12569u")), [0, 0, 0]);
    assert_eq!(score(&classic("12569uuuuuuyyyyyy")), [1, 0, 0]);
    assert_eq!(moves(&classic("12u3y")), 2, "a new move ends redo");
}

#[test]
fn restart_keeps_the_score_and_can_be_redone() {
    let app = classic("12569r123r");
    assert_eq!((moves(&app), score(&app)), (0, [1, 0, 0]));
    assert_eq!(status(&app).headline, "Ben's turn (O)", "the opener alternates");
    assert_eq!(moves(&after(app, "ry")), 3);
}

#[test]
fn swap_leaves_the_turn_and_the_score_with_the_people() {
    let app = classic("12569r1s");
    assert_eq!(status(&app).headline, "Ann's turn (O)");
    assert_eq!(app.play().contest.game().mark_at(Cell::new(0, 0)), Some(Mark::X));
    assert_eq!(score(&app), [1, 0, 0]);
    assert_eq!(status(&classic("12569s")).headline, "Congratulations Ann, you have won!");
}

#[test]
fn a_held_enter_does_not_skip_the_result() {
    let mut app = classic("12569");
    for ms in (30..2000).step_by(30) {
        app.update(Action::Confirm, Duration::from_millis(ms));
    }
    assert_eq!(app.play().contest.round(), 1);
    app.update(Action::Confirm, Duration::from_millis(2300));
    assert_eq!((app.play().contest.round(), moves(&app)), (2, 0));
}

#[test]
fn reset_asks_first() {
    assert_eq!(score(&classic("12569mvvvv..")), [1, 0, 0]);
    assert_eq!(score(&classic("12569mvvvv.v.")), [0, 0, 0]);
    assert_eq!(moves(&classic("12569r12mvvvv.v.")), 2);
}

#[test]
fn the_setup_refuses_equal_names_and_keeps_the_form() {
    let mut app = App::setting_up(Options::default());
    "Player 2".chars().for_each(|c| drop(app.update(Action::Type(c), Duration::ZERO)));
    run(&mut app, ".");
    let Some(Screen::Setup(setup)) = app.screen() else { panic!("the match started") };
    assert_eq!(setup.refusal.as_deref(), Some("the names must differ, but both are Player 2"));
}

#[test]
fn the_setup_builds_a_custom_match() {
    let app = after(App::setting_up(Options::default()), "^^<v>v>>>>v>^^^^>^>.");
    let settings = app.play().contest.settings();
    assert_eq!(settings.rules, Rules::new(4, 7, 5).unwrap());
    assert_eq!(status(&app).headline, "Player 2's turn (X)");
}

#[test]
fn random_actions_keep_the_score_and_undo_honest() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut app = ann_and_ben(rng.usize(3..5), 3);
        for second in 0..1500 {
            app.update(random_action(&mut rng), Duration::from_secs(second));
            let contest = &app.play().contest;
            assert!(contest.game().rules().contains(app.play().cursor));
            assert!(score(&app).iter().sum::<u32>() <= contest.round() - u32::from(!contest.is_over()));
            let mut copy = contest.clone();
            if copy.undo() {
                assert!(!copy.is_over() && copy.redo());
                assert_eq!((copy.game(), copy.score()), (contest.game(), contest.score()), "seed {seed}");
            }
        }
    }
}
