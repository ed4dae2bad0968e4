//! Saving a round for other programs.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path,
};

use crate::notation::text::escaped;

/// Writes `sgf` to the first of `tictactoe-1.sgf`, `tictactoe-2.sgf` and so on that the current folder does not
/// have. The path, or the cause of a failure, is safe to print.
pub fn export(sgf: &str) -> Result<String, String> {
    write_new_file(sgf).map_err(|error| error.to_string())
}

fn write_new_file(text: &str) -> io::Result<String> {
    let mut number = 0;
    loop {
        number += 1;
        let path = path::absolute(format!("tictactoe-{number}.sgf"))?;
        match File::create_new(&path) {
            Ok(mut file) => {
                (file.write_all(text.as_bytes())).inspect_err(|_| drop(fs::remove_file(&path)))?;
                return Ok(escaped(&path.to_string_lossy()));
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
}
