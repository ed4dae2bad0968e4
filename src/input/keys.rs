//! The one key table. It decides what a key does, and it feeds the footer and the help.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, Right, Tab, Up,
};

use crate::app::{
    Action, App, Digits, MenuItem, OptionRow, Screen, records::Records, setup::Field,
};

/// How much a binding wants a place in the footer. The least go first when it is too narrow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Spare,
    Useful,
    Vital,
}

pub struct Binding {
    pub keys: &'static [(KeyCode, Action)],
    pub applies: fn(&App) -> bool,
    /// The key as the footer and the help write it.
    pub label: &'static str,
    pub footer: Option<(&'static str, Rank)>,
    pub help: Option<&'static str>,
}

impl Binding {
    const fn new(
        label: &'static str,
        keys: &'static [(KeyCode, Action)],
        applies: fn(&App) -> bool,
    ) -> Self {
        Self {
            keys,
            applies,
            label,
            footer: None,
            help: None,
        }
    }

    const fn footer(self, word: &'static str, rank: Rank) -> Self {
        Self {
            footer: Some((word, rank)),
            ..self
        }
    }

    const fn help(self, text: &'static str) -> Self {
        Self {
            help: Some(text),
            ..self
        }
    }
}

const VERTICAL: &[(KeyCode, Action)] = &[
    (Up, Action::Up),
    (Down, Action::Down),
    (BackTab, Action::Up),
    (Tab, Action::Down),
];
const HORIZONTAL: &[(KeyCode, Action)] = &[(Left, Action::Left), (Right, Action::Right)];
const ARROWS: &[(KeyCode, Action)] = &[
    (Left, Action::Left),
    (Up, Action::Up),
    (Down, Action::Down),
    (Right, Action::Right),
];
const HJKL: &[(KeyCode, Action)] = &[
    (Char('h'), Action::Left),
    (Char('j'), Action::Down),
    (Char('k'), Action::Up),
    (Char('l'), Action::Right),
];
const CONFIRM: &[(KeyCode, Action)] = &[(Enter, Action::Confirm), (Char(' '), Action::Confirm)];
const PRACTISE: &[(KeyCode, Action)] = &[(Enter, Action::Confirm), (Char('p'), Action::Confirm)];
const DIGITS: &[(KeyCode, Action)] = &{
    let mut keys = [(Char('0'), Action::Digit(0)); 10];
    let mut digit = 1;
    while digit < 10 {
        keys[digit as usize] = (Char((b'0' + digit) as char), Action::Digit(digit));
        digit += 1;
    }
    keys
};

/// The first binding that applies and has the key wins.
pub const BINDINGS: &[Binding] = &[
    // The board.
    Binding::new("←↑↓→", ARROWS, in_round)
        .footer("move", Rank::Useful)
        .help("move the cursor (or h j k l)"),
    Binding::new("enter", CONFIRM, in_round)
        .footer("place", Rank::Vital)
        .help("place (or space, or click)"),
    Binding::new("1-9", DIGITS, |app| in_round(app) && has_digits(app))
        .footer("cell", Rank::Useful)
        .help("place at once, on 3x3"),
    Binding::new("0-9", DIGITS, in_round),
    Binding::new("enter", CONFIRM, |app| {
        after_round(app) && !in_practice(app)
    })
    .footer("next round", Rank::Vital),
    Binding::new("enter", CONFIRM, |app| after_round(app) && in_practice(app))
        .footer("try again", Rank::Vital),
    Binding::new("d", &[(Char('d'), Action::CallDraw)], |app| {
        at_board(app) && app.play().contest.is_dead()
    })
    .footer("draw", Rank::Vital)
    .help("call a dead round a draw"),
    Binding::new("t", &[(Char('t'), Action::Hint)], in_round)
        .footer("hint", Rank::Useful)
        .help("hint: the best move, and why"),
    Binding::new("v", &[(Char('v'), Action::Review)], |app| {
        after_round(app) && !in_practice(app)
    })
    .footer("review", Rank::Vital)
    .help("review a finished round"),
    // Too early, these two explain when they work.
    Binding::new(
        "d v",
        &[(Char('d'), Action::CallDraw), (Char('v'), Action::Review)],
        in_round,
    ),
    Binding::new("u", &[(Char('u'), Action::Undo)], at_board)
        .footer("undo", Rank::Useful)
        .help("undo"),
    Binding::new("y", &[(Char('y'), Action::Redo)], |app| {
        at_board(app) && app.play().contest.can_redo()
    })
    .footer("redo", Rank::Useful),
    Binding::new("y", &[(Char('y'), Action::Redo)], at_board).help("redo"),
    Binding::new("r", &[(Char('r'), Action::Restart)], at_board)
        .footer("restart", Rank::Spare)
        .help("restart the round"),
    Binding::new("s", &[(Char('s'), Action::Swap)], at_board)
        .footer("swap", Rank::Spare)
        .help("swap symbols"),
    Binding::new(
        "m",
        &[(Char('m'), Action::Menu), (Esc, Action::Menu)],
        |app| app.screen().is_none(),
    )
    .footer("menu", Rank::Vital)
    .help("menu (or esc)"),
    Binding::new("m", &[(Char('m'), Action::Menu)], in_practice).footer("menu", Rank::Useful),
    // The review.
    Binding::new("←→", HORIZONTAL, in_review).footer("step", Rank::Vital),
    Binding::new("↑↓", VERTICAL, in_review).footer("mistakes", Rank::Useful),
    Binding::new("enter", PRACTISE, would_retry).footer("retry this move", Rank::Vital),
    Binding::new("enter", PRACTISE, |app| in_review(app) && !would_retry(app))
        .footer("play on from here", Rank::Vital),
    Binding::new(
        "home end",
        &[
            (Home, Action::ScrollTo(0)),
            (End, Action::ScrollTo(usize::MAX)),
        ],
        in_review,
    ),
    Binding::new("v", &[(Char('v'), Action::Back)], in_review),
    // Lists and forms.
    Binding::new("←→", HORIZONTAL, |app| {
        records(app).is_some_and(|records| records.tallies.len() > 1)
    })
    .footer("scroll totals", Rank::Spare),
    Binding::new("enter", CONFIRM, |app| {
        records(app).is_some_and(|records| records.rounds > 0)
    })
    .footer("review", Rank::Vital),
    Binding::new("↑↓", VERTICAL, in_help).footer("scroll", Rank::Useful),
    Binding::new("↑↓", VERTICAL, in_list).footer("choose", Rank::Useful),
    Binding::new("←→", HORIZONTAL, on_choice).footer("change", Rank::Useful),
    Binding::new("←→", HORIZONTAL, typing),
    Binding::new(
        "backspace",
        &[(Backspace, Action::Erase), (Delete, Action::Delete)],
        typing,
    ),
    Binding::new("space", &[(Char(' '), Action::Right)], |app| {
        in_setup(app) && on_choice(app)
    }),
    Binding::new("enter", CONFIRM, in_setup).footer("start", Rank::Vital),
    Binding::new("enter", CONFIRM, |app| {
        in_list(app) && !matches!(app.screen(), Some(Screen::Setup(_) | Screen::Records(_)))
    })
    .footer("select", Rank::Vital),
    Binding::new("enter", CONFIRM, in_help),
    Binding::new("m", &[(Char('m'), Action::Back)], |app| {
        matches!(app.screen(), Some(Screen::Menu(_)))
    }),
    // Everywhere.
    Binding::new("h j k l", HJKL, |_| true),
    Binding::new("esc", &[(Esc, Action::Back)], App::can_go_back).footer("back", Rank::Vital),
    Binding::new("?", &[(Char('?'), Action::Help)], in_help),
    Binding::new("?", &[(Char('?'), Action::Help)], |app| {
        !typing(app) && !in_help(app)
    })
    .footer("help", Rank::Vital)
    .help("this help"),
    Binding::new("q", &[(Char('q'), Action::Quit)], |app| !typing(app))
        .footer("quit", Rank::Vital)
        .help("quit (or ctrl-c)"),
    Binding::new("ctrl-c", &[], typing).footer("quit", Rank::Vital),
];

/// Whether letters go into a name instead of acting as commands.
pub fn typing(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Setup(setup)) if setup.typing_for().is_some())
}

