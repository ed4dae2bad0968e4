//! What is said about the saved files.

use crate::{
    notation::text::escaped,
    store::{Alert, Subject},
};

pub fn alert(alert: &Alert) -> String {
    match alert {
        Alert::Unreadable(subject, cause) => {
            format!("{} could not be read. {cause}", name(*subject))
        }
        Alert::Damaged(backup) => {
            let backup = escaped(&backup.display().to_string());
            format!("A saved file was damaged. It is kept whole as {backup}")
        }
        Alert::MatchIsGone => "That match is no longer kept.".to_owned(),
        Alert::Forked => {
            "Another window has changed this match, so yours goes on as a copy. History lists both."
                .to_owned()
        }
        Alert::Recreated => {
            "Another window has ended or deleted this match. Yours goes on, and is kept.".to_owned()
        }
        Alert::ResumesHosted(guest) => {
            format!("This goes on with your match against {guest}. For a new one, add --new.")
        }
        Alert::KeepsHosted(guest, code) => format!(
            "This is a new match. The one against {guest} is still in History, and host --code {code} goes on with it."
        ),
    }
}

fn name(subject: Subject) -> &'static str {
    match subject {
        Subject::Options => "The options",
        Subject::Skills => "The adaptive levels",
        Subject::Progress => "The puzzles solved",
        Subject::LastMatch => "The last match",
        Subject::Match => "The match",
        Subject::Matches => "The matches",
        Subject::Records => "The records",
        Subject::SomeRounds => "Some rounds",
    }
}
