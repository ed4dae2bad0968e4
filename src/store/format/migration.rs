//! Rewrites the JSON of formats 1 to 3 as that of the newest, before serde reads it.
//!
//! A field that the old format had, and that is missing or damaged, stays so. It is then salvaged like any other.

use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::{Value, json};
use tictactoe::{Game, Mark, Variant};

use super::document::{Document, Fields};
use crate::{
    matches::{
        EarlyEnding,
        progress::{Assistance, Day, PuzzleSpec, Streak},
    },
    notation::as_move_list,
    store::options::Options,
};

const FORMAT_4: u64 = 4;

/// If the version is damaged, `opponent` still identifies format 1.
pub fn is_format_1(document: &Document) -> bool {
    let has_opponent = document.fields.contains_key("opponent");
    document
        .version()
        .map_or(has_opponent, |version| version == 1)
}

/// Format 1 has no `motion`, and `bell` and `top_row` came later still.
pub fn options(document: &mut Document) {
    if document.version() < Some(FORMAT_4) {
        let (defaults, fields) = (Options::default(), &mut document.fields);
        fields.entry("motion").or_insert(json!(defaults.motion));
        fields.entry("bell").or_insert(json!(defaults.bell));
        fields.entry("top_row").or_insert(json!(defaults.top_row));
    }
}

pub fn log_entry(document: &mut Document) {
    if is_format_1(document) {
        format_1_round(&mut document.fields);
    }
}

pub fn match_file(document: &mut Document) {
    if is_format_1(document) {
        format_1_match(&mut document.fields);
    }
    if document.version() < Some(FORMAT_4) {
        document.fields.entry("helped").or_insert(json!(false));
        document.fields.entry("levels").or_insert(json!([]));
    }
}

/// Format 1 knew only k in a row and endless matches, and only the second player could be the computer.
fn format_1_round(fields: &mut Fields) {
    fields.insert("variant".into(), json!("standard"));
    fields.insert("first_to".into(), Value::Null);
    if let Some(opponent) = fields.remove("opponent") {
        fields.insert("movers".into(), json!(["human", opponent]));
    }
    if let Some(Value::Bool(is_called)) = fields.remove("called_draw") {
        fields.insert("ending".into(), called_draw_if(is_called));
    }
}

fn format_1_match(fields: &mut Fields) {
    format_1_round(fields);
    fields.insert("played".into(), json!(0));
    // Redo calls the draw again if the undone moves lead to a position that nobody can win.
    let is_dead = undone_game(fields).is_some_and(|game| !game.is_over() && !game.can_be_won());
    fields.insert("undone_ending".into(), called_draw_if(is_dead));

    // The file does not say whether its finish has reached the log, so that counts as unlogged.
    let Some(mut finish) = fields.remove("finish") else {
        return;
    };
    let mut unlogged = Vec::new();
    if let Value::Object(entry) = &mut finish {
        format_1_round(entry);
        unlogged.push(entry.clone());
    }
    fields.insert("unlogged".into(), json!(unlogged));
    fields.insert("record".into(), finish);
}

fn called_draw_if(is_called: bool) -> Value {
    json!(is_called.then_some(EarlyEnding::CalledDraw))
}

fn undone_game(fields: &Fields) -> Option<Game> {
    let moves = as_move_list::deserialize(fields.get("undone")?).ok()?;
    Game::from_moves(Variant::deserialize(fields).ok()?, Mark::X, moves).ok()
}

/// Formats 2 and 3 kept the latest streak apart from the others, and counted days by number. Their lists may
/// be missing. `zone` is the player's.
pub fn progress(document: &mut Document, zone: &TimeZone) {
    if document.version() >= Some(FORMAT_4) || document.fields.contains_key("streaks") {
        return;
    }
    let mut old = Value::Object(std::mem::take(&mut document.fields));
    replace_hint_none(&mut old);
    let lists = [
        "earlier_runs",
        "days",
        "levels",
        "dailies",
        "searched_rounds",
        "partly_searched",
    ];
    let is_damaged_list = |key| old.get(key).is_some_and(|list| !list.is_array());
    document.is_damaged |= lists.into_iter().any(is_damaged_list);
    let entries = |key| old[key].as_array().into_iter().flatten();
    let pairs = |key, a, b| entries(key).map(move |entry| json!([entry[a], entry[b]]));

    let earlier = entries("earlier_runs")
        .map(|run| json!({"days": run[0], "last_day": day(&run[1]), "deadline": day(&run[2])}));
    let latest = latest_streak(&old, zone);
    document.is_damaged |= latest.is_none() && old.get("last_day") != Some(&Value::Null);

    let mut dailies: Vec<Value> = pairs("dailies", "puzzle", "aid").collect();
    // Format 2 began with only the last one.
    if let Some(last) = day(&old["last_daily"]).map(PuzzleSpec::of_day)
        && !dailies
            .iter()
            .any(|daily| PuzzleSpec::deserialize(&daily[0]).is_ok_and(|it| it == last))
    {
        dailies.push(json!([last, Assistance::default()]));
    }

    let date = |entry: &Value| entry["date"].as_str().unwrap_or_default().to_owned();
    let days = entries("days").map(|entry| (date(entry), entry["result"].clone()));
    let searched = entries("searched_rounds").map(|id| json!([id, 0]));
    let list_or_empty = |key| old.get(key).cloned().unwrap_or(json!([]));
    let new = [
        ("solved", old["solved"].clone()),
        (
            "streaks",
            earlier.chain(latest.map(|streak| json!(streak))).collect(),
        ),
        ("best_streak", old["best_run"].clone()),
        ("days", days.collect()),
        ("levels", pairs("levels", "series", "in").collect()),
        ("solved_dailies", dailies.into()),
        ("attempts", list_or_empty("attempts")),
        ("mistakes", list_or_empty("mistakes")),
        (
            "searched_rounds",
            searched
                .chain(entries("partly_searched").cloned())
                .collect(),
        ),
    ];
    document
        .fields
        .extend(new.map(|(key, value)| (key.to_owned(), value)));
}

fn day(number: &Value) -> Option<Day> {
    number.as_i64().map(Day::from_number)
}

/// One without a deadline was counted in UTC.
fn latest_streak(old: &Value, zone: &TimeZone) -> Option<Streak> {
    let (days, last_day) = (u32::deserialize(&old["run"]).ok()?, day(&old["last_day"])?);
    Some(match day(&old["run_deadline"]) {
        Some(deadline) => Streak {
            days,
            last_day,
            deadline,
        },
        None => Streak::from_utc(days, last_day, zone),
    })
}

/// `"hint": "none"` is now `"hint": null`, at any depth.
fn replace_hint_none(value: &mut Value) {
    if let Some(hint) = value.get_mut("hint").filter(|hint| *hint == "none") {
        *hint = Value::Null;
    }
    match value {
        Value::Array(list) => list.iter_mut().for_each(replace_hint_none),
        Value::Object(map) => map.values_mut().for_each(replace_hint_none),
        _ => {}
    }
}
