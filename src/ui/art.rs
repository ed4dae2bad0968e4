//! Large marks, computed at any size from half-block pixels, which are about square.

use ratatui::{layout::Rect, style::Style, text::Line};
use tictactoe::Mark;

use super::canvas::{Canvas, middle};

/// Draws `mark`, `pixels` a side, in the middle of `area`.
pub fn draw(canvas: &mut Canvas, area: Rect, mark: Mark, pixels: u16, style: Style) {
    // In ASCII, a small X and a small O are the same smudge, so the letter stands in.
    let size = if canvas.ascii && pixels < 8 {
        0
    } else {
        i32::from(pixels)
    };
    for at in area.positions() {
        // Twice the distance from the middle, which keeps the centres of pixels whole numbers.
        let x = 2 * i32::from(at.x - area.x) + 1 - i32::from(area.width);
        let y = 4 * i32::from(at.y - area.y) + 1 - 2 * i32::from(area.height);
        let block = match (is_inked(mark, size, x, y), is_inked(mark, size, x, y + 2)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        canvas.put(at.x, at.y, block, style);
    }
    if size == 0 {
        canvas.line(middle(area), Line::styled(mark.to_string(), style));
    }
}

fn is_inked(mark: Mark, size: i32, x: i32, y: i32) -> bool {
    let stroke = if size < 8 { 1 } else { 2 + size / 16 };
    let (x, y) = (x.abs(), y.abs());
    match mark {
        Mark::X => x < size && y < size && (x - y).abs() <= 2 * (stroke / 2),
        Mark::O => ((size - 2 * stroke).pow(2) + 3..=size.pow(2)).contains(&(x * x + y * y)),
    }
}
