//! The forms in which serde writes the library's types. Each is checked on its way back.

use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::{Cell, Game, Mark, Rules, RulesError, Skill, Swap2Choice, Variant};

serde_plain::derive_serialize_from_display!(Cell);
serde_plain::derive_deserialize_from_fromstr!(Cell, "a cell");

serde_plain::derive_serialize_from_display!(Swap2Choice);
serde_plain::derive_deserialize_from_fromstr!(Swap2Choice, "a choice of Swap2");

/// Rows, columns, and how many in a row win: `[15,15,5]`, or `[15,15,5,"exact"]`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum RulesForm {
    AtLeast(usize, usize, usize),
    Exactly(usize, usize, usize, ExactWord),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExactWord {
    Exact,
}

impl From<Rules> for RulesForm {
    fn from(rules: Rules) -> Self {
        let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
        if rules.is_exact() {
            Self::Exactly(rows, cols, k, ExactWord::Exact)
        } else {
            Self::AtLeast(rows, cols, k)
        }
    }
}

impl TryFrom<RulesForm> for Rules {
    type Error = RulesError;

    fn try_from(form: RulesForm) -> Result<Self, RulesError> {
        match form {
            RulesForm::AtLeast(rows, cols, k) => Self::new(rows, cols, k),
            RulesForm::Exactly(rows, cols, k, _) => Self::new(rows, cols, k).map(Self::exact),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct VariantForm {
    variant: String,
    board: Rules,
}

impl From<Variant> for VariantForm {
    fn from(variant: Variant) -> Self {
        Self {
            variant: variant.to_string(),
            board: variant.rules(),
        }
    }
}

impl TryFrom<VariantForm> for Variant {
    type Error = Box<dyn Error>;

    fn try_from(form: VariantForm) -> Result<Self, Self::Error> {
        let variant = form.variant.parse::<Self>()?.on(form.board);
        if variant.rules() != form.board {
            return Err(format!("{variant} is not played on that board").into());
        }
        Ok(variant)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GameForm {
    #[serde(flatten)]
    variant: Variant,
    opener: Mark,
    moves: String,
}

impl From<Game> for GameForm {
    fn from(game: Game) -> Self {
        let moves: Vec<String> = game.moves().iter().map(Cell::to_string).collect();
        Self {
            variant: game.variant(),
            opener: game.opener(),
            moves: moves.join(" "),
        }
    }
}

impl TryFrom<GameForm> for Game {
    type Error = Box<dyn Error>;

    fn try_from(form: GameForm) -> Result<Self, Self::Error> {
        let mut game = Self::new(form.variant, form.opener);
        for cell in form.moves.split_whitespace() {
            game.play(cell.parse()?)?;
        }
        Ok(game)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SkillForm {
    level: u8,
    rounds_adapted: u32,
}

impl From<Skill> for SkillForm {
    fn from(skill: Skill) -> Self {
        Self {
            level: skill.level(),
            rounds_adapted: skill.rounds(),
        }
    }
}

impl TryFrom<SkillForm> for Skill {
    type Error = &'static str;

    fn try_from(form: SkillForm) -> Result<Self, Self::Error> {
        Self::new(form.level, form.rounds_adapted).ok_or("the level is off the scale")
    }
}
