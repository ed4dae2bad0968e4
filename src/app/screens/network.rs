//! Hosting the match that has been set up, or joining a friend's.

use super::{Behaviour, LobbyScreen, Topic, Transition};
use crate::{
    app::{
        Input, Legend, Shared, TextField,
        form::{Control, Field, Form, Gesture, Remark},
        friend::{Plan, read_invitation},
    },
    matches::{Address, Settings},
};

#[derive(Clone, Copy)]
enum Item {
    Listen,
    Host,
    Address,
    Code,
    Join,
}

const ITEMS: [Item; 5] = [
    Item::Listen,
    Item::Host,
    Item::Address,
    Item::Code,
    Item::Join,
];

#[derive(Clone, Debug)]
pub struct NetworkScreen {
    /// The first player is the one at this keyboard.
    settings: Settings,
    /// It names the game that would be hosted.
    preface: String,
    listen: TextField,
    address: TextField,
    code: TextField,
    focus: usize,
    objection: Option<&'static str>,
}

impl NetworkScreen {
    pub fn new(settings: Settings) -> Self {
        let game = settings.variant.guide().label;
        Self {
            preface: format!("Host {game}, or join a friend."),
            settings,
            listen: TextField::long(),
            address: TextField::long(),
            code: TextField::default(),
            // On Host, since most people have no address of their own to give.
            focus: 1,
            objection: None,
        }
    }

    pub fn form(&self) -> Form<'_> {
        let text = |label, field, example: &str| Field {
            label,
            control: Control::Text {
                field,
                placeholder: example.to_owned(),
            },
            note: None,
        };
        let field = |item| match item {
            Item::Listen => text(
                "Listen at",
                &self.listen,
                &format!("any network, :{}", Address::USUAL_PORT),
            ),
            // The blank line below it parts hosting from joining.
            Item::Host => Field {
                note: Some(""),
                ..Field::button("Host")
            },
            Item::Address => text("Address", &self.address, "e.g. 192.168.1.5:7333"),
            Item::Code => text("Code", &self.code, "e.g. K7QP-3MXD"),
            Item::Join => Field::button("Join"),
        };
        Form {
            title: "Two machines",
            fields: ITEMS.map(field).into(),
            focus: self.focus,
            enter: match ITEMS[self.focus] {
                Item::Listen | Item::Host => "host",
                Item::Address if self.plan_to_join().is_err() => "next",
                _ => "join",
            },
            remark: Some(
                self.objection
                    .map_or(Remark::Preface(&self.preface), Remark::Objection),
            ),
        }
    }

    /// What is left out of the address is the usual, so `:7334` is another port of every network.
    fn plan_to_host(&self) -> Result<Plan, &'static str> {
        let (typed, usual) = (self.listen.text(), Address::every_interface());
        let address = match typed.trim() {
            "" => usual,
            port if port.starts_with(':') => format!("{}{port}", usual.host).parse()?,
            whole => whole.parse()?,
        };
        Ok(Plan::host(&self.settings, address))
    }

    /// The host's whole command may have been pasted as the address.
    fn plan_to_join(&self) -> Result<Plan, &'static str> {
        let (address, code) =
            read_invitation(&format!("{} {}", self.address.text(), self.code.text()))?;
        Ok(Plan::join(address, code, &self.settings))
    }
}

impl Behaviour for NetworkScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        let (focus, gesture) = self.form().read(input);
        (self.focus, self.objection) = (focus, None);
        let plan = match ITEMS[focus] {
            Item::Listen | Item::Host => self.plan_to_host(),
            Item::Address | Item::Code | Item::Join => self.plan_to_join(),
        };
        match (gesture, ITEMS[focus], plan) {
            (Some(Gesture::Edit), Item::Listen, _) => drop(self.listen.edit(input)),
            (Some(Gesture::Edit), Item::Address, _) => drop(self.address.edit(input)),
            (Some(Gesture::Edit), Item::Code, _) => drop(self.code.edit(input)),
            (Some(Gesture::Enter), _, Ok(plan)) => {
                return Transition::push(LobbyScreen::open(plan, shared));
            }
            (Some(Gesture::Enter), Item::Address, _) => self.focus += 1,
            (Some(Gesture::Enter), _, Err(objection)) => self.objection = Some(objection),
            (Some(Gesture::Back), ..) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        let text = "The host's screen shows an address and a code, and the friend types both here. A host may name the address or the port to listen at, such as :7334. Your name and the game are those of the set-up, or of the match in play.";
        Topic::new("Two machines", text)
    }

    fn is_typing(&self) -> bool {
        self.form().is_typing()
    }
}
