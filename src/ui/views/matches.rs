//! The kept matches, as a table.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
};

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::{
        KeptMatch, Listing,
        notation::{ago, pairing},
        screens::MatchesScreen,
    },
    matches::Seat,
    ui::{
        extent,
        widgets::{Headings, Showing, TextTable, panel},
    },
};

const WIDTH: u16 = 78;
/// Below this width the table keeps only its first columns.
const WIDE: u16 = 64;
const COLUMNS: Headings = &[("Game", 9), ("Score", 10), ("Moves", 5), ("Played", 12)];
const NARROW_COLUMNS: Headings = &[("Game", 9), ("Score", 5)];

pub fn draw(scene: &mut Scene, window: Rect, screen: &MatchesScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    match &screen.listing {
        Some(listing) if *listing != Listing::default() => table(scene, body, screen, listing),
        Some(_) => scene.message(body, "Matches", "No match is kept yet"),
        None => scene.message(body, "Matches", "Reading…"),
    }
    Ok(footer)
}

fn table(scene: &mut Scene, body: Rect, screen: &MatchesScreen, listing: &Listing) {
    let count = listing.matches.len();
    let area = body.centered(Length(WIDTH), Length(extent(count + 3).min(body.height)));
    let mut block = panel(&format!("Matches: {count}"), scene.theme);
    if listing.unreadable > 0 {
        let warning = format!(" Files that cannot be read: {} ", listing.unreadable);
        block = block.title_bottom(Line::styled(warning, scene.theme.accent));
    }
    let is_wide = body.width >= WIDE;
    let table = TextTable {
        first_heading: "Players",
        headings: if is_wide { COLUMNS } else { NARROW_COLUMNS },
        count,
        texts: &|row| texts(&listing.matches[row], screen, is_wide),
        row_height: 1,
        showing: Showing::Chosen(screen.focus),
        theme: scene.theme,
    };
    let inner = block.inner(area);
    scene.render(block, area);
    scene.render_live(table, inner);
}

fn texts(kept: &KeptMatch, screen: &MatchesScreen, is_wide: bool) -> Vec<String> {
    let wins = kept.score.wins;
    let mut score = format!("{}-{}", wins[Seat::First], wins[Seat::Second]);
    score.extend(
        kept.settings
            .first_to
            .filter(|_| is_wide)
            .map(|wins| format!(", to {wins}")),
    );
    let played = if screen.is_in_play(kept) {
        "in play".to_owned()
    } else {
        ago(kept.age)
    };
    vec![
        pairing(&kept.settings.players),
        kept.settings.variant.guide().label.into_owned(),
        score,
        kept.moves.to_string(),
        played,
    ]
}
