//! Raw mode and the alternate screen, and restoring the terminal however the program ends.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    panic, process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};

/// DECKPNM, which makes the keypad send digits. In application mode it sends escape sequences.
#[cfg(unix)]
const NUMERIC_KEYPAD: &[u8] = b"\x1b>";
/// Reports of clicks and the wheel, in the newest encoding that the terminal knows. crossterm's command
/// would also ask for a report of every motion.
#[cfg(unix)]
const ENABLE_MOUSE: crossterm::style::Print<&str> =
    crossterm::style::Print("\x1b[?1000h\x1b[?1015h\x1b[?1006h");
#[cfg(not(unix))]
const ENABLE_MOUSE: crossterm::event::EnableMouseCapture = crossterm::event::EnableMouseCapture;
/// Large enough that a frame usually reaches the terminal in one write.
const OUTPUT_BUFFER_BYTES: usize = 32 * 1024;
/// What a panic on the main thread exits with.
const PANIC_EXIT_CODE: i32 = 101;

/// Owns the terminal in full-screen mode. A drop or a panic restores it.
pub struct TerminalGuard {
    /// Never dropped: ratatui's `Drop` prints its errors, which aborts on a dead terminal.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    is_restored: Arc<AtomicBool>,
    has_mouse: bool,
}

impl TerminalGuard {
    /// Does not touch the terminal until [`Self::enter`].
    pub fn new() -> io::Result<Self> {
        let is_restored = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&is_restored);
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore(&flag);
            default_hook(info);
            // A panic on another thread must not leave the game running on a restored terminal.
            process::exit(PANIC_EXIT_CODE);
        }));
        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        let backend = CrosstermBackend::new(output);
        Ok(Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
            is_restored,
            has_mouse: false,
        })
    }

    /// True while the terminal is in its normal modes: before entering, and while suspended.
    #[cfg(unix)]
    pub fn is_restored(&self) -> &Arc<AtomicBool> {
        &self.is_restored
    }

    /// Enters full-screen mode. Call it again after SIGCONT, as the shell may have changed the modes.
    pub fn enter(&mut self) -> io::Result<()> {
        // crossterm does nothing if it believes that raw mode is still on.
        disable_raw_mode()?;
        enable_raw_mode()?;
        self.is_restored.store(false, Ordering::SeqCst);
        #[cfg(unix)]
        io::Write::write_all(&mut io::stdout(), NUMERIC_KEYPAD)?;
        execute!(io::stdout(), EnterAlternateScreen, ENABLE_MOUSE)?;
        self.has_mouse = true;
        // Old Windows consoles refuse this, and the game can do without.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.clear()
    }

    /// Clears the window, so that the next frame is painted whole.
    pub fn clear(&mut self) -> io::Result<()> {
        // `Terminal::clear` would ask where the cursor is, and the input thread would eat the reply.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// While the game does not capture the mouse, the terminal uses it to select text.
    pub fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        if self.has_mouse == is_wanted || self.is_restored.load(Ordering::SeqCst) {
            return Ok(());
        }
        self.has_mouse = is_wanted;
        if is_wanted {
            execute!(io::stdout(), ENABLE_MOUSE)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }

    pub fn restore(&self) {
        restore(&self.is_restored);
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if !self.is_restored.load(Ordering::SeqCst) {
            self.terminal.draw(render)?;
        }
        Ok(())
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        self.restore();
    }
}

/// Idempotent. It ignores errors, because the terminal may have been closed.
fn restore(is_restored: &AtomicBool) {
    if !is_restored.load(Ordering::SeqCst) {
        // One at a time, since a console that refuses one must still get the others.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
        is_restored.store(true, Ordering::SeqCst);
    }
}
