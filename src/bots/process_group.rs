//! A process group of a bot's own, so that one signal ends all that it starts, and Ctrl-C reaches only us.

use std::{io, process::Command};

/// The group is led by a watchdog, which waits for its input to close and then kills the group. Only we
/// hold that pipe, and the system closes it however we end. So not even `kill -9` leaves a bot behind.
#[cfg(unix)]
pub struct ProcessGroup {
    watchdog: Option<std::process::Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    /// `command` will start in the new group.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        use std::{io::Read, os::unix::process::CommandExt, process::Stdio};

        // It outlasts the signals that a bot may send to its own group, and prints a line once it does.
        const WATCHDOG: &str = "trap '' HUP INT QUIT ABRT ALRM PIPE TERM TSTP USR1 USR2; \
                                echo; read -r line; kill -s KILL 0";
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        if let Some(mut ready) = watchdog.stdout.take() {
            ready.read_exact(&mut [0])?;
        }
        command.process_group(watchdog.id().cast_signed());
        let watchdog = Some(watchdog);
        Ok(Self { watchdog })
    }

    pub fn kill(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The group's id is safe to use only until its leader has been waited for.
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = kill_process_group(Pid::from_child(&watchdog), Signal::KILL);
            let _ = watchdog.wait();
        }
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// On Windows a group only keeps Ctrl-C from the bot.
#[cfg(windows)]
pub struct ProcessGroup;

#[cfg(windows)]
impl ProcessGroup {
    /// `command` will start in the new group.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        Ok(Self)
    }

    pub fn kill(&mut self) {}
}
