//! What leads a player through Swap2.

use tictactoe::{Action, Mark, Swap2Choice, Swap2Step, Value};

use crate::{
    coach::{Evaluation, RoundAnalysis},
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
            round.swap2_marks()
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
            let options = round.swap2_choices().iter().zip(1..);
            let option = |(&choice, number): (_, usize)| match choice {
                Swap2Choice::Swap => format!("{number}: take {first}"),
                Swap2Choice::Stay => format!("{number}: take {second}, and move now"),
                Swap2Choice::PlaceTwo => format!("{number}: place two more"),
            };
            // It is a sentence of its own, so that a narrow status drops it and keeps the options.
            let sequel = (round.swap2_choices().contains(&Swap2Choice::PlaceTwo))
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

/// The choice that was made last, until two more actions have followed it.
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
    let Some((better, prospect)) = better_side(Evaluation::of(value, round.game().turn())) else {
        return Vec::new();
    };
    if round.must_choose() {
        vec![format!("Hint: take {better}, which {prospect}")]
    } else {
        vec![
            format!("Hint: as it stands, {better} {prospect}"),
            "Aim for 50% with the last mark".to_owned(),
        ]
    }
}

/// For the review, if a player took the side that is proved to lose.
pub fn losing_choice(analysis: &RoundAnalysis) -> Option<String> {
    let round = analysis.round();
    let (seat, _) = side_taken(round)?;
    let mark = round.mark_of(seat);
    let is_lost =
        *analysis.evaluations().get(round.swap2_marks())? == Evaluation::Win(mark.other());
    let name = round.name_of(mark);
    is_lost.then(|| {
        format!(
            "{name} took {mark}, although {} had a proved win",
            mark.other()
        )
    })
}

/// For the review of mark `number` of the opening.
pub fn reviewed(analysis: &RoundAnalysis, number: usize) -> Vec<String> {
    let round = analysis.round();
    let standing = better_side(analysis.evaluations()[number])
        .map(|(better, prospect)| format!("After mark {number} of Swap2, {better} {prospect}"));
    let side = side_taken(round).filter(|_| number == round.swap2_marks());
    let side = side.map(|(seat, choice)| chosen(round, seat, choice));
    standing.into_iter().chain(side).collect()
}

fn side_taken(round: &Round) -> Option<(Seat, Swap2Choice)> {
    let mut history = round.history().into_iter();
    history.find_map(|(action, seat)| match action {
        Action::Choose(Swap2Choice::PlaceTwo) | Action::Place(_) => None,
        Action::Choose(choice) => Some((seat, choice)),
    })
}

/// The side that stands at least as well, and what it can expect, as in "has about 60%".
fn better_side(evaluation: Evaluation) -> Option<(Mark, String)> {
    Some(match evaluation {
        Evaluation::Win(mark) => (mark, "wins with best play".to_owned()),
        Evaluation::Draw => (Mark::X, "draws with best play".to_owned()),
        Evaluation::Estimate(percent @ 50..) => (Mark::X, format!("has about {percent}%")),
        Evaluation::Estimate(percent) => (Mark::O, format!("has about {}%", 100 - percent)),
        Evaluation::Pending => return None,
    })
}
