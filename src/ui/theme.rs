//! Every style, named by its role. The background is always the player's own.

use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};
use tictactoe::Mark;

use crate::app::{Colours, status::Tone};

#[derive(Clone, Copy)]
pub struct Theme {
    x: Style,
    o: Style,
    /// Grid lines, borders, and whatever steps back.
    pub faint: Style,
    /// Hints and warnings.
    pub accent: Style,
}

impl Theme {
    pub const STRONG: Style = Style::new().bold();
    pub const SELECTED: Style = Style::new().bold().reversed();

    /// Blue against a warm colour stays distinct in the common kinds of colour blindness, and these
    /// mid-tones read on white and on black.
    pub fn new(colours: Colours) -> Self {
        let coloured = |colours: [Color; 4]| colours.map(|colour| Style::new().fg(colour));
        let [x, o, faint, accent] = match colours {
            Colours::BlueOrange => coloured([33, 166, 244, 134].map(Color::Indexed)),
            Colours::Terminal => coloured([
                Color::LightBlue,
                Color::LightRed,
                Color::DarkGray,
                Color::Magenta,
            ]),
            Colours::None => [Style::new(), Style::new(), Style::new().dim(), Style::new()],
        };
        Self {
            x: x.bold(),
            o: o.bold(),
            faint,
            accent: accent.bold(),
        }
    }

    pub fn mark(self, mark: Mark) -> Style {
        if mark == Mark::X { self.x } else { self.o }
    }

    pub fn tone(self, tone: Tone) -> Style {
        match tone {
            Tone::Player(mark) => self.mark(mark),
            Tone::Neutral => Self::STRONG,
            Tone::Warning => self.accent,
        }
    }
}

/// Replaces the characters that we draw with by their ASCII likenesses. It works on the finished
/// frame and leaves names alone, so a new drawing character needs a line here.
pub fn to_ascii(buf: &mut Buffer) {
    for cell in &mut buf.content {
        let likeness = match cell.symbol() {
            "─" | "━" => "-",
            "│" => "|",
            "┼" | "╭" | "╮" | "╰" | "╯" | "┏" | "┓" | "┗" | "┛" => "+",
            "█" => "#",
            "▀" => "\"",
            "▄" => ",",
            "←" | "◂" => "<",
            "→" | "▸" => ">",
            "↑" => "^",
            "↓" => "v",
            "·" => ".",
            "•" => "@",
            "◆" => "*",
            "…" => "~",
            _ => continue,
        };
        cell.set_symbol(likeness);
    }
}
