//! The help: keys and signs side by side where that fits, and otherwise one text that scrolls.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Line, Span},
};
use tictactoe::Mark;

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::{
        Fit,
        coach::Harm,
        screens::{HelpScreen, Sign},
    },
    ui::{
        Theme,
        art::Art,
        extent,
        geometry::Scale,
        widgets::{harm_sign, height_of, panel, prospect_sign, scrollbar, wrapped},
    },
};

const WIDTH: u16 = 78;
/// The columns for a key or a sign.
const LABEL: usize = 7;
/// The border, and a blank row or column inside it.
const AROUND: Margin = Margin::new(2, 2);

pub fn draw(scene: &mut Scene, window: Rect, help: &HelpScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    let column = body.centered_horizontally(Length(WIDTH));
    let block = panel(&format!("Help: {}", help.topic.title), scene.theme);
    let (keys, signs) = (keys(help, scene.theme), signs(scene, window, help));
    let picture: Vec<Line> = help.topic.picture.iter().copied().map(Line::from).collect();
    let beside_keys = joined([picture.clone(), signs.clone()]);

    let text = wrapped(help.topic.text.as_str());
    let text_height = height_of(&text, column.inner(AROUND).width);
    let height = text_height + 1 + extent(keys.len().max(beside_keys.len())) + 2 * AROUND.vertical;
    if column.width == WIDTH && height <= column.height {
        let area = column.centered_vertically(Length(height));
        let rows = Layout::vertical([Length(text_height), Fill(1)]).spacing(1);
        let [above, below] = area.inner(AROUND).layout(&rows);
        let [left, right] = below.layout(&Layout::horizontal([Fill(5), Fill(4)]));
        scene.render(block, area);
        scene.render(text, above);
        scene.render(wrapped(keys), left);
        scene.render(wrapped(beside_keys), right);
        return Ok(footer);
    }

    let all = wrapped(joined([
        vec![Line::from(help.topic.text.as_str())],
        picture,
        keys,
        signs,
    ]));
    let inner = block.inner(column);
    let lines = height_of(&all, inner.width);
    let hidden = usize::from(lines.saturating_sub(inner.height));
    let scroll = help.scroll.first_line(hidden);
    scene.render(all.block(block).scroll((extent(scroll), 0)), column);
    scrollbar(scene.buf, inner, scroll, inner.height.into(), lines.into());
    scene.drawn.fit = Fit::Hides(hidden);
    Ok(footer)
}

/// With a blank line between those that are there.
fn joined<'a>(parts: impl IntoIterator<Item = Vec<Line<'a>>>) -> Vec<Line<'a>> {
    let parts: Vec<Vec<Line>> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(&Line::default())
}

fn keys(help: &HelpScreen, theme: Theme) -> Vec<Line<'static>> {
    let entries = help
        .keys
        .iter()
        .filter_map(|key| Some((Span::styled(key.label, Theme::STRONG), key.help?)));
    section("Keys", entries, theme)
}

/// Each sign as the board shows it in this window.
fn signs(scene: &Scene, window: Rect, help: &HelpScreen) -> Vec<Line<'static>> {
    let theme = scene.theme;
    let is_drawn = scene.page(window).is_ok_and(|page| {
        matches!(
            page.look.scale,
            Scale::Drawn(_) | Scale::Nested(Art::LARGEST)
        )
    });
    let x = theme.mark(Mark::X);
    let picture = |sign| match sign {
        Sign::Cursor if is_drawn => Span::styled("┏━ ━┓", x),
        Sign::Cursor => Span::styled("[ ]", Theme::STRONG),
        Sign::LastMove if is_drawn => Span::styled("▲", x),
        Sign::LastMove => Span::styled("X", x.reversed()),
        Sign::WinningLine => Span::styled("X X X", x.reversed()),
        Sign::Advice => Span::styled("◆", theme.accent),
        Sign::Fading if is_drawn => Span::styled("░░░", x),
        Sign::Fading => Span::styled("x", x.dim()),
        Sign::BoardInPlay => Span::styled("╔═╗", x),
        Sign::Destination => Span::styled("► ◄", theme.mark(Mark::O)),
        Sign::Turn => Span::styled("▸", x),
        Sign::Prospect(prospect) => prospect_sign(prospect, theme),
        Sign::Shown => Span::styled("▲", Theme::STRONG),
        Sign::Mistake => harm_sign(Harm::ThrewAwayTheDraw, theme),
        Sign::LargeDrop => harm_sign(Harm::LargeDrop, theme),
        Sign::Concern => Span::styled("◇", theme.accent),
    };
    section(
        "Signs",
        help.topic
            .signs
            .iter()
            .map(|&(sign, meaning)| (picture(sign), meaning)),
        theme,
    )
}

/// A heading and its entries, or nothing if there are none.
fn section(
    heading: &'static str,
    entries: impl Iterator<Item = (Span<'static>, &'static str)>,
    theme: Theme,
) -> Vec<Line<'static>> {
    let line = |(label, meaning): (Span<'static>, &'static str)| {
        let gap = " ".repeat(LABEL.saturating_sub(label.width()));
        Line::from(vec![label, gap.into(), meaning.into()])
    };
    let mut lines: Vec<Line> = entries.map(line).collect();
    if !lines.is_empty() {
        lines.insert(0, Line::styled(heading, theme.accent));
    }
    lines
}
