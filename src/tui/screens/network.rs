//! Hosting a match or joining a friend's, and moving a hosted match to another address.

use super::{FormScreen, HelpTopic, LobbyScreen, Screen, Transition};
use crate::{
    control::{Context, MatchCommand},
    matches::{Address, HostOrJoin, MatchSettings},
    net::invitation::parse_invitation,
    tui::{
        event::{Input, Reply},
        form::{Field, FieldKind, Form, FormAction, FormMessage},
        text_field::TextField,
    },
    wording::game_name,
};

#[derive(Clone, Copy)]
enum NetworkRow {
    Listen,
    Host,
    Address,
    Code,
    Join,
}

const ALL_ROWS: &[NetworkRow] = &[
    NetworkRow::Listen,
    NetworkRow::Host,
    NetworkRow::Address,
    NetworkRow::Code,
    NetworkRow::Join,
];

#[derive(Clone, Debug)]
pub struct NetworkScreen {
    /// The first player is the one at this keyboard.
    settings: MatchSettings,
    /// Host goes on with the match in play, instead of beginning a new one.
    hosts_match_in_play: bool,
    /// It names the game that would be hosted.
    intro: String,
    listen: TextField,
    address: TextField,
    code: TextField,
    focus: usize,
    error: Option<String>,
}

impl NetworkScreen {
    pub fn open(settings: MatchSettings, hosts_match_in_play: bool) -> Screen {
        let game = game_name(settings.variant);
        Screen::Network(Self {
            intro: if hosts_match_in_play {
                "Host this match at another address.".to_owned()
            } else {
                format!("Host {game}, or join a friend.")
            },
            hosts_match_in_play,
            settings,
            listen: TextField::long(),
            address: TextField::long(),
            code: TextField::long(),
            // A new match starts on Host, since most people have no address of their own to give.
            focus: if hosts_match_in_play { 0 } else { 1 },
            error: None,
        })
    }

    fn title(&self) -> &'static str {
        if self.hosts_match_in_play {
            "Change address"
        } else {
            "Play a friend"
        }
    }

    fn rows(&self) -> &'static [NetworkRow] {
        if self.hosts_match_in_play {
            &[NetworkRow::Listen, NetworkRow::Host]
        } else {
            ALL_ROWS
        }
    }

    /// What is left out of the address is the default, so `:7334` is another port of every network.
    fn plan_to_host(&self) -> Result<HostOrJoin, String> {
        let (typed, usual) = (self.listen.text(), Address::every_interface());
        let address = match typed.trim() {
            "" => usual,
            port if port.starts_with(':') => format!("{}{port}", usual.host).parse()?,
            whole => whole.parse()?,
        };
        Ok(HostOrJoin::host(&self.settings, address))
    }

    /// The host's whole command may have been pasted into either field.
    fn plan_to_join(&self) -> Result<HostOrJoin, String> {
        let (address, code) = (self.address.text(), self.code.text());
        let from_both = || parse_invitation(&format!("{address} {code}"));
        let invitation = parse_invitation(&address)
            .or_else(|_| parse_invitation(&code))
            .or_else(|_| from_both())?;
        Ok(invitation.accept(&self.settings.players))
    }
}

impl FormScreen for NetworkScreen {
    const IS_PAGE: bool = true;

    fn form(&self) -> Form<'_> {
        let text = |label, field, example: &str| Field {
            label,
            kind: FieldKind::Text {
                field,
                placeholder: example.to_owned(),
            },
            ends_group: false,
        };
        let field = |row| match row {
            NetworkRow::Listen => text(
                "Listen at",
                &self.listen,
                &format!("any network, :{}", Address::DEFAULT_PORT),
            ),
            NetworkRow::Host => Field {
                ends_group: !self.hosts_match_in_play,
                ..Field::button("Host")
            },
            NetworkRow::Address => text("Address", &self.address, "e.g. 192.168.1.5:7333"),
            NetworkRow::Code => text("Code", &self.code, "e.g. K7QP-3MXD"),
            NetworkRow::Join => Field::button("Join"),
        };
        Form {
            title: self.title(),
            fields: self.rows().iter().copied().map(field).collect(),
            focus: self.focus,
            enter: match self.rows()[self.focus] {
                NetworkRow::Listen | NetworkRow::Host => "host",
                NetworkRow::Address if self.plan_to_join().is_err() => "next",
                _ => "join",
            },
            can_go_back: true,
            message: Some(
                self.error
                    .as_deref()
                    .map_or(FormMessage::Intro(&self.intro), FormMessage::Error),
            ),
        }
    }

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        (self.focus, self.error) = (focus, None);
        let plan = match self.rows()[focus] {
            NetworkRow::Listen | NetworkRow::Host => self.plan_to_host(),
            NetworkRow::Address | NetworkRow::Code | NetworkRow::Join => self.plan_to_join(),
        };
        match (action, self.rows()[focus], plan) {
            (Some(FormAction::Edit), NetworkRow::Listen, _) => drop(self.listen.edit(input)),
            (Some(FormAction::Edit), NetworkRow::Address, _) => drop(self.address.edit(input)),
            (Some(FormAction::Edit), NetworkRow::Code, _) => drop(self.code.edit(input)),
            (Some(FormAction::Enter), _, Ok(HostOrJoin::Host(_, address)))
                if self.hosts_match_in_play =>
            {
                return Transition::Pop(Some(Reply::Command(MatchCommand::HostAt(address))));
            }
            (Some(FormAction::Enter), _, Ok(plan)) => {
                return Transition::push(LobbyScreen::open(plan, cx));
            }
            (Some(FormAction::Enter), NetworkRow::Address, _) => self.focus += 1,
            (Some(FormAction::Enter), _, Err(error)) => self.error = Some(error),
            (Some(FormAction::Back), ..) => return Transition::Pop(None),
            _ => {}
        }
        Transition::Stay
    }

    fn help(&self) -> HelpTopic {
        let text = if self.hosts_match_in_play {
            "Type the address or the port to listen at, such as :7334. The match keeps its code, \
             and your friend joins it again at the new address."
        } else {
            "The host's screen shows an address and a code, and the friend types both here. A host \
             may name the address or the port to listen at, such as :7334. Your name and the game \
             are those of the home screen."
        };
        HelpTopic::new(self.title(), text)
    }
}
