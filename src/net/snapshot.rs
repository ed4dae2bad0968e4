//! The whole match, as a welcome carries it. It is replayed through the rules, and counts whole or not at all.

use std::num::NonZeroU32;

use serde_json::{Value, json};
use tictactoe::{Mark, Rules};

use super::words::{meaning_of, read_seat, word_for};
use crate::{
    app::notation::{move_list, variant_named, variant_on},
    matches::{BySeat, Ending, Players, Role, Round, Score, Seat, Settings},
};

const MARKS: [(Mark, &str); 2] = [(Mark::X, "X"), (Mark::O, "O")];
const ENDINGS: [(Option<Ending>, &str); 4] = [
    (None, "none"),
    (Some(Ending::CalledDraw), "called-draw"),
    (Some(Ending::Resigned(Seat::First)), "first-resigned"),
    (Some(Ending::Resigned(Seat::Second)), "second-resigned"),
];

pub fn write(round: &Round, earlier: Score) -> Value {
    let (settings, grid) = (round.settings(), round.game().grid());
    json!({
        "variant": settings.variant.to_string(),
        "board": [grid.rows(), grid.cols(), grid.k()],
        "names": Seat::BOTH.map(|seat| settings.players[seat].name.to_string()),
        "symbol": word_for(&MARKS, &settings.symbol),
        "first": settings.opener.number(),
        "first_to": settings.first_to.map_or(0, NonZeroU32::get),
        "round": round.number(),
        "moves": move_list(round.moves()),
        "ending": word_for(&ENDINGS, &round.ending()),
        "earlier": [earlier.wins[Seat::First], earlier.wins[Seat::Second], earlier.draws],
    })
}

/// As the guest sees it.
pub fn read(value: &Value) -> Option<(Round, Score)> {
    let mut round = Round::new(
        settings(value)?,
        number(&value["round"]).filter(|&round| round > 0)?,
    );
    for name in value["moves"].as_str()?.split_whitespace() {
        round.place(name.parse().ok()?).ok()?;
    }
    if let Some(ending) = meaning_of(&ENDINGS, value["ending"].as_str()?)? {
        round.end(ending).ok()?;
    }
    let [first, second, draws] = three_numbers(&value["earlier"])?;
    let rounds_counted = first.checked_add(second)?.checked_add(draws)?;
    (rounds_counted == round.number() - 1).then_some((
        round,
        Score {
            wins: BySeat([first, second]),
            draws,
        },
    ))
}

fn settings(value: &Value) -> Option<Settings> {
    let [rows, cols, k] = three_numbers(&value["board"])?.map(|number| number as usize);
    let grid = Rules::new(rows, cols, k).ok()?;
    let variant = variant_named(value["variant"].as_str()?)?;
    let names = BySeat([value["names"][0].as_str()?, value["names"][1].as_str()?]);
    Some(Settings {
        players: Players::new(names, Role::Guest.movers()).ok()?,
        symbol: meaning_of(&MARKS, value["symbol"].as_str()?)?,
        opener: read_seat(&value["first"])?,
        variant: variant_on(variant, grid)?,
        first_to: NonZeroU32::new(number(&value["first_to"])?),
    })
}

fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn three_numbers(value: &Value) -> Option<[u32; 3]> {
    Some([number(&value[0])?, number(&value[1])?, number(&value[2])?])
}
