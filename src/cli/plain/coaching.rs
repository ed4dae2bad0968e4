//! The coach, line by line. It works the same screens as the full-screen game does.

use std::io;

use super::console::say;
use crate::app::{App, Screen, board::BoardAction, coach::worth, screens::Transition};

/// What has been asked of the coach, and is told once the engine has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lesson {
    Values,
    Review,
    /// Practice from before the player's worst mistake.
    Retry,
}

impl Lesson {
    /// Returns whether there is one to be had. If not, this or the board's notice says why. In the middle
    /// of a round, a review first asks.
    pub fn begin(self, app: &mut App) -> io::Result<bool> {
        let refusal = match (self, app.screen()) {
            (Self::Values, _) if app.board().is_some_and(|board| board.round().is_over()) => {
                "The round is over. Type review to go over it"
            }
            (Self::Values, _) if app.is_thinking() => "Pause the game first, with an empty line",
            (Self::Values, _) => {
                app.tell_board(BoardAction::Values);
                return Ok(app.board().is_some_and(|board| board.overlay.is_on));
            }
            (_, Screen::Play(_)) => {
                app.open_review();
                return Ok(!matches!(app.screen(), Screen::Play(_)));
            }
            _ => "This is practice. Type back to return to the match",
        };
        app.tell_board(BoardAction::DismissNotice);
        say(refusal)?;
        Ok(false)
    }

    /// Tells it, and leaves the screens as they are to be played on.
    pub fn end(self, app: &mut App) -> io::Result<()> {
        let digits = app.options().digits;
        match (self, app.screen(), app.board()) {
            (Self::Values, _, Some(board)) => {
                say(
                    &worth::in_words(board.values(), board.round().game().grid(), digits)
                        .join("\n"),
                )?;
                app.tell_board(BoardAction::Values);
            }
            (Self::Review, Screen::Review(screen), _) => {
                say(&screen.review.in_words(digits).join("\n"))?;
                if screen.review.turning_point().is_some() {
                    say("Type retry to try again from before a mistake")?;
                }
                app.follow(Transition::Pop);
            }
            (Self::Retry, Screen::Review(_), _) => {
                say("Type back to return to the match")?;
                app.retry();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Closes practice, and the review that it was opened from.
pub fn leave_practice(app: &mut App) -> io::Result<()> {
    if !matches!(app.screen(), Screen::Practice(_)) {
        return say("This is the match itself");
    }
    app.follow(Transition::Leave);
    app.follow(Transition::Pop);
    Ok(())
}
