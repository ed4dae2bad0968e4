//! Network play between two real games on loopback. Ann hosts, and Ben joins.

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    thread,
    time::Duration,
};

use fastrand::Rng;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::Signal,
};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use vt100::MouseProtocolMode;

use super::{
    launch, launch_in,
    pty::Window,
    relay::Relay,
    steps::{OPENER_WINS, key::*},
};
use crate::{pipe, piped::TIMEOUT};

const HOST: &str = "host --listen 127.0.0.1:0 --name Ann";
const WRONG_CODE: &str = "0000-0000";
const BELL: &str = "\x07";

/// One player's game and saved files.
struct Machine {
    window: Window,
    home: TempDir,
}

/// The fields of the saved match that both sides must agree on, if there is one.
fn saved_match(home: &TempDir) -> Option<Value> {
    let mut files = fs::read_dir(home.path().join("matches")).ok()?;
    let bytes = fs::read(files.next()?.ok()?.path()).ok()?;
    let saved: Value = serde_json::from_slice(&bytes).unwrap();
    let shared = "round moves ending symbol earlier_wins earlier_draws".split(' ');
    Some(shared.map(|key| (key, saved[key].clone())).collect())
}

fn logged_rounds(home: &TempDir) -> usize {
    let log = fs::read_to_string(home.path().join("rounds.jsonl"));
    log.unwrap().lines().count()
}

/// The host, with the address and the code of its invitation.
#[track_caller]
fn host(flags: &str) -> (Machine, String, String) {
    let home = tempdir().unwrap();
    let mut window = launch_in(home.path(), &format!("{HOST} {flags}"));
    window.until("an invitation", |window| invitation(window).is_some());
    let (address, code) = invitation(&window).unwrap();
    (Machine { window, home }, address, code)
}

/// The address and the code on the host's screen, once they have been drawn in full.
fn invitation(window: &Window) -> Option<(String, String)> {
    let text = window.text();
    let mut words = text.split_once("tictactoe join")?.1.split_whitespace();
    let (address, code) = (words.next()?, words.next()?);
    (code.len() == WRONG_CODE.len()).then(|| (address.to_owned(), code.to_owned()))
}

#[track_caller]
fn join(address: &str, code: &str) -> Machine {
    let (mut window, home) = launch(&format!("join {address} {code} --name Ben"));
    window.shows("Ann's turn");
    Machine { window, home }
}

/// Plays `cells` in turn, Ann first, and waits for each move to reach the other side.
#[track_caller]
fn take_turns(ann: &mut Machine, ben: &mut Machine, cells: &[u8]) {
    let (mut mover, mut other) = (&mut ann.window, &mut ben.window);
    for &cell in cells {
        mover.shows("Your turn").play(&[cell]);
        other.until(&format!("the move {cell} to arrive"), |other| {
            let text = other.text();
            text.contains(&format!("played {cell}")) || text.contains("Ann wins")
        });
        (mover, other) = (other, mover);
    }
}

/// Connects to a game as something that is not a game, and sends `bytes`.
fn connect_and_send(address: &str, bytes: &[u8]) -> TcpStream {
    let connected = TcpStream::connect_timeout(&address.parse().unwrap(), TIMEOUT);
    let mut stream = connected.expect("waiting for the host to accept a connection");
    stream.set_write_timeout(Some(TIMEOUT)).unwrap();
    // The host may hang up before it has read everything.
    let _ = stream.write_all(bytes);
    stream
}

fn read_line(stream: &TcpStream) -> io::Result<String> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}

fn accept(listener: &TcpListener) -> TcpStream {
    let timeout = Timespec::try_from(TIMEOUT).unwrap();
    let ready = poll(&mut [PollFd::new(listener, PollFlags::IN)], Some(&timeout));
    assert_eq!(ready, Ok(1), "timed out waiting for the guest to connect");
    listener.accept().unwrap().0
}

