//! The part of a board that only the full screen has: the cursor, the notice on show, the animation, and
//! the keys. The play screen and the puzzle screen share it.

use std::time::Duration;

use tictactoe::{Cell, Mark, Outcome, Swap2Choice};

use super::{
    event::Key::{self, Char},
    keymap::{Keymap, Priority},
};
use crate::{
    control::{Context, Hint, MatchCommand, MatchController, MatchEvent, Notice},
    matches::{ChangeError, MatchChange},
    notation::DigitLayout,
};

/// How long a result ignores Enter.
const RESULT_PAUSE: Duration = Duration::from_millis(500);
/// Presses closer together than this are one held key.
const KEY_REPEAT: Duration = Duration::from_millis(150);
/// How long a winning line takes to light up from end to end.
const LINE_ANIMATION: Duration = Duration::from_millis(330);

/// What an arrow key adds to the cursor's row and column.
#[derive(Clone, Copy, Debug)]
pub struct CursorStep {
    down: isize,
    right: isize,
}

/// All that it takes to draw a board.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub controller: &'a MatchController,
    pub state: &'a BoardState,
}

#[derive(Clone, Debug)]
pub struct BoardState {
    pub cursor: Cell,
    /// The answer to the last action, shown until the next.
    pub notice: Option<Notice>,
    /// When the winning line was made, if that was seen to happen.
    won_at: Option<Duration>,
    ignores_enter_until: Duration,
}

impl BoardState {
    pub fn new(controller: &MatchController) -> Self {
        let round = controller.round();
        let mut state = Self {
            cursor: round
                .moves()
                .last()
                .copied()
                .unwrap_or(round.game().rules().centre()),
            notice: controller.opening_notice(),
            won_at: None,
            ignores_enter_until: Duration::ZERO,
        };
        state.move_to_board_in_play(controller);
        state
    }

    /// Follows what the controller reports.
    pub fn on_events(
        &mut self,
        events: Vec<MatchEvent>,
        controller: &MatchController,
        now: Duration,
    ) {
        let round = controller.round();
        for event in events {
            match event {
                MatchEvent::PositionChanged => {
                    let has_line = matches!(round.game().outcome(), Outcome::Win(_));
                    self.won_at = has_line.then_some(now);
                    self.ignores_enter_until = now + RESULT_PAUSE;
                    self.move_to_board_in_play(controller);
                }
                MatchEvent::PositionLoaded => *self = Self::new(controller),
                MatchEvent::Placed(cell) => self.jump_to(cell, controller),
                MatchEvent::Restarted => self.jump_to(round.game().rules().centre(), controller),
                MatchEvent::BoardPicked => self.move_to_board_in_play(controller),
                MatchEvent::HintFound(cell) => (self.cursor, self.notice) = (cell, None),
                // Most notices stay, so that a quick reply does not take one away unread.
                MatchEvent::ComputerMoved => {
                    let was_told_to_wait = self.notice == Some(ChangeError::NotYourTurn.into());
                    self.notice
                        .take_if(|_| was_told_to_wait || !controller.takes_moves());
                }
                MatchEvent::PeerUpdate => self.notice = None,
                MatchEvent::Notice(notice) => self.notice = Some(notice),
            }
        }
    }

    /// Whether Enter may leave the result. A key that is still held from the last move may not.
    pub fn accepts_enter(&mut self, now: Duration) -> bool {
        let is_too_soon = now < self.ignores_enter_until;
        if is_too_soon {
            self.ignores_enter_until = self.ignores_enter_until.max(now + KEY_REPEAT);
        }
        !is_too_soon
    }

    /// How much of a winning line is lit, from 0 to 1.
    pub fn line_progress(&self, cx: &Context) -> f32 {
        let Some(won_at) = self.won_at.filter(|_| cx.options.motion) else {
            return 1.0;
        };
        cx.now
            .saturating_sub(won_at)
            .div_duration_f32(LINE_ANIMATION)
            .min(1.0)
    }

    /// Leaving the small board that a digit has picked takes that choice back.
    pub fn move_cursor(
        &mut self,
        CursorStep { down, right }: CursorStep,
        controller: &MatchController,
    ) -> Option<MatchCommand> {
        self.notice = None;
        // The cursor is hidden while a hint's line is on the board, so the first arrow brings it back.
        if let Some(Hint::Line(..)) = controller.hint() {
            return Some(MatchCommand::Hint);
        }
        let Cell { row, col } = self.cursor;
        let target = Cell::new(
            row.saturating_add_signed(down),
            col.saturating_add_signed(right),
        );
        if controller.round().game().rules().contains(target) {
            self.cursor = target;
        }
        let has_left_board = controller.board_in_play()?.within(self.cursor).is_none();
        has_left_board.then_some(MatchCommand::UnpickBoard)
    }

