//! `tictactoe host` and `tictactoe join`.

use anyhow::{anyhow, ensure};
use clap::Args;

use super::flags::{GameFlags, PlayingFlags};
use crate::{
    matches::{Address, HostOrJoin, JoinCode, Name, Players, Role, Seat},
    net::invitation::parse_invitation,
};

#[derive(Debug, Args)]
#[command(mut_args = hide_what_is_not_for_hosts)]
pub struct HostFlags {
    /// Where to wait for the friend; port 0 is any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = Address::every_interface())]
    listen: Address,
    /// Begin a new match, even if this command has one to go on with
    #[arg(long)]
    pub new: bool,
    /// Go on with the saved match that has this code
    #[arg(long, conflicts_with = "new")]
    code: Option<JoinCode>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    pub playing: PlayingFlags,
}

#[derive(Debug, Args)]
pub struct JoinFlags {
    /// ADDRESS:PORT and CODE, or the whole command as the host's screen shows it
    #[arg(value_name = "INVITATION", required = true)]
    invitation: Vec<String>,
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
        if let Some(code) = self.code {
            ensure!(
                self.game == GameFlags::default(),
                "--code goes on with a saved match, so it takes no flags that describe a new one"
            );
            return Ok(HostOrJoin::HostSaved(code, self.listen.clone()));
        }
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
        let mut invitation =
            parse_invitation(&self.invitation.join(" ")).map_err(|why| anyhow!(why))?;
        if let Some(name) = &self.name {
            let name = Name::new(name, Role::Guest.seat());
            invitation.name = Some(name.map_err(|why| anyhow!("--name: {why}"))?);
        }
        Ok(invitation.accept(&Players::default()))
    }
}
