//! What is said about a bot that has forfeited, or does not move.

use super::{Status, Tone};
use crate::{
    bots::BotError, control::MatchController, matches::BotCommand, notation::text::escaped,
};

/// Where the bot runs.
pub fn folder(command: &BotCommand) -> String {
    let saved = command
        .folder
        .as_ref()
        .map(|folder| escaped(&folder.to_string_lossy()));
    saved.unwrap_or("this folder".to_owned())
}

/// Why the bot has forfeited, and then the last lines of its standard error.
pub fn forfeit(controller: &MatchController) -> Option<(String, &[String])> {
    let BotError::Forfeit(forfeit) = controller.bot_error()? else {
        return None;
    };
    let name = controller.round().resigner()?;
    Some((
        format!("{name} forfeits: it {}", forfeit.cause),
        &forfeit.stderr,
    ))
}

/// Why the bot that is to move does not, and what would help.
pub fn why_stopped(controller: &MatchController) -> Option<Status> {
    let (round, command) = (controller.round(), controller.stopped_bot()?);
    let name = &round.players()[round.turn()?].name;
    let [headline, detail] = match controller.bot_error()? {
        BotError::NotApproved => [
            format!("{name} runs only if you agree"),
            format!("Its command is: {}", command.line),
        ],
        BotError::CannotStart(why) => [
            format!("{name} is not running"),
            format!("The cause: {why}"),
        ],
        error => [
            format!("{name} cannot get to this position"),
            format!("It {error}. Have it choose from the list of legal moves"),
        ],
    };
    Some(Status::new(Tone::Warning, headline, vec![detail]))
}
