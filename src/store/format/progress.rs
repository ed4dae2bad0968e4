//! The file of the progress in puzzles. In format 2 it may have only its first five fields, with days in UTC.

use jiff::tz::TimeZone;
use serde_json::{Value, json};
use tictactoe::{Game, PuzzleKind, Variant};

use super::{
    JsonDocument,
    values::{
        self, Keywords, MARKS, keyword, nullable, number, read_cells, read_id, write_id,
        write_keyword, write_moves,
    },
};
use crate::{
    notation::variant_on,
    presets::Preset,
    progress::{
        Aid, Day, DayResult, HintStep, OwnMistake, Progress, PuzzleGame, PuzzlePosition,
        PuzzleSeed, PuzzleSpec, SavedAttempt, Series, Streak,
    },
};

const KINDS: Keywords<PuzzleKind> = &[(PuzzleKind::Win, "win"), (PuzzleKind::Defend, "defend")];
const HINT_STEPS: Keywords<Option<HintStep>> = &[
    (None, "none"),
    (Some(HintStep::Theme), "theme"),
    (Some(HintStep::Line), "line"),
    (Some(HintStep::Cell), "cell"),
];
const DAY_RESULTS: Keywords<DayResult> =
    &[(DayResult::Helped, "helped"), (DayResult::Solved, "solved")];

pub fn write_progress(progress: &Progress) -> JsonDocument {
    let (streak, earlier_streaks) = progress.streaks.split_last().unzip();
    let run = |streak: &Streak| {
        json!([
            streak.days,
            streak.last_day.number(),
            streak.deadline.number()
        ])
    };
    let (searched, partly_searched): (Vec<_>, Vec<_>) = progress
        .searched_rounds
        .iter()
        .partition(|(_, moves_left)| *moves_left == 0);
    let dailies = progress.solved_dailies.iter();
    let last_daily = dailies
        .filter_map(|(spec, _)| spec.day().filter(|&day| *spec == PuzzleSpec::of_day(day)))
        .max();
    let day = |(day, &result): (&Day, _)| {
        let result = write_keyword(DAY_RESULTS, result);
        json!({"date": day.to_string(), "result": result})
    };
    let level = |&(series, length): &_| json!({"series": write_series(series), "in": length});
    let daily = |&(spec, aid): &_| json!({"puzzle": write_spec(spec), "aid": write_aid(aid)});
    JsonDocument::new([
        ("solved", progress.solved.into()),
        ("run", streak.map_or(0, |streak| streak.days).into()),
        ("best_run", progress.best_streak.into()),
        (
            "last_day",
            streak.map(|streak| streak.last_day.number()).into(),
        ),
        ("last_daily", last_daily.map(Day::number).into()),
        (
            "run_deadline",
            streak.map(|streak| streak.deadline.number()).into(),
        ),
        (
            "earlier_runs",
            earlier_streaks.into_iter().flatten().map(run).collect(),
        ),
        ("days", progress.days.iter().map(day).collect()),
        ("levels", progress.levels.iter().map(level).collect()),
        (
            "dailies",
            progress.solved_dailies.iter().map(daily).collect(),
        ),
        (
            "attempts",
            progress.attempts.iter().map(write_attempt).collect(),
        ),
        (
            "mistakes",
            progress.mistakes.iter().map(write_mistake).collect(),
        ),
        (
            "searched_rounds",
            searched.into_iter().map(|(id, _)| write_id(id)).collect(),
        ),
        (
            "partly_searched",
            partly_searched
                .into_iter()
                .map(|(id, left)| json!([write_id(id), left]))
                .collect(),
        ),
    ])
}

/// `zone` is the player's, for a streak that was counted in UTC.
pub fn read_progress(document: &mut JsonDocument, zone: &TimeZone) -> Progress {
    let day = |value: &Value| {
        Some((
            read_date(&value["date"])?,
            keyword(DAY_RESULTS)(&value["result"])?,
        ))
    };
    let level = |value: &Value| {
        let series = read_series(&value["series"])?;
        Some((series, read_length(&value["in"], series)?))
    };
    let daily = |value: &Value| Some((read_spec(&value["puzzle"])?, read_aid(&value["aid"])?));
    let mut progress = Progress {
        solved: document.get("solved", number).unwrap_or(0),
        streaks: valid_entries(document, "earlier_runs", |run| {
            Some(Streak {
                days: number(&run[0])?,
                last_day: Day::from_number(run[1].as_i64()?),
                deadline: Day::from_number(run[2].as_i64()?),
            })
        }),
        best_streak: document.get("best_run", number).unwrap_or(0),
        days: valid_entries(document, "days", day).into_iter().collect(),
        levels: valid_entries(document, "levels", level),
        solved_dailies: valid_entries(document, "dailies", daily),
        attempts: valid_entries(document, "attempts", read_attempt),
        mistakes: valid_entries(document, "mistakes", read_mistake),
        searched_rounds: valid_entries(document, "searched_rounds", |id| Some((read_id(id)?, 0))),
    };
    progress.streaks.extend(read_streak(document, zone));
    progress
        .searched_rounds
        .extend(valid_entries(document, "partly_searched", |it| {
            Some((read_id(&it[0])?, number(&it[1])?))
        }));
    if let Some(spec) = day_number(document, "last_daily").map(PuzzleSpec::of_day)
        && progress.result_of(spec).is_none()
    {
        progress.solved_dailies.push((spec, Aid::default()));
    }
    progress
}

