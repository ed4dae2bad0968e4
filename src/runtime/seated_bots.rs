//! The bots that sit in the seats of a match. This is the one place where the game starts a bot, so it
//! is here that a command from a saved file is held back until the player has agreed to it.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
    time::Duration,
};

use tictactoe::{Action, Game, Swap2};

use crate::{
    bots::{Bot, BotError, TimeControl},
    matches::{BotCommand, BySeat, Seat},
};

/// A bot thinks as long as the computer does. Against a person nothing hangs on its being late.
const TIME: TimeControl = TimeControl {
    per_move: Duration::from_secs(1),
    margin: Some(Duration::from_secs(9)),
};

/// The two have a lock each, so that the event loop never waits for a bot that is thinking.
#[derive(Default)]
pub struct SeatedBots {
    approved: Mutex<HashSet<BotCommand>>,
    running: Mutex<BySeat<Option<Bot>>>,
}

impl SeatedBots {
    /// It holds until the program ends.
    pub fn approve(&self, command: BotCommand) {
        locked(&self.approved).insert(command);
    }

    /// Approves `command`, and starts it at once.
    pub fn start(&self, seat: Seat, command: &BotCommand) -> Result<(), BotError> {
        self.approve(command.clone());
        locked(&self.running)[seat] = Some(Bot::started(command.clone(), TIME)?);
        Ok(())
    }

    /// Its move, or with `swap2` its whole turn of that opening.
    pub fn take_turn(
        &self,
        seat: Seat,
        command: &BotCommand,
        game: &Game,
        swap2: Option<Swap2>,
        cancelled: &AtomicBool,
    ) -> Result<Vec<Action>, BotError> {
        if !locked(&self.approved).contains(command) {
            return Err(BotError::NotApproved);
        }
        let place = &mut locked(&self.running)[seat];
        place.take_if(|bot| bot.command() != command);
        let bot = place.get_or_insert_with(|| Bot::new(command.clone(), TIME));
        let answers = match swap2 {
            Some(swap2) => bot.play_swap2(game, swap2, cancelled),
            None => bot
                .choose_move(game, &game.legal_moves(), cancelled)
                .map(|answer| vec![answer]),
        };
        let answers = answers.map_err(BotError::excusing_a_failed_start)?;
        Ok(answers.into_iter().map(|answer| answer.action).collect())
    }

    /// A bot that is thinking must have been cancelled first.
    pub fn stop(&self) {
        *locked(&self.running) = BySeat::default();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
