//! The columns that both tabs begin with at every size: the players, the game, and won, drawn and lost.

use crate::{
    matches::{Players, Score, Seat},
    tui::{geometry::to_u16, widgets::PlayerTitle},
};

/// Each of the two players has a line.
pub const ROW_HEIGHT: u16 = 2;

/// The headings and widths after the players' column. A figure is never cut, and the names get the
/// room that the figures do not need.
pub fn headings(scores: impl Iterator<Item = Score>, is_wide: bool) -> Vec<(&'static str, u16)> {
    let figures = scores.flat_map(|Score { wins, draws }| [wins.0[0], wins.0[1], draws]);
    let digits = figures.max().unwrap_or(0).to_string().len();
    let least = if is_wide { digits.max(5) } else { digits };
    let column = |heading: &'static str| (heading, to_u16(heading.len().max(least)));
    let game = ("Game", if is_wide { 11 } else { 9 });
    vec![game, column("Won"), column("Drawn"), column("Lost")]
}

pub fn texts(players: &Players, title: PlayerTitle, game: String, score: Score) -> Vec<String> {
    let [first, second] = Seat::BOTH.map(|seat| title(&players[seat]));
    vec![
        format!("{first}\nvs {second}"),
        game,
        for_each_player(|seat| score.wins[seat]),
        for_each_player(|_| score.draws),
        for_each_player(|seat| score.wins[seat.other()]),
    ]
}

pub fn for_each_player(figure: impl Fn(Seat) -> u32) -> String {
    Seat::BOTH.map(|seat| figure(seat).to_string()).join("\n")
}
