//! `--log`: one line of JSON for each game, from which a run that was stopped goes on. And `--sgf`.

use std::{
    fs::{File, TryLockError},
    io::{BufRead, BufReader, Read, Write},
    iter,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use tictactoe::{Action, Cell, Game, Variant};

use super::games::{GameJson, Roster, milliseconds, shell_word};
use crate::{
    bots::{
        Answer, Forfeit, Transcript,
        arena::{
            PlayedGame,
            results::Results,
            schedule::{Fixture, Schedule},
        },
        referee::RefereedGame,
    },
    cli::json::write_json,
    matches::BySeat,
    notation::{records::sgf, text::escaped},
};

/// More than any line of ours, even if the bots print nothing but control codes.
const MAX_LINE_BYTES: u64 = 1 << 20;

pub struct GameLog {
    path: PathBuf,
    file: File,
    /// The command whose games these are.
    run: String,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct LogLine {
    /// It comes first, so that even the start of a line can be told to be this run's.
    run: String,
    seed: u64,
    /// Counted from 1, as are the numbers of moves.
    number: usize,
    #[serde(flatten)]
    game: GameJson,
    opening_length: usize,
    times_ms: Vec<Option<f64>>,
    late_moves: Vec<usize>,
    malformed_moves: Vec<usize>,
    forfeit_details: Option<Forfeit>,
    output: BySeat<Option<Transcript>>,
}

impl GameLog {
    /// `seed` is for a log that has no game yet.
    pub fn open(path: &Path, run: String, seed: u64) -> anyhow::Result<Self> {
        let name = path.display();
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path);
        let file = file.with_context(|| format!("cannot open the log {name}"))?;
        ensure!(file.metadata()?.is_file(), "the log {name} is not a file");
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another run is writing to the log {name}");
        }
        Ok(Self {
            path: path.to_owned(),
            file,
            run,
            seed,
        })
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Adds the logged games to `results`. The file is changed only once all of it is known to be this run's,
    /// and then only to mend a last line that a kill has cut short.
    pub fn read_into(
        &mut self,
        results: &mut Results,
        schedule: &Schedule,
        variant: Variant,
        book: &[Game],
    ) -> anyhow::Result<()> {
        let (mut reader, name) = (BufReader::new(&self.file), self.path.display());
        let start_of_ours = json_line(&serde_json::json!({ "run": self.run }))?;
        let start_of_ours = &start_of_ours[..start_of_ours.len() - "}\n".len()];
        let (mut length, mut is_ended) = (0, true);
        for number in 1.. {
            let mut text = Vec::new();
            if reader
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut text)?
                == 0
            {
                break;
            }
            let not_ours = || {
                format!(
                    "line {number} of {name} is no game of the arena's, so give --log another file"
                )
            };
            let is_cut_short = !text.ends_with(b"\n")
                && reader.fill_buf()?.is_empty()
                && iter::zip(&text, start_of_ours).all(|(a, b)| a == b);
            match serde_json::from_slice::<LogLine>(&text) {
                Ok(line) => {
                    ensure!(
                        line.run == self.run,
                        "{name} has the games of another command, so give --log another file, or go on with: {} --log {}",
                        line.run,
                        shell_word(&self.path.to_string_lossy())
                    );
                    self.seed = line.seed;
                    let (fixture, finished) =
                        line.replayed(schedule, variant).with_context(not_ours)?;
                    ensure!(
                        fixture
                            .opening_in(book)
                            .is_none_or(|opening| finished.began_with(opening)),
                        "{name} has games from other openings than the book now gives, so give --log another file"
                    );
                    results.add(fixture, finished);
                }
                Err(_) if is_cut_short => return Ok(self.file.set_len(length)?),
                Err(_) => ensure!(text.trim_ascii().is_empty(), not_ours()),
            }
            (length, is_ended) = (length + text.len() as u64, text.ends_with(b"\n"));
        }
        if !is_ended {
            self.file.write_all(b"\n")?;
        }
        Ok(())
    }

    pub fn append(&mut self, played: &PlayedGame, roster: &Roster) -> anyhow::Result<()> {
        let (fixture, finished) = (played.fixture, &played.finished);
        let numbers_where = |is: fn(&Answer) -> bool| {
            let numbered = finished.answers.iter().zip(1..);
            numbered
                .filter_map(|((_, answer), number)| is(answer).then_some(number))
                .collect()
        };
        let line = json_line(&LogLine {
            run: self.run.clone(),
            seed: self.seed,
            number: fixture.number + 1,
            game: roster.game_json(fixture.players, finished),
            opening_length: finished.opening_length,
            times_ms: (finished
                .answers
                .iter()
                .map(|(_, it)| it.time.map(milliseconds)))
            .collect(),
            late_moves: numbers_where(|answer| answer.is_late),
            malformed_moves: numbers_where(|answer| answer.is_malformed),
            forfeit_details: finished.forfeit.clone(),
            output: played.transcripts.clone(),
        })?;
        // In one piece, so that a kill hardly ever leaves half a line.
        (self.file.write_all(&line))
            .with_context(|| format!("cannot write the log {}", self.path.display()))
    }
}

impl LogLine {
    /// `None` unless it is a whole game of `schedule`.
    fn replayed(self, schedule: &Schedule, variant: Variant) -> Option<(Fixture, RefereedGame)> {
        let fixture = schedule.fixture(self.number.checked_sub(1)?)?;
        let swap2 = self.game.swap2.is_some();
        let mut finished = RefereedGame::new(variant, fixture.opener, swap2, self.opening_length);
        let mut cells = self
            .game
            .moves
            .iter()
            .map(|&[row, col]| Cell::new(row, col));
        let mut choices = self.game.swap2.into_iter().flatten();
        for (time, number) in self.times_ms.into_iter().zip(1..) {
            let moves = finished.game.moves().len();
            let action = match finished.swap2.map(|swap2| swap2.options(moves)) {
                Some([_, ..]) => Action::Choose(choices.next()?),
                _ => Action::Place(cells.next()?),
            };
            finished.push(Answer {
                action,
                time: time.map(|ms| Duration::from_micros((ms * 1000.0).round() as u64)),
                is_late: self.late_moves.contains(&number),
                is_malformed: self.malformed_moves.contains(&number),
            })?;
        }
        // Whatever a file holds is printed as text.
        finished.forfeit = self.forfeit_details.map(|forfeit| Forfeit {
            cause: escaped(&forfeit.cause),
            remedy: forfeit.remedy.as_deref().map(escaped),
            stderr: forfeit.stderr.iter().map(|line| escaped(line)).collect(),
            ..forfeit
        });
        (finished.game.is_over() != finished.forfeit.is_some()).then_some((fixture, finished))
    }
}

/// `--sgf`: a file to which games are added. One that holds anything else is refused.
pub fn open_sgf(path: &Path) -> anyhow::Result<File> {
    let open = || {
        let (mut file, mut start) = (
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(path)?,
            Vec::new(),
        );
        if file.metadata()?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("it is the log too, or another run is writing to it");
            }
            Read::by_ref(&mut file).take(4096).read_to_end(&mut start)?;
        }
        let is_sgf = start.is_empty() || sgf::is_sgf(&String::from_utf8_lossy(&start));
        ensure!(is_sgf, "it holds something other than SGF");
        Ok(file)
    };
    open().with_context(|| format!("--sgf {}", path.display()))
}

fn json_line(value: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut line = Vec::new();
    write_json(&mut line, value).map(|()| line)
}
