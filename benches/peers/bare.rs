//! The least that a ratatui program can do: a box with a counter that each key changes.

use ratatui::{
    crossterm::event,
    widgets::{Block, Paragraph},
};

fn main() -> std::io::Result<()> {
    ratatui::run(|terminal| {
        for keys in 0_u64.. {
            let counter =
                Paragraph::new(format!("{keys} keys; q to quit")).block(Block::bordered());
            terminal.draw(|frame| frame.render_widget(counter, frame.area()))?;
            if event::read()?
                .as_key_press_event()
                .is_some_and(|key| key.code.is_char('q'))
            {
                break;
            }
        }
        Ok(())
    })
}
