//! A bot's process, which is trusted with nothing: no call here blocks for longer than it was told to,
//! and no output of the bot's is kept without a limit.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Write},
    path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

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
/// How much is kept of each of its two outputs.
const TAIL_BYTES: usize = 16 * 1024;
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

/// The end of what a bot has printed in one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub stdout: String,
    pub stderr: String,
}

/// The last [`TAIL_BYTES`] of an output.
#[derive(Default)]
struct Tail(VecDeque<u8>);

impl Tail {
    fn extend(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(TAIL_BYTES));
    }

    fn text(&mut self) -> String {
        String::from_utf8_lossy(self.0.make_contiguous()).into_owned()
    }
}

#[derive(Default)]
struct StderrLog {
    tail: Tail,
    /// Since the bot was last sent something.
    bytes: usize,
}

/// Holds how the line began.
struct EndlessLine(String);

/// Dropping it kills the process, and all that the process has started.
pub struct BotProcess {
    child: Child,
    group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<Result<String, EndlessLine>>,
    stdout: Tail,
    stderr: Arc<Mutex<StderrLog>>,
    stderr_reader: JoinHandle<()>,
    has_answered: bool,
}

impl BotProcess {
    pub fn spawn(bot: &BotCommand) -> io::Result<Self> {
        let folder = bot.folder();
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
            stdout: Tail::default(),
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

    /// The next line as it was printed, without its line end.
    pub fn read_line(&mut self, deadline: &mut Deadline) -> Result<String, BotError> {
        // A process that the bot has started may keep its output open after the bot has gone.
        let mut silence_since_exit = Duration::ZERO;
        let (offence, cause) = loop {
            if deadline.cancelled.load(Ordering::Relaxed) {
                return Err(BotError::Cancelled);
            }
            let Some(left) = deadline.limit.checked_sub(deadline.used) else {
                let limit = deadline.limit.as_millis();
                let cause = format!("ran out of time, with no answer in {limit} ms");
                break (Offence::Timeout, cause);
            };
            let started = Instant::now();
            let received = self.output.recv_timeout(left.min(POLL_INTERVAL));
            deadline.used += started.elapsed().min(LONGEST_POLL);
            if (self.stderr.lock()).is_ok_and(|log| log.bytes > MAX_STDERR_BYTES) {
                break (
                    Offence::StderrFlood,
                    "flooded its standard error".to_owned(),
                );
            }
            match received {
                Ok(Ok(line)) => {
                    self.has_answered |= !line.is_empty();
                    self.stdout.extend(format!("{line}\n").as_bytes());
                    return Ok(line);
                }
                Ok(Err(EndlessLine(start))) => {
                    let cause = format!("printed an endless line: \"{}\"", quote(&start));
                    break (Offence::EndlessLine, cause);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break (Offence::Crash, crash(self.wait_for_exit(DYING_TIME)));
                }
                Err(RecvTimeoutError::Timeout) => match self.child.try_wait() {
                    Ok(status @ Some(_)) if silence_since_exit >= LONGEST_POLL => {
                        break (Offence::Crash, crash(status));
                    }
                    Ok(Some(_)) => silence_since_exit += POLL_INTERVAL,
                    Ok(None) | Err(_) => {}
                },
            }
        };
        Err(self.forfeit(offence, cause).into())
    }

    /// Ends the process for `offence`, and collects its last words.
    pub fn forfeit(&mut self, offence: Offence, cause: String) -> Forfeit {
        let text = self.finish().stderr;
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut stderr: Vec<String> = lines.rev().take(STDERR_TAIL_LINES).map(quote).collect();
        stderr.reverse();
        Forfeit {
            offence,
            cause,
            remedy: None,
            stderr,
            has_answered: self.has_answered,
        }
    }

    /// Ends the process, and returns what it has printed.
    pub fn finish(&mut self) -> Transcript {
        self.kill();
        poll(DYING_TIME, || {
            self.stderr_reader.is_finished().then_some(())
        });
        let stderr = self.stderr.lock().map(|mut log| log.tail.text());
        Transcript {
            stdout: self.stdout.text(),
            stderr: stderr.unwrap_or_default(),
        }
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
        thread::sleep(Duration::from_micros(200));
    }
}

/// With no `status`, it closed its output and went on running.
fn crash(status: Option<ExitStatus>) -> String {
    match status {
        Some(status) if status.success() => "quit before it moved".to_owned(),
        Some(status) => format!("crashed ({status})"),
        None => "closed its output before it moved".to_owned(),
    }
}

/// A line may end in CR, LF or both, and need not be valid UTF-8.
fn read_lines(pipe: impl Read, lines: &SyncSender<Result<String, EndlessLine>>) {
    let text = |line: &[u8]| String::from_utf8_lossy(line).into_owned();
    let (mut line, mut previous) = (Vec::new(), 0);
    for byte in BufReader::new(pipe).bytes().map_while(Result::ok) {
        match byte {
            b'\n' if previous == b'\r' => {}
            b'\r' | b'\n' => {
                if lines.send(Ok(text(&line))).is_err() {
                    return;
                }
                line.clear();
            }
            _ if line.len() == MAX_LINE_BYTES => {
                return drop(lines.send(Err(EndlessLine(text(&line)))));
            }
            _ => line.push(byte),
        }
        previous = byte;
    }
    if !line.is_empty() {
        let _ = lines.send(Ok(text(&line)));
    }
}

fn read_stderr(mut pipe: impl Read, log: &Mutex<StderrLog>) {
    let mut buffer = [0; TAIL_BYTES];
    while let (Ok(count @ 1..), Ok(mut log)) = (pipe.read(&mut buffer), log.lock()) {
        log.bytes = log.bytes.saturating_add(count);
        log.tail.extend(&buffer[..count]);
    }
}
