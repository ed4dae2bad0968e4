//! What all of the arena's reports say about players and games.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use anyhow::{anyhow, ensure};
use serde::{Deserialize, Serialize};
use tictactoe::{Action, Outcome, Swap2Choice};

use crate::{
    bots::{
        Answer, Offence,
        referee::{Contestant, Forfeits, RefereedGame},
    },
    cli::json::points,
    matches::{BySeat, Name, RoundResult, Score, Seat},
    notation::{
        DigitLayout,
        records::sgf::{self, RecordedResult},
        share_command,
    },
    wording::counted,
};

/// The players of a run, and what they are called.
pub struct Roster {
    pub players: Vec<Contestant>,
    pub names: Vec<String>,
    /// Empty unless `--name` gave them.
    given_names: Vec<Name>,
}

impl Roster {
    /// Without `typed_names`, a bot goes by the name of its file. Players with the same name get their numbers too.
    pub fn new(players: Vec<Contestant>, typed_names: &[String]) -> anyhow::Result<Self> {
        ensure!(
            typed_names.is_empty() || typed_names.len() == players.len(),
            "give --name once for each player: there are {} and {}",
            counted(players.len(), "player"),
            counted(typed_names.len(), "name")
        );
        let given = |text: &String| {
            ensure!(!text.trim().is_empty(), "--name needs a name");
            Name::new(text, Seat::First).map_err(|why| anyhow!("--name: {why}"))
        };
        let given_names = typed_names
            .iter()
            .map(given)
            .collect::<anyhow::Result<Vec<_>>>()?;
        for (index, name) in given_names.iter().enumerate() {
            let is_new = given_names[..index]
                .iter()
                .all(|earlier| earlier.normalized() != name.normalized());
            ensure!(is_new, "--name: the names must differ, but two are {name}");
        }
        let name = |(index, player): (usize, &Contestant)| match (given_names.get(index), player) {
            (Some(name), _) => name.to_string(),
            (None, Contestant::Bot(bot)) => bot.file_name().to_owned(),
            (None, player) => player.to_string(),
        };
        let names: Vec<String> = players.iter().enumerate().map(name).collect();
        let unique = |(name, number): (&String, usize)| match names
            .iter()
            .filter(|other| *other == name)
            .count()
        {
            1 => name.clone(),
            _ => format!("{name} ({number})"),
        };
        Ok(Self {
            names: names.iter().zip(1..).map(unique).collect(),
            players,
            given_names,
        })
    }

    /// The flags that give `players` their names again, each with a space before it.
    pub fn name_flags(&self, players: impl IntoIterator<Item = usize>) -> String {
        let names = players
            .into_iter()
            .filter_map(|it| self.given_names.get(it));
        let flag = |name: String| {
            let separator = if name.starts_with('-') { '=' } else { ' ' };
            format!(" --name{separator}{}", shell_word(&name))
        };
        names.map(Name::to_string).map(flag).collect()
    }

    /// The command that opens `finished`, which `players` have played.
    pub fn replay_command(&self, players: BySeat<usize>, finished: &RefereedGame) -> String {
        let in_order = [finished.opener, finished.opener.other()].map(|seat| players[seat]);
        // The game gives its first name to the opener, so the other's cannot be given alone.
        let named = in_order
            .into_iter()
            .take_while(|&it| it < self.players.len());
        share_command(&finished.game, finished.swap2, DigitLayout::Phone) + &self.name_flags(named)
    }

    pub fn game_sgf(&self, players: BySeat<usize>, finished: &RefereedGame) -> String {
        let offence = finished.forfeit.as_ref().map(|forfeit| forfeit.offence);
        let won = match offence {
            None => RecordedResult::Won,
            Some(Offence::Timeout) => RecordedResult::WonOnTime,
            Some(_) => RecordedResult::WonByForfeit,
        };
        let result = match finished.result() {
            RoundResult::Won(seat) => won(finished.mark_of(seat)),
            RoundResult::Drawn => RecordedResult::Drawn,
        };
        let name_of = |mark| self.names[players[finished.seat_of(mark)]].clone();
        sgf::write(&finished.game, finished.swap2, name_of, result)
    }

    pub fn game_json(&self, players: BySeat<usize>, finished: &RefereedGame) -> GameJson {
        let (game, number) = (&finished.game, |seat: Seat| players[seat] + 1);
        GameJson {
            players: Seat::BOTH.map(number),
            opener: number(finished.opener),
            moves: points(game.moves()),
            swap2: finished.swap2.map(|_| {
                let choice = |(_, answer): &(_, Answer)| match answer.action {
                    Action::Choose(choice) => Some(choice),
                    Action::Place(_) => None,
                };
                finished.answers.iter().filter_map(choice).collect()
            }),
            winner: match finished.result() {
                RoundResult::Won(seat) => Some(number(seat)),
                RoundResult::Drawn => None,
            },
            reason: match (finished.offender(), game.outcome()) {
                (Some((seat, forfeit)), _) => {
                    format!(
                        "{} {}",
                        self.names[players[seat]],
                        forfeit.with_last_words()
                    )
                }
                (None, Outcome::Win(win)) => game.describe_line(win.lines()[0]),
                (None, Outcome::Draw | Outcome::Open) => "a draw".to_owned(),
            },
            forfeit: finished.forfeit.as_ref().map(|forfeit| forfeit.offence),
            command: self.replay_command(players, finished),
        }
    }
}

/// `text` as one word of a shell's command.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or_default()
}

/// Each kind of offence is shown once, and the rest are counted.
pub fn write_forfeits(out: &mut impl Write, name: &str, forfeits: &Forfeits) -> io::Result<()> {
    for (count, finished) in forfeits.0.values() {
        let Some(forfeit) = &finished.forfeit else {
            continue;
        };
        let example = if *count > 1 {
            "In one of them it"
        } else {
            "It"
        };
        let games = counted(*count, "game");
        writeln!(
            out,
            "\n{name} forfeited {games}. {example} {}.",
            forfeit.cause
        )?;
        if let Some(remedy) = &forfeit.remedy {
            writeln!(out, "{remedy}")?;
        }
        if !finished.game.moves().is_empty() {
            let command = share_command(&finished.game, finished.swap2, DigitLayout::Phone);
            writeln!(out, "The position: {command}")?;
        }
        if !forfeit.stderr.is_empty() {
            writeln!(out, "Its standard error ended with:")?;
        }
        for line in &forfeit.stderr {
            writeln!(out, "  | {line}")?;
        }
    }
    Ok(())
}

/// For the first player.
pub fn tally(Score { wins, draws }: Score) -> String {
    let (won, lost) = (wins[Seat::First], wins[Seat::Second]);
    format!("won {won}, drawn {draws}, lost {lost}")
}

pub fn elo_text(points: f64) -> String {
    if points.is_infinite() {
        format!("{}infinity", if points > 0.0 { '+' } else { '-' })
    } else {
        // As a whole number it has no negative zero.
        format!("{:+}", points.round() as i64)
    }
}

pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// For the first player.
#[derive(Serialize)]
pub struct ScoreJson {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl From<Score> for ScoreJson {
    fn from(Score { wins, draws }: Score) -> Self {
        Self {
            wins: wins[Seat::First],
            draws,
            losses: wins[Seat::Second],
        }
    }
}

/// Players are numbered from 1, in the order of the command.
#[derive(Serialize, Deserialize)]
pub struct GameJson {
    players: [usize; 2],
    opener: usize,
    pub moves: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Vec<Swap2Choice>>,
    winner: Option<usize>,
    reason: String,
    forfeit: Option<Offence>,
    command: String,
}
