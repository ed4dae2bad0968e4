//! The event loop's handle on the network threads.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    Connection, Endpoint, EndpointId, NetCommand, NetEvent, PeerMessage, Reporter, guest, host,
};
use crate::matches::Role;

/// How long quitting waits for the last messages to be written. A peer that has stopped reading must
/// not keep the game from ending.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

pub struct NetWorker {
    notify: Arc<dyn Fn(EndpointId, NetEvent) + Send + Sync>,
    running: Option<RunningEndpoint>,
    connection: Option<Connection>,
    /// The messages that wait for [`Self::release`].
    held: Vec<PeerMessage>,
    /// The last host thread. It holds its port until it ends, so the next one waits for it.
    listener: Option<JoinHandle<()>>,
}

struct RunningEndpoint {
    id: EndpointId,
    connections: Receiver<Connection>,
    is_cancelled: Arc<AtomicBool>,
}

impl NetWorker {
    pub fn new(notify: impl Fn(EndpointId, NetEvent) + Send + Sync + 'static) -> Self {
        Self {
            notify: Arc::new(notify),
            running: None,
            connection: None,
            held: Vec::new(),
            listener: None,
        }
    }

    pub fn execute(&mut self, command: NetCommand) {
        match command {
            NetCommand::Start(endpoint) => {
                self.stop();
                self.start(endpoint);
            }
            NetCommand::Stop => self.stop(),
            NetCommand::Send(message) => self.held.push(message),
            NetCommand::Disconnect => {
                self.release();
                self.connection = None;
            }
        }
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Sends the messages so far. Call it once the match has been saved: if the other machine heard of a
    /// move that a crash then lost here, the two would disagree for good.
    pub fn release(&mut self) {
        for message in self.held.drain(..) {
            if let Some(connection) = &self.connection {
                connection.send(message);
            }
        }
    }

    /// Follows the connection that `event` opens or closes. Returns whether to pass the event on, which
    /// it is not if its endpoint has been stopped.
    pub fn on_event(&mut self, id: EndpointId, event: &NetEvent) -> bool {
        let Some(running) = self.running.as_ref().filter(|running| running.id == id) else {
            return false;
        };
        match event {
            // Only now, so that nothing meant for the last connection is sent on the new one.
            NetEvent::GuestArrived(..) | NetEvent::Welcomed(..) => {
                self.held.clear();
                self.connection = running.connections.try_recv().ok();
            }
            NetEvent::Disconnected => self.connection = None,
            _ => {}
        }
        true
    }

    pub fn shut_down(mut self) {
        self.say_bye();
        if let Some(connection) = self.connection {
            connection.close(FLUSH_TIMEOUT);
        }
    }

    fn start(&mut self, endpoint: Endpoint) {
        let (id, role, notify) = (endpoint.id, endpoint.link.role, Arc::clone(&self.notify));
        let (sender, connections) = mpsc::channel();
        let reporter = Reporter {
            notify: Arc::new(move |event| notify(id, event)),
            connections: sender,
            is_cancelled: Arc::default(),
        };
        self.running = Some(RunningEndpoint {
            id,
            connections,
            is_cancelled: Arc::clone(&reporter.is_cancelled),
        });
        let last_listener = self.listener.take();
        let thread = thread::spawn(move || {
            if let Some(listener) = last_listener {
                let _ = listener.join();
            }
            match role {
                Role::Host => host::run(&endpoint.link, &reporter),
                Role::Guest => guest::run(endpoint, &reporter),
            }
        });
        self.listener = (role == Role::Host).then_some(thread);
    }

    fn stop(&mut self) {
        self.say_bye();
        self.connection = None;
        if let Some(running) = self.running.take() {
            running.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn say_bye(&mut self) {
        self.held.push(PeerMessage::Bye);
        self.release();
    }
}
