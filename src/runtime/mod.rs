//! The one event loop, which runs the full screen and the line-by-line game alike.
//!
//! Threads for input, signals, the engine, the store and the network feed one channel. The main thread
//! hands each [`Message`] to the [`Frontend`], carries out the [`Effect`]s that this leaves in the
//! outbox, and has the front end show itself if anything changed.

mod engine_worker;
pub mod keyboard;
mod seated_bots;
#[cfg(unix)]
pub mod signals;
mod store_worker;
pub mod terminal;

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use crossterm::{clipboard::CopyToClipboard, execute};
use engine_worker::EngineWorker;
use store_worker::StoreWorker;

use crate::{
    bots::BotError,
    control::{Context, Effect, EngineQuery, EngineResult, EngineTask},
    matches::{Players, Seat},
    net::{Endpoint, EndpointId, NetError, NetEvent, NetWorker},
    store,
    store::{Store, StoreEvent},
};

/// How often the loop looks whether the save that a message to the other machine waits for is done.
const SEND_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How often the loop wakes to see whether a write has stalled.
const STORE_POLL_INTERVAL: Duration = Duration::from_millis(500);
/// The time between the moves of two computers.
pub const WATCHED_MOVE_DELAY: Duration = Duration::from_millis(700);

/// Everything that wakes the event loop.
pub enum Message {
    /// A key, a click, a paste or a resize.
    Terminal(crossterm::event::Event),
    /// A line typed at the line-by-line game.
    Line(String),
    /// The job is to stop, as after Ctrl-Z.
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continue,
    Engine(Box<EngineQuery>, EngineResult),
    Store(StoreEvent),
    Net(EndpointId, NetEvent),
    /// The store has events to collect, or its error has changed.
    Wake,
    Exit(Exit),
}

pub enum Exit {
    Quit,
    /// The program was started to host or to join, and could not.
    Failed(NetError),
    #[cfg(unix)]
    Killed(i32),
}

/// A way of playing. It owns the controllers, and shows them to the player.
pub trait Frontend {
    /// Whether the store must be idle before anything is shown, so that its answers come in order.
    const WAITS_FOR_STORE: bool;

    /// Returns whether there may be something new to show.
    fn update(&mut self, message: Message, cx: &mut Context) -> io::Result<bool>;

    fn show(&mut self, cx: &mut Context) -> io::Result<()>;

    /// What the engine should be working on now.
    fn engine_task(&self) -> Option<EngineTask>;

    /// Where the network should be listening or connecting now.
    fn endpoint(&self) -> Option<Endpoint>;

    /// The least time that a computer's move takes.
    fn move_delay(&self) -> Duration;

    /// How soon it must be shown again even if nothing happens, as during an animation.
    fn next_tick(&self, cx: &Context) -> Option<Duration>;
}

pub struct EventLoop {
    pub cx: Context,
    engine: EngineWorker,
    store: StoreWorker,
    net: NetWorker,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    started: Instant,
}

impl EventLoop {
    pub fn new(cx: Context, store: Store) -> Self {
        let (sender, messages) = mpsc::channel();
        let net_sender = sender.clone();
        Self {
            cx,
            engine: EngineWorker::new(sender.clone()),
            store: StoreWorker::new(store, sender.clone()),
            net: NetWorker::new(move |id, event| drop(net_sender.send(Message::Net(id, event)))),
            sender,
            messages,
            started: Instant::now(),
        }
    }

    /// Starts the bots among `players`, whose commands the player has typed and so needs no asking about.
    pub fn start_bots(&self, players: &Players) -> Result<(), BotError> {
        for seat in Seat::BOTH {
            if let Some(command) = players[seat].kind.bot() {
                self.engine.bots.start(seat, command)?;
            }
        }
        Ok(())
    }

    /// For the threads that read the player's input.
    pub fn sender(&self) -> Sender<Message> {
        self.sender.clone()
    }

    /// Returns when the game ends, once all that can be saved has been.
    pub fn run(mut self, frontend: &mut impl Frontend) -> Shutdown {
        let exit = self.run_until_exit(frontend);
        let save_error = self.store.shut_down();
        self.net.shut_down();
        self.engine.shut_down();
        Shutdown { exit, save_error }
    }

