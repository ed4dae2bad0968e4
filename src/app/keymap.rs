//! A screen's table of keys. One table says what a key does, and feeds the footer and the help.

use super::{Input, Key, Step};

/// How much an entry wants a place in the footer. The least go first when it is too narrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Spare,
    Useful,
    Vital,
}

/// What the player is told about a key, or a group of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The key as the footer and the help write it.
    pub label: &'static str,
    pub footer: Option<(&'static str, Rank)>,
    pub help: Option<&'static str>,
    /// What a click on the footer's entry presses, if it stands for one action.
    pub button: Option<Key>,
}

impl Legend {
    pub fn footer(&mut self, word: &'static str, rank: Rank) -> &mut Self {
        self.footer_if(true, word, rank)
    }

    /// A key that is of no use just now keeps out of the footer, but still answers and has its help.
    pub fn footer_if(&mut self, is_of_use: bool, word: &'static str, rank: Rank) -> &mut Self {
        self.footer = is_of_use.then_some((word, rank));
        self
    }

    pub fn help(&mut self, text: &'static str) -> &mut Self {
        self.help = Some(text);
        self
    }
}

/// `A` is the screen's own type of action. Where a key is bound twice, the first binding counts.
pub struct Keymap<A> {
    actions: Vec<(Key, A)>,
    pub legends: Vec<Legend>,
}

impl<A: Clone> Keymap<A> {
    pub fn new() -> Self {
        Self {
            actions: Vec::new(),
            legends: Vec::new(),
        }
    }

    /// Any of `keys` does `action`.
    pub fn bind(&mut self, label: &'static str, keys: &[Key], action: A) -> &mut Legend {
        self.actions
            .extend(keys.iter().map(|&key| (key, action.clone())));
        self.explain(label, keys.first().copied())
    }

    /// Keys with an action each, which are explained together.
    pub fn bind_each(
        &mut self,
        label: &'static str,
        actions: impl IntoIterator<Item = (Key, A)>,
    ) -> &mut Legend {
        self.actions.extend(actions);
        self.explain(label, None)
    }

    pub fn bind_up_down(&mut self, action: fn(Step) -> A) -> &mut Legend {
        let up = [Key::Up, Key::BackTab].map(|key| (key, action(Step::Previous)));
        let down = [Key::Down, Key::Tab].map(|key| (key, action(Step::Next)));
        self.bind_each("↑↓", up.into_iter().chain(down))
    }

    pub fn bind_left_right(&mut self, action: fn(Step) -> A) -> &mut Legend {
        self.bind_each(
            "←→",
            [
                (Key::Left, action(Step::Previous)),
                (Key::Right, action(Step::Next)),
            ],
        )
    }

    pub fn bind_back(&mut self, action: A) -> &mut Legend {
        self.bind("esc", &[Key::Esc], action)
            .footer("back", Rank::Vital)
            .help("go back")
    }

    pub fn action(&self, key: Key) -> Option<A> {
        let (_, action) = self.actions.iter().find(|(bound, _)| *bound == key)?;
        Some(action.clone())
    }

    /// The action of a key, or of the wheel, which stands for the up and down keys.
    pub fn read(&self, input: &Input) -> Option<A> {
        match *input {
            Input::Key(key) => self.action(key),
            Input::Wheel(Step::Previous) => self.action(Key::Up),
            Input::Wheel(Step::Next) => self.action(Key::Down),
            _ => None,
        }
    }

    /// The same keys, as a part of a screen that has more.
    pub fn map<B>(self, wrap: fn(A) -> B) -> Keymap<B> {
        let actions = self
            .actions
            .into_iter()
            .map(|(key, action)| (key, wrap(action)));
        Keymap {
            actions: actions.collect(),
            legends: self.legends,
        }
    }

    fn explain(&mut self, label: &'static str, button: Option<Key>) -> &mut Legend {
        let place = self.legends.len();
        self.legends.push(Legend {
            label,
            footer: None,
            help: None,
            button,
        });
        &mut self.legends[place]
    }
}
