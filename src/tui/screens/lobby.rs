//! The wait before a network match.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
    widgets::Padding,
};

use super::{Component, HelpTopic, HomeScreen, PlayScreen, Screen, Transition, share::COPIED};
use crate::{
    control::{Context, Effect, LobbyController, LobbyEvent, LobbyStatus},
    matches::HostOrJoin,
    net::invitation::join_command,
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{Event, Input, Key},
        keymap::{KeyHint, Keymap, Priority},
        theme::Theme,
        widgets::{height_of, open_panel, wrapped},
    },
    wording::network::{ENCRYPTED, OTHER_VERSION, lobby_status, other_addresses},
};

const WIDTH: u16 = 66;

#[derive(Clone, Debug)]
pub struct LobbyScreen {
    pub controller: LobbyController,
    has_copied: bool,
    has_refused_other_version: bool,
    /// The program was started by `host` or `join`, so a failure ends it.
    is_first_screen: bool,
}

#[derive(Clone, Copy)]
enum LobbyAction {
    Copy,
    TryAgain,
    Back,
}

impl LobbyScreen {
    pub fn open(plan: HostOrJoin, cx: &mut Context) -> Screen {
        Self::with(LobbyController::from_game(plan, cx), false)
    }

    pub fn at_launch(controller: LobbyController) -> Screen {
        Self::with(controller, true)
    }

    fn with(controller: LobbyController, is_first_screen: bool) -> Screen {
        Screen::Lobby(Self {
            controller,
            has_copied: false,
            has_refused_other_version: false,
            is_first_screen,
        })
    }

    fn title(&self) -> &'static str {
        match self.controller.plan() {
            HostOrJoin::Host(..) | HostOrJoin::HostSaved(..) => "Hosting",
            HostOrJoin::Join(..) => "Joining",
        }
    }

    fn join_command(&self) -> Option<String> {
        let (addresses, code) = self.controller.invitation()?;
        Some(join_command(&addresses.likeliest, code))
    }

    fn keymap(&self) -> Keymap<LobbyAction> {
        let mut keys = Keymap::new();
        if self.controller.invitation().is_some() {
            keys.bind_char("c", LobbyAction::Copy)
                .footer("copy", Priority::Normal)
                .help("copy the command");
        }
        if let LobbyStatus::Failed(error) = self.controller.status() {
            let (action, word) = if error.is_transient() {
                (LobbyAction::TryAgain, "try again")
            } else {
                (LobbyAction::Back, "change it")
            };
            keys.bind("enter", &[Key::Enter], action)
                .footer(word, Priority::High)
                .help(word);
        }
        keys.bind_back(LobbyAction::Back);
        keys
    }
}

impl Component for LobbyScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match (self.keymap().action_for(input), self.join_command()) {
            (Some(LobbyAction::Copy), Some(command)) => {
                cx.send(Effect::Copy(command));
                (self.has_copied, self.has_refused_other_version) = (true, false);
            }
            (Some(LobbyAction::TryAgain), _) => self.controller.connect(),
            (Some(LobbyAction::Back), _) if self.is_first_screen => {
                return Transition::replace(match self.controller.plan() {
                    HostOrJoin::Host(settings, _) => HomeScreen::without_a_match(settings),
                    _ => HomeScreen::first(),
                });
            }
            (Some(LobbyAction::Back), _) => return Transition::Pop(None),
            _ => {}
        }
        Transition::Stay
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        let lobby_event = match event {
            Event::Store(event) => self.controller.on_store(event, cx),
            Event::Net(id, event) => self.controller.on_net(*id, event, cx),
            _ => None,
        };
        match lobby_event {
            Some(LobbyEvent::MatchStarted(controller)) => {
                return PlayScreen::switch_to(*controller, cx);
            }
            Some(LobbyEvent::Failed(error)) if self.is_first_screen => cx.send(Effect::Fail(error)),
            Some(LobbyEvent::OtherVersionRefused) => self.has_refused_other_version = true,
            Some(LobbyEvent::Failed(_)) | None => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let ([body, footer], theme) = (body_and_footer(window)?, ui.theme);
        let style = match self.controller.status() {
            LobbyStatus::Failed(_) => theme.accent,
            _ => Theme::STRONG,
        };
        let mut lines = vec![Line::styled(lobby_status(&self.controller), style)];
        if let Some(command) = self.join_command() {
            let remark = if self.has_copied {
                COPIED
            } else {
                "They may add --name and their name."
            };
            lines.extend([Line::default(), Line::styled(command, theme.accent)]);
            let remark = if self.has_refused_other_version {
                Line::styled(format!("{OTHER_VERSION}."), Theme::STRONG)
            } else {
                Line::styled(remark, theme.faint)
            };
            lines.extend([Line::default(), remark]);
            let others = self
                .controller
                .invitation()
                .and_then(|(addresses, _)| other_addresses(addresses));
            lines.extend(others.map(|others| Line::styled(format!("{others}."), theme.faint)));
            lines.push(Line::styled(ENCRYPTED, theme.faint));
            ui.info.has_text_to_copy = true;
        }
        let text = wrapped(lines).centered();
        let height = height_of(&text, body.width.min(WIDTH)) + 4;
        let padding = u16::from(height <= body.height);
        let block = open_panel(self.title(), theme).padding(Padding::vertical(padding));
        ui.render(
            text.block(block),
            body.centered(Length(WIDTH), Length(height)),
        );
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let text = "One of you hosts, and tells the other the address and the code. Only someone with the code gets in. \
                    The guest must be able to reach the host's address. All that they send is encrypted.";
        HelpTopic::new(self.title(), text)
    }
}
