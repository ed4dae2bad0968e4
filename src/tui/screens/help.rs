//! The help for another screen: what it is, its signs and its keys.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Line, Span},
};
use tictactoe::{Game, Mark, Variant};

use super::{Component, Screen, Transition};
use crate::{
    coach::MoveSign,
    control::Context,
    matches::progress::DayResult,
    tui::{
        art::MarkArt,
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{Event, Input, Scroll, Step, WindowFit},
        geometry,
        geometry::{Scale, to_u16},
        keymap::{KeyHint, Keymap, Priority, global_keymap},
        layout::BoardLayout,
        theme::Theme,
        widgets::{day_sign, height_of, panel, scrollbar, styled_sign, wrapped},
    },
};

const WIDTH: u16 = 78;
/// The columns for a key or a sign.
const LABEL_WIDTH: usize = 7;
/// The border, and a blank row or column inside it.
const PADDING: Margin = Margin::new(2, 2);
/// For terminals that draw box characters two columns wide, as CJK ones may. It is on the bottom
/// border, where it needs no scrolling, and at the left, where such a terminal does not displace it.
const ASCII_ADVICE: &str = " Broken lines? Start with --ascii ";

/// What a screen says about itself.
#[derive(Clone, Debug)]
pub struct HelpTopic {
    pub title: String,
    pub text: String,
    /// A few lines that show what the text says.
    pub picture: &'static [&'static str],
    /// The game on the screen, if it has a board. Its size decides what the signs look like.
    pub game: Option<Game>,
    /// Each with its meaning.
    pub signs: Vec<(LegendSymbol, &'static str)>,
}

impl HelpTopic {
    pub fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_owned(),
            game: None,
            signs: Vec::new(),
            picture: &[],
        }
    }
}

/// Something on a board or a graph that the help explains.
#[derive(Clone, Copy, Debug)]
pub enum LegendSymbol {
    Cursor,
    LastMove,
    Hint,
    Related,
    WinningLine,
    Turn,
    Fading,
    FadingLater,
    LosingLine,
    BoardInPlay,
    Destination,
    Shown,
    MoveSign(MoveSign),
    MoveNumbers,
    /// One of the last days, beside a puzzle.
    Day(Option<DayResult>),
}

impl LegendSymbol {
    pub const ON_EVERY_BOARD: [(Self, &str); 5] = [
        (Self::Cursor, "the cursor"),
        (Self::LastMove, "the last move"),
        (Self::Hint, "a hint"),
        (Self::Related, "what the hint speaks of"),
        (Self::WinningLine, "the deciding line"),
    ];

    /// The signs of a board on which `game` is played.
    pub fn on_board_of(game: &Game) -> Vec<(Self, &'static str)> {
        let mut signs = Self::ON_EVERY_BOARD.to_vec();
        signs.push((Self::Turn, "whose turn it is"));
        match game.variant() {
            Variant::Vanishing => signs.extend([
                (Self::Fading, "the mark that goes next"),
                (Self::FadingLater, "the one that goes after it"),
            ]),
            Variant::Misere => {
                signs.retain(|(sign, _)| !matches!(sign, Self::WinningLine));
                signs.push((Self::LosingLine, "the losing line"));
            }
            Variant::Ultimate | Variant::UltimateMostBoards => signs.extend([
                (Self::BoardInPlay, "the board to play in"),
                (Self::Destination, "where the cursor sends"),
            ]),
            _ => {}
        }
        signs
    }
}

#[derive(Clone, Debug)]
pub struct HelpScreen {
    pub topic: HelpTopic,
    pub keys: Vec<KeyHint>,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
enum HelpAction {
    Scroll(Step),
    Back,
}

impl HelpScreen {
    pub fn about(screen: &dyn Component) -> Screen {
        let mut keys = screen.key_hints();
        keys.extend(global_keymap(screen.is_typing(), true).hints);
        Screen::Help(Self {
            topic: screen.help(),
            keys,
            scroll: Scroll::default(),
        })
    }

    fn keymap() -> Keymap<HelpAction> {
        let mut keys = Keymap::new();
        keys.bind_up_down(HelpAction::Scroll)
            .footer("scroll", Priority::Normal);
        keys.bind_back(HelpAction::Back);
        keys.bind_enter(HelpAction::Back);
        keys
    }
}

impl Component for HelpScreen {
    fn on_event(&mut self, event: &Event, _cx: &mut Context) -> Transition {
        if let Event::Drawn(fit) = event {
            self.scroll.on_drawn(*fit);
        }
        Transition::Stay
    }

