//! Taking over the terminal, and giving it back however the program ends.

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
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};

/// Makes the keypad send digits. In application mode it sends codes of its own.
#[cfg(unix)]
const NUMERIC_KEYPAD: &[u8] = b"\x1b>";

/// The full screen. Dropping it restores the terminal.
pub struct TerminalGuard {
    /// Never dropped: ratatui's `Drop` prints its errors, which aborts on a dead terminal.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    released: Arc<AtomicBool>,
}

impl TerminalGuard {
    /// Does not touch the terminal until [`Self::enter`].
    pub fn new() -> io::Result<Self> {
        let released = Arc::new(AtomicBool::new(true));
        let (flag, report) = (Arc::clone(&released), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            restore(&flag);
            report(info);
            // A panic on another thread must not leave the game running on a restored terminal.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 15, io::stdout()));
        Ok(Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
            released,
        })
    }

    /// True while the terminal is the shell's: before entering, and while suspended.
    #[cfg(unix)]
    pub fn released(&self) -> &Arc<AtomicBool> {
        &self.released
    }

    /// Also mends the modes after a stop, during which the shell may have changed them.
    pub fn enter(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        enable_raw_mode()?;
        self.released.store(false, Ordering::SeqCst);
        #[cfg(unix)]
        io::Write::write_all(&mut io::stdout(), NUMERIC_KEYPAD)?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles refuse this, and the game can do without.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.wipe()
    }

    /// Clears the window, so that the next frame is painted whole.
    pub fn wipe(&mut self) -> io::Result<()> {
        // `Terminal::clear` would ask where the cursor is, and the input thread would eat the answer.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    pub fn leave(&self) {
        restore(&self.released);
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if !self.released.load(Ordering::SeqCst) {
            self.terminal.draw(render)?;
        }
        Ok(())
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        self.leave();
    }
}

/// Acts once, and ignores errors: the terminal may be gone.
fn restore(released: &AtomicBool) {
    if !released.load(Ordering::SeqCst) {
        // One at a time, since a console that refuses one must still get the others.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
        released.store(true, Ordering::SeqCst);
    }
}
