//! Whole matches, played without a terminal.

use std::{sync::atomic::AtomicBool, time::Duration};

use fastrand::Rng;
use tictactoe::{Cell, Level, Mark, Rules};

use super::{status::Status, *};

const SEED: Seed = Seed {
    seed: 1,
    exact: true,
};

pub fn playing(settings: Settings) -> App {
    App::playing(Match::new(settings), Options::default(), SEED)
}

pub fn at_setup() -> App {
    App::setting_up(Options::default(), SEED)
}

pub fn ann_and_ben(side: usize, k: usize) -> App {
    let settings = Settings {
        players: Players::new("Ann", "Ben", None).unwrap(),
        rules: Rules::new(side, side, k).unwrap(),
        ..Settings::default()
    };
    playing(settings)
}

/// Runs one action for each character: digits and letters are their keys, `^v<>` the arrows,
/// `.` Enter, `~` Esc and `w` the review.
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
        't' => Action::Hint,
        'd' => Action::CallDraw,
        'w' => Action::Review,
        'm' => Action::Menu,
        '?' => Action::Help,
        digit => Action::Digit(digit.to_digit(10).unwrap() as u8),
    };
    script
        .chars()
        .flat_map(|key| app.update(action(key), Duration::ZERO))
        .collect()
}

pub fn after(mut app: App, script: &str) -> App {
    run(&mut app, script);
    app
}

/// One random action, or a hasty answer to what the app has asked.
pub fn stir(app: &mut App, rng: &mut Rng, second: u64) {
    let now = Duration::from_secs(second);
    match app.asked.clone().filter(|_| rng.bool()) {
        Some(question) => {
            let is_large = question.game.free_cells().count() > 16;
            app.answer(
                &question,
                question.answer(&AtomicBool::new(is_large)).unwrap(),
                now,
            )
        }
        None => app.update(random_action(rng), now),
    };
}

fn random_action(rng: &mut Rng) -> Action {
    use Action::*;
    match rng.u8(..10) {
        0..3 => Digit(rng.u8(..10)),
        3 => Place(Cell::new(rng.usize(..6), rng.usize(..6))),
        4 => ClickRow(
            rng.usize(..12),
            if rng.bool() {
                Step::Next
            } else {
                Step::Previous
            },
        ),
        5 => Type(
            rng.choice(['a', ' ', '山', '\u{301}', '\x1b', '\u{200d}'])
                .unwrap(),
        ),
        6 => rng
            .choice([
                Undo,
                Undo,
                Redo,
                Restart,
                Swap,
                Action::Hint,
                CallDraw,
                Action::Review,
                Menu,
                Help,
                Erase,
                Delete,
                Clear,
            ])
            .unwrap(),
        _ => rng
            .choice([Up, Down, Left, Right, Confirm, Confirm, Back])
            .unwrap(),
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
    [
        score.wins[Seat::First],
        score.wins[Seat::Second],
        score.draws,
    ]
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
    assert_eq!(
        said("0"),
        "This is an invalid move, enter another number / 0 is not a cell. Ann's turn (X)"
    );
    assert_eq!(
        said(".."),
        "This is an invalid move, pick another cell / 5 is taken by Ann. Ben's turn (O)"
    );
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
    assert_eq!(
        status(&app).headline,
        "Ben's turn (O)",
        "the opener alternates"
    );
    assert_eq!(moves(&after(app, "ry")), 3);
}

#[test]
fn swap_leaves_the_turn_and_the_score_with_the_people() {
    let app = classic("12569r1s");
    assert_eq!(status(&app).headline, "Ann's turn (O)");
    assert_eq!(
        app.play().contest.game().mark_at(Cell::new(0, 0)),
        Some(Mark::X)
    );
    assert_eq!(score(&app), [1, 0, 0]);
    assert_eq!(
        status(&classic("12569s")).headline,
        "Congratulations Ann, you have won!"
    );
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
    let mut app = at_setup();
    "Player 2"
        .chars()
        .for_each(|c| drop(app.update(Action::Type(c), Duration::ZERO)));
    run(&mut app, ".");
    let Some(Screen::Setup(setup)) = app.screen() else {
        panic!("the match started")
    };
    assert_eq!(
        setup.refusal.as_deref(),
        Some("the names must differ, but both are Player 2")
    );
}

#[test]
fn the_setup_builds_a_custom_match() {
    let app = after(at_setup(), "^^<v>v>>>>v>^^^^>^>.");
    let settings = app.play().contest.settings();
    assert_eq!(settings.rules, Rules::new(4, 7, 5).unwrap());
    assert_eq!(status(&app).headline, "Player 2's turn (X)");
}

#[test]
fn random_actions_keep_the_score_and_undo_honest() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut app = if rng.bool() {
            ann_and_ben(rng.usize(3..5), 3)
        } else {
            ann_against(Level::Easy, Seat::Second)
        };
        for second in 0..1500 {
            stir(&mut app, &mut rng, second);
            let contest = &app.play().contest;
            assert!(contest.game().rules().contains(app.play().cursor));
            assert!(
                score(&app).iter().sum::<u32>()
                    <= contest.round() - u32::from(!contest.is_over() && !contest.is_practice())
            );
            let mut copy = contest.clone();
            if copy.undo() {
                assert!(!copy.is_over() && copy.redo());
                assert_eq!(
                    (copy.game(), copy.score()),
                    (contest.game(), contest.score()),
                    "seed {seed}"
                );
            }
        }
    }
}

