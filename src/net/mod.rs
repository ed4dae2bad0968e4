//! The network: one TCP connection at a time, on threads of its own, so that no key waits for it.
//! docs/network.md describes the protocol.

mod connection;
mod gate;
mod guest;
mod lines;
mod listening;
mod snapshot;
#[cfg(test)]
mod tests;
mod wire;
mod words;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

pub use connection::Connection;

use crate::{
    app::friend::{Call, News},
    matches::Role,
};

/// What the threads tell the event loop, in the order in which it happened.
pub enum Signal {
    /// From now on, letters go here.
    Opened(Connection),
    News(News),
}

/// The threads' way back. It falls silent once their call has been ended.
#[derive(Clone)]
struct Outlet {
    tell: Arc<dyn Fn(Signal) + Send + Sync>,
    is_ended: Arc<AtomicBool>,
}

impl Outlet {
    fn is_wanted(&self) -> bool {
        !self.is_ended.load(Ordering::Relaxed)
    }

    fn signal(&self, signal: Signal) {
        if self.is_wanted() {
            (self.tell)(signal);
        }
    }

    fn news(&self, news: News) {
        self.signal(Signal::News(news));
    }
}

/// Listens, or calls again and again, until it is ended.
pub struct Station {
    is_ended: Arc<AtomicBool>,
    /// A host's thread, which holds its port.
    listener: Option<JoinHandle<()>>,
}

impl Station {
    /// `earlier` has been ended, and may still hold the port that this one wants.
    pub fn start(
        call: Call,
        earlier: Option<Self>,
        tell: impl Fn(Signal) + Send + Sync + 'static,
    ) -> Self {
        let outlet = Outlet {
            tell: Arc::new(tell),
            is_ended: Arc::default(),
        };
        let (is_ended, role) = (Arc::clone(&outlet.is_ended), call.link.role);
        let thread = thread::spawn(move || {
            earlier
                .and_then(|earlier| earlier.listener)
                .map(JoinHandle::join);
            match role {
                Role::Host => gate::keep(&call.link, &outlet),
                Role::Guest => guest::keep_calling(&call, &outlet),
            }
        });
        Self {
            is_ended,
            listener: (role == Role::Host).then_some(thread),
        }
    }

    pub fn end(&self) {
        self.is_ended.store(true, Ordering::Relaxed);
    }
}
