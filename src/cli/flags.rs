//! The flags that set up a game, which several commands share.

use std::num::NonZeroU32;

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use tictactoe::{Mark, Variant};

use crate::{
    cli::values,
    matches::{BySeat, MatchSettings, PlayerKind, Players, Round, Seat},
    notation::{DigitLayout, games, moves::TypedMoves, presets::Preset},
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayingFlags {
    /// Put 7 at the top left, as on a numeric keypad
    #[arg(long)]
    pub numpad: bool,
    /// Draw with ASCII only; use it if lines look broken, as in CJK terminals
    #[arg(long)]
    pub ascii: bool,
    /// Play line by line, with no escape codes
    #[arg(long)]
    pub plain: bool,
    /// Read and write no files
    #[arg(long)]
    pub no_save: bool,
}

/// The flags that say which game is played.
#[derive(Debug, Default, PartialEq, Args)]
pub struct RuleFlags {
    /// The game: classic, ultimate, vanishing, misere, gomoku, tournament, 5x5, or custom for any --size [default: custom]
    #[arg(
        long,
        value_name = "GAME",
        ignore_case = true,
        hide_possible_values = true
    )]
    variant: Option<Preset>,
    /// In Ultimate, a round without a line goes to the side with more small boards, as on CodinGame
    #[arg(long)]
    most_boards: bool,
    /// The board, 3 to 20 a side [default: 3]
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = games::size, allow_negative_numbers = true)]
    pub size: Option<(usize, usize)>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = values::win_length, allow_negative_numbers = true)]
    pub win: Option<usize>,
    /// A longer line does not win
    #[arg(long)]
    exact: bool,
    /// Open with Swap2: one player places three marks, and the other chooses a side
    #[arg(long)]
    swap2: bool,
}

impl RuleFlags {
    pub fn variant(&self) -> anyhow::Result<Variant> {
        let variant = games::game(self.variant, self.size, self.win, self.most_boards)?;
        ensure!(
            variant.is_resizable() || !self.exact && !self.swap2,
            "--exact and --swap2 are rules of k in a row, and {} has neither",
            variant.guide().name
        );
        Ok(if self.exact {
            variant.on(variant.rules().exact())
        } else {
            variant
        })
    }

    pub fn is_exact(&self) -> bool {
        let named = self.variant.and_then(|preset| preset.variant);
        self.exact || named.is_some_and(|variant| variant.rules().is_exact())
    }

    pub fn swap2(&self) -> bool {
        self.swap2 || self.variant.is_some_and(|preset| preset.swap2)
    }

    /// `None` unless the flags name a game that has a board of its own.
    pub fn named_variant(&self) -> anyhow::Result<Option<Variant>> {
        let is_named = self.most_boards || self.variant.is_some_and(|it| it.variant.is_some());
        is_named.then(|| self.variant()).transpose()
    }

    /// Whether no flag contradicts `variant`.
    pub fn allows(&self, variant: Variant) -> anyhow::Result<bool> {
        let grid = variant.rules();
        Ok(self.named_variant()?.is_none_or(|named| named == variant)
            && self
                .size
                .is_none_or(|size| size == (grid.rows(), grid.cols()))
            && self.win.is_none_or(|k| k == grid.k())
            && (!self.exact || grid == grid.exact()))
    }
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct GameFlags {
    /// A player's name; give it twice for both players
    #[arg(long)]
    pub name: Vec<String>,
    /// The second player: human, easy, medium, hard, expert, adaptive, which follows your results, random, 'codingame:COMMAND' or 'gomocup:COMMAND' [default: human]
    #[arg(long, value_name = "WHO", value_parser = PlayerKind::typed)]
    vs: Option<PlayerKind>,
    /// The first player, in the same words [default: human]
    #[arg(long = "as", value_name = "WHO", value_parser = PlayerKind::typed)]
    play_as: Option<PlayerKind>,
    /// The first player's symbol [default: x]
    #[arg(
        long,
        value_name = "x|o",
        ignore_case = true,
        hide_possible_values = true
    )]
    symbol: Option<Mark>,
    /// Which player opens round 1 [default: 1]
    #[arg(
        long,
        value_name = "1|2",
        ignore_case = true,
        hide_possible_values = true,
        allow_negative_numbers = true
    )]
    first: Option<Seat>,
    #[command(flatten)]
    pub rules: RuleFlags,
    /// End the match when a player has won this many rounds [default: endless]
    #[arg(long, value_name = "N", value_parser = values::positive::<NonZeroU32>, allow_negative_numbers = true)]
    first_to: Option<NonZeroU32>,
    /// Start from these moves, such as "h8 i9 j10", or "55 51" in Ultimate
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
}

impl GameFlags {
    /// The match that the flags ask for, if any was given.
    pub fn settings(&self) -> anyhow::Result<Option<MatchSettings>> {
        if *self == Self::default() {
            return Ok(None);
        }
        let settings = MatchSettings {
            players: self.players()?,
            symbol: self.symbol.unwrap_or(Mark::X),
            opener: self.first.unwrap_or(Seat::First),
            variant: self.rules.variant()?,
            swap2: self.rules.swap2(),
            first_to: self.first_to,
        };
        settings.check_bots().map_err(|why| anyhow!(why))?;
        Ok(Some(settings))
    }

    pub fn players(&self) -> anyhow::Result<Players> {
        let kinds = BySeat([&self.play_as, &self.vs].map(|kind| kind.clone().unwrap_or_default()));
        PlayerKind::check_pair(&kinds).map_err(|why| anyhow!("--as and --vs: {why}"))?;
        let names = match &self.name[..] {
            [] => ["", ""],
            // A single name is the human's, whichever seat that is.
            [only] if kinds[Seat::First] != PlayerKind::Human => ["", only],
            [first] => [first, ""],
            [first, second] => [first.as_str(), second],
            _ => bail!("--name can be given at most twice"),
        };
        Players::new(BySeat(names), kinds).map_err(|why| anyhow!("--name: {why}"))
    }

    /// The round that `--moves` gives. Its digits mean the same on every machine, whatever the saved
    /// options say.
    pub fn round(&self, is_numpad: bool) -> anyhow::Result<Option<Round>> {
        let (Some(text), Some(mut settings)) = (&self.moves, self.settings()?) else {
            return Ok(None);
        };
        let digits = DigitLayout::of_flag(is_numpad);
        let moves = TypedMoves::parse(text, settings.variant, digits)?;
        if let Some(swap2) = moves.swap2(settings.swap2)? {
            let game = moves.play(settings.symbol)?;
            settings.symbol = game.opener();
            return Ok(Some(Round::of_game(settings, game).with_swap2(swap2)));
        }
        let game = moves.play(settings.mark_of(settings.opener))?;
        settings.opener = settings.seat_of(game.opener());
        Ok(Some(Round::of_game(settings, game)))
    }
}
