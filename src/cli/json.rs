//! JSON output that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use tictactoe::Cell;

use crate::notation::text::is_terminal_control;

/// A cell as `[row, column]`, both from 0.
pub fn point(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

pub fn points(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().copied().map(point).collect()
}

/// Writes `value` as one line of JSON that is safe to show on a terminal.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    /// JSON itself only escapes the control codes below the space.
    struct JsonEscaper;

    impl Formatter for JsonEscaper {
        fn write_string_fragment<W: ?Sized + Write>(
            &mut self,
            out: &mut W,
            text: &str,
        ) -> io::Result<()> {
            text.chars().try_for_each(|c| {
                if is_terminal_control(c) {
                    write!(out, "\\u{:04x}", u32::from(c))
                } else {
                    write!(out, "{c}")
                }
            })
        }
    }

    value.serialize(&mut Serializer::with_formatter(&mut *out, JsonEscaper))?;
    writeln!(out)
}
