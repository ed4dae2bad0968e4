//! The full-screen front end. This file connects the [`App`] to the terminal: it turns the terminal's
//! events into [`Input`], and sends the app's frames back.

mod app;
mod art;
mod board;
mod draw;
mod event;
mod form;
mod geometry;
mod keymap;
mod layout;
mod screens;
mod shortcuts;
#[cfg(test)]
mod tests;
mod text_field;
mod theme;
mod widgets;

use std::{
    env,
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Context as _;
use app::App;
use crossterm::event::{
    Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton,
    MouseEventKind,
};
use event::{Event, Input, Key, Step};
use ratatui::layout::Position;
use shortcuts::on_us_layout;
use widgets::FrameInfo;

#[cfg(unix)]
use crate::runtime::signals;
use crate::{
    control::{Context, Effect, EngineTask, LaunchTarget},
    net::Endpoint,
    runtime::{
        EventLoop, Frontend, Message, WATCHED_MOVE_DELAY, keyboard, terminal::TerminalGuard,
    },
};

/// The time between frames of an animation.
const FRAME_INTERVAL: Duration = Duration::from_millis(20);
/// An instant reply would land together with the player's own move, and be missed.
const REPLY_DELAY: Duration = Duration::from_millis(280);

pub fn play(start: LaunchTarget, mut event_loop: EventLoop) -> anyhow::Result<()> {
    let mut terminal = TerminalGuard::new().context("cannot use the terminal")?;
    #[cfg(unix)]
    signals::forward_all(event_loop.sender(), terminal.is_restored())?;
    terminal.enter().context("cannot use the terminal")?;
    keyboard::spawn(event_loop.sender());
    let mut full_screen = FullScreen {
        app: App::new(start, &mut event_loop.cx),
        terminal,
        last_frame: FrameInfo::default(),
        allows_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };

    let shutdown = event_loop.run(&mut full_screen);
    // Only now, with everything saved: once the terminal is restored, a signal kills at once.
    drop(full_screen);
    // A window that has been closed is no error.
    match shutdown.report() {
        Err(error) if !error.is::<io::Error>() => Err(error),
        Err(error) if io::stdin().is_terminal() => Err(error).context("cannot use the terminal"),
        Ok(()) | Err(_) => Ok(()),
    }
}

struct FullScreen {
    app: App,
    terminal: TerminalGuard,
    last_frame: FrameInfo,
    /// Under `NO_COLOR` crossterm turns each colour into a reset, which wipes bold and reverse too,
    /// so we must set none.
    allows_colour: bool,
}

impl Frontend for FullScreen {
    const WAITS_FOR_STORE: bool = false;

    fn update(&mut self, message: Message, cx: &mut Context) -> io::Result<bool> {
        match message {
            Message::Terminal(event) => return self.on_terminal_event(event, cx),
            Message::Engine(query, result) => {
                self.app.on_event(&Event::Engine(&query.task, &result), cx)
            }
            Message::Store(event) => self.app.on_event(&Event::Store(&event), cx),
            Message::Net(id, event) => self.app.on_event(&Event::Net(id, &event), cx),
            #[cfg(unix)]
            Message::Suspend => {
                self.terminal.restore();
                signals::stop_process()?;
            }
            #[cfg(unix)]
            Message::Continue => {
                signals::wait_for_pending_kill();
                self.terminal.enter()?;
            }
            Message::Line(_) | Message::Wake | Message::Exit(_) => return Ok(false),
        }
        Ok(true)
    }

    fn show(&mut self, cx: &mut Context) -> io::Result<()> {
        self.terminal.draw(|frame| {
            self.last_frame = self.app.draw(frame.buffer_mut(), cx, self.allows_colour);
            if let Some(caret) = self.last_frame.caret {
                frame.set_cursor_position(caret);
            }
        })?;
        self.terminal
            .capture_mouse(!self.last_frame.has_text_to_copy)?;
        self.app.on_event(&Event::Drawn(self.last_frame.fit), cx);
        Ok(())
    }

    fn engine_task(&self) -> Option<EngineTask> {
        self.app.engine_task()
    }

    fn endpoint(&self) -> Option<Endpoint> {
        self.app.endpoint()
    }

    fn move_delay(&self) -> Duration {
        let is_watched = self
            .app
            .board()
            .is_some_and(|board| board.controller.is_watched());
        if is_watched {
            WATCHED_MOVE_DELAY
        } else {
            REPLY_DELAY
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Duration> {
        self.app.is_animating(cx).then_some(FRAME_INTERVAL)
    }
}

impl FullScreen {
    /// Returns whether there may be something new to show.
    fn on_terminal_event(&mut self, event: TerminalEvent, cx: &mut Context) -> io::Result<bool> {
        match (event.as_key_event().and_then(control_letter), event) {
            (_, TerminalEvent::Resize(..)) => {}
            (Some('c'), _) => cx.send(Effect::Quit),
            // Terminals disagree on the width of some characters, which can leave scraps behind.
            (Some('l'), _) => self.terminal.clear()?,
            #[cfg(unix)]
            (Some('z'), _) if signals::has_job_control() => {
                // Before the shell sees the job stop, and takes the terminal.
                self.terminal.restore();
                signals::suspend_job()?;
            }
            (_, event) => match input_of(event, &self.last_frame) {
                Some(input) => self.app.on_input(&input, cx),
                None => return Ok(false),
            },
        }
        Ok(true)
    }
}

/// A click means whatever the last frame drew under the mouse.
fn input_of(event: TerminalEvent, last_frame: &FrameInfo) -> Option<Input> {
    match event {
        // Windows reports releases too.
        TerminalEvent::Key(key) if key.kind == KeyEventKind::Release => None,
        // Windows reports AltGr as Ctrl and Alt together.
        TerminalEvent::Key(key) if chord(key) == KeyModifiers::CONTROL | KeyModifiers::ALT => {
            key.code.as_char().and_then(alt_gr_input)
        }
        TerminalEvent::Key(key) => key_of(key).map(Input::Key),
        TerminalEvent::Paste(text) => Some(Input::Paste(text)),
        TerminalEvent::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => last_frame
                .target_at(Position::new(mouse.column, mouse.row))
                .map(Input::Click),
            MouseEventKind::ScrollUp => Some(Input::Wheel(Step::Previous)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(Step::Next)),
            _ => None,
        },
        TerminalEvent::Resize(..) | TerminalEvent::FocusGained | TerminalEvent::FocusLost => None,
    }
}

/// AltGr cannot be told from a chord of Ctrl and Alt, which must not play or undo. So what it types is only
/// text, except for the two shortcuts that some layouts need it for.
fn alt_gr_input(c: char) -> Option<Input> {
    match c {
        '?' | ':' => Some(Input::Key(Key::Char(c))),
        _ if c.is_ascii_alphanumeric() => None,
        _ => Some(Input::Paste(c.into())),
    }
}

/// The letter that was pressed with Ctrl.
fn control_letter(key: KeyEvent) -> Option<char> {
    let is_chord = key.kind != KeyEventKind::Release && chord(key) == KeyModifiers::CONTROL;
    key.code.as_char().filter(|_| is_chord).map(on_us_layout)
}

/// Shift does not count: Caps Lock sets it, and so do the digits of some layouts.
fn chord(key: KeyEvent) -> KeyModifiers {
    key.modifiers - KeyModifiers::SHIFT
}

fn key_of(key: KeyEvent) -> Option<Key> {
    if let Some(letter) = control_letter(key) {
        return match letter {
            'u' => Some(Key::ClearLine),
            // What some terminals send for these two keys.
            'h' => Some(Key::Backspace),
            'j' => Some(Key::Enter),
            _ => None,
        };
    }
    Some(match key.code {
        _ if !chord(key).is_empty() => return None,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::F(1) => Key::F1,
        _ => return None,
    })
}
