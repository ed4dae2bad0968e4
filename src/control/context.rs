//! What every controller and screen is given: the options, the time, and the one outbox of effects.

use std::{mem, time::Duration};

use super::{EngineQuery, EngineTask, Seed};
use crate::{
    matches::{BotCommand, MatchId, Skills, progress::Day},
    net::{Endpoint, EndpointId, NetCommand, NetError},
    store::{StoreRequest, options::Options},
};

/// Something that only the event loop can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Cancels the engine's search, and starts this one if there is one.
    Engine(Option<EngineQuery>),
    /// The player has seen this command, and agrees to its being run.
    ApproveBot(BotCommand),
    Store(StoreRequest),
    Net(NetCommand),
    /// Puts a text on the clipboard, if the terminal allows that.
    Copy(String),
    /// Saves this SGF in a new file of the current folder.
    Export(String),
    Bell,
    Quit,
    /// Ends the program with this error.
    Fail(NetError),
}

#[derive(Clone, Debug)]
pub struct Context {
    pub options: Options,
    /// The adaptive opponent's levels: those that were saved at launch, and every change since.
    pub skills: Skills,
    pub seed: Seed,
    /// The time since the program started.
    pub now: Duration,
    /// Finding the time zone reads files, so the day is worked out only when a puzzle asks for it.
    today: fn() -> Day,
    /// Why saving fails, for as long as it does.
    pub save_error: Option<String>,
    /// The match at the bottom of the stack of screens, for a screen that opens far above it.
    pub match_in_play: Option<MatchId>,
    outbox: Vec<Effect>,
    /// What the engine is working on.
    query: Option<EngineQuery>,
    /// Where the network is listening or connecting.
    endpoint: Option<EndpointId>,
}

impl Context {
    pub fn new(options: Options, seed: Seed, today: fn() -> Day) -> Self {
        Self {
            options,
            skills: Skills::default(),
            seed,
            now: Duration::ZERO,
            today,
            save_error: None,
            match_in_play: None,
            outbox: Vec::new(),
            query: None,
            endpoint: None,
        }
    }

    pub fn today(&self) -> Day {
        (self.today)()
    }

    pub fn send(&mut self, effect: Effect) {
        self.outbox.push(effect);
    }

    pub fn ask_store(&mut self, request: StoreRequest) {
        self.send(Effect::Store(request));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.outbox)
    }

    pub fn query(&self) -> Option<&EngineQuery> {
        self.query.as_ref()
    }

    /// Sets the engine to work on `task`, unless it is already.
    ///
    /// No command starts or cancels a search. After every update the front end derives from its state
    /// the one task that it needs, and that is passed here. So an undo cannot forget to cancel one.
    pub fn set_engine_task(&mut self, task: Option<EngineTask>) {
        let seed = self.seed;
        let query = task.map(|task| EngineQuery { task, seed });
        if self.query != query {
            self.query.clone_from(&query);
            self.send(Effect::Engine(query));
        }
    }

    /// Notes that the engine has answered `query`. Returns false if that answer is stale.
    ///
    /// After an answer to one part, the front end asks for the parts that are left. The same is kept
    /// here, so the engine sees no new task and works on.
    pub fn finish_query(&mut self, query: &EngineQuery) -> bool {
        match &mut self.query {
            Some(current) if current == query => {
                self.query = None;
                true
            }
            Some(current) => current.remove_part(query),
            None => false,
        }
    }

    /// Points the network at `endpoint`, which is derived as the engine's task is. Returns the endpoint
    /// that this stops, if any.
    pub fn set_endpoint(&mut self, endpoint: Option<Endpoint>) -> Option<EndpointId> {
        let id = endpoint.as_ref().map(|endpoint| endpoint.id);
        if self.endpoint == id {
            return None;
        }
        self.send(Effect::Net(
            endpoint.map_or(NetCommand::Stop, NetCommand::Start),
        ));
        mem::replace(&mut self.endpoint, id)
    }
}
