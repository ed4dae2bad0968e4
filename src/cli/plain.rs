//! The line-by-line game: the same match as prompts and printed boards, with no escape codes.

use std::{io, ops::ControlFlow, sync::atomic::AtomicBool, time::Duration};

use super::{
    console::{ask, ask_for, is_interactive, say},
    picture, values,
};
use crate::{
    app::{
        Action, Answer, App, Digits, Effect, Match, Name, Players, Seat, Settings,
        notation::{describe, rules_in_words},
        status::{DEAD, computers_move, hint_words, standing},
    },
    store::Store,
    text::{cut, escaped, wrap},
};

/// Each command's word, its key in the full-screen game, and what it does.
const COMMANDS: [(&str, &str, Action); 8] = [
    ("undo", "u", Action::Undo),
    ("redo", "y", Action::Redo),
    ("restart", "r", Action::Restart),
    ("swap", "s", Action::Swap),
    ("hint", "t", Action::Hint),
    ("draw", "d", Action::CallDraw),
    ("help", "?", Action::Help),
    ("quit", "q", Action::Quit),
];

pub fn run(app: App, store: Store) -> io::Result<()> {
    let mut plain = Plain {
        app,
        store,
        shown: None,
    };
    plain.tell_alerts()?;
    if !plain.app.has_match() {
        let Some(settings) = (if is_interactive() {
            ask_settings(&Settings::default())?
        } else {
            Some(Settings::default())
        }) else {
            return Ok(());
        };
        plain.app.start_match(settings);
    }
    say(&format!(
        "Tic-tac-toe: {}. Type help for the commands.",
        describe(plain.contest().game().rules())
    ))?;
    plain.tell_notice()?;
    plain.play()
}

/// Asks for names and a symbol, offering the `last` ones. `None` at the end of input.
fn ask_settings(last: &Settings) -> io::Result<Option<Settings>> {
    let name = |seat, typed: &str| {
        if typed.is_empty() {
            last.players.name(seat).to_string()
        } else {
            typed.to_owned()
        }
    };
    let prompt = |seat: Seat| {
        format!(
            "Name of player {} [{}]: ",
            seat.number(),
            last.players.name(seat)
        )
    };
    let computer = last.players.computer();
    let first = ask_for(&prompt(Seat::First), |typed| {
        let first = Name::new(&name(Seat::First, typed), Seat::First)?.to_string();
        let against_computer = computer
            .map(|_| Players::new(&first, "", computer))
            .transpose()?;
        Ok((first, against_computer))
    })?;
    let Some((first, mut players)) = first else {
        return Ok(None);
    };
    if players.is_none() {
        players = ask_for(&prompt(Seat::Second), |typed| {
            Players::new(&first, &name(Seat::Second, typed), None)
        })?;
    }
    let Some(players) = players else {
        return Ok(None);
    };
    let mark = |typed: &str| {
        if typed.is_empty() {
            Ok(last.symbol)
        } else {
            Ok(values::mark(typed)?)
        }
    };
    let symbol = ask_for(
        &format!("Symbol for {first}, X or O [{}]: ", last.symbol),
        mark,
    )?;
    Ok(symbol.map(|symbol| Settings {
        players,
        symbol,
        ..last.clone()
    }))
}

struct Plain {
    app: App,
    store: Store,
    /// The match as it was last printed.
    shown: Option<Match>,
}

