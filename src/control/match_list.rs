//! The controller of the list of saved matches: resuming one, or deleting it.

use super::Context;
use crate::{
    matches::MatchId,
    store::{MatchListing, MatchSummary, StoreEvent, StoreRequest},
};

#[derive(Clone, Debug)]
pub struct MatchListController {
    /// `None` until the store has read it.
    listing: Option<MatchListing>,
    in_play: Option<MatchId>,
}

impl MatchListController {
    pub fn new(in_play: Option<MatchId>, cx: &mut Context) -> Self {
        cx.ask_store(StoreRequest::ListMatches);
        Self {
            listing: None,
            in_play,
        }
    }

    pub fn listing(&self) -> Option<&MatchListing> {
        self.listing.as_ref()
    }

    pub fn matches(&self) -> &[MatchSummary] {
        self.listing().map_or(&[], |listing| &listing.matches)
    }

    pub fn is_in_play(&self, summary: &MatchSummary) -> bool {
        summary.id.is_some() && summary.id == self.in_play
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        if let StoreEvent::Matches(listing) = event {
            self.listing.get_or_insert_with(|| listing.clone());
        }
    }

    /// Returns true if that match is the one in play. Any other comes as [`StoreEvent::Opened`], read
    /// afresh, since another window may have changed it.
    pub fn resume(&self, row: usize, cx: &mut Context) -> bool {
        match self.matches().get(row) {
            Some(summary) if self.is_in_play(summary) => return true,
            Some(summary) => cx.ask_store(StoreRequest::OpenMatch(summary.file)),
            None => {}
        }
        false
    }

    /// Returns the deleted match if it was the one in play.
    pub fn delete(&mut self, row: usize, cx: &mut Context) -> Option<MatchSummary> {
        let matches = &mut self.listing.as_mut()?.matches;
        let deleted = (row < matches.len()).then(|| matches.remove(row))?;
        cx.ask_store(StoreRequest::DeleteMatch(deleted.file));
        self.is_in_play(&deleted).then_some(deleted)
    }
}
