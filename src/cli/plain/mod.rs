//! The line-by-line game: the same app as prompts and printed lines, with no escape codes.

mod console;
mod interview;
mod narrator;
mod words;

use std::{io, time::Duration};

use console::{Console, is_interactive, say};
use interview::Interview;
use narrator::Narrator;
use words::Wish;

use crate::{
    app::{
        App,
        screens::{PlayScreen, Transition},
    },
    matches::Settings,
    runtime::{EventLoop, Frontend, Heard, WATCHING_PACE},
};

pub fn play_line_by_line(mut event_loop: EventLoop) -> io::Result<()> {
    let mut game = LineByLine {
        console: Console::spawn(event_loop.sender()),
        narrator: Narrator::new(event_loop.app.options().digits),
        interview: None,
        has_asked: false,
    };
    if event_loop.app.board().is_none() {
        let settings = Settings::default();
        if is_interactive() {
            game.interview = Some(Interview::for_new_match(&settings));
        } else {
            event_loop
                .app
                .follow(Transition::replace(PlayScreen::new_match(settings)));
        }
    }
    event_loop.run(&mut game).map(drop)
}

struct LineByLine {
    console: Console,
    narrator: Narrator,
    /// While there is one, lines answer its questions.
    interview: Option<Interview>,
    /// A line has been asked for, and has not come yet.
    has_asked: bool,
}

impl LineByLine {
    fn ask(&mut self, prompt: &str) -> io::Result<()> {
        self.has_asked = true;
        self.console.ask(prompt)
    }

    fn obey(&mut self, line: &str, app: &mut App) -> io::Result<()> {
        let Some(board) = app.board() else {
            return Ok(());
        };
        let settings = board.round().settings();
        match words::understand(line, board, is_interactive()) {
            Wish::Board(action) => {
                app.tell_board(action);
                app.board()
                    .map(|board| self.narrator.notice(board))
                    .transpose()?;
            }
            Wish::NewMatch => self.interview = Some(Interview::for_new_match(settings)),
            Wish::Rename => self.interview = Some(Interview::for_renaming(settings)),
            Wish::Help => self.narrator.help(board.round(), is_interactive())?,
            Wish::Quit => app.follow(Transition::Quit),
        }
        Ok(())
    }
}

impl Frontend for LineByLine {
    const WAITS_FOR_STORE: bool = true;

    fn show(&mut self, app: &mut App) -> io::Result<()> {
        if let Some(alert) = app.take_alert() {
            say(&alert)?;
        }
        if self.has_asked {
            return Ok(());
        }
        if let Some(prompt) = self.interview.as_ref().and_then(Interview::prompt) {
            return self.ask(&prompt);
        }
        let Some(board) = app.board() else {
            return Ok(());
        };
        self.narrator.news(board)?;
        if !app.is_thinking() {
            self.narrator.prompt(board)?;
            self.ask("> ")?;
        }
        Ok(())
    }

    fn hear(&mut self, heard: Heard, app: &mut App) -> io::Result<bool> {
        let Heard::Line(line) = heard else {
            return Ok(false);
        };
        self.has_asked = false;
        match &mut self.interview {
            Some(interview) => {
                if let Err(why) = interview.answer(&line) {
                    say(&format!("Once more: {why}."))?;
                }
            }
            None => self.obey(&line, app)?,
        }
        if let Some(answered) = self
            .interview
            .take_if(|interview| interview.prompt().is_none())
        {
            app.follow(answered.conclusion());
        }
        Ok(true)
    }

    fn pace(&self, is_watched: bool) -> Duration {
        if is_watched && is_interactive() {
            WATCHING_PACE
        } else {
            Duration::ZERO
        }
    }
}