    fn on_input(&mut self, input: &Input, _cx: &mut Context) -> Transition {
        match Self::keymap().action_for(input) {
            Some(HelpAction::Scroll(step)) => self.scroll.step(step),
            Some(HelpAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        // Keys and signs stand side by side where that fits, and are otherwise one text that scrolls.
        let [body, footer] = body_and_footer(window)?;
        let column = body.centered_horizontally(Length(WIDTH));
        let mut block = panel(&format!("Help: {}", self.topic.title), ui.theme);
        if !ui.cx.options.ascii {
            block = block.title_bottom(ASCII_ADVICE);
        }
        let (keys, signs) = (keys(self, ui.theme), signs(ui, window, self));
        let picture: Vec<Line> = self.topic.picture.iter().copied().map(Line::from).collect();
        let beside_keys = joined([picture.clone(), signs.clone()]);

        let text = wrapped(self.topic.text.as_str());
        let text_height = height_of(&text, column.inner(PADDING).width);
        let height =
            text_height + 1 + to_u16(keys.len().max(beside_keys.len())) + 2 * PADDING.vertical;
        if column.width == WIDTH && height <= column.height {
            let area = column.centered_vertically(Length(height));
            let rows = Layout::vertical([Length(text_height), Fill(1)]).spacing(1);
            let [above, below] = area.inner(PADDING).layout(&rows);
            let [left, right] = below.layout(&Layout::horizontal([Fill(5), Fill(4)]));
            ui.render(block, area);
            ui.render(text, above);
            ui.render(wrapped(keys), left);
            ui.render(wrapped(beside_keys), right);
            return Ok(footer);
        }

        let all = wrapped(joined([
            self.topic.text.lines().map(Line::from).collect(),
            picture,
            keys,
            signs,
        ]));
        let inner = block.inner(column);
        let lines = height_of(&all, inner.width);
        let hidden = usize::from(lines.saturating_sub(inner.height));
        let scroll = self.scroll.first_line(hidden);
        ui.render(all.block(block).scroll((to_u16(scroll), 0)), column);
        scrollbar(ui.buf, inner, scroll, inner.height.into(), lines.into());
        ui.info.fit = WindowFit::Hides(hidden);
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        Self::keymap().hints
    }

    fn help(&self) -> HelpTopic {
        self.topic.clone()
    }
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
fn signs(ui: &DrawContext, window: Rect, help: &HelpScreen) -> Vec<Line<'static>> {
    let theme = ui.theme;
    let layout = help
        .topic
        .game
        .as_ref()
        .and_then(|game| BoardLayout::new(window, game).ok());
    let has_stones = layout.is_some_and(|layout| matches!(layout.style.scale, Scale::Stones(_)));
    let is_drawn = layout.is_some_and(|layout| {
        matches!(
            layout.style.scale,
            Scale::Drawn(_) | Scale::Nested(MarkArt::LARGEST)
        )
    });
    let is_dense = layout.is_some_and(|layout| layout.style.scale == Scale::Dense);
    let rules = help.topic.game.as_ref().map(Game::rules);
    let has_small_stones = is_dense && !theme.ascii && rules.is_some_and(geometry::has_stones);
    let x = theme.mark(Mark::X);
    let picture = |sign| match sign {
        LegendSymbol::Cursor if has_stones => Span::styled("┏ ┓", x),
        LegendSymbol::LastMove if has_stones => Span::styled("► ◄", x),
        LegendSymbol::Cursor if is_drawn => Span::styled("┏━ ━┓", x),
        LegendSymbol::Cursor => Span::styled("[ ]", Theme::STRONG),
        LegendSymbol::LastMove if is_drawn => Span::styled("▲", x),
        LegendSymbol::LastMove if has_small_stones => Span::styled("▸●◂", x),
        LegendSymbol::WinningLine if has_small_stones => Span::styled("● ● ●", x.reversed()),
        LegendSymbol::LastMove => Span::styled("X", x.reversed()),
        LegendSymbol::WinningLine if has_stones => Span::styled("●━●━●", x),
        LegendSymbol::WinningLine => Span::styled("X X X", x.reversed()),
        LegendSymbol::Hint => Span::styled("◆", theme.accent),
        LegendSymbol::Fading if is_drawn => Span::styled("░░░", x),
        LegendSymbol::Fading => Span::styled("x", x.dim()),
        LegendSymbol::FadingLater if is_drawn => Span::styled("▒▒▒", x),
        LegendSymbol::FadingLater => Span::styled("x", theme.ink(Mark::X)),
        LegendSymbol::LosingLine if is_drawn && !theme.ascii => Span::styled("╱ ╱ ╱", theme.accent),
        LegendSymbol::LosingLine => Span::styled("!X!", theme.accent),
        LegendSymbol::BoardInPlay => Span::styled("╔═╗", x),
        LegendSymbol::Destination => Span::styled("► ◄", theme.mark(Mark::O)),
        LegendSymbol::Turn => Span::styled("▸", x),
        LegendSymbol::Shown => Span::styled("▲", Theme::STRONG),
        LegendSymbol::MoveSign(sign) => styled_sign(sign, theme),
        LegendSymbol::MoveNumbers => Span::styled("1 2 3", x),
        LegendSymbol::Day(result) => day_sign(result, theme),
        LegendSymbol::Related if has_stones => Span::styled("◇ ╔═╗", theme.accent),
        LegendSymbol::Related if !is_drawn => Span::styled("◇ ( )", theme.accent),
        LegendSymbol::Related => Span::styled("◇", theme.accent),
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
        let gap = " ".repeat(LABEL_WIDTH.saturating_sub(label.width()));
        Line::from(vec![label, gap.into(), meaning.into()])
    };
    let mut lines: Vec<Line> = entries.map(line).collect();
    if !lines.is_empty() {
        lines.insert(0, Line::styled(heading, theme.accent));
    }
    lines
}
