//! Bots for the tests, as shell scripts, so that the tests need nothing installed.

use std::{
    fs,
    path::PathBuf,
    process::Command,
    thread::{self, JoinHandle},
};

use tempfile::{TempDir, tempdir};

/// Reads a turn of CodinGame's protocol, and leaves its first and last legal moves in `$first` and `$last`.
/// `printf "$list"` prints their number and all of them again.
const READ_TURN: &str = r#"turn() {
    read -r theirs && read -r count && read -r first || exit 0
    last=$first; list="$count\n$first\n"
    while [ "$count" -gt 1 ]; do read -r last; list="$list$last\n"; count=$((count - 1)); done
}
"#;

/// Always takes the first legal move.
pub const FIRST_MOVE: &str = r#"while turn; do echo "$first"; done"#;

/// A script in a folder of its own, which `$here` names.
pub struct ScriptedBot(TempDir);

impl ScriptedBot {
    pub fn new(script: &str) -> Self {
        let folder = tempdir().unwrap();
        let text = format!("here='{}'\n{READ_TURN}{script}\n", folder.path().display());
        fs::write(folder.path().join("bot.sh"), text).unwrap();
        Self(folder)
    }

    /// As a player on the command line.
    pub fn speaking(&self, protocol: &str) -> String {
        format!("{protocol}:sh '{}'", self.file("bot.sh").display())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What the bot has written to `$here/log`.
    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap_or_default()
    }

    /// A named pipe at `$here/alive`, for the bot's processes to hold open. The thread ends once
    /// all have gone.
    pub fn watch_processes(&self) -> JoinHandle<()> {
        let pipe = self.file("alive");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        thread::spawn(move || drop(fs::read(pipe).unwrap()))
    }
}
