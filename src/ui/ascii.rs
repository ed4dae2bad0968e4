//! The ASCII likeness of each character that we draw with.

use ratatui::buffer::Buffer;

/// Works on the finished frame and leaves names alone, so a new drawing character needs a line here.
pub fn translate(buf: &mut Buffer) {
    for cell in &mut buf.content {
        let likeness = match cell.symbol() {
            "─" => "-",
            "━" | "═" => "=",
            "│" => "|",
            "╷" => ",",
            "╵" => "'",
            "┃" | "█" | "║" | "╋" | "╔" | "╗" | "╚" | "╝" => "#",
            "╲" => "\\",
            "╱" => "/",
            "┼" | "╭" | "╮" | "╰" | "╯" => "+",
            "┏" | "┓" | "┗" | "┛" => "#",
            "▐" | "▌" => " ",
            "←" | "◂" | "◄" => "<",
            "→" | "▸" | "►" => ">",
            "↑" | "▲" => "^",
            "↓" => "v",
            "·" => ".",
            "░" | "•" => ":",
            "◆" => "*",
            "◇" => "~",
            "…" => "~",
            _ => continue,
        };
        cell.set_symbol(likeness);
    }
}
