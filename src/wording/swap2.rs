//! What leads a player through Swap2.

use tictactoe::{Action, Mark, Swap2Choice, Swap2Step, Value};

use crate::{
    coach::RoundAnalysis,
    matches::{Round, Seat},
};

pub const RULES: &str = "Swap2 decides the sides. One player places three marks. The other takes either side, \
                         or places two more and lets the first choose.";

/// Whose turn it is, and for what. `None` once the opening is over.
pub fn turn(round: &Round) -> Option<String> {
    let (step, name) = (round.swap2_step()?, &round.players()[round.turn()?].name);
    let (number, mark) = (round.moves().len() + 1, round.game().turn());
    Some(match step {
        Swap2Step::Choose | Swap2Step::ChooseSide => format!("{name} chooses a side"),
        _ => format!(
            "{name} places mark {number} of {} ({mark})",
            round.neutral_moves()
        ),
    })
}

/// What a person at this keyboard is to do now, and why.
pub fn instructions(round: &Round) -> Vec<String> {
    let Some(seat) = round
        .turn()
        .filter(|&seat| round.players()[seat].is_human())
    else {
        return Vec::new();
    };
    let (opponent, first) = (&round.players()[seat.other()].name, round.game().opener());
    let second = first.other();
    let marks = match round.swap2_step() {
        Some(Swap2Step::Propose) => format!("{first}, {second} and {first}"),
        Some(Swap2Step::PlaceTwo) => format!("{second} and {first}"),
        Some(_) => {
            let options = round.options().iter().zip(1..);
            let option = |(&choice, number): (_, usize)| match choice {
                Swap2Choice::Swap => format!("{number}: take {first}"),
                Swap2Choice::Stay => format!("{number}: take {second}, and move now"),
                Swap2Choice::PlaceTwo => format!("{number}: place two more"),
            };
            // It is a sentence of its own, so that a narrow status drops it and keeps the options.
            let sequel = (round.options().contains(&Swap2Choice::PlaceTwo))
                .then(|| format!("After two more, {opponent} chooses"));
            return options.map(option).chain(sequel).collect();
        }
        None => return Vec::new(),
    };
    vec![
        format!("Place {marks}"),
        format!("{opponent} then picks a side, so keep them even"),
    ]
}

/// The choice that was made last, until both players have moved after it.
pub fn news(round: &Round) -> Option<String> {
    let history = round.history();
    let mut latest = history.iter().rev().take(2);
    latest.find_map(|&(action, seat)| match action {
        Action::Choose(choice) => Some(chosen(round, seat, choice)),
        Action::Place(_) => None,
    })
}

pub fn chosen(round: &Round, seat: Seat, choice: Swap2Choice) -> String {
    let [name, opponent] = [seat, seat.other()].map(|seat| &round.players()[seat].name);
    let mark = round.mark_of(seat);
    match choice {
        Swap2Choice::PlaceTwo => format!("{name} chose to place two more"),
        _ => format!("{name} took {mark}, so {opponent} is {}", mark.other()),
    }
}

/// `value` is for the side that is to move.
pub fn hint(round: &Round, value: Value) -> Vec<String> {
    let percent = (100.0 * value.score()).round() as u16;
    let (better, percent) = better_side(round.game().turn(), percent);
    if round.options().is_empty() {
        vec![
            format!("Hint: as it stands, {better} has about {percent}%"),
            "Aim for 50% with the last mark".to_owned(),
        ]
    } else {
        vec![format!("Hint: take {better}, which has about {percent}%")]
    }
}

/// For the review of mark `number` of the opening.
pub fn reviewed(analysis: &RoundAnalysis, number: usize) -> Vec<String> {
    let round = analysis.round();
    let estimate = analysis.evaluations()[number]
        .percent_for(Mark::X)
        .map(|percent| {
            let (better, percent) = better_side(Mark::X, percent);
            format!("After mark {number} of Swap2, {better} has about {percent}%")
        });
    let side = round
        .history()
        .into_iter()
        .find_map(|(action, seat)| match action {
            Action::Choose(Swap2Choice::PlaceTwo) | Action::Place(_) => None,
            Action::Choose(choice) => Some(chosen(round, seat, choice)),
        });
    let side = side.filter(|_| number == round.neutral_moves());
    estimate.into_iter().chain(side).collect()
}

fn better_side(mark: Mark, percent: u16) -> (Mark, u16) {
    if percent >= 50 {
        (mark, percent)
    } else {
        (mark.other(), 100 - percent)
    }
}
