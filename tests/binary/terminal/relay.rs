//! A poor network on loopback: it splits the stream anywhere, delays the pieces, and can be cut.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use fastrand::Rng;

pub struct Relay {
    pub address: String,
    streams: Arc<Mutex<Vec<TcpStream>>>,
    /// While it is set, bytes vanish and nobody is told, as when a cable is pulled.
    is_swallowing: Arc<AtomicBool>,
}

impl Relay {
    pub fn to(host: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            address: listener.local_addr().unwrap().to_string(),
            streams: Arc::default(),
            is_swallowing: Arc::default(),
        };
        let (host, streams, is_swallowing) = (
            host.to_owned(),
            relay.streams.clone(),
            relay.is_swallowing.clone(),
        );
        thread::spawn(move || {
            for (guest, seed) in listener.incoming().flatten().zip(0..) {
                let Ok(host) = TcpStream::connect(&host) else {
                    continue;
                };
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let ([from, to], is_swallowing) = (
                        [from, to].map(|stream| stream.try_clone().unwrap()),
                        is_swallowing.clone(),
                    );
                    thread::spawn(move || carry(from, to, Rng::with_seed(seed), &is_swallowing));
                }
                streams.lock().unwrap().extend([guest, host]);
            }
        });
        relay
    }

    pub fn cut(&self) {
        for stream in self.streams.lock().unwrap().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub fn swallow(&self, is_swallowing: bool) {
        self.is_swallowing.store(is_swallowing, Ordering::Relaxed);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, mut rng: Rng, is_swallowing: &AtomicBool) {
    let mut piece = [0; 24];
    to.set_nodelay(true).unwrap();
    while let Ok(count @ 1..) = from.read(&mut piece[..rng.usize(1..=24)]) {
        thread::sleep(Duration::from_micros(rng.u64(..1500)));
        if !is_swallowing.load(Ordering::Relaxed) && to.write_all(&piece[..count]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
