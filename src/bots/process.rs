//! A bot's process, which is trusted with nothing: no call here blocks for longer than it was told to,
//! and no output of the bot's is kept without a limit.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Write},
    path::{self, Path},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    error::{BotError, Forfeit, Offence, quote},
    process_group::ProcessGroup,
};
use crate::matches::BotCommand;

const MAX_LINE_BYTES: usize = 64 * 1024;
/// A bot that prints more lines than this ahead of us has to wait.
const MAX_UNREAD_LINES: usize = 16;
/// More than this on standard error, for one move, is a flood.
const MAX_STDERR_BYTES: usize = 1 << 20;
const STDERR_TAIL_BYTES: usize = 4096;
const STDERR_TAIL_LINES: usize = 5;
/// How often a wait looks whether it has been cancelled, or the bot has gone.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The most that one poll counts for. The rest is time in which we were stopped, as by Ctrl-Z.
const LONGEST_POLL: Duration = Duration::from_millis(100);
/// How long a dying process gets to leave its exit status and its last words.
const DYING_TIME: Duration = Duration::from_millis(250);

/// The time that is left for one answer.
pub struct Deadline<'a> {
    limit: Duration,
    used: Duration,
    cancelled: &'a AtomicBool,
}

impl<'a> Deadline<'a> {
    pub fn after(limit: Duration, cancelled: &'a AtomicBool) -> Self {
        let used = Duration::ZERO;
        Self {
            limit,
            used,
            cancelled,
        }
    }
}

#[derive(Default)]
struct StderrLog {
    tail: VecDeque<u8>,
    /// Since the bot was last sent something.
    bytes: usize,
}

/// Dropping it kills the process, and all that the process has started.
pub struct BotProcess {
    child: Child,
    group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<Result<String, Offence>>,
    stderr: Arc<Mutex<StderrLog>>,
    stderr_reader: JoinHandle<()>,
    has_answered: bool,
}

impl BotProcess {
    pub fn spawn(bot: &BotCommand) -> io::Result<Self> {
        let folder = bot.folder.as_deref().unwrap_or(Path::new("."));
        // Systems differ on which folder a relative path starts from. A bare name is looked up in PATH.
        let mut command = if bot.program.contains(path::is_separator) {
            Command::new(folder.join(&bot.program))
        } else {
            Command::new(&bot.program)
        };
        command.args(&bot.arguments).current_dir(folder);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let group = ProcessGroup::around(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(errors)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, to_write) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let stderr = Arc::<Mutex<StderrLog>>::default();
        let log = Arc::clone(&stderr);
        // Writing has a thread too, because it blocks if the bot does not read.
        thread::Builder::new().spawn(move || {
            (to_write.iter()).try_for_each(|text| stdin.write_all(text.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || read_lines(stdout, &lines))?;
        let stderr_reader = thread::Builder::new().spawn(move || read_stderr(errors, &log))?;
        Ok(Self {
            child,
            group,
            input,
            output,
            stderr,
            stderr_reader,
            has_answered: false,
        })
    }

    /// A bot that has gone is noticed when its answer is read.
    pub fn send(&mut self, text: String) {
        if let Ok(mut log) = self.stderr.lock()
            && log.bytes <= MAX_STDERR_BYTES
        {
            log.bytes = 0;
        }
        let _ = self.input.send(text);
    }

    /// The next line that is not blank, trimmed.
    pub fn read_line(&mut self, deadline: &mut Deadline) -> Result<String, BotError> {
        // A process that the bot has started may keep its output open after the bot has gone.
        let mut silence_since_exit = Duration::ZERO;
        let offence = loop {
            if deadline.cancelled.load(Ordering::Relaxed) {
                return Err(BotError::Cancelled);
            }
            if deadline.used > deadline.limit {
                break Offence::Timeout(deadline.limit);
            }
            let started = Instant::now();
            let received = self.output.recv_timeout(POLL_INTERVAL);
            deadline.used += started.elapsed().min(LONGEST_POLL);
            if (self.stderr.lock()).is_ok_and(|log| log.bytes > MAX_STDERR_BYTES) {
                break Offence::StderrFlood;
            }
            match received {
                Ok(Ok(line)) => {
                    self.has_answered = true;
                    return Ok(line);
                }
                Ok(Err(offence)) => break offence,
                Err(RecvTimeoutError::Disconnected) => {
                    break Offence::Crash(self.wait_for_exit(DYING_TIME));
                }
                Err(RecvTimeoutError::Timeout) => match self.child.try_wait() {
                    Ok(status @ Some(_)) if silence_since_exit >= LONGEST_POLL => {
                        break Offence::Crash(status);
                    }
                    Ok(Some(_)) => silence_since_exit += POLL_INTERVAL,
                    Ok(None) | Err(_) => {}
                },
            }
        };
        Err(self.forfeit(offence))
    }

    /// Ends the process for `offence`, and collects its last words.
    pub fn forfeit(&mut self, offence: Offence) -> BotError {
        self.kill();
        poll(DYING_TIME, || {
            self.stderr_reader.is_finished().then_some(())
        });
        let tail = (self.stderr.lock()).map(|log| Vec::from(log.tail.clone()));
        let text = String::from_utf8_lossy(&tail.unwrap_or_default()).into_owned();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut stderr: Vec<String> = lines.rev().take(STDERR_TAIL_LINES).map(quote).collect();
        stderr.reverse();
        BotError::Forfeit(Forfeit {
            offence,
            stderr,
            has_answered: self.has_answered,
        })
    }

    /// `None` if it is still running after `patience`.
    pub fn wait_for_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        poll(patience, || self.child.try_wait().ok().flatten())
    }

    fn kill(&mut self) {
        self.group.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Calls `attempt` until it gives something, for at most `patience`.
fn poll<T>(patience: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let found = attempt();
        if found.is_some() || started.elapsed() > patience {
            return found;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// A line may end in CR, LF or both, and need not be valid UTF-8.
fn read_lines(pipe: impl Read, lines: &SyncSender<Result<String, Offence>>) {
    let bytes = BufReader::new(pipe).bytes().map_while(Result::ok);
    let mut line = Vec::new();
    for byte in bytes.chain([b'\n']) {
        if byte != b'\r' && byte != b'\n' && line.len() < MAX_LINE_BYTES {
            line.push(byte);
            continue;
        }
        let text = String::from_utf8_lossy(&line).trim().to_owned();
        if line.len() == MAX_LINE_BYTES {
            return drop(lines.send(Err(Offence::EndlessLine(text))));
        }
        if !text.is_empty() && lines.send(Ok(text)).is_err() {
            return;
        }
        line.clear();
    }
}

fn read_stderr(mut pipe: impl Read, log: &Mutex<StderrLog>) {
    let mut buffer = [0; STDERR_TAIL_BYTES];
    while let (Ok(count @ 1..), Ok(mut log)) = (pipe.read(&mut buffer), log.lock()) {
        log.bytes = log.bytes.saturating_add(count);
        log.tail.extend(&buffer[..count]);
        let excess = log.tail.len().saturating_sub(STDERR_TAIL_BYTES);
        log.tail.drain(..excess);
    }
}
