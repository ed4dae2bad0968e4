//! Unix signals and job control.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool, mpsc::Sender},
    thread,
    time::Duration,
};

use crossterm::event::Event;
use rustix::{
    process::{self, getpgrp, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH},
    flag::register_conditional_default,
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{Exit, Heard, Message};

const FATAL: [i32; 4] = [SIGTERM, SIGINT, SIGQUIT, SIGHUP];
const TIME_TO_DIE: Duration = Duration::from_millis(250);

/// While `released` is set there is nothing to restore, so a fatal signal kills at once. That is what
/// lets `kill %1` end a suspended game before it can stop again for touching the terminal.
pub fn catch_all(messages: Sender<Message>, released: &Arc<AtomicBool>) -> io::Result<()> {
    catch(&[SIGTSTP, SIGCONT, SIGWINCH], messages, released)
}

/// For a program that leaves the terminal as it is. While `kills_at_once` is set, nothing changes.
pub fn catch_fatal(messages: Sender<Message>, kills_at_once: &Arc<AtomicBool>) -> io::Result<()> {
    catch(&[], messages, kills_at_once)
}

fn catch(
    others: &[i32],
    messages: Sender<Message>,
    kills_at_once: &Arc<AtomicBool>,
) -> io::Result<()> {
    for number in FATAL {
        register_conditional_default(number, Arc::clone(kills_at_once))?;
    }
    let mut signals = Signals::new(FATAL.iter().chain(others))?;
    thread::spawn(move || {
        signals.forever().try_for_each(|number| {
            let message = match number {
                SIGTSTP => Message::Heard(Heard::Stop),
                SIGCONT => Message::Heard(Heard::Continue),
                // The next frame asks for the size itself.
                SIGWINCH => Message::Heard(Heard::Event(Event::Resize(0, 0))),
                _ => Message::End(Exit::Killed(number)),
            };
            messages.send(message).ok()
        })
    });
    Ok(())
}

/// Does what Ctrl-Z does outside raw mode. The whole job must stop, or under `make run` the shell
/// would never get its prompt back.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(process::Signal::TSTP)?)
}

/// Returns when the job is continued.
pub fn stop() -> io::Result<()> {
    emulate_default_handler(SIGTSTP)
}

/// `kill %1` continues a job in the background, where touching the terminal stops every thread again,
/// even one that is halfway through handling the fatal signal. So that one gets time to finish first.
pub fn let_a_kill_land() {
    let is_in_background = tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != getpgrp());
    if is_in_background {
        thread::sleep(TIME_TO_DIE);
    }
}

/// Ends the program so that its parent sees which signal did it.
pub fn die_of(number: i32) -> io::Result<()> {
    emulate_default_handler(number)
}
