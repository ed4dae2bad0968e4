//! Before a match with a friend: the host waits, and the guest calls.

use std::mem;

use super::{Behaviour, PlayScreen, Screen, SetupScreen, Topic, Transition};
use crate::{
    app::{
        Input, Key, Keymap, Legend, Rank, Request, Shared,
        board::{Board, BoardAction},
        friend::{Call, CallId, Errand, Letter, News, Plan, Trouble, join_command},
    },
    matches::{Address, BySeat, Code, Link, Match, Name, Players, Role, Settings},
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    /// The store is looking for a match to go on with.
    Looking,
    /// A host knows where it listens, once it does.
    Calling(Code, Option<Address>),
    Failed(Trouble),
}

#[derive(Clone, Debug)]
pub struct LobbyScreen {
    plan: Plan,
    stage: Stage,
    call: CallId,
    has_copied: bool,
    /// The program was started for this alone, so a failure ends it.
    is_the_command: bool,
    errands: Vec<Errand>,
}

#[derive(Clone, Copy)]
enum Action {
    Copy,
    TryAgain,
    Back,
}

impl LobbyScreen {
    /// Hosting from here begins a new match, since Matches is there for the old ones.
    pub fn open(plan: Plan, shared: &mut Shared) -> Screen {
        let mut lobby = Self::new(plan);
        match lobby.plan {
            Plan::Host(..) => lobby.begin(),
            Plan::Join(..) => lobby.look(shared),
        }
        Screen::Lobby(lobby)
    }

    /// With `goes_on`, a kept match that the plan means is opened instead of a new one.
    pub fn as_the_command(plan: Plan, goes_on: bool, shared: &mut Shared) -> Screen {
        let mut lobby = Self {
            is_the_command: true,
            ..Self::new(plan)
        };
        if goes_on {
            lobby.look(shared);
        } else {
            lobby.begin();
        }
        Screen::Lobby(lobby)
    }

    fn new(plan: Plan) -> Self {
        Self {
            plan,
            stage: Stage::Looking,
            call: CallId::default(),
            has_copied: false,
            is_the_command: false,
            errands: Vec::new(),
        }
    }

    /// `kept` as this plan goes on with it. A host may have moved, so the guest calls where it is told to now.
    pub fn going_on_with(&self, kept: Match) -> Match {
        let mut link = kept.link().cloned();
        if let (Plan::Join(address, ..), Some(link)) = (&self.plan, &mut link) {
            link.address = address.clone();
        }
        kept.with_link(link)
    }

    pub fn is_looking(&self) -> bool {
        self.stage == Stage::Looking
    }

