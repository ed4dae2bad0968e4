//! The network code on its own. `tests/binary` connects real games.

mod addresses;
mod encryption;
mod messages;
mod reading;
