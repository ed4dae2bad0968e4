//! A stream of bytes as lines of limited length, however the network splits them.

use std::{
    io::{self, ErrorKind, Read},
    net::TcpStream,
    time::Instant,
};

pub struct Lines {
    pub stream: TcpStream,
    /// What has come after the last whole line.
    rest: Vec<u8>,
}

impl Lines {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            rest: Vec::new(),
        }
    }

    /// A line of at most `longest` bytes, if one is there after reading once at most.
    pub fn poll(&mut self, longest: usize) -> io::Result<Option<Vec<u8>>> {
        if !self.rest.contains(&b'\n') {
            let mut chunk = [0; 2048];
            match self.stream.read(&mut chunk) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => self.rest.extend(&chunk[..count]),
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                Err(error) => return Err(error),
            }
        }
        let end = self.rest.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.rest.len()) > longest {
            return Err(ErrorKind::InvalidData.into());
        }
        Ok(end.map(|end| self.rest.drain(..=end).collect()))
    }

    /// The deadline is for the whole line, so a trickle of bytes cannot put it off.
    pub fn wait(&mut self, longest: usize, deadline: Instant) -> io::Result<Vec<u8>> {
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .filter(|left| !left.is_zero());
            self.stream
                .set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
            if let Some(line) = self.poll(longest)? {
                return Ok(line);
            }
        }
    }
}