#[test]
fn a_match_survives_a_disconnection_and_a_kill_of_either_side() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    take_turns(&mut ann, &mut ben, OPENER_WINS);
    assert!(ben.window.has_written(BELL));

    relay.disconnect();
    ann.window.shows("Not connected");
    relay.repair();
    ann.window.stops_showing("Not connected").press(&[RESTART]);
    ben.window.shows("Ann offers the next round").press(&[YES]);
    ben.window.shows("Your turn").play(&[5]);
    ann.window.shows("Ben played 5");
    ann.window.until("Ben's move to be saved", |_| {
        saved_match(&ann.home).is_some_and(|saved| saved["moves"] == "b2")
    });

    ann.window.signal(Signal::KILL).exit();
    ben.window.shows("Not connected");
    ann.window = launch_in(ann.home.path(), HOST);
    ann.window.shows("Your turn").shows("round 2").play(&[1]);

    ben.window.shows("Ann played 1").signal(Signal::KILL).exit();
    let rejoin = format!("join {} {code} --name Ben", relay.address);
    ben.window = launch_in(ben.home.path(), &rejoin);
    ben.window.shows("Your turn").shows("Ann played 1").quit();
    ann.window.quit();
    assert_eq!(
        saved_match(&ann.home).unwrap(),
        saved_match(&ben.home).unwrap()
    );
    assert_eq!((logged_rounds(&ann.home), logged_rounds(&ben.home)), (1, 1));
}

#[test]
fn a_silent_connection_is_noticed_and_recovers() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    relay.drop_bytes();
    ann.window.shows("Your turn").play(&[5]);
    ann.window.shows("Not connected");
    ben.window.shows("Not connected");
    // A reconnection whose handshake was dropped would take as long again to time out.
    relay.disconnect();
    relay.repair();
    ben.window.shows("Ann played 5");
}

#[test]
fn after_random_keys_from_both_sides_they_agree() {
    let (mut ann, address, code) = host("");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);

    let digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let commands = [UNDO, YES, YES, YES, NO, RESTART, SWAP];
    let keys = [&digits[..], &digits, &commands].concat();
    let mut rng = Rng::with_seed(14);
    for step in 0..500 {
        let machine = if rng.bool() { &mut ann } else { &mut ben };
        // The pause only varies how keys and messages interleave. Any order must do.
        machine.window.press(&[rng.choice(&keys).unwrap()]);
        machine.window.settle(Duration::from_millis(3));
        if step == 250 {
            relay.disconnect();
            relay.repair();
        }
    }

    ann.window.catch_up();
    ben.window.catch_up();
    let is_idle = |window: &mut Window| {
        let text = window.settle(Duration::ZERO).text();
        !text.contains("Not connected") && !text.contains("Sending")
    };
    ben.window.until("both sides to agree", |ben_window| {
        is_idle(&mut ann.window)
            && is_idle(ben_window)
            && saved_match(&ann.home) == saved_match(&ben.home)
    });
    ann.window.quit();
    ben.window.quit();
    assert_eq!(
        saved_match(&ann.home).unwrap(),
        saved_match(&ben.home).unwrap()
    );
}