    fn jump_to(&mut self, cell: Cell, controller: &MatchController) {
        self.cursor = cell;
        self.move_to_board_in_play(controller);
    }

    /// In Ultimate the cursor goes to the nearest legal cell by itself.
    fn move_to_board_in_play(&mut self, controller: &MatchController) {
        let game = controller.round().game();
        if !game.variant().is_ultimate() {
            return;
        }
        let in_play = controller.board_in_play();
        let aim = in_play.map_or(self.cursor, |board| board.cell(Cell::new(1, 1)));
        let is_allowed = |cell: &Cell| in_play.is_none_or(|board| board.within(*cell).is_some());
        let distance = |cell: &Cell| cell.row.abs_diff(aim.row) + cell.col.abs_diff(aim.col);
        let nearest = game
            .legal_moves()
            .into_iter()
            .filter(is_allowed)
            .min_by_key(distance);
        self.cursor = nearest.unwrap_or(self.cursor);
    }
}

/// Adds the keys for the cursor, for placing a mark and for the hint. The two functions make the screen's
/// own actions.
pub fn bind_placing_keys<A: Clone>(
    keys: &mut Keymap<A>,
    BoardView { controller, state }: BoardView,
    command: fn(MatchCommand) -> A,
    move_cursor: fn(CursorStep) -> A,
) {
    bind_choices(keys, controller, command);
    let is_choosing = controller.round().must_choose();
    let by = |down, right| move_cursor(CursorStep { down, right });
    let arrows = [
        (Key::Left, by(0, -1)),
        (Key::Up, by(-1, 0)),
        (Key::Down, by(1, 0)),
        (Key::Right, by(0, 1)),
    ];
    keys.bind_each("←↑↓→", arrows)
        .footer_if(!is_choosing, "move", Priority::Normal)
        .help("move the cursor (or h j k l)");
    keys.bind_enter(command(MatchCommand::Place(state.cursor)))
        .footer_if(!is_choosing, "place", Priority::High)
        .help("place (or space, or click)");

    // On a larger board a digit still answers, to say how to move there.
    let digits = ('0'..='9')
        .zip(0..)
        .map(|(key, digit)| (Char(key), command(MatchCommand::PlaceDigit(digit))));
    let hint = keys.bind_each("1-9", digits);
    if controller.must_pick_board() {
        hint.footer("board", Priority::Normal)
            .help("pick a board, then its cell");
    } else if DigitLayout::usable_in(controller.round().game()) {
        hint.footer("cell", Priority::Normal)
            .help("place in that cell at once");
    }
    if controller.has_picked_board() {
        keys.bind("0", &[Key::Backspace], command(MatchCommand::UnpickBoard))
            .footer("other board", Priority::Normal)
            .help("pick some other board");
    }
    let (word, help) = match controller.hint() {
        None | Some(Hint::Requested | Hint::Sides(_)) => ("hint", "hint: the best move, and why"),
        Some(Hint::Found(_)) => ("show line", "show line: the moves that follow"),
        Some(Hint::Line(..)) => ("hide line", "hide line, and play"),
    };
    let priority = if controller.found_hint().is_some() {
        Priority::High
    } else {
        Priority::Normal
    };
    keys.bind_char("t", command(MatchCommand::Hint))
        .footer_if(controller.session().is_none(), word, priority)
        .help(help);
}

/// The choices of Swap2, if a person here has one to make.
fn bind_choices<A: Clone>(
    keys: &mut Keymap<A>,
    controller: &MatchController,
    command: fn(MatchCommand) -> A,
) {
    let round = controller.round();
    if !round
        .turn()
        .is_some_and(|seat| round.players()[seat].is_human())
    {
        return;
    }
    let take = |mark| if mark == Mark::X { "take X" } else { "take O" };
    for (&choice, key) in round.swap2_choices().iter().zip(["1", "2", "3"]) {
        let word = match choice {
            Swap2Choice::Swap => take(round.game().opener()),
            Swap2Choice::Stay => take(round.game().opener().other()),
            Swap2Choice::PlaceTwo => "place two",
        };
        keys.bind_char(
            key,
            command(MatchCommand::Change(MatchChange::Choose(choice))),
        )
        .footer(word, Priority::High)
        .help(word);
    }
}

/// Adds the key that opens the prompt, where a cell is typed by name.
pub fn bind_prompt_key<A: Clone>(keys: &mut Keymap<A>, controller: &MatchController, open: A) {
    let has_digits = DigitLayout::usable_in(controller.round().game());
    let help = if !controller.round().game().variant().is_ultimate() {
        "type a cell, such as b2"
    } else {
        "type a cell, such as 53"
    };
    keys.bind_char(":", open)
        .footer_if(!has_digits, "cell", Priority::Normal)
        .help(help);
}
