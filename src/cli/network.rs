//! `tictactoe host` and `tictactoe join`.

use anyhow::{anyhow, ensure};
use clap::Args;

use super::flags::{GameFlags, PlayingFlags};
use crate::matches::{Address, HostOrJoin, JoinCode, Name, Role, Seat};

#[derive(Debug, Args)]
#[command(mut_args = hide_what_is_not_for_hosts)]
pub struct HostFlags {
    /// Where to wait for the friend; port 0 is any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = Address::every_interface())]
    listen: Address,
    /// Begin a new match, even if this command has one to go on with
    #[arg(long)]
    pub new: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    pub playing: PlayingFlags,
}

#[derive(Debug, Args)]
pub struct JoinFlags {
    /// As the host's screen shows it
    #[arg(value_name = "ADDRESS:PORT")]
    address: Address,
    /// Likewise
    code: JoinCode,
    /// Your name
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    pub playing: PlayingFlags,
}

fn hide_what_is_not_for_hosts(arg: clap::Arg) -> clap::Arg {
    match arg.get_long() {
        Some("vs" | "as" | "moves") => arg.hide(true),
        Some("name") => arg.help("Your name"),
        _ => arg,
    }
}

impl HostFlags {
    pub fn plan(&self) -> anyhow::Result<HostOrJoin> {
        let settings = self.game.settings()?.unwrap_or_default();
        let is_between_people = Seat::BOTH
            .iter()
            .all(|&seat| settings.players[seat].is_human());
        ensure!(
            is_between_people,
            "a hosted match is between two people, so it takes no computer for --vs or --as"
        );
        ensure!(
            self.game.moves.is_none(),
            "a hosted match begins on an empty board, so it takes no --moves"
        );
        let has_one_name = settings.players[Seat::Second].name == Name::of_seat(Seat::Second);
        ensure!(
            has_one_name,
            "the host takes one --name, and the friend gives their own"
        );
        Ok(HostOrJoin::host(&settings, self.listen.clone()))
    }
}

impl JoinFlags {
    pub fn plan(&self) -> anyhow::Result<HostOrJoin> {
        let name = Name::new(self.name.as_deref().unwrap_or_default(), Role::Guest.seat());
        Ok(HostOrJoin::Join(
            self.address.clone(),
            self.code,
            name.map_err(|why| anyhow!("--name: {why}"))?,
        ))
    }
}
