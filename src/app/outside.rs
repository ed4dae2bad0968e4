//! The app and the world outside it: what it asks of the engine, the store and the network, and what
//! it does with their answers.

use std::mem;

use super::{
    Answer, App, Effect, Finding, Question, Report, Request, Screen,
    board::BoardAction,
    friend::{Errand, News},
    screens::{PlayScreen, Transition},
};

impl App {
    /// What must be done to catch up with the state. Deriving this, instead of asking each action
    /// to say so, means that none can forget to.
    pub fn effects(&mut self) -> Vec<Effect> {
        if let Screen::Play(play) = self.stack.bottom()
            && self.saved.as_ref() != Some(play.board.match_())
        {
            let match_ = play.board.match_().clone();
            self.saved = Some(match_.clone());
            self.shared
                .requests
                .push(Request::SaveMatch(Box::new(match_)));
        }
        let mut effects: Vec<Effect> = self.shared.requests.drain(..).map(Effect::Store).collect();
        effects.extend(self.shared.to_copy.take().map(Effect::Copy));
        let question = self.question();
        if self.asked != question {
            self.asked.clone_from(&question);
            effects.push(question.map_or(Effect::StopThinking, Effect::Think));
        }
        self.add_the_networks(&mut effects);
        effects.extend(self.end.clone());
        effects
    }

    /// The network works for the uppermost screen that needs it.
    fn add_the_networks(&mut self, effects: &mut Vec<Effect>) {
        let errands = self
            .stack
            .iter_mut()
            .flat_map(|screen| screen.take_errands());
        let is_wanted = |errand: &Errand| *errand != Errand::Ring || self.shared.options.bell;
        effects.extend(errands.filter(is_wanted).map(Effect::Errand));

        let call = self.screens().find_map(|screen| screen.behaviour().call());
        let called = call.as_ref().map(|call| call.id);
        if mem::replace(&mut self.called, called) != called {
            for screen in self.stack.iter_mut() {
                screen.hear_news(News::Lost, &mut self.shared);
            }
            effects.push(Effect::Call(call));
        }
    }

    /// The engine works for the uppermost screen that needs it.
    fn question(&self) -> Option<Question> {
        for screen in self.screens().map(Screen::behaviour) {
            if let Some(task) = screen.task() {
                return Some(Question {
                    task,
                    seed: self.shared.seed,
                });
            }
            if screen.halts_what_is_beneath() {
                break;
            }
        }
        None
    }

    /// Takes the engine's answer, unless its question has been overtaken.
    pub fn answer(&mut self, question: &Question, answer: Answer) {
        if self.asked.take_if(|asked| asked == question).is_none() {
            return;
        }
        let asker = self.stack.iter_mut().find(|screen| screen.task().is_some());
        let transition = asker.map(|asker| asker.answer(&question.task, answer, &mut self.shared));
        self.follow(transition.unwrap_or(Transition::Stay));
    }

    /// Takes what the network has heard, for the screen that it works for.
    pub fn hear_news(&mut self, news: News) {
        let caller = self.stack.iter_mut().find(|screen| screen.call().is_some());
        let transition = caller.map(|caller| caller.hear_news(news, &mut self.shared));
        self.follow(transition.unwrap_or(Transition::Stay));
    }

    /// For as long as a friend's offer waits on a board that another screen lies over.
    pub fn reminder(&self) -> Option<&'static str> {
        let Screen::Play(play) = self.stack.bottom() else {
            return None;
        };
        let is_covered = !matches!(self.screen(), Screen::Play(_));
        (is_covered && play.board.offer_to_answer().is_some())
            .then_some("Your friend has made an offer. Go back to the board to answer it.")
    }

    pub fn report(&mut self, report: Report) {
        match report {
            Report::Alert(text) => {
                let text = match self.alert.take() {
                    Some((earlier, _)) => format!("{earlier}\n{text}"),
                    None => text,
                };
                self.alert = Some((text, self.shared.now));
            }
            Report::Opened(match_) => {
                self.follow(Transition::replace(PlayScreen::resuming(*match_)));
                self.tell_board(BoardAction::Resume);
            }
            Report::Found(finding) => self.hear_finding(finding),
            report => self
                .stack
                .iter_mut()
                .for_each(|screen| screen.hear(&report)),
        }
    }

    /// A host is told which match it is, since the command that was typed may not be the one that was meant.
    fn hear_finding(&mut self, finding: Finding) {
        let Some(lobby) = self.stack.waiting_lobby() else {
            return;
        };
        match finding {
            Finding::Meant(kept) => {
                let match_ = lobby.going_on_with(*kept);
                if let Some(guest) = match_.guest() {
                    self.report(Report::Alert(format!(
                        "This goes on with your match against {guest}. For a new one, add --new."
                    )));
                }
                self.report(Report::Opened(Box::new(match_)));
            }
            Finding::OnlyAgainst(guest) => {
                lobby.begin();
                self.report(Report::Alert(format!(
                    "This is a new match. The one against {guest} is still under Matches."
                )));
            }
            Finding::Nothing => lobby.begin(),
        }
    }
}
