//! What a move of Ultimate has done: the small board that it won, and where it sends the opponent.

use tictactoe::SmallBoard;

use crate::{
    control::MatchController,
    matches::Round,
    notation::{DigitLayout, place_name, place_of},
};

/// The small board that move `index` won, if it won one. Moves are counted from 0.
pub fn board_won_by(round: &Round, index: usize) -> Option<SmallBoard> {
    let cell = *round.moves().get(index)?;
    let mut boards = round_after(round, index).game().small_boards().into_iter();
    boards.find(|board| board.winner.is_some() && board.within(cell).is_some())
}

/// The sending rule as move `index` shows it, if a player here is new to the game.
pub fn tutorial(controller: &MatchController, index: usize) -> Option<String> {
    if !controller.teaches_sending_rule() {
        return None;
    }
    let round = round_after(controller.round(), index);
    let (cell, sent) = (*round.moves().last()?, round.turn()?);
    let place = place_of(cell);
    let mut boards = round.game().small_boards().into_iter();
    let board = boards.find(|board| board.place == place)?;

    // Between two people at one keyboard, "you" could be either.
    let (mover, sent) = (&round.players()[sent.other()], &round.players()[sent]);
    let (whose, whom) = match (mover.is_human(), sent.is_human()) {
        (true, false) => ("Your".to_owned(), sent.name.to_string()),
        (false, true) => (format!("{}'s", mover.name), "you".to_owned()),
        _ => (format!("{}'s", mover.name), sent.name.to_string()),
    };
    let place = place_name(place);
    let closed = if board.is_closed {
        ", which is closed"
    } else {
        ""
    };
    Some(format!(
        "{whose} {place} cell sends {whom} to {board}{closed}"
    ))
}

/// For the status: the small boards that have just been won, and any explanation of the last move.
pub fn news(controller: &MatchController, digits: DigitLayout) -> Vec<String> {
    let round = controller.round();
    // Once a digit has picked the next board, the status is needed to say which.
    let last = round.moves().len().checked_sub(1);
    let Some(last) = last.filter(|_| !controller.has_picked_board()) else {
        return Vec::new();
    };
    let mover = |index| &round.players()[round.seat_to_move_at(index)];
    // The computer may reply before the news of the player's own move has been read.
    let is_reply = last > 0 && mover(last - 1).is_human() && !mover(last).is_human();
    let won = |index| {
        let board = digits.board_label(board_won_by(round, index)?);
        Some(format!("{} won {board}", mover(index).name))
    };
    (last - usize::from(is_reply)..=last)
        .filter_map(won)
        .chain(tutorial(controller, last))
        .collect()
}

fn round_after(round: &Round, index: usize) -> Round {
    let mut then = round.clone();
    then.rewind(index + 1);
    then
}
