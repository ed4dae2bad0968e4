//! What a typed line does, in each mode.

use std::io;

use tictactoe::PuzzleKind;

use super::{
    LineByLine, Mode, ReviewGoal,
    command::{self, LineCommand, is_quit, is_yes},
    console::{self, ask_again, is_interactive, say},
    interview::{Interview, InterviewResult},
    match_list::{MatchListDialog, MatchListResult},
    narrator::NarratedMatch,
    puzzles::PuzzleDialog,
};
use crate::{
    control::{
        Context, Effect, FirstPuzzle, LaunchTarget, LobbyController, MatchCommand, MatchController,
        ReviewAccess,
    },
    matches::{Address, HostOrJoin, MatchChange},
    net::invitation::parse_invitation,
    wording::Confirmation,
};

impl LineByLine {
    pub(super) fn on_line(&mut self, line: &str, cx: &mut Context) -> io::Result<()> {
        match &mut self.mode {
            Mode::Playing => self.on_command(line, cx)?,
            Mode::Interview(interview) => match interview.answer(line) {
                Ok(InterviewResult::NotFinished) => {}
                Ok(InterviewResult::NewMatch(settings)) => {
                    self.switch_to(MatchController::new(settings, cx), cx)
                }
                Ok(InterviewResult::Renamed(players)) => {
                    self.mode = Mode::Playing;
                    self.apply(MatchCommand::Change(MatchChange::SetPlayers(players)), cx);
                }
                Err(why) => ask_again(&why)?,
            },
            Mode::ConfirmingResignation if is_yes(line) => {
                self.mode = Mode::Playing;
                self.apply(MatchCommand::Change(MatchChange::Resign), cx);
            }
            &mut Mode::ConfirmingReview(goal) if is_yes(line) => self.start_review(goal, cx),
            Mode::ConfirmingResignation | Mode::ConfirmingReview(_) => self.mode = Mode::Playing,
            Mode::MatchList(list) => match list.answer(line, cx)? {
                MatchListResult::StillOpen => {}
                MatchListResult::DeletedMatchInPlay => (self.match_, self.practice) = (None, None),
                MatchListResult::ResumedMatchInPlay => {
                    (self.mode, self.practice) = (Mode::Playing, None);
                    if self.active().is_some_and(|game| game.session().is_some()) {
                        self.apply(MatchCommand::Resume, cx);
                    }
                }
                MatchListResult::Closed if self.match_.is_some() => self.mode = Mode::Playing,
                MatchListResult::Closed => self.start(LaunchTarget::Home, cx),
            },
            Mode::Puzzles(puzzles) => {
                if puzzles.answer(line, cx)?.is_break() {
                    self.return_to_match_or(Effect::Quit, cx);
                }
            }
            Mode::Lobby(_) if is_quit(line) => cx.send(Effect::Quit),
            Mode::Lobby(_) if line.eq_ignore_ascii_case("back") && self.match_.is_some() => {
                self.mode = Mode::Playing
            }
            Mode::Lobby(_) if self.match_.is_some() => {
                say("Type back to return to the match, or quit.")?
            }
            Mode::Lobby(_) => say("Type quit to stop waiting.")?,
            // No line is read in these.
            Mode::WaitingForValues | Mode::Reviewing(..) => {}
        }
        Ok(())
    }

    /// A line typed at the board.
    fn on_command(&mut self, line: &str, cx: &mut Context) -> io::Result<()> {
        let Some(NarratedMatch { controller, .. }) =
            self.practice.as_ref().or(self.match_.as_ref())
        else {
            return Ok(());
        };
        let settings = controller.round().settings();
        let mut lobby = |plan| Mode::Lobby(Box::new(LobbyController::from_game(plan, cx)));
        match command::parse(line, controller, is_interactive()) {
            LineCommand::Play(command) => self.apply(command, cx),
            LineCommand::Show(request) => self.narrator.answer(request, controller.match_())?,
            LineCommand::NewMatch => {
                self.mode = Mode::Interview(Interview::for_new_match(settings))
            }
            LineCommand::Rename => {
                self.mode = Interview::for_renaming(settings).map_or(Mode::Playing, Mode::Interview)
            }
            LineCommand::Resign => match controller.resigning_seat() {
                Some(seat) => {
                    console::ask(&Confirmation::resign(&settings.players, seat))?;
                    self.mode = Mode::ConfirmingResignation;
                }
                None => say("There is no round to resign.")?,
            },
            LineCommand::ListMatches => {
                let in_play = self
                    .match_
                    .as_ref()
                    .map(|game| game.controller.match_().id());
                self.mode = Mode::MatchList(MatchListDialog::open(in_play, cx));
            }
            LineCommand::Values if controller.round().is_over() => {
                say("The round is over. Type review to go over it")?
            }
            LineCommand::Values if controller.engine_task().is_some() => {
                say("Pause the game first, with an empty line")?
            }
            LineCommand::Values => {
                self.apply(MatchCommand::ToggleValues, cx);
                if self.active().is_some_and(MatchController::shows_values) {
                    self.mode = Mode::WaitingForValues;
                }
            }
            LineCommand::Review => self.ask_for_review(ReviewGoal::Report, cx)?,
            LineCommand::Retry if controller.is_practice() => self.apply(MatchCommand::Restart, cx),
            LineCommand::Retry => self.ask_for_review(ReviewGoal::Retry, cx)?,
            LineCommand::Back if self.practice.is_none() => say("This is the match itself")?,
            LineCommand::Back => self.practice = None,
            LineCommand::Puzzles => {
                self.mode =
                    Mode::Puzzles(PuzzleDialog::open(FirstPuzzle::Daily(PuzzleKind::Win), cx))
            }
            LineCommand::Host => {
                self.mode = lobby(HostOrJoin::host(settings, Address::every_interface()))
            }
            LineCommand::Join(None) => ask_again("type join, the address and the code")?,
            LineCommand::Join(Some(text)) => match parse_invitation(&text) {
                Ok(invitation) => self.mode = lobby(invitation.accept(&settings.players)),
                Err(why) => ask_again(&why)?,
            },
            LineCommand::Quit => cx.send(Effect::Quit),
        }
        Ok(())
    }

    fn ask_for_review(&mut self, goal: ReviewGoal, cx: &mut Context) -> io::Result<()> {
        let (None, Some(game)) = (&self.practice, &mut self.match_) else {
            return say("This is practice. Type back to return to the match");
        };
        match game.controller.review_access() {
            ReviewAccess::Allowed => self.start_review(goal, cx),
            ReviewAccess::AskFirst => {
                console::ask(&Confirmation::review())?;
                self.mode = Mode::ConfirmingReview(goal);
            }
            ReviewAccess::Refused(notice) => game.notice = Some(notice),
        }
        Ok(())
    }

    fn start_review(&mut self, goal: ReviewGoal, cx: &mut Context) {
        if let Some(game) = self.active_mut() {
            self.mode = Mode::Reviewing(Box::new(game.controller.review(cx)), goal);
        }
    }
}
