//! A screen's table of keys. One table says what a key does, and feeds the footer and the help.

use super::event::{Input, Key, Step};

/// How much an entry wants a place in the footer. The lowest go first when it is too narrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Low,
    Normal,
    High,
}

/// What the player is told about a key, or a group of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyHint {
    /// The key as the footer and the help write it.
    pub label: &'static str,
    pub footer: Option<(&'static str, Priority)>,
    pub help: Option<&'static str>,
    /// What a click on the footer's entry presses, if it stands for one action.
    pub button: Option<Key>,
}

impl KeyHint {
    pub fn footer(&mut self, word: &'static str, priority: Priority) -> &mut Self {
        self.footer_if(true, word, priority)
    }

    /// A key that is of no use just now keeps out of the footer, but still answers and has its help.
    pub fn footer_if(
        &mut self,
        is_of_use: bool,
        word: &'static str,
        priority: Priority,
    ) -> &mut Self {
        self.footer = is_of_use.then_some((word, priority));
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
    pub hints: Vec<KeyHint>,
}

impl<A: Clone> Keymap<A> {
    pub fn new() -> Self {
        Self {
            actions: Vec::new(),
            hints: Vec::new(),
        }
    }

    /// Any of `keys` does `action`.
    pub fn bind(&mut self, label: &'static str, keys: &[Key], action: A) -> &mut KeyHint {
        self.actions
            .extend(keys.iter().map(|&key| (key, action.clone())));
        self.add_hint(label, keys.first().copied())
    }

    /// The key is the one character of `label`.
    pub fn bind_char(&mut self, label: &'static str, action: A) -> &mut KeyHint {
        self.bind(label, &Vec::from_iter(label.chars().map(Key::Char)), action)
    }

    /// Space does the same.
    pub fn bind_enter(&mut self, action: A) -> &mut KeyHint {
        self.bind("enter", &[Key::Enter, Key::Char(' ')], action)
    }

    /// Keys with an action each, which are explained together.
    pub fn bind_each(
        &mut self,
        label: &'static str,
        actions: impl IntoIterator<Item = (Key, A)>,
    ) -> &mut KeyHint {
        self.actions.extend(actions);
        self.add_hint(label, None)
    }

    pub fn bind_up_down(&mut self, action: impl Fn(Step) -> A) -> &mut KeyHint {
        let up = [Key::Up, Key::BackTab].map(|key| (key, action(Step::Previous)));
        let down = [Key::Down, Key::Tab].map(|key| (key, action(Step::Next)));
        self.bind_each("↑↓", up.into_iter().chain(down))
    }

    pub fn bind_left_right(&mut self, action: impl Fn(Step) -> A) -> &mut KeyHint {
        self.bind_each(
            "←→",
            [
                (Key::Left, action(Step::Previous)),
                (Key::Right, action(Step::Next)),
            ],
        )
    }

    pub fn bind_back(&mut self, action: A) -> &mut KeyHint {
        self.bind("esc", &[Key::Esc], action)
            .footer("back", Priority::High)
            .help("go back")
    }

    pub fn action(&self, key: Key) -> Option<A> {
        let (_, action) = self.actions.iter().find(|(bound, _)| *bound == key)?;
        Some(action.clone())
    }

    /// The action of a key, or of the wheel, which stands for the up and down keys.
    pub fn action_for(&self, input: &Input) -> Option<A> {
        match *input {
            Input::Key(key) => self.action(key),
            Input::Wheel(Step::Previous) => self.action(Key::Up),
            Input::Wheel(Step::Next) => self.action(Key::Down),
            _ => None,
        }
    }

    fn add_hint(&mut self, label: &'static str, button: Option<Key>) -> &mut KeyHint {
        let index = self.hints.len();
        self.hints.push(KeyHint {
            label,
            footer: None,
            help: None,
            button,
        });
        &mut self.hints[index]
    }
}

/// The actions that are available on every screen.
#[derive(Clone, Copy)]
pub enum GlobalAction {
    Help,
    Quit,
}

/// While a text field has the focus, `?` and `q` are letters.
pub fn global_keymap(is_typing: bool, offers_help: bool) -> Keymap<GlobalAction> {
    let mut keys = Keymap::new();
    let help = if is_typing {
        keys.bind("f1", &[Key::F1], GlobalAction::Help)
    } else {
        keys.bind("?", &[Key::Char('?'), Key::F1], GlobalAction::Help)
    };
    help.footer_if(offers_help, "help", Priority::High)
        .help("this help");
    let quit = if is_typing {
        // Ctrl-C never reaches a keymap, so this is only its hint.
        keys.bind("ctrl-c", &[], GlobalAction::Quit)
    } else {
        keys.bind_char("q", GlobalAction::Quit)
    };
    quit.footer("quit", Priority::High).help("quit");
    keys
}