fn question_in(effects: Vec<Effect>) -> Option<Question> {
    effects.into_iter().rev().find_map(|effect| {
        if let Effect::Think(question) = effect {
            Some(question)
        } else {
            None
        }
    })
}

/// Answers every question, as the runtime would.
pub fn settled(mut app: App) -> App {
    app.effects();
    while let Some(question) = app.asked.clone() {
        app.answer(
            &question,
            question.answer(&AtomicBool::new(false)).unwrap(),
            Duration::ZERO,
        );
    }
    app
}

pub fn ann_against(level: Level, opener: Seat) -> App {
    playing(Settings {
        players: Players::new("Ann", "", Some(level)).unwrap(),
        opener,
        ..Settings::default()
    })
}

#[test]
fn nothing_is_searched_unless_it_was_asked_for() {
    assert_eq!(
        question_in(run(&mut ann_and_ben(3, 3), "12569urs?~m~")),
        None
    );
    assert_eq!(
        question_in(ann_against(Level::Expert, Seat::First).effects()),
        None
    );
}

#[test]
fn a_move_typed_on_the_computers_turn_is_not_played() {
    let app = after(ann_against(Level::Expert, Seat::First), "123.");
    assert_eq!(
        (moves(&app), status(&app).headline.as_str()),
        (1, "Computer's turn (O)")
    );
    let app = settled(app);
    assert_eq!(
        (moves(&app), status(&app).detail.unwrap().as_str()),
        (2, "Computer played 5")
    );
}

#[test]
fn a_stale_reply_is_dropped() {
    for (script, left) in [("u", 0), ("r", 0), ("u2", 1), ("s", 1), ("m^^^^>", 1)] {
        let mut app = ann_against(Level::Easy, Seat::First);
        let question = question_in(run(&mut app, "1")).unwrap();
        run(&mut app, script);
        app.answer(&question, Answer::Move(Cell::new(2, 2)), Duration::ZERO);
        assert_eq!(moves(&app), left, "{script}");
    }
}

#[test]
fn undo_returns_to_the_players_own_turn() {
    let app = settled(after(settled(ann_against(Level::Hard, Seat::Second)), "t"));
    let app = settled(after(app, "."));
    assert_eq!(
        ["", "u", "uu", "uy"].map(|script| moves(&after(app.clone(), script))),
        [3, 1, 1, 3]
    );
    let restarted = settled(after(app.clone(), "r"));
    assert_eq!(moves(&restarted), 1);
    assert_eq!(
        after(restarted, "y").play().contest.game(),
        app.play().contest.game()
    );
}

#[test]
fn a_hint_lasts_as_long_as_its_position() {
    let app = settled(classic("152t"));
    assert_eq!(
        status(&after(app.clone(), "<s>")).detail.unwrap(),
        "Hint: 3 blocks the top row and holds the draw"
    );
    assert_eq!(
        ["4", "u", "r"].map(|script| after(app.clone(), script).play().hint),
        [None; 3]
    );
}

#[test]
fn a_dead_round_can_be_called_a_draw() {
    assert_eq!(score(&classic("15d")), [0, 0, 0]);
    let dead = classic("15237468");
    assert!(
        status(&dead)
            .detail
            .unwrap()
            .starts_with("No line can be completed")
    );
    assert_eq!(
        ["d", "du", "duy", "d9"].map(|script| score(&after(dead.clone(), script))[2]),
        [1, 0, 1, 1]
    );
    assert_eq!(moves(&after(dead, "du")), 8);
}

#[test]
fn the_review_finds_the_mistakes_and_practice_leaves_the_score() {
    let app = settled(classic("12569w"));
    let review = app.review().unwrap();
    let (draw, x) = (review::Prospect::Draw, review::Prospect::Wins(Mark::X));
    assert_eq!(
        (0..=5)
            .map(|moves| review.prospect(moves))
            .collect::<Vec<_>>(),
        [draw, draw, x, x, x, x]
    );
    let app = after(app, "^");
    let said = app.review().unwrap().status(Digits::Phone);
    assert_eq!(
        said.headline,
        "Move 2: Ben played 2, which threw away the draw"
    );
    assert_eq!(said.detail.unwrap(), "Better was 5, which holds the draw");

    let practice = after(app, ".52347");
    assert_eq!(
        status(&practice).headline,
        "Congratulations Ben, you have won!"
    );
    assert_eq!(
        (score(&practice), moves(&after(practice.clone(), "r"))),
        ([1, 0, 0], 1)
    );
    assert_eq!(
        after(practice, "~~").play().contest,
        classic("12569").play().contest
    );
}
