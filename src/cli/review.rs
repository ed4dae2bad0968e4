//! `tictactoe review`: the coach's review of a round, on the screen, as text or as JSON.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;

use super::{
    flags::{GameFlags, PlayingFlags},
    json::{point, write_json},
    launch,
    record::RecordFlags,
};
use crate::{
    coach::RoundAnalysis,
    control::{LaunchTarget, analyse_round},
    matches::{MatchSettings, Round},
    notation::{
        DigitLayout,
        boards::{self, ParseOptions},
        records,
    },
    wording::coach::review,
};

#[derive(Debug, Args)]
pub struct ReviewFlags {
    /// A game as .psq or SGF, in place of --moves; - is standard input
    #[arg(conflicts_with_all = ["moves", "vs", "play_as", "symbol", "first"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    record: RecordFlags,
    #[command(flatten)]
    game: GameFlags,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: PlayingFlags,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReviewJson {
    turning_point: Option<usize>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: [usize; 2],
    sign: Option<&'static str>,
    better: Option<[usize; 2]>,
    reply: Option<[usize; 2]>,
    reason: Option<String>,
}

impl ReviewFlags {
    pub fn run(&self) -> anyhow::Result<()> {
        let round = match &self.file {
            Some(path) => Some(self.recorded_round(path)?),
            None => self.game.round(self.playing.numpad)?,
        };
        let round = round.filter(|round| !round.moves().is_empty()).context(
            "there is no move to review: give a file or --moves, or open a saved round from History in the game",
        )?;
        if !self.json && launch::has_full_screen(&self.playing) {
            return launch::play(&self.playing, None, |_| LaunchTarget::Review(round));
        }
        let (analysis, digits) = (
            analyse_round(round),
            DigitLayout::of_flag(self.playing.numpad),
        );
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(write_json(&mut out, &to_json(&analysis, digits))?);
        }
        let lines = review::report(&analysis, digits);
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    fn recorded_round(&self, path: &Path) -> anyhow::Result<Round> {
        let bytes = boards::read(
            path,
            ParseOptions {
                empty: &[],
                win: None,
            },
        )?;
        ensure!(
            records::is_record(&bytes),
            "{} is neither a .psq nor an SGF file, and a review needs the moves in their order",
            path.display()
        );
        let (game, recorded, swap2) = self.record.open(&bytes, &self.game.rules)?;
        let mut settings = MatchSettings {
            players: if self.game.name.is_empty() {
                recorded
            } else {
                self.game.players()?
            },
            variant: game.variant(),
            ..MatchSettings::default()
        };
        settings.opener = settings.seat_of(game.opener());
        let Some(swap2) = swap2 else {
            return Ok(Round::of_game(settings, game));
        };
        // Whoever placed the first mark may have ended up with the other side.
        settings.opener = settings.opener.same_if(swap2.proposer_has_opening_side());
        (settings.swap2, settings.symbol) = (true, game.opener());
        Ok(Round::of_game(settings, game).with_swap2(swap2))
    }
}

fn to_json(analysis: &RoundAnalysis, digits: DigitLayout) -> ReviewJson {
    let entry = |(&cell, number)| {
        let comparison = analysis.mistake(number).map(|mistake| &mistake.comparison);
        MoveJson {
            cell: point(cell),
            sign: analysis.sign(number).map(review::sign),
            better: comparison.map(|it| point(it.better)),
            reply: comparison.and_then(|it| it.reply()).map(point),
            reason: review::reason(analysis, number, digits),
        }
    };
    ReviewJson {
        turning_point: analysis.turning_point().map(|mistake| mistake.number),
        moves: analysis
            .round()
            .moves()
            .iter()
            .zip(1..)
            .map(entry)
            .collect(),
    }
}
