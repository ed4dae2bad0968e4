//! The forms in which serde writes the library's types. Each is checked on its way back.

use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::{Cell, Game, Mark, Rules, RulesError, Skill, Variant};

serde_plain::derive_serialize_from_display!(Cell);
serde_plain::derive_deserialize_from_fromstr!(Cell, "a cell");

/// Rows, columns, and how many in a row win.
impl From<Rules> for [usize; 3] {
    fn from(rules: Rules) -> Self {
        [rules.rows(), rules.cols(), rules.k()]
    }
}

impl TryFrom<[usize; 3]> for Rules {
    type Error = RulesError;

    fn try_from([rows, cols, k]: [usize; 3]) -> Result<Self, RulesError> {
        Self::new(rows, cols, k)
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
