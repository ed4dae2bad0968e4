//! Opens another program's record of a game, by its own rules and those of the flags.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
};

use anyhow::ensure;
use clap::Args;
use tictactoe::{Game, Mark, Outcome, Rules, Swap2, Swap2Choice};

use super::{flags::RuleFlags, values};
use crate::{
    matches::{BySeat, Name, PlayerKind, Players, Seat},
    notation::{games, records, text::escaped},
};

#[derive(Debug, Args)]
pub struct RecordFlags {
    /// Which game to take from an SGF file that has several [default: 1]
    #[arg(long = "game", id = "game_number", value_name = "N", conflicts_with = "moves", value_parser = values::positive::<NonZeroUsize>, allow_negative_numbers = true)]
    pub number: Option<NonZeroUsize>,
}

impl RecordFlags {
    /// The game in `bytes`, its players, of whom the first has X, and its opening if that was Swap2.
    pub fn open(
        &self,
        bytes: &[u8],
        flags: &RuleFlags,
    ) -> anyhow::Result<(Game, Players, Option<Swap2>)> {
        let record = records::read(bytes, self.number.unwrap_or(NonZeroUsize::MIN))?;
        let named = flags.named_variant()?.map(|variant| variant.rules());
        let board = named.unwrap_or(Rules::GOMOKU);
        let size = record
            .size
            .or(flags.size)
            .unwrap_or((board.rows(), board.cols()));
        let mut rules = games::rules(size, record.k.or(flags.win).or(named.map(Rules::k)))?;
        // The name gomoku alone leaves the rule to the file.
        let is_allowed = flags.allows(rules.into())?;
        if record.is_exact.unwrap_or(flags.is_exact()) {
            rules = rules.exact();
        }
        let summary = tictactoe::Variant::from(rules).guide().summary;
        ensure!(
            is_allowed || flags.allows(rules.into())?,
            "the file is a game of {summary}, but the flags ask for another"
        );
        let game = records::played(
            rules.into(),
            record.opener.unwrap_or(Mark::X),
            &record.moves,
        )?;

        if record.games_in_file > 1 && self.number.is_none() {
            let games = record.games_in_file;
            note(&format!(
                "the file has {games} games, and this is the first; --game N takes another"
            ));
        }
        let on_board = match game.outcome() {
            Outcome::Win(win) => Some(*win.symbol()),
            Outcome::Draw | Outcome::Open => None,
        };
        if let Some(winner) = record.winner.filter(|&winner| on_board != Some(winner)) {
            note(&format!(
                "the file says that {winner} won, which the board does not show"
            ));
        }
        if record.is_exact.is_none() && on_board.is_some() && records::is_open_if_exact(&game) {
            note("the file names no rule, and with --exact this longer line would not win");
        }
        let swap2 = record.swap2.or(flags.swap2().then(Swap2::default));
        // A mark in place of a choice keeps the side, and choices that the moves do not reach are dropped.
        let moves = game.moves().len();
        let swap2 = swap2.map(|swap2| swap2.assuming(Swap2Choice::Stay, moves).rewound(moves));
        Ok((game, players(&record.names), swap2))
    }
}

/// Two with the same name get their numbers too.
fn players(names: &[String; 2]) -> Players {
    let seated = |is_numbered: bool| {
        let name =
            |seat: Seat| Name::shortened(&names[seat as usize], seat, is_numbered).to_string();
        let names = Seat::BOTH.map(name);
        Players::new(
            BySeat([&names[0], &names[1]]),
            BySeat::<PlayerKind>::default(),
        )
    };
    seated(false).or_else(|_| seated(true)).unwrap_or_default()
}

pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {}", escaped(text));
}