fn at_board(app: &App) -> bool {
    app.screen().is_none() || in_practice(app)
}

fn in_practice(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Practice(_)))
}

fn in_review(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Review(_)))
}

/// Whether practice would start before the move on show.
fn would_retry(app: &App) -> bool {
    in_review(app)
        && app
            .review()
            .is_some_and(|review| review.practice_from() < review.shown)
}

fn in_round(app: &App) -> bool {
    at_board(app) && !app.play().contest.is_over()
}

fn after_round(app: &App) -> bool {
    at_board(app) && app.play().contest.is_over()
}

fn has_digits(app: &App) -> bool {
    Digits::apply_to(app.play().contest.game().rules())
}

fn in_setup(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Setup(_)))
}

fn records(app: &App) -> Option<&Records> {
    if let Some(Screen::Records(screen)) = app.screen() {
        screen.records.as_ref()
    } else {
        None
    }
}

fn in_help(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Help { .. }))
}

fn in_list(app: &App) -> bool {
    !at_board(app) && !in_help(app) && !in_review(app)
}

/// Whether the focused row has a value that left and right change.
fn on_choice(app: &App) -> bool {
    match app.screen() {
        Some(Screen::Setup(setup)) => !matches!(setup.focus, Field::Name(_) | Field::Start),
        Some(Screen::Options(row)) => *row != OptionRow::Back,
        Some(Screen::Menu(item)) => *item == MenuItem::Level,
        _ => false,
    }
}