    fn run_until_exit<F: Frontend>(&mut self, frontend: &mut F) -> io::Result<Exit> {
        loop {
            if let Some(exit) = self.run_effects(frontend)? {
                return Ok(exit);
            }
            if F::WAITS_FOR_STORE {
                self.store.wait_until_idle();
            }
            // An event of the store's may have effects of its own, and those come before showing.
            if let Some(event) = self.store.next_event() {
                frontend.update(Message::Store(event), &mut self.cx)?;
                continue;
            }
            self.cx.save_error = self.store.error();
            frontend.show(&mut self.cx)?;
            if let Some(exit) = self.wait_for_change(frontend)? {
                return Ok(exit);
            }
        }
    }

    fn run_effects(&mut self, frontend: &mut impl Frontend) -> io::Result<Option<Exit>> {
        if let Some(stopped) = self.cx.set_endpoint(frontend.endpoint()) {
            frontend.update(Message::Net(stopped, NetEvent::Disconnected), &mut self.cx)?;
        }
        self.cx.set_engine_task(frontend.engine_task());
        for effect in self.cx.take_effects() {
            match effect {
                Effect::Engine(Some(query)) => self.engine.start(query, frontend.move_delay()),
                Effect::Engine(None) => self.engine.cancel(),
                Effect::ApproveBot(command) => self.engine.bots.approve(command),
                Effect::Store(request) => self.store.send(request),
                Effect::Net(command) => self.net.execute(command),
                // This is OSC 52, which a terminal that does not know it ignores.
                Effect::Copy(text) => drop(execute!(
                    io::stdout(),
                    CopyToClipboard::to_clipboard_from(text)
                )),
                Effect::Export(sgf) => {
                    let event = StoreEvent::Exported(store::export(&sgf));
                    let _ = self.sender.send(Message::Store(event));
                }
                Effect::Bell => ring_bell(),
                Effect::Quit => return Ok(Some(Exit::Quit)),
                Effect::Fail(error) => return Ok(Some(Exit::Failed(error))),
            }
        }
        Ok(None)
    }

    /// Handles messages until one changes what is shown, or ends the game.
    fn wait_for_change(&mut self, frontend: &mut impl Frontend) -> io::Result<Option<Exit>> {
        loop {
            // A disk that fails or hangs must not stop the match.
            if self.net.is_holding() && (self.store.error().is_some() || !self.store.is_busy()) {
                self.net.release();
            }
            let tick = frontend.next_tick(&self.cx);
            let timeouts = [
                tick,
                self.net.is_holding().then_some(SEND_POLL_INTERVAL),
                self.store.is_busy().then_some(STORE_POLL_INTERVAL),
            ];
            let timeout = timeouts
                .into_iter()
                .flatten()
                .min()
                .unwrap_or(Duration::MAX);
            let message = self.messages.recv_timeout(timeout);
            self.cx.now = self.started.elapsed();
            let has_changed = match message {
                Ok(Message::Exit(exit)) => return Ok(Some(exit)),
                Ok(Message::Wake) => true,
                Ok(message) => self.prepare(&message) && frontend.update(message, &mut self.cx)?,
                Err(_) => self.cx.save_error != self.store.error(),
            };
            if has_changed || tick.is_some() {
                return Ok(None);
            }
        }
    }

    /// Does the loop's own part in `message`. Returns false for a stale one, which is dropped.
    fn prepare(&mut self, message: &Message) -> bool {
        match message {
            Message::Engine(query, _) => {
                self.engine.acknowledge_result();
                self.cx.finish_query(query)
            }
            Message::Net(id, event) => self.net.on_event(*id, event),
            // A suspended game may never run again, and must not hold the lock on the saved files.
            #[cfg(unix)]
            Message::Suspend => {
                self.store.wait_until_idle();
                true
            }
            _ => true,
        }
    }
}

/// A pipe gets no control codes, and has nobody to hear this one.
fn ring_bell() {
    let mut out = io::stdout();
    if out.is_terminal() {
        let _ = out.write_all(b"\x07").and_then(|()| out.flush());
    }
}

/// How the event loop ended.
#[must_use]
pub struct Shutdown {
    exit: io::Result<Exit>,
    save_error: Option<String>,
}

impl Shutdown {
    /// Call it once the terminal has been restored, so that a warning stays in view.
    pub fn report(self) -> anyhow::Result<()> {
        if let Some(why) = self.save_error {
            let _ = writeln!(
                io::stderr(),
                "warning: not everything could be saved. {why}"
            );
        }
        match self.exit? {
            Exit::Quit => Ok(()),
            Exit::Failed(error) => Err(anyhow::anyhow!("{error}.")),
            #[cfg(unix)]
            Exit::Killed(signal) => Ok(signals::exit_with_signal(signal)?),
        }
    }
}
