//! Two real games on loopback.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    time::Duration,
};

use fastrand::Rng;
use rustix::process::Signal;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{launch, launch_in, pty::Window, quit, relay::Relay};
use crate::pipe;

const HOST: &str = "host --listen 127.0.0.1:0 --name Ann";

struct Side {
    window: Window,
    home: TempDir,
}

/// The host, with the address and the code that it shows.
fn host(flags: &str) -> (Side, String, String) {
    let home = tempdir().unwrap();
    let mut window = launch_in(home.path(), &format!("{HOST} {flags}"));
    window.shows(if flags.contains("--plain") {
        "tictactoe join"
    } else {
        "They may add"
    });
    let text = window.settle(Duration::from_millis(30)).text();
    let mut words = text
        .split_once("tictactoe join")
        .unwrap()
        .1
        .split_whitespace()
        .map(str::to_owned);
    (
        Side { window, home },
        words.next().unwrap(),
        words.next().unwrap(),
    )
}

fn join(address: &str, code: &str) -> Side {
    let (mut window, home) = launch(&format!("join {address} {code} --name Ben"));
    window.shows("Ann's turn");
    Side { window, home }
}

/// Ann moves first.
fn play(ann: &mut Window, ben: &mut Window, digits: &str) {
    for (place, digit) in digits.chars().enumerate() {
        let (mover, waiter) = if place % 2 == 0 {
            (&mut *ann, &mut *ben)
        } else {
            (&mut *ben, &mut *ann)
        };
        mover.shows("Your turn").send(&digit.to_string());
        waiter.until("the move arrives", |waiter| {
            let text = waiter.text();
            text.contains(&format!("played {digit}")) || text.contains("Ann wins")
        });
    }
}

impl Side {
    /// What both sides must agree on. `None` while its file is being replaced.
    fn saved(&self) -> Option<Vec<Value>> {
        let file = fs::read_dir(self.home.path().join("matches"))
            .ok()?
            .next()?
            .ok()?;
        let saved: Value = serde_json::from_slice(&fs::read(file.path()).ok()?).ok()?;
        Some(
            [
                "round",
                "moves",
                "ending",
                "symbol",
                "earlier_wins",
                "earlier_draws",
            ]
            .map(|key| saved[key].clone())
            .into(),
        )
    }

    fn rounds(&self) -> usize {
        fs::read_to_string(self.home.path().join("rounds.jsonl"))
            .unwrap()
            .lines()
            .count()
    }
}

#[test]
fn a_match_outlives_a_cut_and_the_death_of_either_side() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    play(&mut ann.window, &mut ben.window, "12569");
    assert!(ben.window.output.contains(&0x07));
    relay.cut();
    ann.window
        .shows("Not connected")
        .until("it is back", |ann| !ann.text().contains("Not connected"));
    ann.window.send("r");
    ben.window
        .shows("Ann offers the next round")
        .send("y")
        .shows("Your turn")
        .send("5");
    ann.window.shows("Ben played 5");
    while ann.saved().is_none_or(|saved| saved[1] != "b2") {
        ann.window.settle(Duration::from_millis(10));
    }

    ann.window.signal(Signal::KILL).exit();
    ben.window.shows("Not connected");
    ann.window = launch_in(ann.home.path(), HOST);
    ann.window.shows("Your turn").shows("round 2").send("1");
    ben.window.shows("Ann played 1").signal(Signal::KILL).exit();
    ben.window = launch_in(
        ben.home.path(),
        &format!("join {} {code} --name Ben", relay.address),
    );
    ben.window.shows("Your turn").shows("Ann played 1");
    quit(&mut ben.window);
    quit(&mut ann.window);
    assert_eq!(
        (ann.saved(), ann.rounds(), ben.rounds()),
        (ben.saved(), 1, 1)
    );
}

#[test]
fn a_link_that_goes_silent_shows_and_mends_itself() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    relay.swallow(true);
    ann.window
        .shows("Your turn")
        .send("5")
        .shows("Not connected");
    ben.window.shows("Not connected");
    relay.swallow(false);
    relay.cut();
    ben.window.shows("Ann played 5");
}

#[test]
fn after_random_keys_from_both_sides_they_agree() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    let mut rng = Rng::with_seed(14);
    for step in 0..500 {
        let side = if rng.bool() { &mut ann } else { &mut ben };
        let key = char::from(*rng.choice(b"123456789123456789uyyynrs").unwrap());
        side.window
            .send(&key.to_string())
            .settle(Duration::from_millis(3));
        if step == 250 {
            relay.cut();
        }
    }
    let is_calm = |window: &mut Window| {
        !["Not connected", "Sending"].iter().any(|words| {
            window
                .settle(Duration::from_millis(200))
                .text()
                .contains(words)
        })
    };
    ben.window.until("nothing is under way", is_calm);
    ann.window.until("nothing is under way", is_calm);
    quit(&mut ann.window);
    quit(&mut ben.window);
    assert!(ann.saved().is_some());
    assert_eq!(ann.saved(), ben.saved());
}

