//! How a game ends, and the last thing that it says.

use std::io::{self, Write};

use super::Exit;

#[must_use]
pub struct Farewell {
    pub(super) exit: io::Result<Exit>,
    /// Why something is not on disk.
    pub(super) trouble: Option<String>,
}

impl Farewell {
    /// Call it once the terminal is the shell's again, so that a warning stays in view.
    pub fn take_leave(self) -> anyhow::Result<()> {
        if let Some(why) = self.trouble {
            let _ = writeln!(
                io::stderr(),
                "warning: not everything could be saved. {why}"
            );
        }
        match self.exit? {
            Exit::Quit => Ok(()),
            Exit::Failed(trouble) => Err(anyhow::anyhow!("{trouble}.")),
            #[cfg(unix)]
            Exit::Killed(signal) => Ok(super::signals::exit_with_signal(signal)?),
        }
    }
}
