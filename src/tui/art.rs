//! The pictures of large marks, from `assets/marks`, and the blocks that they are made of.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    symbols::pixel::QUADRANTS,
    widgets::Widget,
};
use tictactoe::Mark;

use super::theme::{Theme, put};

/// The pictures of one size. Their file has four, one below the other: X, O, and both again in ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkArt {
    rows: u16,
    pictures: &'static str,
}

impl MarkArt {
    /// The smallest that stands between the lines of a grid.
    pub const SMALLEST: Self = Self {
        rows: 3,
        pictures: include_str!("../../assets/marks/3-rows.txt"),
    };
    pub const USUAL: Self = Self {
        rows: 5,
        pictures: include_str!("../../assets/marks/5-rows.txt"),
    };
    /// Nine of the smallest and their lines fit into this one.
    pub const LARGEST: Self = Self {
        rows: 11,
        pictures: include_str!("../../assets/marks/11-rows.txt"),
    };
    pub const LARGEST_FIRST: [Self; 5] = [
        Self::LARGEST,
        Self {
            rows: 9,
            pictures: include_str!("../../assets/marks/9-rows.txt"),
        },
        Self {
            rows: 7,
            pictures: include_str!("../../assets/marks/7-rows.txt"),
        },
        Self::USUAL,
        Self::SMALLEST,
    ];

    /// A disc for X and a ring for O, with one outline. Their last half row is blank, to part them from the stone below.
    pub const STONES_LARGEST_FIRST: [Self; 4] = [
        Self {
            rows: 5,
            pictures: include_str!("../../assets/marks/stone-5-rows.txt"),
        },
        Self {
            rows: 4,
            pictures: include_str!("../../assets/marks/stone-4-rows.txt"),
        },
        Self {
            rows: 3,
            pictures: include_str!("../../assets/marks/stone-3-rows.txt"),
        },
        Self {
            rows: 2,
            pictures: include_str!("../../assets/marks/stone-2-rows.txt"),
        },
    ];

    pub fn size(self) -> Size {
        Size::new(2 * self.rows + 1, self.rows)
    }

    pub fn picture(self, mark: Mark, ascii: bool) -> impl Iterator<Item = &'static str> {
        let place = match (mark, ascii) {
            (Mark::X, false) => 0,
            (Mark::O, false) => 1,
            (Mark::X, true) => 2,
            (Mark::O, true) => 3,
        };
        let rows = usize::from(self.rows);
        self.pictures.lines().skip(place * rows).take(rows)
    }
}

/// The one character that stands for a stone: a disc for X, and a ring for O. Where colour tells them apart, the
/// ring is filled, so that the two weigh the same.
pub fn stone_of(mark: Mark, theme: Theme) -> char {
    match mark {
        _ if theme.ascii => letter_of(mark),
        Mark::X => '●',
        Mark::O if theme.ink(Mark::O) != theme.ink(Mark::X) => '◉',
        Mark::O => '○',
    }
}

pub fn letter_of(mark: Mark) -> char {
    match mark {
        Mark::X => 'X',
        Mark::O => 'O',
    }
}

/// The place of `c` in [`QUADRANTS`]. From the lowest, its bits are the top left, top right, bottom left and
/// bottom right quarter of the character.
pub fn quarters_of(c: char) -> usize {
    QUADRANTS.iter().position(|&block| block == c).unwrap_or(0)
}

/// How far a mark has faded. A large one is then drawn as a shade, which shows without colour.
#[derive(Clone, Copy)]
pub enum Fade {
    Solid,
    Half,
    Faint,
}

/// One large mark.
pub struct MarkWidget {
    pub mark: Mark,
    pub art: MarkArt,
    pub fade: Fade,
    pub theme: Theme,
}

impl Widget for MarkWidget {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let picture = self.art.picture(self.mark, self.theme.ascii);
        for (y, line) in (area.top()..area.bottom()).zip(picture) {
            let characters = (area.left()..area.right()).zip(line.chars());
            for (x, c) in characters.filter(|&(_, c)| c != ' ') {
                let c = match self.fade {
                    Fade::Solid => c,
                    // A shade fills its character, so it would make a blot of a mere corner.
                    _ if quarters_of(c).count_ones() == 1 => continue,
                    Fade::Half => '▒',
                    Fade::Faint => '░',
                };
                put(buf, (x, y), c, self.theme.ink(self.mark));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_x_weighs_what_an_o_does() {
        for art in MarkArt::LARGEST_FIRST {
            let [x, o] = [Mark::X, Mark::O].map(|mark| -> u32 {
                let characters = art.picture(mark, false).flat_map(str::chars);
                characters.map(|c| quarters_of(c).count_ones()).sum()
            });
            assert!(
                x > 0 && 8 * x.abs_diff(o) <= x.max(o),
                "{} rows: {x} and {o}",
                art.rows
            );
        }
    }
}
