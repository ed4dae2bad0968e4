//! The line-by-line game: the same app as prompts and printed lines, with no escape codes.

mod coaching;
mod console;
mod friend;
mod interview;
mod match_list;
mod narrator;
mod puzzles;
mod telling;
mod words;

use std::{
    io, mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use coaching::Lesson;
use console::{Console, is_interactive, say};
use friend::Situation;
use interview::Interview;
use match_list::MatchList;
use narrator::Narrator;
use puzzles::PuzzleTeller;
use words::Wish;

use crate::{
    app::{
        App, Screen,
        board::BoardAction,
        friend::Plan,
        puzzles::Recipe,
        screens::{PlayScreen, Transition},
        status::resignation_words,
    },
    matches::{Address, Command, Settings},
    runtime::{EventLoop, Frontend, Heard, WATCHING_PACE},
};

pub fn play_line_by_line(mut event_loop: EventLoop) -> anyhow::Result<()> {
    let mut game = LineByLine {
        console: Console::spawn(event_loop.sender()),
        narrator: Narrator::new(event_loop.app.options().digits),
        subject: Subject::Board,
        situation: None,
        is_reading: false,
        awaits_player: false,
        reminder: None,
        is_saving: Arc::new(AtomicBool::new(true)),
    };
    #[cfg(unix)]
    crate::runtime::signals::forward_fatal(event_loop.sender(), &game.is_saving)?;
    if let Screen::Puzzle(_) = event_loop.app.screen() {
        game.subject = Subject::Puzzles(PuzzleTeller::default());
    } else if let Screen::Review(_) = event_loop.app.screen() {
        // A finished round that was brought in opens with its result here, not with the review's screen.
        event_loop.app.follow(Transition::Pop);
    } else if let Screen::Setup(_) = event_loop.app.screen() {
        let settings = Settings::default();
        if is_interactive() {
            game.subject = Subject::Interview(Interview::for_new_match(&settings));
        } else {
            event_loop
                .app
                .follow(Transition::replace(PlayScreen::new_match(settings)));
        }
    }
    event_loop.run(&mut game).take_leave()
}

/// What the next line answers.
enum Subject {
    Board,
    Interview(Interview),
    Resignation,
    Matches(MatchList),
    Lesson(Lesson),
    Puzzles(PuzzleTeller),
}

struct LineByLine {
    console: Console,
    narrator: Narrator,
    subject: Subject,
    /// As it was last told.
    situation: Option<Situation>,
    /// A line has been asked for, and has not come yet.
    is_reading: bool,
    /// All has been said, and nothing happens until that line comes.
    awaits_player: bool,
    /// As it was last told.
    reminder: Option<&'static str>,
    /// While all is saved, Ctrl-C may end the game at once. Otherwise it gets one more try.
    is_saving: Arc<AtomicBool>,
}

impl LineByLine {
    fn tell_of_the_store(&self, app: &mut App) -> io::Result<()> {
        let was_saving = self
            .is_saving
            .swap(app.trouble().is_none(), Ordering::SeqCst);
        match app.trouble() {
            Some(why) if was_saving => say(&format!("Not saving, but you can play on. {why}"))?,
            None if !was_saving => say("Saving works again, and nothing was lost.")?,
            _ => {}
        }
        app.take_alert().as_deref().map_or(Ok(()), say)
    }

    /// Says what is new, and returns the question to ask. `None` while the engine or the store works.
    fn tell(&mut self, app: &mut App) -> io::Result<Option<String>> {
        match (&mut self.subject, app.screen()) {
            (Subject::Interview(interview), _) => return Ok(interview.prompt()),
            (_, Screen::Lobby(lobby)) => {
                if lobby.is_getting_ready() {
                    return Ok(None);
                }
                say(&lobby.sentence())?;
                lobby.command().as_deref().map(say).transpose()?;
                if lobby.has_failed() {
                    app.follow(Transition::Pop);
                    self.console.wake();
                    return Ok(None);
                }
                return Ok(is_interactive().then(String::new));
            }
            (Subject::Resignation, _) => return Ok(Some("> ".to_owned())),
            (Subject::Matches(list), Screen::Matches(screen)) => {
                return Ok(list.tell(screen)?.map(str::to_owned));
            }
            (Subject::Matches(_) | Subject::Lesson(_), Screen::Confirm(screen)) => {
                say(&format!("{} (yes or no)", screen.in_words()))?;
                return Ok(Some("> ".to_owned()));
            }
            // The match in play has been deleted, and no other resumed.
            (Subject::Matches(_), Screen::Setup(_)) => {
                self.subject = Subject::Interview(Interview::for_new_match(&Settings::default()));
                return self.tell(app);
            }
            (Subject::Lesson(_), _) if app.is_thinking() => return Ok(None),
            (&mut Subject::Lesson(lesson), _) => {
                lesson.end(app)?;
                self.subject = Subject::Board;
                self.console.wake();
                return Ok(None);
            }
            (Subject::Puzzles(teller), Screen::Puzzle(_)) => {
                return Ok(teller
                    .tell(app, self.narrator.is_quiet)?
                    .then(|| "> ".to_owned()));
            }
            // The puzzles were all that was asked for.
            (Subject::Puzzles(_), Screen::Setup(_)) => {
                app.follow(Transition::Quit);
                self.console.wake();
                return Ok(None);
            }
            (Subject::Matches(_) | Subject::Puzzles(_) | Subject::Board, _) => {
                self.subject = Subject::Board
            }
        }
        let Some(board) = app.board() else {
            return Ok(None);
        };
        self.narrator.news(board)?;
        if app.is_thinking() {
            // Someone who watches two computers must be able to pause them, or to leave.
            return Ok((board.is_watched() && is_interactive()).then(String::new));
        }
        if board.role().is_some() {
            self.narrator.notice(board)?;
        }
        self.narrator.begin_turn(board)?;
        let is_players_turn = is_interactive() || friend::is_players_turn(board);
        // The host's answer comes in a moment, and would leave an empty prompt behind.
        let prompt = if board.session.asked.is_some() {
            ""
        } else {
            "> "
        };
        if board.role().is_some() {
            app.tell_board(BoardAction::DismissNotice);
        }
        Ok(is_players_turn.then(|| prompt.to_owned()))
    }

    /// Returns what the line after this one answers.
    fn obey(&mut self, line: &str, app: &mut App) -> io::Result<Subject> {
        if let Screen::Lobby(_) = app.screen() {
            match line.to_lowercase().as_str() {
                "quit" | "q" => app.follow(Transition::Quit),
                "back" if app.board().is_some() => app.follow(Transition::Pop),
                _ => say("Type quit to stop waiting.")?,
            }
            return Ok(Subject::Board);
        }
        let Some(board) = app.board() else {
            return Ok(Subject::Board);
        };
        let settings = board.round().settings();
        match words::understand(line, board, is_interactive()) {
            Wish::Board(action) => self.tell_board(action, app)?,
            Wish::NewMatch => return Ok(Subject::Interview(Interview::for_new_match(settings))),
            Wish::Rename => return Ok(Subject::Interview(Interview::for_renaming(settings))),
            Wish::ListMatches => return Ok(Subject::Matches(MatchList::open(app))),
            Wish::Host => app.open_lobby(Plan::host(settings, Address::every_interface())),
            Wish::Join(Ok((address, code))) => app.open_lobby(Plan::join(address, code, settings)),
            Wish::Join(Err(why)) => say(&format!("Once more: {why}."))?,
            Wish::Values => return self.begin(Lesson::Values, app),
            Wish::Review => return self.begin(Lesson::Review, app),
            Wish::Retry => return self.begin(Lesson::Retry, app),
            Wish::Back => coaching::leave_practice(app)?,
            Wish::Puzzles => {
                app.open_puzzles(Recipe::of_day(app.shared().today));
                return Ok(Subject::Puzzles(PuzzleTeller::default()));
            }
            Wish::Resign => match board.resigning_seat() {
                Some(seat) => {
                    say(&format!(
                        "{} Resign? (yes or no)",
                        resignation_words(&settings.players, seat)
                    ))?;
                    return Ok(Subject::Resignation);
                }
                None => say("There is no round to resign.")?,
            },
            Wish::Know(enquiry) => {
                self.narrator
                    .answer(enquiry, board.match_(), is_interactive())?
            }
            Wish::Quit => app.follow(Transition::Quit),
        }
        Ok(Subject::Board)
    }

    fn tell_board(&self, action: BoardAction, app: &mut App) -> io::Result<()> {
        app.tell_board(action);
        self.tell_the_notice(app)
    }

    fn begin(&self, lesson: Lesson, app: &mut App) -> io::Result<Subject> {
        if lesson.begin(app)? {
            return Ok(Subject::Lesson(lesson));
        }
        self.tell_the_notice(app)?;
        Ok(Subject::Board)
    }

    /// Against a friend, a notice is told with the rest of the situation instead.
    fn tell_the_notice(&self, app: &App) -> io::Result<()> {
        app.board()
            .filter(|board| board.role().is_none())
            .map_or(Ok(()), |board| self.narrator.notice(board))
    }
}

impl Frontend for LineByLine {
    const WAITS_FOR_STORE: bool = true;

    fn show(&mut self, app: &mut App) -> io::Result<()> {
        self.tell_of_the_store(app)?;
        if mem::replace(&mut self.reminder, app.reminder()).is_none() {
            self.reminder.map(say).transpose()?;
        }
        let situation = Situation::of(app).filter(|_| matches!(self.subject, Subject::Board));
        if situation.is_some() {
            // With a friend there is something to say just when that has changed, or a line has come.
            let is_news = self.situation != situation
                || matches!(app.screen(), Screen::Play(play) if play.board.notice.is_some());
            if is_news && self.awaits_player && self.is_reading && is_interactive() {
                say("")?;
            }
            self.awaits_player = !is_news;
        }
        self.situation = situation;
        if !self.awaits_player
            && let Some(question) = self.tell(app)?
        {
            let reminder = if app.trouble().is_some() {
                "(not saved) "
            } else {
                ""
            };
            self.awaits_player = !app.is_thinking() || !matches!(self.subject, Subject::Board);
            if self.awaits_player {
                self.console.prompt(&format!("{reminder}{question}"))?;
            }
            if !mem::replace(&mut self.is_reading, true) {
                self.console.read_line();
            }
        }
        Ok(())
    }

    fn hear(&mut self, heard: Heard, app: &mut App) -> io::Result<bool> {
        let Heard::Line(line) = heard else {
            return Ok(false);
        };
        (self.is_reading, self.awaits_player, self.situation) = (false, false, None);
        self.subject = match mem::replace(&mut self.subject, Subject::Board) {
            Subject::Board => self.obey(&line, app)?,
            Subject::Resignation => {
                if words::is_yes(&line) {
                    self.tell_board(BoardAction::Command(Command::Resign), app)?;
                }
                Subject::Board
            }
            Subject::Lesson(lesson) if words::is_yes(&line) => {
                app.follow(Transition::Confirm);
                Subject::Lesson(lesson)
            }
            Subject::Lesson(_) => {
                app.follow(Transition::Pop);
                Subject::Board
            }
            Subject::Puzzles(teller) => {
                teller.obey(&line, app)?;
                Subject::Puzzles(teller)
            }
            Subject::Matches(mut list) => {
                list.answer(&line, app)?;
                Subject::Matches(list)
            }
            Subject::Interview(mut interview) => {
                if let Err(why) = interview.answer(&line) {
                    say(&format!("Once more: {why}."))?;
                }
                Subject::Interview(interview)
            }
        };
        if let Subject::Interview(interview) = &self.subject
            && interview.prompt().is_none()
        {
            app.follow(interview.conclusion());
            self.subject = Subject::Board;
        }
        Ok(true)
    }

    fn pace(&self, is_watched: bool) -> Duration {
        if is_watched && is_interactive() {
            WATCHING_PACE
        } else {
            Duration::ZERO
        }
    }
}