#[test]
fn other_connections_disturb_neither_joining_nor_the_match() {
    let (mut ann, address, code) = host("");
    let send = |bytes: &[u8]| connect_and_send(&address, bytes);
    let _silent: Vec<TcpStream> = (0..100).map(|_| send(b"")).collect();
    let _browser = send(b"GET / HTTP/1.1\r\n\r\n");
    let _garbage = send(&[0xff; 100_000]);
    let _unfinished = send(b"{\"type\":");
    let mut ben = join(&address, &code);

    pipe(&format!("join {address} {code} --name Eve"), "").fails_with("already playing someone");
    pipe(&format!("join {address} {WRONG_CODE}"), "").fails_with("not the host's code");
    let newer_guest = send(b"{\"type\":\"hello\",\"game\":\"tictactoe\",\"version\":99}\n");
    let reply = read_line(&newer_guest).expect("waiting for the host's refusal");
    assert!(reply.contains(r#""why":"version""#), "{reply}");
    take_turns(&mut ann, &mut ben, &[1, 2]);
}

#[test]
fn each_failure_to_connect_is_one_sentence() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let join = format!("join {address} {WRONG_CODE}");
    pipe(&format!("host --listen {address}"), "").fails_with("is in use");

    let newer_host = thread::spawn(move || {
        let mut stream = accept(&listener);
        read_line(&stream).expect("waiting for the guest's hello");
        writeln!(stream, r#"{{"type":"refused","why":"version"}}"#).unwrap();
    });
    pipe(&join, "").fails_with("another version");
    newer_host.join().unwrap();

    pipe(&join, "").fails_with("refused");
    pipe("join 127.0.0.1 abc", "").is_refused_with("eight letters");
    pipe("host --vs easy", "").is_refused_with("two people");
}

#[test]
fn a_launch_resumes_the_match_but_listens_only_when_asked() {
    let (mut ann, address, code) = host("");
    let mut ben = join(&address, &code);
    ann.window.shows("Your turn").play(&[5]);
    ann.window.shows("Ben's turn").quit();
    ben.window.shows("Ann has left");

    ann.window = launch_in(ann.home.path(), "");
    ann.window.shows("Press c to connect");
    assert!(TcpStream::connect_timeout(&address.parse().unwrap(), TIMEOUT).is_err());
    ann.window.press(&[CONNECT]).shows("Ben's turn");
    ben.window.shows("Your turn");
}

#[test]
fn a_script_plays_someone_who_types_line_by_line() {
    let (mut ann, address, code) = host("--plain");
    let join = format!("join {address} {code} --name Ben");
    // Unlike a detached thread, a scope still ends the script's process if Ann's side fails.
    thread::scope(|scope| {
        scope.spawn(|| {
            pipe(&join, "2\nno\n6\nno\n")
                .prints("Ann asks to swap symbols")
                .prints("Ann wins\n");
        });
        let ann = ann.window.shows("Your turn");
        ann.type_lines(&["1"]).shows("Ben played 2");
        ann.type_lines(&["swap"]).shows("declined");
        ann.type_lines(&["5"]).shows("Ben played 6");
        ann.type_lines(&["9"]).shows("you have won");
    });
}

#[test]
fn a_script_ends_when_its_friend_leaves() {
    let (mut ann, address, code) = host("");
    thread::scope(|scope| {
        scope.spawn(|| {
            pipe(&format!("join {address} {code}"), "").prints("Ann has left");
        });
        ann.window.shows("Your turn").quit();
    });
}

#[test]
fn a_last_move_that_was_lost_reaches_the_guest_when_the_host_is_back() {
    let (mut ann, address, code) = host("--first-to 1");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    take_turns(&mut ann, &mut ben, &[1, 2, 5, 6]);
    relay.drop_bytes();
    ann.window.play(&[9]).shows("you have won").quit();
    ben.window.shows("Not connected");
    relay.repair();

    ann.window = launch_in(ann.home.path(), &format!("{HOST} --first-to 1"));
    ben.window.shows("Ann wins the match");
    let matches = ann.home.path().join("matches");
    ann.window.until("the ended match to be removed", |_| {
        fs::read_dir(&matches).unwrap().count() == 0
    });
    ben.window.quit();
    assert_eq!((logged_rounds(&ann.home), logged_rounds(&ben.home)), (1, 1));
}

#[test]
fn a_host_is_told_whether_its_command_continues_a_match() {
    let (mut ann, address, code) = host("");
    join(&address, &code).window.quit();
    ann.window.quit();
    let host_again = |flags: &str| launch_in(ann.home.path(), &format!("{HOST} {flags}"));

    let mut same_flags = host_again("");
    same_flags.shows("goes on with your match against Ben");
    same_flags.shows(&code);
    pipe(&format!("join {address} {code} --name Eve"), "").fails_with("ask the host for a new one");
    same_flags.shows("Eve tried to join").quit();

    let mut other_size = host_again("--size 4");
    other_size.shows("The one against Ben is still in History");
    other_size.quit();
    host_again("--new")
        .shows("They may add")
        .does_not_show(&code);
}

#[test]
fn a_host_on_another_port_goes_on_with_its_match_and_the_guest_pastes_the_invitation() {
    let (mut ann, address, code) = host("");
    let mut ben = join(&address, &code);
    take_turns(&mut ann, &mut ben, &[5]);
    ben.window.quit();
    ann.window.quit();

    let moved = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    ann.window = launch_in(
        ann.home.path(),
        &format!("host --name Ann --listen {moved}"),
    );
    let command = format!("tictactoe join {moved}");
    ann.window.shows(&command).shows(&code);
    ben.window = launch_in(
        ben.home.path(),
        &format!("join $ `tictactoe join {moved} ┃ {code}`"),
    );
    ben.window.shows("Your turn").shows("Ann played 5");
    pipe(
        &format!("host --listen 127.0.0.1:0 --code {WRONG_CODE}"),
        "",
    )
    .fails_with("has the code");
}

#[test]
fn the_mouse_is_released_while_the_invitation_is_on_show() {
    let (mut ann, address, code) = host("");
    let mouse_is = |mode| move |window: &mut Window| window.screen().mouse_protocol_mode() == mode;
    ann.window.until(
        "the mouse to be released",
        mouse_is(MouseProtocolMode::None),
    );
    ann.window.press(&[COPY]).shows("sent to the clipboard");
    assert!(ann.window.has_written("\x1b]52;c;"));

    let mut ben = join(&address, &code);
    ann.window.until(
        "clicks to be reported, but no motion",
        mouse_is(MouseProtocolMode::PressRelease),
    );
    ben.window.quit();
    ann.window.until(
        "the mouse to be released again",
        mouse_is(MouseProtocolMode::None),
    );
}

#[test]
fn the_traffic_gives_nothing_away_and_a_changed_byte_loses_nothing() {
    let (mut ann, address, code) = host("");
    ann.window.shows("The link is encrypted");
    let relay = Relay::to(&address);
    let mut ben = join(&relay.address, &code);
    relay.change_a_byte_after(5);
    ann.window.shows("Your turn").play(&[5]);
    ben.window.shows("Not connected");
    // This one falls in the key exchange of the next handshake.
    relay.change_a_byte_after(70);
    ben.window.shows("Ann played 5").play(&[1]);
    ann.window.shows("Ben played 1");
    for secret in [
        &code[..],
        &code.replace('-', ""),
        "\"Ann\"",
        "\"Ben\"",
        "move b2",
    ] {
        assert!(!relay.traffic().contains(secret), "{secret}");
    }
}

#[test]
fn a_guest_of_protocol_2_is_told_that_the_versions_differ_and_so_is_the_host() {
    let (mut ann, address, code) = host("");
    let hello =
        json!({"type": "hello", "game": "tictactoe", "version": 2, "code": code, "name": "Eve"});
    let reply = read_line(&connect_and_send(&address, format!("{hello}\n").as_bytes()));
    assert_eq!(
        reply.unwrap(),
        "{\"type\":\"refused\",\"why\":\"version\"}\n"
    );
    ann.window.shows("another version");
    let _ben = join(&address, &code);
    ann.window.shows("Ben (remote)");
}

#[test]
fn a_tunnel_with_no_host_behind_it_says_so() {
    let tunnel = TcpListener::bind("127.0.0.1:0").unwrap();
    let join = format!("join {} {WRONG_CODE}", tunnel.local_addr().unwrap());
    let hangs_up = thread::spawn(move || drop(accept(&tunnel)));
    pipe(&join, "").fails_with("nobody is hosting at its other end");
    hangs_up.join().unwrap();
}
