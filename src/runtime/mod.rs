//! The one event loop, which runs the full screen and the line-by-line game alike.
//!
//! Threads for input, signals, the engine, the store and the network feed one channel. The main thread hands
//! each message to the app, carries out the app's effects, and shows it only if something happened.

mod farewell;
mod full_screen;
mod keyboard;
mod message;
mod operator;
#[cfg(unix)]
pub mod signals;
mod store_worker;
mod terminal;
mod thinker;

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

pub use farewell::Farewell;
pub use full_screen::play_full_screen;
pub use message::{Exit, Heard, Message};
use operator::Operator;
use store_worker::StoreWorker;
use thinker::Thinker;

use crate::{
    app::{App, Effect, Report, friend::Errand},
    store::{self, Store},
};

/// The time between frames while something moves.
const FRAME: Duration = Duration::from_millis(20);
/// How often a write that has not come back is looked at.
const DISK_CHECK: Duration = Duration::from_millis(500);
/// An instant reply would land together with the player's own move, and be missed.
const BEAT: Duration = Duration::from_millis(280);
/// Between the moves of two computers.
pub const WATCHING_PACE: Duration = Duration::from_millis(700);

/// A way of playing: how the app is shown, and how the player is heard.
pub trait Frontend {
    /// Whether the store must be done before anything is shown, so that its news comes in order.
    const WAITS_FOR_STORE: bool;

    fn show(&mut self, app: &mut App) -> io::Result<()>;

    /// Returns whether there may be something new to show.
    fn hear(&mut self, heard: Heard, app: &mut App) -> io::Result<bool>;

    fn copy(&mut self, _text: &str) {}

    /// The least time that a computer's move takes. `is_watched` means that it has both seats.
    fn pace(&self, is_watched: bool) -> Duration;
}

pub struct EventLoop {
    pub app: App,
    thinker: Thinker,
    store_worker: StoreWorker,
    operator: Operator,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    started: Instant,
}

impl EventLoop {
    pub fn new(mut app: App, store: Store) -> Self {
        app.set_today(store::today());
        let (sender, messages) = mpsc::channel();
        Self {
            app,
            thinker: Thinker::new(sender.clone()),
            store_worker: StoreWorker::new(store, sender.clone()),
            operator: Operator::new(sender.clone()),
            sender,
            messages,
            started: Instant::now(),
        }
    }

    /// For the threads that listen to the player.
    pub fn sender(&self) -> Sender<Message> {
        self.sender.clone()
    }

    /// Returns when the game ends, once all that can be saved has been.
    pub fn run(mut self, frontend: &mut impl Frontend) -> Farewell {
        let exit = self.serve(frontend);
        self.operator.finish();
        Farewell {
            exit,
            trouble: self.store_worker.shut_down(),
        }
    }

    fn serve<F: Frontend>(&mut self, frontend: &mut F) -> io::Result<Exit> {
        loop {
            if let ControlFlow::Break(exit) = self.carry_out_effects(frontend) {
                return Ok(exit);
            }
            if F::WAITS_FOR_STORE {
                self.store_worker.wait_until_idle();
            }
            let reports: Vec<Report> = self.store_worker.reports().collect();
            // A report may have effects of its own, and those come before anything is shown.
            if !reports.is_empty() {
                reports
                    .into_iter()
                    .for_each(|report| self.app.report(report));
                continue;
            }
            self.app.set_trouble(self.store_worker.error());
            frontend.show(&mut self.app)?;
            if let ControlFlow::Break(exit) = self.wait_for_change(frontend)? {
                return Ok(exit);
            }
        }
    }

    fn carry_out_effects(&mut self, frontend: &mut impl Frontend) -> ControlFlow<Exit> {
        for effect in self.app.effects() {
            match effect {
                Effect::Think(question) => {
                    let is_watched = self.app.board().is_some_and(|board| board.is_watched());
                    self.thinker.ask(question, frontend.pace(is_watched));
                }
                Effect::StopThinking => self.thinker.stop(),
                Effect::Store(request) => self.store_worker.send(request),
                Effect::Copy(text) => frontend.copy(&text),
                Effect::Call(call) => self.operator.call(call),
                Effect::Errand(Errand::Send(letter)) => self.operator.send(letter),
                Effect::Errand(Errand::HangUp) => self.operator.hang_up(),
                Effect::Errand(Errand::Ring) => ring(),
                Effect::Quit => return ControlFlow::Break(Exit::Quit),
                Effect::Fail(trouble) => return ControlFlow::Break(Exit::Failed(trouble)),
            }
        }
        ControlFlow::Continue(())
    }

    fn wait_for_change(&mut self, frontend: &mut impl Frontend) -> io::Result<ControlFlow<Exit>> {
        loop {
            let is_moving = self.app.is_moving();
            let timeout = if is_moving {
                FRAME
            } else if self.store_worker.is_busy() {
                DISK_CHECK
            } else {
                Duration::MAX
            };
            let message = self.messages.recv_timeout(timeout);
            self.app.set_time(self.started.elapsed());
            self.app.set_today(store::today());
            let has_changed = match message {
                Ok(Message::Heard(heard)) => self.hear(heard, frontend)?,
                Ok(Message::Answer(question, answer)) => {
                    self.app.answer(&question, answer);
                    true
                }
                Ok(Message::Net(number, signal)) => {
                    let news = self.operator.receive(number, signal);
                    news.map(|news| self.app.hear_news(news)).is_some()
                }
                Ok(Message::Wake) => true,
                Ok(Message::End(exit)) => return Ok(ControlFlow::Break(exit)),
                Err(_) => self.app.set_trouble(self.store_worker.error()),
            };
            if has_changed || is_moving {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    fn hear(&mut self, heard: Heard, frontend: &mut impl Frontend) -> io::Result<bool> {
        // A stopped game may never run again, and must not hold the lock on the saved files.
        #[cfg(unix)]
        if let Heard::Stop = heard {
            self.store_worker.wait_until_idle();
        }
        frontend.hear(heard, &mut self.app)
    }
}

/// A pipe gets no control codes, and has nobody to hear this one.
fn ring() {
    let mut out = io::stdout();
    if out.is_terminal() {
        let _ = out.write_all(b"\x07").and_then(|()| out.flush());
    }
}
