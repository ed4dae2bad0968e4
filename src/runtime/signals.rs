//! Unix signals and job control.

use std::{
    io::{self, IsTerminal},
    sync::{Arc, atomic::AtomicBool, mpsc::Sender},
    thread,
    time::Duration,
};

use crossterm::event::Event;
use rustix::{
    process::{self, getpgrp, getsid, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH},
    flag::register_conditional_default,
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{Exit, Message};

const FATAL_SIGNALS: [i32; 4] = [SIGTERM, SIGINT, SIGQUIT, SIGHUP];
const KILL_GRACE_PERIOD: Duration = Duration::from_millis(250);

/// Forwards fatal, job-control and resize signals to the event loop.
///
/// While `is_restored` is set there is nothing to clean up, so a fatal signal kills at once. That lets
/// `kill %1` end a suspended game before it touches the terminal and is stopped by SIGTTOU.
pub fn forward_all(messages: Sender<Message>, is_restored: &Arc<AtomicBool>) -> io::Result<()> {
    forward(&[SIGTSTP, SIGCONT, SIGWINCH], messages, is_restored)
}

/// Forwards only the fatal signals, for a front end that does not use raw mode. While
/// `use_default_handler` is set, they kill the process as usual.
///
/// A piped game has nothing to save, so it leaves the signals as it found them. A handler would undo
/// `nohup`, which works by starting the program with SIGHUP ignored.
pub fn forward_fatal(
    messages: Sender<Message>,
    use_default_handler: &Arc<AtomicBool>,
) -> io::Result<()> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Ok(());
    }
    forward(&[], messages, use_default_handler)
}

fn forward(
    other_signals: &[i32],
    messages: Sender<Message>,
    use_default_handler: &Arc<AtomicBool>,
) -> io::Result<()> {
    for signal in FATAL_SIGNALS {
        register_conditional_default(signal, Arc::clone(use_default_handler))?;
    }
    let mut signals = Signals::new(FATAL_SIGNALS.iter().chain(other_signals))?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGTSTP if has_job_control() => Message::Suspend,
                SIGTSTP => return Some(()),
                SIGCONT => Message::Continue,
                // The next frame asks for the size itself.
                SIGWINCH => Message::Terminal(Event::Resize(0, 0)),
                _ => Message::Exit(Exit::Killed(signal)),
            };
            messages.send(message).ok()
        })
    });
    Ok(())
}

/// Whether there is a shell that could resume the game once it has stopped. Such a shell gives each
/// job its own process group. Without one, as under `ssh -t HOST tictactoe`, the group is the session's.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Does what Ctrl-Z does outside raw mode. The whole job must stop, or under `make run` the shell
/// would never get its prompt back.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(process::Signal::TSTP)?)
}

/// The default action of SIGTSTP. Returns after SIGCONT.
pub fn stop_process() -> io::Result<()> {
    emulate_default_handler(SIGTSTP)
}

/// `kill %1` sends SIGTERM and SIGCONT to a background job. Touching the terminal there raises SIGTTOU,
/// which stops every thread, even one that is handling the SIGTERM. So give that one time to finish.
pub fn wait_for_pending_kill() {
    let is_in_background = tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != getpgrp());
    if is_in_background {
        thread::sleep(KILL_GRACE_PERIOD);
    }
}

/// Ends the program so that its parent sees which signal did it.
pub fn exit_with_signal(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}