#[test]
fn strangers_disturb_neither_a_friend_who_joins_nor_the_match() {
    let (mut ann, address, code) = host("");
    let say = |bytes: &[u8]| {
        let mut stream = TcpStream::connect(&address).unwrap();
        let _ = stream.write_all(bytes);
        stream
    };
    let mut strangers: Vec<TcpStream> = (0..100).map(|_| say(b"")).collect();
    strangers.extend([
        say(b"GET / HTTP/1.1\r\n\r\n"),
        say(&[0xff; 100_000]),
        say(b"{\"type\":"),
    ]);
    let mut ben = join(&address, &code);

    pipe(&format!("join {address} {code} --name Eve"), "").fails_with("already playing someone");
    pipe(&format!("join {address} 0000-0000"), "").fails_with("not the host's code");
    let newer = say(br#"{"type":"hello","game":"tictactoe","version":99}
"#);
    assert!(
        BufReader::new(newer)
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains(r#""why":"version""#)
    );
    play(&mut ann.window, &mut ben.window, "12");
}

#[test]
fn each_failure_is_one_sentence() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    pipe(&format!("host --listen {address}"), "").fails_with("is in use");
    let newer_host = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().next();
        writeln!(stream, r#"{{"type":"refused","why":"version"}}"#).unwrap();
    });
    pipe(&format!("join {address} 0000-0000"), "").fails_with("another version");
    newer_host.join().unwrap();
    pipe(&format!("join {address} 0000-0000"), "").fails_with("refused");
    pipe("join 127.0.0.1 abc", "").is_refused_with("eight letters");
    pipe("host --vs easy", "").is_refused_with("two people");
}

#[test]
fn a_launch_resumes_the_match_but_listens_only_when_asked() {
    let (mut ann, address, code) = host("");
    let mut ben = join(&address, &code);
    quit(ann.window.shows("Your turn").send("5").shows("Ben's turn"));
    ann.window = launch_in(ann.home.path(), "");
    ann.window.shows("Press c to connect");
    assert!(TcpStream::connect(&address).is_err());
    ann.window.send("c").shows("Ben's turn");
    ben.window.shows("Your turn");
}

#[test]
fn a_script_plays_someone_who_types_line_by_line() {
    let (mut ann, address, code) = host("--plain");
    let script = std::thread::spawn(move || {
        pipe(
            &format!("join {address} {code} --name Ben"),
            "2\nno\n6\nno\n",
        )
    });
    ann.window
        .shows("Your turn")
        .send("1\n")
        .shows("Ben played 2")
        .send("swap\n");
    ann.window
        .shows("declined")
        .send("5\n")
        .shows("Ben played 6")
        .send("9\n")
        .shows("you have won");
    let out = script.join().unwrap().out;
    assert!(
        out.contains("Ann offers to swap symbols") && out.contains("Ann wins\n"),
        "{out}"
    );
}

#[test]
fn a_script_ends_when_its_friend_leaves() {
    let (mut ann, address, code) = host("");
    let script = std::thread::spawn(move || pipe(&format!("join {address} {code}"), ""));
    quit(ann.window.shows("Your turn"));
    assert!(script.join().unwrap().out.contains("Ann has left"));
}

#[test]
fn a_last_move_that_was_lost_reaches_the_guest_when_the_host_is_back() {
    let (mut ann, address, code) = host("--first-to 1");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    play(&mut ann.window, &mut ben.window, "1256");
    relay.swallow(true);
    quit(ann.window.send("9").shows("you have won"));
    ben.window.shows("Not connected");
    relay.swallow(false);

    ann.window = launch_in(ann.home.path(), &format!("{HOST} --first-to 1"));
    ben.window.shows("Ann wins the match");
    ann.window.until("the match is let go", |_| {
        fs::read_dir(ann.home.path().join("matches"))
            .unwrap()
            .count()
            == 0
    });
    quit(&mut ben.window);
    assert_eq!((ann.rounds(), ben.rounds()), (1, 1));
}

#[test]
fn a_host_is_told_which_match_its_command_means() {
    let (mut ann, address, code) = host("");
    quit(&mut join(&address, &code).window);
    quit(&mut ann.window);
    let again = |flags: &str| launch_in(ann.home.path(), &format!("{HOST} {flags}"));

    let mut same = again("");
    same.shows("goes on with your match against Ben")
        .shows(&code);
    pipe(&format!("join {address} {code} --name Eve"), "").fails_with("ask the host for a new one");
    quit(same.shows("Eve tried to join"));
    quit(again("--size 4").shows("The one against Ben is still under Matches"));
    assert!(!again("--new").shows("They may add").text().contains(&code));
}
