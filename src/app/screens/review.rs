//! Stepping through a finished round.

use tictactoe::{AnyGame, Mark};

use super::{Behaviour, PracticeScreen, Screen, Sign, Topic, Transition};
use crate::{
    app::{
        Answer, Input, Key, Keymap, Legend, Purpose, Rank, Shared, Step, Target,
        review::{Prospect, Review},
    },
    matches::Round,
};

#[derive(Clone, Debug)]
pub struct ReviewScreen {
    pub review: Review,
}

#[derive(Clone, Copy)]
enum Action {
    Step(Step),
    Mistake(Step),
    Show(usize),
    Practise,
    Back,
}

impl ReviewScreen {
    /// `None` while the round is open.
    pub fn new(round: Round) -> Option<Self> {
        Review::new(round).map(|review| Self { review })
    }

    fn keymap(&self) -> Keymap<Action> {
        let review = &self.review;
        let would_retry = review.practice_from() < review.shown;
        let mut keys = Keymap::new();
        keys.bind_left_right(Action::Step)
            .footer("step", Rank::Vital)
            .help("step through the moves");
        keys.bind_up_down(Action::Mistake)
            .footer("mistakes", Rank::Useful)
            .help("jump between mistakes");
        keys.bind_each("home", [(Key::Home, Action::Show(0))])
            .help("the empty board");
        keys.bind_each("end", [(Key::End, Action::Show(review.length()))])
            .help("the last move");
        keys.bind("enter", &[Key::Enter, Key::Char('p')], Action::Practise)
            .footer(
                if would_retry {
                    "retry this move"
                } else {
                    "play on from here"
                },
                Rank::Vital,
            )
            .help("practise from here (or p)");
        keys.bind_back(Action::Back);
        keys.bind("v", &[Key::Char('v')], Action::Back);
        keys
    }
}

impl Behaviour for ReviewScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let action = match *input {
            Input::Click(Target::Move(moves)) => Some(Action::Show(moves)),
            _ => self.keymap().read(input),
        };
        let review = &mut self.review;
        match action {
            Some(Action::Step(step)) => review.shown = step.within(review.shown, review.length()),
            Some(Action::Mistake(step)) => review.shown = review.nearest_fault(step),
            Some(Action::Show(moves)) => review.shown = moves.min(review.length()),
            Some(Action::Practise) => {
                let practice = PracticeScreen::new(&review.round, review.practice_from());
                return Transition::push(Screen::Practice(practice));
            }
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        let text = "The strip has one sign for each position of the round: what best play leads to from there.";
        Topic {
            signs: vec![
                (Sign::Prospect(Prospect::Wins(Mark::X)), "X wins, proved"),
                (Sign::Prospect(Prospect::Wins(Mark::O)), "O wins, proved"),
                (Sign::Prospect(Prospect::Draw), "a draw, proved"),
                (Sign::Prospect(Prospect::Unproved), "unproved"),
                (Sign::Prospect(Prospect::Pending), "not analysed yet"),
                (Sign::Shown, "the position on show"),
                (Sign::Mistake, "a mistake"),
                (Sign::Advice, "the better move"),
                (Sign::LastMove, "the move that was played"),
            ],
            ..Topic::new("Review", text)
        }
    }

    fn question(&self) -> Option<(Purpose, AnyGame)> {
        Some((Purpose::Review, self.review.next_to_analyse()?))
    }

    fn answer(&mut self, game: &AnyGame, answer: Answer, _shared: &Shared) {
        if let Answer::Analysis(analysis) = answer {
            self.review.record(game, analysis);
        }
    }
}
