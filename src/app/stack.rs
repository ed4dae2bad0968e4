//! The open screens. The top one has the keys, and Esc returns to the one below.

use std::iter;

use super::{
    Screen, Shared,
    board::BoardAction,
    screens::{Behaviour, LobbyScreen},
};

/// It cannot be empty.
#[derive(Clone, Debug)]
pub struct Stack {
    bottom: Screen,
    above: Vec<Screen>,
}

impl Stack {
    pub fn new(bottom: Screen) -> Self {
        Self {
            bottom,
            above: Vec::new(),
        }
    }

    pub fn bottom(&self) -> &Screen {
        &self.bottom
    }

    pub fn top(&self) -> &Screen {
        self.above.last().unwrap_or(&self.bottom)
    }

    pub fn top_screen_mut(&mut self) -> &mut Screen {
        self.above.last_mut().unwrap_or(&mut self.bottom)
    }

    pub fn top_mut(&mut self) -> &mut dyn Behaviour {
        self.top_screen_mut().behaviour_mut()
    }

    /// From the top down.
    pub fn iter(&self) -> impl Iterator<Item = &Screen> {
        self.above.iter().rev().chain(iter::once(&self.bottom))
    }

    /// From the top down.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Behaviour> {
        self.screens_mut().map(Screen::behaviour_mut)
    }

    /// From the top down.
    fn screens_mut(&mut self) -> impl Iterator<Item = &mut Screen> {
        self.above
            .iter_mut()
            .rev()
            .chain(iter::once(&mut self.bottom))
    }

    pub fn push(&mut self, screen: Screen) {
        self.above.push(screen);
    }

    /// The bottom screen stays.
    pub fn pop(&mut self) {
        self.above.pop();
    }

    /// Leaves only `bottom` beneath the top screen.
    pub fn replace_beneath(&mut self, bottom: Screen) {
        *self = Self {
            bottom,
            above: Vec::from_iter(self.above.pop()),
        };
    }

    /// Closes whatever lies over the uppermost board.
    pub fn uncover_board(&mut self) {
        while self
            .above
            .pop_if(|screen| screen.behaviour().board().is_none())
            .is_some()
        {}
    }

    /// The lobby that has asked the store for a match to go on with.
    pub fn waiting_lobby(&mut self) -> Option<&mut LobbyScreen> {
        self.screens_mut().find_map(|screen| match screen {
            Screen::Lobby(lobby) if lobby.is_looking() => Some(lobby),
            _ => None,
        })
    }

    pub fn tell_board(&mut self, action: BoardAction, shared: &mut Shared) {
        if let Some(screen) = self.iter_mut().find(|screen| screen.board().is_some()) {
            screen.act(action, shared);
        }
    }
}
