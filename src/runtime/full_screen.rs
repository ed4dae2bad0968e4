//! The full-screen game, as a frontend of the event loop.

use std::{
    env,
    io::{self, IsTerminal},
    sync::mpsc::Sender,
    time::Duration,
};

use anyhow::Context;
use crossterm::{clipboard::CopyToClipboard, event::Event, execute};

#[cfg(unix)]
use super::signals;
use super::{
    BEAT, EventLoop, Frontend, Heard, Message, WATCHING_PACE, keyboard, terminal::TerminalGuard,
};
use crate::{
    app::App,
    input,
    ui::{self, Drawn},
};

struct FullScreen {
    terminal: TerminalGuard,
    last_frame: Drawn,
    /// Its thread starts once the first frame is out. Keys that come sooner wait in the terminal.
    for_the_keyboard: Option<Sender<Message>>,
    /// Under `NO_COLOR` crossterm turns each colour into a reset, which wipes bold and reverse too,
    /// so we must set none.
    colour: bool,
}

pub fn play_full_screen(event_loop: EventLoop) -> anyhow::Result<()> {
    let mut terminal = TerminalGuard::new().context("cannot use the terminal")?;
    #[cfg(unix)]
    signals::forward_all(event_loop.sender(), terminal.is_restored())?;
    terminal.enter().context("cannot use the terminal")?;
    let mut screen = FullScreen {
        terminal,
        last_frame: Drawn::default(),
        for_the_keyboard: Some(event_loop.sender()),
        colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };

    let farewell = event_loop.run(&mut screen);
    // Only now, with everything saved: once the terminal is released, a signal kills at once.
    drop(screen);
    // A window that has been closed is no error.
    match farewell.take_leave() {
        Err(error) if !error.is::<io::Error>() => Err(error),
        Err(error) if io::stdin().is_terminal() => Err(error).context("cannot use the terminal"),
        Ok(()) | Err(_) => Ok(()),
    }
}

impl FullScreen {
    fn on_event(&mut self, event: Event, app: &mut App) -> io::Result<bool> {
        match event {
            Event::Resize(..) => return Ok(true),
            // Terminals disagree on the width of some characters, which can leave scraps behind.
            Event::Key(key) if input::control_letter(key) == Some('l') => {
                return self.terminal.clear().map(|()| true);
            }
            #[cfg(unix)]
            Event::Key(key) if input::control_letter(key) == Some('z') => {
                // Before the shell sees the job stop, and takes the terminal.
                self.terminal.restore();
                signals::suspend_job()?;
                return Ok(false);
            }
            _ => {}
        }
        let Some(input) = input::translate(event, |at| self.last_frame.target_at(at)) else {
            return Ok(false);
        };
        app.update(input);
        Ok(true)
    }
}

impl Frontend for FullScreen {
    const WAITS_FOR_STORE: bool = false;

    fn show(&mut self, app: &mut App) -> io::Result<()> {
        self.terminal.draw(|frame| {
            self.last_frame = ui::draw(frame.buffer_mut(), app, self.colour);
            if let Some(caret) = self.last_frame.caret {
                frame.set_cursor_position(caret);
            }
        })?;
        app.drawn(self.last_frame.fit);
        if let Some(messages) = self.for_the_keyboard.take() {
            keyboard::spawn(messages);
        }
        Ok(())
    }

    fn hear(&mut self, heard: Heard, app: &mut App) -> io::Result<bool> {
        match heard {
            Heard::Event(event) => self.on_event(event, app),
            Heard::Line(_) => Ok(false),
            #[cfg(unix)]
            Heard::Stop => {
                self.terminal.restore();
                signals::stop_process().map(|()| false)
            }
            #[cfg(unix)]
            Heard::Continue => {
                signals::wait_for_pending_kill();
                self.terminal.enter().map(|()| true)
            }
        }
    }

    /// A terminal that does not know OSC 52 ignores it.
    fn copy(&mut self, text: &str) {
        let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    }

    fn pace(&self, is_watched: bool) -> Duration {
        if is_watched { WATCHING_PACE } else { BEAT }
    }
}
