//! The app and the world outside it: what it asks of the engine, the store and the network, and what
//! it does with their answers.

use std::mem;

use super::{
    Answer, App, Effect, Question, Report, Request, Screen,
    board::BoardAction,
    friend::{Errand, Letter, News},
    screens::{PlayScreen, Transition},
};

use crate::matches::Act;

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
        let called = call.as_ref().map(|call| (call.link.role, call.link.code));
        let must_call_anew = mem::take(&mut self.must_call_anew) && self.called.is_some();
        if mem::replace(&mut self.called, called) != called || must_call_anew {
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
        let is_an_offer = matches!(
            news,
            News::Letter(Letter::Ask(_, Act::Offer(_)) | Letter::Did(_, Act::Offer(_)))
        );
        let caller = self.stack.iter_mut().find(|screen| screen.call().is_some());
        let transition = caller.map(|caller| caller.hear_news(news, &mut self.shared));
        self.follow(transition.unwrap_or(Transition::Stay));
        let is_unanswered = matches!(self.stack.bottom(), Screen::Play(play) if play.board.offer_to_answer().is_some());
        if is_an_offer && is_unanswered && !matches!(self.screen(), Screen::Play(_)) {
            self.report(Report::Alert(
                "Your friend has made an offer. Esc leads back to it.".to_owned(),
            ));
        }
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
                self.must_call_anew = true;
            }
            Report::Found(match_) => {
                let lobby = self.screens().find_map(|screen| match screen {
                    Screen::Lobby(lobby) => lobby.going_on_with(match_.as_deref()?),
                    _ => None,
                });
                match lobby {
                    Some(match_) => self.report(Report::Opened(Box::new(match_))),
                    None => self
                        .stack
                        .iter_mut()
                        .for_each(|screen| screen.hear(&Report::Found(None))),
                }
            }
            report => self
                .stack
                .iter_mut()
                .for_each(|screen| screen.hear(&report)),
        }
    }
}
