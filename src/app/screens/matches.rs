//! The matches that are kept: resuming one, or deleting it.

use super::{Behaviour, ConfirmScreen, Screen, SetupScreen, Topic, Transition};
use crate::{
    app::{
        Input, KeptMatch, Key, Keymap, Legend, Listing, Rank, Report, Request, Shared, Step,
        Target,
        board::BoardAction,
        notation::{ago, pairing},
    },
    matches::{MatchId, Seat},
};

#[derive(Clone, Debug)]
pub struct MatchesScreen {
    /// `None` until the store has read them.
    pub listing: Option<Listing>,
    pub focus: usize,
    in_play: Option<MatchId>,
}

#[derive(Clone, Copy)]
enum Action {
    Choose(Step),
    Jump(usize),
    Resume,
    Delete,
    Back,
}

impl MatchesScreen {
    pub fn new(in_play: Option<MatchId>, shared: &mut Shared) -> Self {
        shared.requests.push(Request::ListMatches);
        Self {
            listing: None,
            focus: 0,
            in_play,
        }
    }

    pub fn is_in_play(&self, kept: &KeptMatch) -> bool {
        kept.id.is_some() && kept.id == self.in_play
    }

    /// A match in one line of words.
    pub fn describe(&self, kept: &KeptMatch) -> String {
        let (settings, wins) = (&kept.settings, kept.score.wins);
        format!(
            "{}, {}, {}-{}, at move {}, {}",
            pairing(&settings.players),
            settings.variant.guide().label,
            wins[Seat::First],
            wins[Seat::Second],
            kept.moves,
            if self.is_in_play(kept) {
                "in play".to_owned()
            } else {
                ago(kept.age)
            }
        )
    }

    fn matches(&self) -> &[KeptMatch] {
        self.listing
            .as_ref()
            .map_or(&[], |listing| &listing.matches)
    }

    fn keymap(&self) -> Keymap<Action> {
        let has_any = !self.matches().is_empty();
        let mut keys = Keymap::new();
        keys.bind_up_down(Action::Choose)
            .footer_if(has_any, "choose", Rank::Spare)
            .help("choose a match");
        keys.bind_each("home", [(Key::Home, Action::Jump(0))])
            .help("the latest");
        keys.bind_each("end", [(Key::End, Action::Jump(usize::MAX))])
            .help("the oldest");
        keys.bind("enter", &[Key::Enter, Key::Char(' ')], Action::Resume)
            .footer_if(has_any, "resume", Rank::Vital)
            .help("resume it");
        keys.bind("d", &[Key::Char('d'), Key::Delete], Action::Delete)
            .footer_if(has_any, "delete", Rank::Vital)
            .help("delete it, after a question");
        keys.bind_back(Action::Back);
        keys
    }

    /// The store answers with the match as it stands now, which another window may have changed.
    pub fn resume(&mut self, row: usize, shared: &mut Shared) -> Transition {
        self.focus = row;
        match self.matches().get(row) {
            Some(kept) if self.is_in_play(kept) => {
                return Transition::BackToBoard(BoardAction::Resume);
            }
            Some(kept) => shared.requests.push(Request::OpenMatch(kept.file)),
            None => {}
        }
        Transition::Stay
    }

    pub fn ask_to_delete(&mut self, row: usize) -> Transition {
        self.focus = row;
        let Some(kept) = self.matches().get(row) else {
            return Transition::Stay;
        };
        let consequence = format!(
            "{}. Its finished rounds stay in the records.",
            self.describe(kept)
        );
        ConfirmScreen::ask(
            "Delete this match?",
            consequence,
            ["No, keep it", "Yes, delete it"],
        )
    }
}

impl Behaviour for MatchesScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        if let Input::Click(Target::Row(row, _)) = *input {
            return self.resume(row, shared);
        }
        let last = self.matches().len().saturating_sub(1);
        match self.keymap().read(input) {
            Some(Action::Choose(step)) => self.focus = step.within(self.focus, last),
            Some(Action::Jump(row)) => self.focus = row.min(last),
            Some(Action::Resume) => return self.resume(self.focus, shared),
            Some(Action::Delete) => return self.ask_to_delete(self.focus),
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn confirmed(&mut self, shared: &mut Shared) -> Transition {
        let Some(listing) = self
            .listing
            .as_mut()
            .filter(|listing| self.focus < listing.matches.len())
        else {
            return Transition::Stay;
        };
        let deleted = listing.matches.remove(self.focus);
        self.focus = self.focus.min(listing.matches.len().saturating_sub(1));
        shared.requests.push(Request::DeleteMatch(deleted.file));
        if self.is_in_play(&deleted) {
            Transition::ReplaceBeneath(Box::new(Screen::Setup(SetupScreen::without_a_match(
                &deleted.settings,
            ))))
        } else {
            Transition::Stay
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Matches",
            "A match is kept from its first move, or from when a friend joins it, until it ends or you delete it. The score counts \
             each player's wins, and \"to 5\" means that five of them end the match. Moves are those of \
             the round that it has come to.",
        )
    }

    fn hear(&mut self, report: &Report) {
        if let Report::Matches(listing) = report {
            self.listing.get_or_insert_with(|| listing.clone());
        }
    }
}
