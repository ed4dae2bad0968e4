//! A round as it is saved and as it is sent: its settings and its moves. Reading it replays the moves through
//! the rules, so neither a file nor a host can bring in an illegal position.

use std::{fmt, num::NonZeroU32, ops::Not, path::PathBuf};

use serde::{Deserialize, Serialize};
use tictactoe::{Mark, Skill, Variant};

use super::{BySeat, EarlyEnding, MatchSettings, PlayerKind, Players, Round, Seat};
use crate::notation::move_list;

/// The fields of a [`Round`] in JSON.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundForm {
    #[serde(flatten)]
    variant: Variant,
    #[serde(default, skip_serializing_if = "Not::not")]
    swap2: bool,
    names: BySeat<String>,
    #[serde(rename = "movers")]
    kinds: BySeat<PlayerKind>,
    /// Where each bot runs.
    #[serde(default, skip_serializing_if = "has_no_folder")]
    folders: BySeat<Option<String>>,
    symbol: Mark,
    #[serde(rename = "first")]
    opener: Seat,
    // `Option::deserialize` makes a field required although it may be null, so that a lost one is noticed.
    #[serde(deserialize_with = "Option::deserialize")]
    first_to: Option<NonZeroU32>,
    round: NonZeroU32,
    /// With the choices of Swap2 between them.
    moves: String,
    #[serde(deserialize_with = "Option::deserialize")]
    ending: Option<EarlyEnding>,
    #[serde(flatten)]
    skill: Option<Skill>,
}

fn has_no_folder(folders: &BySeat<Option<String>>) -> bool {
    folders.0 == [None, None]
}

impl From<Round> for RoundForm {
    fn from(round: Round) -> Self {
        let (settings, players) = (round.settings(), round.players());
        let folder = |seat| players[seat].kind.bot()?.folder.as_ref();
        Self {
            variant: settings.variant,
            swap2: settings.swap2,
            names: BySeat::from_fn(|seat| players[seat].name.to_string()),
            kinds: players.player_kinds(),
            folders: BySeat::from_fn(|seat| Some(folder(seat)?.display().to_string())),
            symbol: settings.symbol,
            opener: settings.opener,
            first_to: settings.first_to,
            round: NonZeroU32::new(round.number()).unwrap_or(NonZeroU32::MIN),
            moves: move_list(&round.actions()),
            ending: round.ending(),
            skill: round.skill(),
        }
    }
}

/// What is left of a round whose form breaks the rules: the moves before the first illegal one, and a
/// default for anything else that is wrong.
pub struct DamagedRound(pub Box<Round>);

impl fmt::Display for DamagedRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the round breaks the rules")
    }
}

impl TryFrom<RoundForm> for Round {
    type Error = DamagedRound;

    fn try_from(form: RoundForm) -> Result<Self, DamagedRound> {
        let names = BySeat::from_fn(|seat| form.names[seat].as_str());
        let players = Players::as_saved(names, form.player_kinds());
        let has_valid_players = players.is_ok();
        let nameless = |_| Players::new(BySeat(["", ""]), form.player_kinds());
        let settings = MatchSettings {
            players: players.or_else(nameless).unwrap_or_default(),
            symbol: form.symbol,
            opener: form.opener,
            variant: form.variant,
            swap2: form.swap2 && form.variant.is_resizable(),
            first_to: form.first_to,
        };
        let mut round = Self::new(settings, form.round.get());
        round.set_skill(form.skill.unwrap_or_default());
        let lacks_skill = round.skill().is_some() && form.skill.is_none();

        let mut actions = form.moves.split_whitespace().map(str::parse);
        let is_legal = actions.all(|action| action.is_ok_and(|action| round.act(action).is_ok()))
            && form.ending.is_none_or(|ending| round.end(ending).is_ok());
        if has_valid_players && is_legal && !lacks_skill {
            Ok(round)
        } else {
            Err(DamagedRound(Box::new(round)))
        }
    }
}

impl RoundForm {
    fn player_kinds(&self) -> BySeat<PlayerKind> {
        let mut kinds = self.kinds.clone();
        for seat in Seat::BOTH {
            if let PlayerKind::Bot(bot) = &mut kinds[seat] {
                bot.folder = self.folders[seat].as_ref().map(PathBuf::from);
            }
        }
        kinds
    }
}

/// One word for each [`EarlyEnding`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndingForm {
    CalledDraw,
    AgreedDraw,
    FirstResigned,
    SecondResigned,
}

impl From<EarlyEnding> for EndingForm {
    fn from(ending: EarlyEnding) -> Self {
        match ending {
            EarlyEnding::CalledDraw => Self::CalledDraw,
            EarlyEnding::AgreedDraw => Self::AgreedDraw,
            EarlyEnding::Resigned(Seat::First) => Self::FirstResigned,
            EarlyEnding::Resigned(Seat::Second) => Self::SecondResigned,
        }
    }
}

impl From<EndingForm> for EarlyEnding {
    fn from(form: EndingForm) -> Self {
        match form {
            EndingForm::CalledDraw => Self::CalledDraw,
            EndingForm::AgreedDraw => Self::AgreedDraw,
            EndingForm::FirstResigned => Self::Resigned(Seat::First),
            EndingForm::SecondResigned => Self::Resigned(Seat::Second),
        }
    }
}
