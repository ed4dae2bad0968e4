//! A TCP proxy on loopback that acts as a poor network: it splits the stream anywhere, delays the
//! pieces, and fails on demand. No test waits for its threads, so they cannot make one hang.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use fastrand::Rng;

pub struct Relay {
    /// Where the guest connects.
    pub address: String,
    state: Arc<Mutex<RelayState>>,
}

#[derive(Default)]
struct RelayState {
    streams: Vec<TcpStream>,
    is_disconnected: bool,
    is_dropping_bytes: bool,
    /// The position in `traffic` of a byte to change.
    changed_byte: Option<usize>,
    traffic: Vec<u8>,
}

impl Relay {
    pub fn to(host_address: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let state = Arc::default();
        let (host_address, shared) = (host_address.to_owned(), Arc::clone(&state));
        thread::spawn(move || accept_guests(&listener, &host_address, &shared));
        Self { address, state }
    }

    /// Closes every connection, and closes new ones at once until [`Self::repair`].
    pub fn disconnect(&self) {
        let mut state = self.state.lock().unwrap();
        state.is_disconnected = true;
        for stream in state.streams.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// Until [`Self::repair`], bytes vanish and nobody is told, as when a cable is pulled.
    pub fn drop_bytes(&self) {
        self.state.lock().unwrap().is_dropping_bytes = true;
    }

    /// Changes one byte, after so many more have passed.
    pub fn change_a_byte_after(&self, count: usize) {
        let mut state = self.state.lock().unwrap();
        state.changed_byte = Some(state.traffic.len() + count);
    }

    /// All that has passed, in both directions.
    pub fn traffic(&self) -> String {
        String::from_utf8_lossy(&self.state.lock().unwrap().traffic).into_owned()
    }

    pub fn repair(&self) {
        let mut state = self.state.lock().unwrap();
        state.is_disconnected = false;
        state.is_dropping_bytes = false;
    }
}

fn accept_guests(listener: &TcpListener, host_address: &str, shared: &Arc<Mutex<RelayState>>) {
    for (guest, seed) in listener.incoming().flatten().zip(0..) {
        let Ok(host) = TcpStream::connect(host_address) else {
            continue;
        };
        let mut state = shared.lock().unwrap();
        if state.is_disconnected {
            continue;
        }
        for (from, to) in [(&guest, &host), (&host, &guest)] {
            let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
            let shared = Arc::clone(shared);
            thread::spawn(move || forward(from, to, Rng::with_seed(seed), &shared));
        }
        state.streams.extend([guest, host]);
    }
}

fn forward(mut from: TcpStream, mut to: TcpStream, mut rng: Rng, state: &Mutex<RelayState>) {
    let mut piece = [0; 24];
    let _ = to.set_nodelay(true);
    while let Ok(count @ 1..) = from.read(&mut piece[..rng.usize(1..=24)]) {
        thread::sleep(Duration::from_micros(rng.u64(..1500)));
        let mut state = state.lock().unwrap();
        for byte in &mut piece[..count] {
            *byte ^= u8::from(state.changed_byte == Some(state.traffic.len()));
            state.traffic.push(*byte);
        }
        let is_dropped = state.is_dropping_bytes;
        drop(state);
        if !is_dropped && to.write_all(&piece[..count]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
