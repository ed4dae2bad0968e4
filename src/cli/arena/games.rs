//! What both of the arena's reports say about games.

use std::io::{self, Write};

use serde::Serialize;
use tictactoe::{Cell, Outcome};

use crate::{
    bots::{
        Offence,
        referee::{Contestant, FinishedGame},
    },
    matches::{BySeat, RoundResult, Score, Seat},
    notation::{DigitLayout, share_command},
    wording::counted,
};

/// Each kind of offence is shown once for each player, and the rest are counted.
pub fn write_forfeits(
    out: &mut impl Write,
    games: &[FinishedGame],
    names: &BySeat<String>,
) -> io::Result<()> {
    let forfeits = games.iter().filter_map(|game| {
        let (seat, forfeit) = (game.seat_of(game.game.turn()), game.forfeit.as_ref()?);
        Some((
            (seat.number(), forfeit.offence.keyword()),
            seat,
            forfeit,
            game,
        ))
    });
    let mut forfeits: Vec<_> = forfeits.collect();
    forfeits.sort_by_key(|&(kind, .., game)| (kind, game.game.moves().len()));
    for alike in forfeits.chunk_by(|a, b| a.0 == b.0) {
        let (_, seat, forfeit, game) = alike[0];
        let (name, games, offence) = (&names[seat], counted(alike.len(), "game"), &forfeit.offence);
        let example = if alike.len() > 1 {
            "In one of them it"
        } else {
            "It"
        };
        writeln!(out, "\n{name} forfeited {games}. {example} {offence}.")?;
        if let Some(advice) = offence.advice() {
            writeln!(out, "{advice}")?;
        }
        if let Offence::Timeout(_) = offence {
            writeln!(
                out,
                "That limit includes a margin. If it needs longer, raise --time."
            )?;
        }
        if !game.game.moves().is_empty() {
            writeln!(
                out,
                "The position: {}",
                share_command(&game.game, DigitLayout::Phone)
            )?;
        }
        if !forfeit.stderr.is_empty() {
            writeln!(out, "Its standard error ended with:")?;
        }
        for line in &forfeit.stderr {
            writeln!(out, "  | {line}")?;
        }
    }
    Ok(())
}

/// A bot goes by the name of its file.
pub fn short_name(contestant: &Contestant) -> String {
    let file_name = contestant.bot().map(|bot| bot.file_name().to_owned());
    file_name.unwrap_or_else(|| contestant.to_string())
}

pub fn score_of(games: &[FinishedGame]) -> Score {
    let results = games.iter().map(FinishedGame::result);
    results.fold(Score::default(), Score::with)
}

/// For the first player.
pub fn tally(Score { wins, draws }: Score) -> String {
    let (won, lost) = (wins[Seat::First], wins[Seat::Second]);
    format!("won {won}, drawn {draws}, lost {lost}")
}

pub fn points(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| [cell.row, cell.col]).collect()
}

/// For the first player.
#[derive(Serialize)]
pub struct ScoreJson {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl From<Score> for ScoreJson {
    fn from(Score { wins, draws }: Score) -> Self {
        Self {
            wins: wins[Seat::First],
            draws,
            losses: wins[Seat::Second],
        }
    }
}

#[derive(Serialize)]
pub struct GameJson {
    opener: u8,
    moves: Vec<[usize; 2]>,
    winner: Option<u8>,
    reason: String,
    forfeit: Option<&'static str>,
    command: String,
}

impl From<&FinishedGame> for GameJson {
    fn from(finished: &FinishedGame) -> Self {
        Self {
            opener: finished.opener.number(),
            moves: points(finished.game.moves()),
            winner: match finished.result() {
                RoundResult::Won(seat) => Some(seat.number()),
                RoundResult::Drawn => None,
            },
            reason: reason(finished),
            forfeit: (finished.forfeit.as_ref()).map(|forfeit| forfeit.offence.keyword()),
            command: share_command(&finished.game, DigitLayout::Phone),
        }
    }
}

fn reason(finished: &FinishedGame) -> String {
    let game = &finished.game;
    match (&finished.forfeit, game.outcome()) {
        (Some(forfeit), _) => {
            let seat = finished.seat_of(game.turn()).number();
            let mut reason = format!("player {seat} {}", forfeit.offence);
            if !forfeit.stderr.is_empty() {
                reason += &format!(
                    ". Its standard error ended with: {}",
                    forfeit.stderr.join(" | ")
                );
            }
            reason
        }
        (None, Outcome::Win(win)) => game.describe_line(win.lines()[0]),
        (None, Outcome::Draw | Outcome::Open) => "a draw".to_owned(),
    }
}