impl Plain {
    fn play(&mut self) -> io::Result<()> {
        let mut effects = self.app.effects();
        while self.carry_out(effects)?.is_continue() {
            self.show()?;
            self.prompt()?;
            let Some(line) = ask("> ")? else { break };
            effects = self.obey(&line)?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> io::Result<Vec<Effect>> {
        let (word, is_over) = (line.to_lowercase(), self.contest().is_over());
        let action = match word.as_str() {
            // A saved match is always resumed, so this is the way to other names.
            "new" if is_interactive() => {
                let Some(settings) = ask_settings(self.contest().settings())? else {
                    return Ok(vec![Effect::Quit]);
                };
                self.app.start_match(settings);
                return Ok(self.app.effects());
            }
            "n" | "no" if is_over => Some(Action::Quit),
            "" | "y" | "yes" if is_over => Some(Action::Restart),
            word => COMMANDS
                .iter()
                .find(|(long, short, _)| word == *long || word == *short)
                .map(|command| command.2),
        };
        let effects = match action {
            Some(Action::Help) => return self.help().map(|()| Vec::new()),
            Some(Action::Quit) => return Ok(vec![Effect::Quit]),
            Some(action) => self.app.update(action, Duration::ZERO),
            None => self.app.enter(&cut(&escaped(line), 20).replace('…', "...")),
        };
        self.tell_notice()?;
        Ok(effects)
    }

    fn tell_notice(&self) -> io::Result<()> {
        let Some(notice) = &self.app.play().notice else {
            return Ok(());
        };
        let words = notice.words(self.contest(), self.digits());
        say(&notice.complaint().map_or_else(
            || words.clone(),
            |complaint| format!("{complaint}: {words}"),
        ))
    }

    fn tell_alerts(&mut self) -> io::Result<()> {
        self.store
            .take_alerts()
            .iter()
            .try_for_each(|alert| say(alert))
    }

    /// Nothing else can happen between two lines, so the engine and the store run right here.
    fn carry_out(&mut self, effects: Vec<Effect>) -> io::Result<ControlFlow<()>> {
        for effect in effects {
            match effect {
                Effect::Think(question) => {
                    self.show()?;
                    let Some(answer) = question.answer(&AtomicBool::new(false)) else {
                        continue;
                    };
                    let effects = self.app.answer(&question, answer, Duration::ZERO);
                    say(&match answer {
                        Answer::Move(_) => {
                            computers_move(self.contest(), self.digits()).unwrap_or_default()
                        }
                        Answer::Analysis(analysis) => {
                            hint_words(&analysis, question.game.rules(), self.digits())
                        }
                    })?;
                    if self.carry_out(effects)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Effect::StopThinking => {}
                Effect::Store(request) => {
                    self.store.handle(request);
                    self.tell_alerts()?;
                }
                Effect::Quit => return Ok(ControlFlow::Break(())),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn help(&self) -> io::Result<()> {
        let rules = self.contest().game().rules();
        let digits = if Digits::apply_to(rules) {
            "a number from 1 to 9, or "
        } else {
            ""
        };
        say(&wrap(&rules_in_words(rules), 79).join("\n"))?;
        say(&format!(
            "To move, type {digits}a column letter and a row number, such as b2."
        ))?;
        let new = if is_interactive() {
            "new (a new match), "
        } else {
            ""
        };
        say(&format!(
            "Commands: {new}{}.",
            COMMANDS.map(|(word, ..)| word).join(", ")
        ))
    }

    /// Prints the board if it has changed, and the result if there is one.
    fn show(&mut self) -> io::Result<()> {
        let contest = self.contest();
        if self.shown.as_ref() == Some(contest) {
            return Ok(());
        }
        say("")?;
        picture::write_game(&mut io::stdout(), contest.game(), Some(self.digits()), None)?;
        say("")?;
        if contest.is_over() {
            let (score, players) = (contest.score(), &contest.settings().players);
            let wins = Seat::BOTH
                .map(|seat| format!("{}: {}", players.name(seat), score.wins[seat]))
                .join(", ");
            say(&standing(contest).1)?;
            say(&format!("Score. {wins}, draws: {}", score.draws))?;
        }
        self.shown = Some(contest.clone());
        Ok(())
    }

    fn prompt(&self) -> io::Result<()> {
        if self.contest().is_dead() {
            say(&format!("{DEAD}. Type draw to call it a draw"))?;
        }
        if self.contest().is_over() {
            say("Play another round? (yes or no)")
        } else {
            say(&standing(self.contest()).1)
        }
    }

    fn contest(&self) -> &Match {
        &self.app.play().contest
    }

    fn digits(&self) -> Digits {
        self.app.options().digits
    }
}
