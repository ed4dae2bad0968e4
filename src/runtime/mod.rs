//! The event loop of the full-screen game.
//!
//! Threads for input, signals, the engine and the store feed one channel. The main thread turns each message
//! into actions, carries out the app's effects, and draws only when something has changed.

mod reader;
mod saver;
#[cfg(unix)]
mod signals;
mod terminal;
mod thinker;

use std::{
    env,
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use anyhow::Context;
use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use saver::Saver;
#[cfg(unix)]
use signals::Signal;
use terminal::FullScreen;
use thinker::Thinker;

use crate::{
    app::{Action, Answer, App, Effect, Question, Report, Screen},
    input,
    store::Store,
    ui::{self, Targets},
};

/// How often an idle game looks whether its terminal is still there. A closed one may send no signal.
const HANG_UP_CHECK: Duration = Duration::from_millis(500);

enum Message {
    Input(Event),
    Answer(Question, Answer),
    Report(Report),
    #[cfg(unix)]
    Signal(Signal),
    /// The terminal can no longer be read.
    Closed,
}

enum Exit {
    Quit,
    #[cfg(unix)]
    Killed(i32),
}

struct Runtime {
    app: App,
    screen: FullScreen,
    thinker: Thinker,
    saver: Saver,
    targets: Targets,
    /// Under `NO_COLOR` crossterm turns each colour into a reset, which wipes bold and reverse too,
    /// so we must set none.
    colour: bool,
    started: Instant,
}

pub fn run(mut app: App, mut store: Store) -> anyhow::Result<()> {
    store
        .take_alerts()
        .into_iter()
        .for_each(|alert| app.report(Report::Alert(alert), Duration::ZERO));
    let (sender, messages) = mpsc::channel();
    let mut screen = FullScreen::new().context("cannot use the terminal")?;
    #[cfg(unix)]
    signals::spawn(sender.clone(), screen.released())?;
    screen.enter().context("cannot use the terminal")?;
    let colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut runtime = Runtime {
        app,
        screen,
        thinker: Thinker::new(sender.clone()),
        saver: Saver::spawn(store, sender.clone()),
        targets: Targets::default(),
        colour,
        started: Instant::now(),
    };
    runtime.draw()?;
    reader::spawn(sender);

    let exit = runtime.serve(&messages);
    // Before the terminal is released, after which a signal kills at once.
    runtime.saver.flush();
    drop(runtime);
    match exit {
        #[cfg(unix)]
        Ok(Exit::Killed(signal)) => Ok(signals::die_of(signal)?),
        Err(error) if io::stdin().is_terminal() => Err(error).context("cannot use the terminal"),
        Ok(Exit::Quit) | Err(_) => Ok(()),
    }
}

impl Runtime {
    fn serve(&mut self, messages: &Receiver<Message>) -> io::Result<Exit> {
        let effects = self.app.effects();
        if let ControlFlow::Break(exit) = self.carry_out(effects) {
            return Ok(exit);
        }
        loop {
            let flow = match messages.recv_timeout(HANG_UP_CHECK) {
                Ok(Message::Input(event)) => self.on_input(event)?,
                Ok(Message::Report(report)) => {
                    self.app.report(report, self.started.elapsed());
                    self.draw().map(ControlFlow::Continue)?
                }
                Ok(Message::Answer(question, answer)) => {
                    let effects = self.app.answer(&question, answer, self.started.elapsed());
                    let flow = self.carry_out(effects);
                    self.draw()?;
                    flow
                }
                #[cfg(unix)]
                Ok(Message::Signal(signal)) => self.on_signal(signal)?,
                Err(_) if io::stdin().is_terminal() => ControlFlow::Continue(()),
                Ok(Message::Closed) | Err(_) => ControlFlow::Break(Exit::Quit),
            };
            if let ControlFlow::Break(exit) = flow {
                return Ok(exit);
            }
        }
    }

    fn on_input(&mut self, event: Event) -> io::Result<ControlFlow<Exit>> {
        let actions: Vec<Action> = match event {
            #[cfg(unix)]
            Event::Key(key) if input::is_suspend(key) => {
                self.step_aside();
                signals::suspend_job()?;
                Vec::new()
            }
            Event::Key(key) => Vec::from_iter(input::key_action(&self.app, key)),
            Event::Paste(text) => input::paste_actions(&self.app, &text),
            Event::Mouse(mouse) => Vec::from_iter(self.mouse_action(mouse)),
            Event::Resize(..) => return self.draw().map(ControlFlow::Continue),
            Event::FocusGained | Event::FocusLost => Vec::new(),
        };
        if actions.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        for action in actions {
            let Some(action) = self.targets.filter(action) else {
                continue;
            };
            let effects = self.app.update(action, self.started.elapsed());
            if let flow @ ControlFlow::Break(_) = self.carry_out(effects) {
                return Ok(flow);
            }
        }
        self.draw().map(ControlFlow::Continue)
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> ControlFlow<Exit> {
        for effect in effects {
            match effect {
                Effect::Think(question) => self.thinker.ask(question),
                Effect::StopThinking => self.thinker.stop(),
                Effect::Store(request) => self.saver.send(request),
                Effect::Quit => return ControlFlow::Break(Exit::Quit),
            }
        }
        ControlFlow::Continue(())
    }

    fn mouse_action(&self, mouse: MouseEvent) -> Option<Action> {
        let in_dialog = !matches!(self.app.screen(), None | Some(Screen::Practice(_)));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.targets.click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollUp if in_dialog => Some(Action::Up),
            MouseEventKind::ScrollDown if in_dialog => Some(Action::Down),
            _ => None,
        }
    }

    #[cfg(unix)]
    fn on_signal(&mut self, signal: Signal) -> io::Result<ControlFlow<Exit>> {
        match signal {
            Signal::Fatal(number) => return Ok(ControlFlow::Break(Exit::Killed(number))),
            Signal::Stop => {
                self.step_aside();
                signals::stop()?;
            }
            Signal::Continue => self.screen.enter()?,
            Signal::Resize => {}
        }
        self.draw().map(ControlFlow::Continue)
    }

    /// A stopped game may never run again, and must not hold the lock on the saved files meanwhile.
    #[cfg(unix)]
    fn step_aside(&mut self) {
        self.saver.flush();
        self.screen.leave();
    }

    fn draw(&mut self) -> io::Result<()> {
        self.screen.draw(|frame| {
            self.targets = ui::draw(frame.buffer_mut(), &self.app, self.colour);
            if let Some(caret) = self.targets.caret {
                frame.set_cursor_position(caret);
            }
        })
    }
}
