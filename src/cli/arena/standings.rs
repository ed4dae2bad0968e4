//! The table of a round robin.

use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::games::{Roster, ScoreJson, elo_text};
use crate::bots::arena::{elo::round_robin_ratings, results::Results};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    name: String,
    /// Counted from 1, in the order of the command.
    player: usize,
    /// `None` if too few of its games differ.
    elo: Option<f64>,
    elo_interval: Option<[f64; 2]>,
    #[serde(flatten)]
    results: ScoreJson,
}

/// The best first.
pub fn standings(results: &Results, roster: &Roster) -> Vec<Standing> {
    let pairings = Vec::from_iter(results.pairings.iter().map(|it| (it.players, it.pairs)));
    let mut ratings = Vec::from_iter(
        round_robin_ratings(roster.names.len(), &pairings)
            .into_iter()
            .enumerate(),
    );
    ratings.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
    let standings = ratings.into_iter().map(|(player, rating)| {
        let is_rated = results
            .pairings_of(player)
            .any(|(_, it)| it.has_enough_pairs());
        Standing {
            name: roster.names[player].clone(),
            player: player + 1,
            elo: is_rated.then_some(rating.elo),
            elo_interval: is_rated.then_some(rating.interval),
            results: results.score_of(player).into(),
        }
    });
    standings.collect()
}

pub fn write_table(out: &mut impl Write, standings: &[Standing]) -> io::Result<()> {
    let row = |standing: &Standing| {
        let ScoreJson {
            wins,
            draws,
            losses,
        } = standing.results;
        let interval = standing
            .elo_interval
            .map(|ends| ends.map(elo_text).join(" to "));
        let elo = standing.elo.map_or("none".to_owned(), elo_text);
        let [wins, draws, losses] = [wins, draws, losses].map(|count| count.to_string());
        [
            standing.name.clone(),
            elo,
            interval.unwrap_or_default(),
            wins,
            draws,
            losses,
        ]
    };
    let heading = ["Player", "Elo", "95% interval", "Won", "Drawn", "Lost"].map(String::from);
    let rows = Vec::from_iter([heading].into_iter().chain(standings.iter().map(row)));
    let name_columns = rows.iter().map(|row| row[0].width()).max().unwrap_or(0);
    for [name, elo, interval, wins, draws, losses] in rows {
        let padding = " ".repeat(name_columns - name.width());
        writeln!(
            out,
            "{name}{padding} {elo:>6} {interval:>15} {wins:>6} {draws:>6} {losses:>6}"
        )?;
    }
    Ok(())
}
