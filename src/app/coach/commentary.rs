//! What the review says.

use tictactoe::{Mark, Worth};

use super::{
    Harm, Prospect, Review,
    advice::{Advice, line_in_words},
    review::Mistake,
};
use crate::{
    app::{
        Digits,
        status::{Status, Tone},
    },
    matches::Name,
};

impl Review {
    /// Of what is on show.
    pub fn status(&self, digits: Digits) -> Status {
        let shown = self.shown();
        let (tone, headline, detail) = if self.steps > 0 {
            let headline = format!("After move {shown}: {}", self.outlook(shown));
            let line = line_in_words(
                &self.position(shown),
                &self.line(shown)[..self.steps],
                digits,
            );
            (Tone::Neutral, headline, line)
        } else if let Some(mistake) = self.mistake(shown) {
            let (deed, detail) = self.of_a_mistake(mistake, digits);
            let headline = if self.turning_point() == Some(mistake) {
                format!("The round turned on move {shown}: {deed}")
            } else {
                format!("Move {shown}: {deed}")
            };
            (Tone::Warning, headline, detail)
        } else if shown == 0 {
            (Tone::Neutral, "The empty board".to_owned(), self.summary())
        } else {
            let detail = if shown == self.length() {
                self.summary()
            } else {
                self.outlook(shown)
            };
            (
                Tone::Player(self.mover(shown - 1)),
                format!("Move {shown}: {}", self.played(shown, digits)),
                detail,
            )
        };
        Status {
            tone,
            headline,
            detail: Some(detail),
        }
    }

    /// The whole review, a sentence or two to a line.
    pub fn in_words(&self, digits: Digits) -> Vec<String> {
        let mut lines = vec![self.summary()];
        lines.extend(self.stretches());
        for mistake in self.mistakes() {
            let (deed, detail) = self.of_a_mistake(mistake, digits);
            lines.push(format!("Move {}: {deed}. {detail}", mistake.number));
            let (position, line) = (self.position(mistake.number), self.line(mistake.number));
            if !line.is_empty() {
                lines.push(format!(
                    "  The line: {}",
                    line_in_words(&position, line, digits)
                ));
            }
        }
        lines
    }

    /// A line for each run of positions that are proved alike, or are all estimates.
    fn stretches(&self) -> Vec<String> {
        let mut first = 0;
        let is_alike = |a: &Prospect, b: &Prospect| a == b || !a.is_proved() && !b.is_proved();
        let in_words = |stretch: &[Prospect]| {
            let from = if first == 0 {
                "From the start".to_owned()
            } else {
                format!("From move {first}")
            };
            first += stretch.len();
            let percent = |prospect: &Prospect| prospect.percent_for(Mark::X).unwrap_or(50);
            match (stretch[0], stretch.iter().map(percent).next_back()) {
                (Prospect::Wins(mark), _) => {
                    format!("{from}: a win for {}, proved", self.name(mark))
                }
                (Prospect::Draw, _) => format!("{from}: a draw, proved"),
                (start, end) => {
                    let (name, start, end) =
                        (self.name(Mark::X), percent(&start), end.unwrap_or(50));
                    format!("{from}: estimates for {name}, from about {start}% to about {end}%")
                }
            }
        };
        self.prospects().chunk_by(is_alike).map(in_words).collect()
    }

    /// What was done, and what would have been better.
    fn of_a_mistake(&self, mistake: Mistake, digits: Digits) -> (String, String) {
        let Mistake {
            number,
            harm,
            better,
            ..
        } = mistake;
        let advice = Advice {
            study: better,
            game: &self.position(number - 1),
            settings: self.round.settings(),
            digits,
        };
        let (cell, outlook) = (advice.cell(), self.outlook(number));
        let advice = match better.analysis.worth.chance() {
            Some(chance) => format!("{cell} looks better, with about {}%", chance.percent()),
            None => format!("Better was {cell}, which {}", advice.deed()),
        };
        let now = if matches!(self.prospects()[number], Prospect::Wins(_)) {
            "Now "
        } else {
            ""
        };
        let harm = match harm {
            Harm::ThrewAwayTheWin => "which threw away the win",
            Harm::ThrewAwayTheDraw => "which threw away the draw",
            Harm::LargeDrop if self.prospects()[number] == Prospect::Wins(self.mover(number)) => {
                "which loses"
            }
            Harm::LargeDrop => "which looks like a mistake",
        };
        (
            format!("{}, {harm}", self.played(number, digits)),
            format!("{advice}. {now}{outlook}"),
        )
    }

    fn played(&self, number: usize, digits: Digits) -> String {
        let cell = digits.label(self.round.game().grid(), self.round.moves()[number - 1]);
        format!("{} played {cell}", self.name(self.mover(number - 1)))
    }

    /// What is to be expected after `moves` moves. An estimate is given for the side that made the last.
    fn outlook(&self, moves: usize) -> String {
        let distance = self
            .study(moves)
            .map(|study| study.analysis.worth)
            .and_then(Worth::distance);
        match (self.prospects()[moves], distance) {
            (Prospect::Wins(mark), Some(moves @ 1..)) => {
                format!("{} wins in {moves}", self.name(mark))
            }
            (Prospect::Wins(mark), _) => format!("{} wins from here", self.name(mark)),
            (Prospect::Draw, _) => "It is a draw with best play".to_owned(),
            (estimate, _) => {
                let mark = self.mover(moves).other();
                let words =
                    |percent| format!("The estimate for {} is about {percent}%", self.name(mark));
                estimate
                    .percent_for(mark)
                    .map_or("Analysing…".to_owned(), words)
            }
        }
    }

    fn summary(&self) -> String {
        let found = match self.turning_point() {
            _ if !self.has_an_outline() => return "Analysing…".to_owned(),
            Some(mistake) => format!("The round turned on move {}", mistake.number),
            None if self.prospects().iter().all(|prospect| prospect.is_proved()) => {
                "No move threw anything away".to_owned()
            }
            None => "No mistake was found".to_owned(),
        };
        match self.round.resigner() {
            Some(name) => format!("{name} resigned. {found}"),
            None => found,
        }
    }

    fn name(&self, mark: Mark) -> &Name {
        self.round.settings().name_of(mark)
    }
}
