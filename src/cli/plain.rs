//! The line-by-line game: the same match as prompts and printed boards, with no escape codes.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    time::Duration,
};

use tictactoe::Mark;

use super::{flags, picture};
use crate::{
    app::{
        Action, Digits, Match, Name, Options, Play, Players, Seat, Settings,
        notation::{describe, rules_in_words},
        status::{Notice, standing},
    },
    text::{cut, escaped},
};

/// The rest of a longer line is dropped, so that endless input cannot fill the memory.
const LONGEST_LINE: u64 = 1024;

/// Each command's word, its short form and what it does.
const COMMANDS: [(&str, &str, Action); 6] = [
    ("undo", "u", Action::Undo),
    ("redo", "y", Action::Redo),
    ("restart", "r", Action::Restart),
    ("swap", "s", Action::Swap),
    ("help", "?", Action::Help),
    ("quit", "q", Action::Quit),
];

struct Console {
    /// Someone is typing, so prompts make sense.
    interactive: bool,
    digits: Digits,
}

pub fn run(settings: Option<Settings>, options: Options) -> io::Result<()> {
    let console = Console { interactive: io::stdin().is_terminal(), digits: options.digits };
    let settings = match settings {
        None if console.interactive => console.ask_settings()?,
        settings => Some(settings.unwrap_or_default()),
    };
    settings.map_or(Ok(()), |settings| console.play(Play::new(Match::new(settings))))
}

impl Console {
    fn play(&self, mut play: Play) -> io::Result<()> {
        self.introduce(&play)?;
        self.show(&play)?;
        while let Some(line) = self.ask("> ")? {
            let before = play.contest.clone();
            let word = line.to_lowercase();
            let command = COMMANDS.iter().find(|(long, short, _)| word == *long || word == *short);
            match (word.as_str(), command.map(|&(.., action)| action)) {
                ("n" | "no", _) if before.is_over() => break,
                ("" | "y" | "yes", _) if before.is_over() => self.act(&mut play, Action::Restart),
                (_, Some(Action::Quit)) => break,
                (_, Some(Action::Help)) => {
                    play.notice = None;
                    self.help(&play)?;
                }
                (_, Some(action)) => self.act(&mut play, action),
                (_, None) => play.enter(&cut(&escaped(&line), 20), self.digits),
            }
            self.tell(&play)?;
            if play.contest == before { self.prompt(&play) } else { self.show(&play) }?;
        }
        Ok(())
    }

    fn act(&self, play: &mut Play, action: Action) {
        play.update(action, self.digits, Duration::ZERO);
    }

    fn introduce(&self, play: &Play) -> io::Result<()> {
        say(&format!("Tic-tac-toe: {}. Type help for the commands.", describe(play.contest.game().rules())))
    }

    fn help(&self, play: &Play) -> io::Result<()> {
        let rules = play.contest.game().rules();
        let digits = if Digits::apply_to(rules) { "a number from 1 to 9, or " } else { "" };
        say(&rules_in_words(rules))?;
        say(&format!("To move, type {digits}a column letter and a row number, such as b2."))?;
        say(&format!("Commands: {}.", COMMANDS.map(|(word, ..)| word).join(", ")))
    }

    /// Prints the answer to the last line, if it got one.
    fn tell(&self, play: &Play) -> io::Result<()> {
        let Some(notice) = &play.notice else { return Ok(()) };
        let words = notice.words(&play.contest, self.digits);
        say(&Notice::complaint(notice)
            .map_or_else(|| words.clone(), |complaint| format!("{complaint}: {words}")))
    }

    fn show(&self, play: &Play) -> io::Result<()> {
        let contest = &play.contest;
        say("")?;
        picture::write_game(&mut io::stdout(), contest.game(), Some(self.digits), None)?;
        say("")?;
        if contest.is_over() {
            let (score, players) = (contest.score(), &contest.settings().players);
            let wins =
                Seat::BOTH.map(|seat| format!("{} {}", players.name(seat), score.wins[seat])).join(", ");
            say(&standing(contest).1)?;
            say(&format!("Score: {wins}, draws {}", score.draws))?;
        }
        self.prompt(play)
    }

    fn prompt(&self, play: &Play) -> io::Result<()> {
        if play.contest.is_over() {
            say("Play another round? (yes or no)")
        } else {
            say(&standing(&play.contest).1)
        }
    }

    /// `None` at the end of input.
    fn ask_settings(&self) -> io::Result<Option<Settings>> {
        let ask_name =
            |seat| self.ask(&format!("Name of player {} [{}]: ", Seat::number(seat), Name::of_seat(seat)));
        let players = loop {
            let Some(first) = ask_name(Seat::First)? else { return Ok(None) };
            let Some(second) = ask_name(Seat::Second)? else { return Ok(None) };
            match Players::new(&first, &second) {
                Ok(players) => break players,
                Err(why) => say(&format!("Once more: {why}."))?,
            }
        };
        while let Some(answer) =
            self.ask(&format!("Symbol for {}, X or O [X]: ", players.name(Seat::First)))?
        {
            match if answer.is_empty() { Ok(Mark::X) } else { flags::mark(&answer) } {
                Ok(symbol) => return Ok(Some(Settings { players, symbol, ..Settings::default() })),
                Err(why) => say(&format!("Once more: {why}."))?,
            }
        }
        Ok(None)
    }

    /// The next line, trimmed; `None` at the end of input.
    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        if self.interactive {
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
        }
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return if self.interactive { say("").map(|()| None) } else { Ok(None) };
        }
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

/// Unlike `println!`, reports a closed pipe instead of panicking.
fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}
