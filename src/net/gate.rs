//! The host's side: everyone who connects waits here, and only a friend with the code gets through.
//!
//! One thread looks at all the callers in turn and never waits for any, so none can hold up another.

use std::{
    net::IpAddr,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Outlet,
    connection::{self, SILENCE},
    lines::Lines,
    listening::{address_to_show, listen},
    wire::Wire,
};
use crate::{
    app::friend::{Letter, News, Trouble},
    matches::{Code, Link, Name},
};

/// One code is looked at in each round, whoever sends it. At this pace, trying half of them takes 800 years.
const ROUND: Duration = Duration::from_millis(50);
const MOST_CALLERS: usize = 64;
const LONGEST_HELLO: usize = 2048;

struct Caller {
    lines: Lines,
    from: IpAddr,
    since: Instant,
    hello: Option<(Code, Name)>,
}

pub fn keep(link: &Link, outlet: &Outlet) {
    let listener = match listen(&link.address) {
        Ok((listener, socket)) => {
            outlet.news(News::Listening(address_to_show(socket)));
            listener
        }
        Err(trouble) => return outlet.news(News::Failed(trouble)),
    };
    let (mut callers, mut friend) = (Vec::new(), None::<JoinHandle<()>>);
    while outlet.is_wanted() {
        callers.retain_mut(Caller::is_worth_keeping);
        for (stream, from) in std::iter::from_fn(|| listener.accept().ok()).take(MOST_CALLERS / 2) {
            let mut caller = Caller {
                lines: Lines::new(stream),
                from: from.ip(),
                since: Instant::now(),
                hello: None,
            };
            if caller.lines.stream.set_nonblocking(true).is_ok() && caller.is_worth_keeping() {
                callers.push(caller);
                make_room(&mut callers);
            }
        }
        if let Some((lines, code, name)) = next_to_judge(&mut callers) {
            if code != link.code {
                turn_away(&lines, Trouble::WrongCode);
            } else if friend.as_ref().is_some_and(|friend| !friend.is_finished()) {
                turn_away(&lines, Trouble::Full);
            } else {
                let outlet = outlet.clone();
                friend = Some(thread::spawn(move || {
                    connection::serve(lines, News::Knock(name), &outlet)
                }));
            }
        }
        thread::sleep(ROUND);
    }
}

impl Caller {
    /// Reads what it has sent. One that speaks another protocol, or says nothing for long, is let go.
    fn is_worth_keeping(&mut self) -> bool {
        if self.hello.is_some() {
            return true;
        }
        match self
            .lines
            .poll(LONGEST_HELLO)
            .map(|line| line.map(|line| Wire::read(&line)))
        {
            Ok(None) => return self.since.elapsed() < SILENCE,
            Ok(Some(Some(Wire::Hello { code, name }))) => self.hello = Some((code, name)),
            Ok(Some(Some(Wire::OtherVersion))) => turn_away(&self.lines, Trouble::OtherVersion),
            Ok(Some(_)) | Err(_) => {}
        }
        self.hello.is_some()
    }
}

fn crowd_of(caller: &Caller, callers: &[Caller]) -> usize {
    callers
        .iter()
        .filter(|other| other.from == caller.from)
        .count()
}

/// The one to go is from the machine with the most callers: its oldest silent one, or else its newest.
fn make_room(callers: &mut Vec<Caller>) {
    let dispensability = |&place: &usize| {
        let (caller, age) = (&callers[place], callers.len() - place);
        let is_silent = caller.hello.is_none();
        (
            crowd_of(caller, callers),
            is_silent,
            if is_silent { age } else { place },
        )
    };
    if callers.len() > MOST_CALLERS
        && let Some(place) = (0..callers.len()).max_by_key(dispensability)
    {
        callers.remove(place);
    }
}

/// The oldest that has said hello, of the machine with the fewest callers.
fn next_to_judge(callers: &mut Vec<Caller>) -> Option<(Lines, Code, Name)> {
    let greeted = (0..callers.len()).filter(|&place| callers[place].hello.is_some());
    let place = greeted.min_by_key(|&place| crowd_of(&callers[place], callers))?;
    let Caller { lines, hello, .. } = callers.remove(place);
    hello.map(|(code, name)| (lines, code, name))
}

fn turn_away(lines: &Lines, trouble: Trouble) {
    let _ = connection::write(&lines.stream, &Wire::Letter(Letter::TurnedAway(trouble)));
}
