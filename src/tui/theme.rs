//! Every style, named by its role, and the ASCII stand-ins. The background is always the player's own.

use ratatui::{
    buffer::Buffer,
    layout::Position,
    style::{Color, Style},
};
use tictactoe::Mark;

use crate::{store::options::Colours, wording::Tone};

#[derive(Clone, Copy)]
pub struct Theme {
    x: Style,
    o: Style,
    /// The two sides' shares of the review's graph: X's is the foreground, and O's the background.
    pub graph: Style,
    /// Grid lines, borders, and whatever steps back.
    pub faint: Style,
    /// Hints and warnings.
    pub accent: Style,
    /// Large marks have pictures of their own in ASCII.
    pub ascii: bool,
}

impl Theme {
    pub const STRONG: Style = Style::new().bold();
    pub const SELECTED: Style = Style::new().bold().reversed();

    /// Blue against a warm colour stays distinct in the common kinds of colour blindness, and these
    /// mid-tones read on white and on black.
    pub fn new(colours: Colours, ascii: bool) -> Self {
        let ink = |colour| Style::new().fg(colour);
        // The palette's dark grey will not do instead: in Solarized Dark that is the background.
        let dim = Style::new().dim();
        let [x, o, faint, accent] = match colours {
            Colours::BlueOrange => [33, 166, 244, 134].map(Color::Indexed).map(ink),
            Colours::Terminal => [
                ink(Color::LightBlue),
                ink(Color::LightRed),
                dim,
                ink(Color::Magenta),
            ],
            Colours::None => [Style::new(), Style::new(), dim, Style::new()],
        };
        // Darker than the marks, which would otherwise be outweighed by so large an area.
        let graph = match colours {
            // Characters do not cover a background as blocks do.
            _ if ascii => x,
            Colours::BlueOrange => ink(Color::Indexed(25)).bg(Color::Indexed(130)),
            Colours::Terminal => ink(Color::Blue).bg(Color::Red),
            Colours::None => Style::new(),
        };
        Self {
            graph,
            x,
            o,
            faint,
            accent: accent.bold(),
            ascii,
        }
    }

    /// For blocks, which some terminals would show in two shades if they were bold.
    pub fn ink(self, mark: Mark) -> Style {
        match mark {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }

    /// For letters and lines.
    pub fn mark(self, mark: Mark) -> Style {
        self.ink(mark).bold()
    }

    pub fn tone(self, tone: Tone) -> Style {
        match tone {
            Tone::Player(mark) => self.mark(mark),
            Tone::Neutral => Self::STRONG,
            Tone::Warning => self.accent,
        }
    }
}

/// Sets one character, and replaces its style.
pub fn put(buf: &mut Buffer, at: impl Into<Position>, c: char, style: Style) {
    if let Some(cell) = buf.cell_mut(at) {
        cell.reset();
        cell.set_char(c).set_style(style);
    }
}

/// Works on the finished frame and leaves names alone, so a new drawing character needs a line here.
pub fn replace_with_ascii(buf: &mut Buffer) {
    for cell in &mut buf.content {
        let ascii = match cell.symbol() {
            "─" => "-",
            "━" | "═" => "=",
            "│" => "|",
            "▁" | "▂" | "▃" => "_",
            "▄" | "▅" => "=",
            "▆" | "▇" | "╬" => "#",
            "┃" | "█" | "║" | "╋" | "╔" | "╗" | "╚" | "╝" => "#",
            "╲" => "\\",
            "╱" => "/",
            "┼" | "╭" | "╮" | "╰" | "╯" => "+",
            "┌" | "┬" | "┐" | "├" | "┤" | "└" | "┴" | "┘" => "+",
            "┏" | "┓" | "┗" | "┛" => "#",
            "▐" | "▌" => " ",
            "←" | "◂" | "◄" => "<",
            "→" | "▸" | "►" => ">",
            "↑" | "▲" => "^",
            "↓" => "v",
            "·" => ".",
            "░" | "•" => ":",
            "▒" => "%",
            "◆" | "●" => "*",
            "○" => "o",
            "◇" => "~",
            "…" => "~",
            _ => continue,
        };
        cell.set_symbol(ascii);
    }
}
