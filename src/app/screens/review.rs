//! Stepping through a round with the coach.

use tictactoe::Mark;

use super::{Behaviour, PracticeScreen, Screen, Sign, Topic, Transition};
use crate::{
    app::{
        Answer, Input, Key, Keymap, Legend, Rank, Shared, Step, Target, Task,
        coach::{Overlay, Prospect, Retry, Review},
    },
    matches::Round,
};

#[derive(Clone, Debug)]
pub struct ReviewScreen {
    pub review: Review,
    pub overlay: Overlay,
    /// Enter came before the engine had found the mistakes.
    is_waiting_to_retry: bool,
}

#[derive(Clone, Copy)]
enum Action {
    Step(Step),
    Mistake(Step),
    Show(usize),
    /// Has this many moves of the expected line on the board.
    Line(usize),
    Values,
    Practise,
    Back,
}

impl ReviewScreen {
    pub fn of(round: Round, shows_values: bool) -> Screen {
        let mut overlay = Overlay::default();
        overlay.is_on = shows_values;
        Screen::Review(Self {
            review: Review::new(round),
            overlay,
            is_waiting_to_retry: false,
        })
    }

    fn keymap(&self) -> Keymap<Action> {
        let review = &self.review;
        let (steps, line) = (review.steps, review.line(review.shown()).len());
        let mut keys = Keymap::new();
        keys.bind_left_right(Action::Step)
            .footer("step", Rank::Vital)
            .help("step through the moves");
        keys.bind_up_down(Action::Mistake)
            .footer("mistakes", Rank::Useful)
            .help("jump between mistakes");
        let word = if steps > 0 { "go on" } else { "why" };
        keys.bind(
            "space",
            &[Key::Char(' ')],
            Action::Line((steps + 1) % (line + 1)),
        )
        .footer_if(
            steps < line && (steps > 0 || review.mistake(review.shown()).is_some()),
            word,
            Rank::Vital,
        )
        .help("step into the line that follows");
        keys.bind_each("home", [(Key::Home, Action::Show(0))])
            .help("the empty board");
        keys.bind_each("end", [(Key::End, Action::Show(review.length()))])
            .help("the last move");
        let word = match review.retry() {
            Retry::ThisMove(_) => "retry",
            Retry::OwnMove(_) => "retry yours",
            Retry::PlayOn(_) => "play on",
        };
        keys.bind("enter", &[Key::Enter, Key::Char('p')], Action::Practise)
            .footer(word, Rank::Vital)
            .help("retry, or play on (or p)");
        keys.bind("a", &[Key::Char('a')], Action::Values)
            .footer("values", Rank::Useful)
            .help("show what each move is worth");
        keys.bind_back(if steps > 0 {
            Action::Line(0)
        } else {
            Action::Back
        });
        keys.bind("v", &[Key::Char('v')], Action::Back);
        keys
    }

    /// Within the line, if that is on the board.
    fn step(&mut self, step: Step) {
        let review = &mut self.review;
        if review.steps > 0 {
            review.steps = step.within(review.steps, review.line(review.shown()).len());
        } else {
            review.show(step.within(review.shown(), review.length()));
        }
    }

    pub fn practise(&mut self) -> Transition {
        let review = &mut self.review;
        self.is_waiting_to_retry = !review.has_an_outline();
        if self.is_waiting_to_retry {
            return Transition::Stay;
        }
        let practice =
            PracticeScreen::new(&review.round, review.retry().start(), self.overlay.is_on);
        Transition::push(Screen::Practice(practice))
    }
}

impl Behaviour for ReviewScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        self.is_waiting_to_retry = false;
        let action = match *input {
            Input::Click(Target::Move(moves)) => Some(Action::Show(moves)),
            _ => self.keymap().read(input),
        };
        match action {
            Some(Action::Step(step)) => self.step(step),
            Some(Action::Mistake(step)) => self.review.show(self.review.nearest_mistake(step)),
            Some(Action::Show(moves)) => self.review.show(moves),
            Some(Action::Line(steps)) => self.review.steps = steps,
            Some(Action::Values) => self.overlay.is_on = !self.overlay.is_on,
            Some(Action::Practise) => return self.practise(),
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        let text = "The graph has a bar for each position of the round. It goes up where X is ahead, and down where O is.";
        Topic {
            signs: vec![
                (Sign::Prospect(Prospect::Wins(Mark::X)), "X wins, proved"),
                (Sign::Prospect(Prospect::Wins(Mark::O)), "O wins, proved"),
                (Sign::Prospect(Prospect::Draw), "a draw, proved"),
                (Sign::Prospect(Prospect::Estimate(99)), "an estimate"),
                (Sign::Shown, "the position on show"),
                (Sign::Mistake, "a mistake, proved"),
                (Sign::LargeDrop, "a large drop"),
                (Sign::Advice, "the better move"),
                (Sign::LastMove, "the move that was played"),
            ],
            ..Topic::new("Review", text)
        }
    }

    /// The outline comes first, since the review does not know where to open without it.
    fn task(&self) -> Option<Task> {
        let review = &self.review;
        let values = self
            .overlay
            .task(&review.on_show())
            .filter(|_| review.has_an_outline());
        values.or_else(|| review.task())
    }

    fn answer(&mut self, task: &Task, answer: Answer, _shared: &mut Shared) -> Transition {
        match (task, answer) {
            (Task::Review(game, effort), Answer::Study(study)) => {
                self.review.record(game, *effort, study)
            }
            (Task::Values(game, effort), Answer::Study(study)) => {
                self.overlay.record(game, *effort, study.moves)
            }
            _ => {}
        }
        if self.is_waiting_to_retry {
            self.practise()
        } else {
            Transition::Stay
        }
    }

    fn halts_what_is_beneath(&self) -> bool {
        true
    }
}
