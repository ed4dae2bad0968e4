//! What the line-by-line game asks for by name, where the full screen has keys and menus.

use super::{
    App, Screen, Shared,
    board::BoardAction,
    friend::Plan,
    puzzles::Recipe,
    screens::{LobbyScreen, MatchesScreen, PuzzleAction, PuzzleScreen, Transition},
};

impl App {
    /// Does what a key on the board would do.
    pub fn tell_board(&mut self, action: BoardAction) {
        self.follow(Transition::TellBoard(action));
    }

    /// Does what Matches in the menu would do.
    pub fn open_matches(&mut self) {
        let in_play = self.board().map(|board| board.match_().id());
        self.stack.push(Screen::Matches(MatchesScreen::new(
            in_play,
            &mut self.shared,
        )));
    }

    /// Does what Puzzles in the menu would do, but begins with `recipe`.
    pub fn open_puzzles(&mut self, recipe: Recipe) {
        let screen = PuzzleScreen::open(recipe, &mut self.shared);
        self.stack.push(screen);
    }

    /// Does what the set-up's network form would do.
    pub fn open_lobby(&mut self, plan: Plan) {
        let screen = LobbyScreen::open(plan, &mut self.shared);
        self.stack.push(screen);
    }

    /// Does what a key on the puzzle would do.
    pub fn tell_puzzle(&mut self, action: PuzzleAction) {
        self.tell_the_top(|screen, shared| match screen {
            Screen::Puzzle(puzzle) => puzzle.obey(action, shared),
            _ => Transition::Stay,
        });
    }

    /// Opens the review of the match, or asks first, or has the board say why there is none.
    pub fn open_review(&mut self) {
        self.tell_the_top(|screen, _| match screen {
            Screen::Play(play) => play.ask_for_review(),
            _ => Transition::Stay,
        });
    }

    /// Goes from the review to practice.
    pub fn retry(&mut self) {
        self.tell_the_top(|screen, _| match screen {
            Screen::Review(review) => review.practise(),
            _ => Transition::Stay,
        });
    }

    /// `row` is its place in the list of matches.
    pub fn resume_match(&mut self, row: usize) {
        self.tell_the_top(|screen, shared| match screen {
            Screen::Matches(matches) => matches.resume(row, shared),
            _ => Transition::Stay,
        });
    }

    pub fn ask_to_delete_match(&mut self, row: usize) {
        self.tell_the_top(|screen, _| match screen {
            Screen::Matches(matches) => matches.ask_to_delete(row),
            _ => Transition::Stay,
        });
    }

    fn tell_the_top(&mut self, tell: impl FnOnce(&mut Screen, &mut Shared) -> Transition) {
        let transition = tell(self.stack.top_screen_mut(), &mut self.shared);
        self.follow(transition);
    }
}
