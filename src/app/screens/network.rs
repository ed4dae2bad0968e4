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
    Host,
    Address,
    Code,
    Join,
}

const ITEMS: [Item; 4] = [Item::Host, Item::Address, Item::Code, Item::Join];

#[derive(Clone, Debug)]
pub struct NetworkScreen {
    /// The first player is the one at this keyboard.
    settings: Settings,
    address: TextField,
    code: TextField,
    focus: usize,
    objection: Option<&'static str>,
}

impl NetworkScreen {
    const PREFACE: &str = "Host the match that you have set up, or join a friend who is hosting.";

    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            address: TextField::long(),
            code: TextField::default(),
            focus: 0,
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
            Item::Host => Field::button("Host"),
            Item::Address => text("Address", &self.address, "192.168.1.5:7333"),
            Item::Code => text("Code", &self.code, "K7QP-3MXD"),
            Item::Join => Field::button("Join"),
        };
        Form {
            title: "Two machines",
            fields: ITEMS.map(field).into(),
            focus: self.focus,
            enter: match ITEMS[self.focus] {
                Item::Host => "host",
                Item::Address if self.plan_to_join().is_err() => "next",
                _ => "join",
            },
            remark: Some(
                self.objection
                    .map_or(Remark::Preface(Self::PREFACE), Remark::Objection),
            ),
        }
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
        match (gesture, ITEMS[focus], self.plan_to_join()) {
            (Some(Gesture::Edit), Item::Address, _) => drop(self.address.edit(input)),
            (Some(Gesture::Edit), Item::Code, _) => drop(self.code.edit(input)),
            (Some(Gesture::Enter), Item::Host, _) => {
                let plan = Plan::host(&self.settings, Address::every_interface());
                return Transition::push(LobbyScreen::open(plan, shared));
            }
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
        let text = "The host's screen shows an address and a code, and the friend types both here. You play under the first name of the set-up.";
        Topic::new("Two machines", text)
    }

    fn is_typing(&self) -> bool {
        self.form().is_typing()
    }
}