    pub fn title(&self) -> &'static str {
        match self.plan {
            Plan::Host(..) => "Hosting",
            Plan::Join(..) => "Joining",
        }
    }

    /// What is going on.
    pub fn sentence(&self) -> String {
        match (&self.stage, &self.plan) {
            (Stage::Failed(trouble), _) => format!("{trouble}."),
            (_, Plan::Join(address, ..)) => format!("Calling {address}..."),
            (_, Plan::Host(settings, _)) => {
                format!(
                    "Waiting for a friend to play {}. They type:",
                    settings.variant.guide().label
                )
            }
        }
    }

    /// What the friend types, once the host listens.
    pub fn command(&self) -> Option<String> {
        match &self.stage {
            Stage::Calling(code, Some(address)) => Some(join_command(address, *code)),
            _ => None,
        }
    }

    /// What stands below the command.
    pub fn remark(&self) -> &'static str {
        if self.has_copied {
            "It has been copied, if your terminal allows that."
        } else {
            "They may add --name and their name."
        }
    }

    /// Whether it has nothing to say yet.
    pub fn is_getting_ready(&self) -> bool {
        matches!(
            (&self.stage, &self.plan),
            (Stage::Looking, _) | (Stage::Calling(_, None), Plan::Host(..))
        )
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.stage, Stage::Failed(_))
    }

    fn look(&self, shared: &mut Shared) {
        shared
            .requests
            .push(Request::FindMatch(Box::new(self.plan.clone())));
    }

    /// Hosts or calls.
    pub fn begin(&mut self) {
        let code = match self.plan {
            Plan::Host(..) => Code::random(),
            Plan::Join(_, code, _) => Some(code),
        };
        self.stage = code.map_or(Stage::Failed(Trouble::NoRandomness), |code| {
            Stage::Calling(code, None)
        });
    }

    fn fail(&mut self, trouble: Trouble) -> Transition {
        self.stage = Stage::Failed(trouble.clone());
        if self.is_the_command {
            Transition::Fail(trouble)
        } else {
            Transition::Stay
        }
    }

    /// The match that the host begins with the friend who has come.
    fn match_with(settings: &Settings, friend: &Name) -> Option<Match> {
        let names = [&settings.players[Role::Host.seat()].name, friend].map(Name::to_string);
        let players = Players::new(BySeat([&names[0], &names[1]]), Role::Host.movers()).ok()?;
        Some(Match::new(Settings {
            players,
            ..settings.clone()
        }))
    }

    /// The board takes over the call, and hears the `news` that began the match.
    fn start(&self, match_: Match, news: News, shared: &mut Shared) -> Transition {
        let mut board = Board::new(match_.with_link(self.call().map(|call| call.link)), None);
        board.session.call = self.call;
        board.act(BoardAction::Resume, shared);
        if let Stage::Calling(_, address) = &self.stage {
            board.session.listening.clone_from(address);
        }
        board.hear(news, shared.now);
        Transition::replace(Screen::Play(PlayScreen { board }))
    }

    fn keymap(&self) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if self.command().is_some() {
            keys.bind("c", &[Key::Char('c')], Action::Copy)
                .footer("copy", Rank::Useful)
                .help("copy the command");
        }
        if let Stage::Failed(trouble) = &self.stage {
            let (action, word) = if trouble.may_pass() {
                (Action::TryAgain, "try again")
            } else {
                (Action::Back, "change it")
            };
            keys.bind("enter", &[Key::Enter], action)
                .footer(word, Rank::Vital)
                .help(word);
        }
        keys.bind_back(Action::Back);
        keys
    }
}

impl Behaviour for LobbyScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match self.keymap().read(input) {
            Some(Action::Copy) => (shared.to_copy, self.has_copied) = (self.command(), true),
            Some(Action::TryAgain) => self.begin(),
            Some(Action::Back) if self.is_the_command => {
                let settings = match &self.plan {
                    Plan::Host(settings, _) => settings.clone(),
                    Plan::Join(..) => Settings::default(),
                };
                return Transition::replace(Screen::Setup(SetupScreen::without_a_match(&settings)));
            }
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        let text = "One of you hosts, and tells the other the address and the code. Only someone with the code gets in. \
                    The two machines must be on one network, and what they send is not encrypted.";
        Topic::new(self.title(), text)
    }

    fn halts_what_is_beneath(&self) -> bool {
        true
    }

    fn call(&self) -> Option<Call> {
        let Stage::Calling(code, listening) = &self.stage else {
            return None;
        };
        let (role, mut address, name) = match self.plan.clone() {
            Plan::Host(_, address) => (Role::Host, address, Name::of_seat(Role::Host.seat())),
            Plan::Join(address, _, name) => (Role::Guest, address, name),
        };
        // Port 0 lets the system choose. The match keeps its choice, so that the friend finds it again.
        address.port = listening
            .as_ref()
            .map_or(address.port, |listening| listening.port);
        Some(Call {
            id: self.call,
            link: Link {
                role,
                address,
                code: *code,
            },
            name,
        })
    }

    fn hear_news(&mut self, news: News, shared: &mut Shared) -> Transition {
        match (&news, &self.plan, &mut self.stage) {
            (News::Listening(address), _, Stage::Calling(_, listening)) => {
                *listening = Some(address.clone())
            }
            (News::Failed(trouble), ..)
            | (News::Letter(Letter::TurnedAway(trouble)), Plan::Join(..), _) => {
                return self.fail(trouble.clone());
            }
            (News::Knock(friend), Plan::Host(settings, _), _) => {
                match Self::match_with(settings, friend) {
                    Some(match_) => return self.start(match_, news, shared),
                    None => self.errands.extend([
                        Errand::Send(Letter::TurnedAway(Trouble::SameName)),
                        Errand::HangUp,
                    ]),
                }
            }
            (News::Letter(Letter::Welcome(round, earlier)), Plan::Join(..), _) => {
                return self.start(Match::brought_in((**round).clone(), *earlier), news, shared);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn take_errands(&mut self) -> Vec<Errand> {
        mem::take(&mut self.errands)
    }
}
