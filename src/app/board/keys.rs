//! The keys of a board, and the signs on it.

use super::{Board, BoardAction};
use crate::{
    app::{
        Digits, Input,
        Key::{self, Char},
        Keymap,
        Rank::{Spare, Useful, Vital},
        Target,
        friend::Contact,
        screens::{Sign, Topic},
    },
    matches::Command,
};

const ENTER: &[Key] = &[Key::Enter, Char(' ')];

impl Board {
    /// Whether a person may place a mark in this round, now or on their turn.
    pub fn takes_moves(&self) -> bool {
        !self.round().is_over() && !self.is_watched()
    }

    /// `again` is the word for what Enter starts after a result.
    pub fn keymap(&self, again: &'static str) -> Keymap<BoardAction> {
        let mut keys = Keymap::new();
        self.bind_remote(&mut keys);
        let remote_keys = keys.legends.len();
        if self.round().is_over() {
            keys.bind("enter", ENTER, BoardAction::Again)
                .footer(again, Vital)
                .help(again);
        } else if self.is_watched() {
            keys.bind("space", &[Char(' '), Key::Enter], BoardAction::Pause)
                .footer(if self.is_paused { "go on" } else { "pause" }, Vital)
                .help("pause, or go on");
        } else {
            self.bind_placing(&mut keys);
        }

        // Someone who has asked for a hint may want more. Nobody else needs to hear of it.
        let word = if self.overlay.is_on {
            "hide values"
        } else {
            "all moves"
        };
        keys.bind("a", &[Char('a')], BoardAction::Values)
            .footer_if(self.overlay.is_on || self.hint.is_some(), word, Useful)
            .help("show what each move is worth");
        let command = BoardAction::Command;
        let can_redo = !self.match_.redo().is_empty() && self.role().is_none();
        if !self.round().is_over() {
            keys.bind("d", &[Char('d')], command(Command::CallDraw))
                .footer_if(self.round().is_dead(), "draw", Vital)
                .help("call a dead round a draw");
        }
        keys.bind("u", &[Char('u')], command(Command::Undo))
            .footer("undo", Useful)
            .help("undo");
        keys.bind("y", &[Char('y')], command(Command::Redo))
            .footer_if(can_redo, "redo", Useful)
            .help("redo");
        keys.bind("r", &[Char('r')], BoardAction::Restart)
            .footer_if(self.match_.winner().is_none(), "restart", Spare)
            .help("restart the round");
        keys.bind("s", &[Char('s')], command(Command::SwapSymbols))
            .footer("swap", Spare)
            .help("swap symbols");
        if self.waits_for_the_friend() {
            keys.legends[remote_keys..]
                .iter_mut()
                .for_each(|legend| legend.footer = None);
        }
        keys
    }

    /// Whether nothing can be done on the board until the friend is back, or an offer is answered.
    fn waits_for_the_friend(&self) -> bool {
        let is_between_rounds = self.round().is_over() && self.session.offers.open().is_some();
        self.role().is_some() && (self.session.contact != Contact::Live || is_between_rounds)
    }

    fn bind_remote(&self, keys: &mut Keymap<BoardAction>) {
        if self.role().is_some() && self.session.contact == Contact::Off {
            keys.bind("c", &[Char('c')], BoardAction::Resume)
                .footer("connect", Vital)
                .help("connect to your friend");
        }
        if self.offer_to_answer().is_some() {
            keys.bind("y", &[Char('y')], BoardAction::AnswerOffer(true))
                .footer("accept", Vital)
                .help("accept the offer");
            keys.bind("n", &[Char('n')], BoardAction::AnswerOffer(false))
                .footer("decline", Vital)
                .help("decline it");
        }
    }

    /// The cursor, placing a mark, and the hint.
    pub fn bind_placing(&self, keys: &mut Keymap<BoardAction>) {
        let by = |down, right| BoardAction::MoveCursor { down, right };
        let arrows = [
            (Key::Left, by(0, -1)),
            (Key::Up, by(-1, 0)),
            (Key::Down, by(1, 0)),
            (Key::Right, by(0, 1)),
        ];
        keys.bind_each("←↑↓→", arrows)
            .footer("move", Useful)
            .help("move the cursor (or h j k l)");
        keys.bind("enter", ENTER, BoardAction::PlaceAtCursor)
            .footer("place", Vital)
            .help("place (or space, or click)");

        // On a larger board a digit still answers, to say how to move there.
        let digits = ('0'..='9')
            .zip(0..)
            .map(|(key, digit)| (Char(key), BoardAction::Digit(digit)));
        let legend = keys.bind_each("1-9", digits);
        if self.must_pick_board() {
            legend
                .footer("board", Useful)
                .help("pick a board, then its cell");
        } else if Digits::serve(self.round().game()) {
            legend.footer("cell", Useful).help("place at once");
        }
        if self.picked.is_some() {
            keys.bind("0", &[Key::Backspace], BoardAction::Digit(0))
                .footer("other board", Useful)
                .help("pick another board");
        }
        keys.bind("t", &[Char('t')], BoardAction::Hint)
            .footer_if(
                self.allows_coaching() && self.hint.is_none(),
                "hint",
                Useful,
            )
            .help("hint: the best move, and why");
    }

    /// The action of a click on a cell.
    pub fn clicked(&self, input: &Input) -> Option<BoardAction> {
        match *input {
            Input::Click(Target::Cell(_)) if self.round().is_over() => Some(BoardAction::Again),
            Input::Click(Target::Cell(cell)) => Some(BoardAction::Place(cell)),
            _ => None,
        }
    }

    /// Those that every board has.
    pub fn usual_signs() -> Vec<(Sign, &'static str)> {
        vec![
            (Sign::Cursor, "the cursor"),
            (Sign::LastMove, "the last move"),
            (Sign::Advice, "a hint"),
            (Sign::Concern, "what the hint speaks of"),
            (Sign::WinningLine, "the deciding line"),
        ]
    }

    pub fn topic(&self) -> Topic {
        let game = self.round().game();
        let guide = game.variant().guide();
        let mut signs = Self::usual_signs();
        signs.push((Sign::Turn, "whose turn it is"));
        signs.extend(
            game.vanishing()
                .map(|_| (Sign::Fading, "the mark that goes next")),
        );
        if !game.small_boards().is_empty() {
            signs.extend([
                (Sign::BoardInPlay, "the board to play in"),
                (Sign::Destination, "where the cursor sends"),
            ]);
        }
        Topic {
            picture: guide.picture,
            signs,
            ..Topic::new(&guide.name, &guide.rules)
        }
    }
}