fn read_streak(document: &mut JsonDocument, zone: &TimeZone) -> Option<Streak> {
    let days = document.get("run", number).unwrap_or(0);
    let last_day = day_number(document, "last_day")?;
    let deadline = document.get_optional("run_deadline", Value::as_i64);
    Some(match deadline.map(Day::from_number) {
        Some(deadline) => Streak {
            days,
            last_day,
            deadline,
        },
        None => Streak::from_utc(days, last_day, zone),
    })
}

fn day_number(document: &mut JsonDocument, key: &str) -> Option<Day> {
    document
        .get(key, nullable(Value::as_i64))?
        .map(Day::from_number)
}

/// The list may be missing, and a damaged entry does not cost the others.
fn valid_entries<T>(
    document: &mut JsonDocument,
    key: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Vec<T> {
    let read_each = |value: &Value| Some(value.as_array()?.iter().map(read).collect());
    let entries: Vec<Option<T>> = document.get_optional(key, read_each).unwrap_or_default();
    document.is_damaged |= entries.iter().any(Option::is_none);
    entries.into_iter().flatten().collect()
}

fn read_date(value: &Value) -> Option<Day> {
    value.as_str()?.parse().ok()
}

fn write_series(series: Series) -> Value {
    json!([
        match series.game {
            PuzzleGame::KInARow => "standard",
            PuzzleGame::Only(variant) => Preset::word_of(variant),
        },
        write_keyword(KINDS, series.kind)
    ])
}

fn read_series(value: &Value) -> Option<Series> {
    Some(Series::new(
        keyword(KINDS)(&value[1])?,
        Preset::named(value[0].as_str()?)?
            .variant
            .map_or(PuzzleGame::KInARow, PuzzleGame::Only),
    ))
}

fn read_length(value: &Value, series: Series) -> Option<u32> {
    number(value).filter(|length| series.lengths().contains(length))
}

fn write_spec(spec: PuzzleSpec) -> Value {
    let seed = match spec.seed {
        PuzzleSeed::Day(day) => json!(day.to_string()),
        PuzzleSeed::Number(number) => json!(number),
    };
    json!({"series": write_series(spec.series), "in": spec.length, "seed": seed})
}

fn read_spec(value: &Value) -> Option<PuzzleSpec> {
    let series = read_series(&value["series"])?;
    let day = read_date(&value["seed"]).map(PuzzleSeed::Day);
    Some(PuzzleSpec {
        series,
        length: read_length(&value["in"], series)?,
        seed: day.or(number(&value["seed"]).map(PuzzleSeed::Number))?,
    })
}

fn write_aid(aid: Aid) -> Value {
    json!({"hint": write_keyword(HINT_STEPS, aid.hint), "wrong_moves": aid.wrong_moves})
}

fn read_aid(value: &Value) -> Option<Aid> {
    Some(Aid {
        hint: keyword(HINT_STEPS)(&value["hint"])?,
        wrong_moves: number(&value["wrong_moves"])?,
    })
}

fn write_game(game: &Game) -> Value {
    let grid = game.rules();
    json!({
        "variant": game.variant().to_string(),
        "board": [grid.rows(), grid.cols(), grid.k()],
        "opener": write_keyword(MARKS, game.opener()),
        "moves": write_moves(game.moves()),
    })
}

fn read_game(value: &Value) -> Option<Game> {
    let variant: Variant = value["variant"].as_str()?.parse().ok()?;
    let variant = variant_on(variant, values::rules(&value["board"])?)?;
    let mut game = Game::new(variant, keyword(MARKS)(&value["opener"])?);
    for cell in read_cells(&value["moves"])? {
        game.play(cell).ok()?;
    }
    Some(game)
}

fn write_attempt(attempt: &SavedAttempt) -> Value {
    json!({
        "puzzle": write_spec(attempt.spec),
        "start": write_game(&attempt.start),
        "moves": write_moves(&attempt.moves),
        "hint": write_keyword(HINT_STEPS, attempt.hint),
        "aid": write_aid(attempt.aid),
        "saw_solution": attempt.has_seen_solution,
    })
}

fn read_attempt(value: &Value) -> Option<SavedAttempt> {
    Some(SavedAttempt {
        spec: read_spec(&value["puzzle"])?,
        start: read_game(&value["start"])?,
        moves: read_cells(&value["moves"])?,
        hint: keyword(HINT_STEPS)(&value["hint"])?,
        aid: read_aid(&value["aid"])?,
        has_seen_solution: value["saw_solution"].as_bool()?,
    })
}

fn write_mistake(OwnMistake { position, played }: &OwnMistake) -> Value {
    json!({
        "start": write_game(&position.game),
        "kind": write_keyword(KINDS, position.kind),
        "in": position.length,
        "played": played.to_string(),
    })
}

fn read_mistake(value: &Value) -> Option<OwnMistake> {
    let position = PuzzlePosition {
        game: read_game(&value["start"])?,
        kind: keyword(KINDS)(&value["kind"])?,
        length: number(&value["in"]).filter(|length| length <= PuzzleKind::Win.lengths().end())?,
    };
    let played = value["played"].as_str()?.parse().ok()?;
    let is_legal = position.game.legal_moves().contains(&played);
    is_legal.then_some(OwnMistake { position, played })
}
