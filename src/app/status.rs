//! What the game says about a board, in one place for every way of playing.

use tictactoe::{Mark, Outcome};

use super::{
    Digits,
    board::{Board, Hint, Notice},
    coach::{advice::Advice, worth},
};
use crate::{
    matches::{Match, Mover, Players, Round, RoundResult, Seat},
    text::sentences,
};

pub const DEAD: &str = "No line can be completed by anyone";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Player(Mark),
    Neutral,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    pub detail: Option<String>,
}

impl Status {
    pub fn of(board: &Board, digits: Digits) -> Self {
        let (tone, standing) = standing(board.round());
        let link = board.match_().link();
        let keys = ["Press y to accept, or n to decline", "Press c to connect"];
        let urgent = link.and_then(|link| board.session.words(link, board.round(), keys));
        let answer = board
            .notice
            .as_ref()
            .map(|notice| notice.words(board.round(), digits));
        if let Some((headline, detail)) = urgent {
            // A result stays in view, since the friend may leave as soon as it is there.
            let result = board
                .round()
                .is_over()
                .then(|| format!("{}. ", standing.trim_end_matches('!')));
            let headline = result.unwrap_or_default() + &headline;
            return Self {
                tone: Tone::Warning,
                headline,
                detail: answer.or(Some(detail)),
            };
        }
        match board.notice.as_ref().and_then(Notice::complaint) {
            Some(complaint) => Self {
                tone: Tone::Warning,
                headline: complaint.to_owned(),
                detail: answer.map(|cause| format!("{cause}. {standing}")),
            },
            None => Self {
                tone,
                headline: standing,
                detail: answer.or_else(|| remark(board, digits)),
            },
        }
    }
}

/// What is worth saying when no action needs an answer.
fn remark(board: &Board, digits: Digits) -> Option<String> {
    let round = board.round();
    if let Some(words) = beyond_the_result(board.match_()) {
        return Some(words);
    }
    match board.hint {
        Some(Hint::Wanted) => Some("Looking for the best move…".to_owned()),
        Some(Hint::Given(_)) => hint_words(board, digits),
        None if board.session.asked.is_some() => Some("Sending…".to_owned()),
        None if board.is_paused && !round.is_over() => Some("Paused".to_owned()),
        None if round.is_dead() => Some(format!("{DEAD}. Press d to call it a draw")),
        None if board.level_on_turn().is_some() && !board.is_watched() => {
            Some("Thinking…".to_owned())
        }
        None => {
            let news = if board.overlay.is_on && !board.is_watched() {
                worth_at_the_cursor(board, digits)
            } else {
                opponents_move(round, digits)
            };
            sentences([news, what_applies(board, digits)])
        }
    }
}

/// What holds for the next move in a game with more rules than lines: where it goes, or what it costs.
pub fn what_applies(board: &Board, digits: Digits) -> Option<String> {
    let game = board.round().game();
    if !board.takes_moves() {
        return None;
    }
    if board.must_pick_board() {
        return Some("Play in any open board".to_owned());
    }
    let vanishing = game.vanishing().map(|cell| {
        format!(
            "The {} on {} goes with this move",
            game.turn(),
            digits.label(game.grid(), cell)
        )
    });
    board
        .board_in_play()
        .map(|in_play| format!("Play in {in_play}"))
        .or(vanishing)
}

/// Why a round has ended as it has, where a line of the winner's or a full board does not say it.
fn why_it_ended(round: &Round) -> Option<String> {
    let game = round.game();
    match game.outcome() {
        Outcome::Win(win) if *win.symbol() == game.turn() => {
            Some(game.describe_line(win.lines()[0]))
        }
        Outcome::Draw if game.can_be_won() => {
            Some("The same position has stood three times".to_owned())
        }
        _ => None,
    }
}

/// What there is to say beside a round's result: that it ends the match, or how it came about.
pub fn beyond_the_result(match_: &Match) -> Option<String> {
    let (round, wins) = (match_.round(), match_.score().wins);
    let match_won = match_.winner().map(|seat| {
        let name = &round.players()[seat].name;
        format!(
            "{name} wins the match, {}-{}",
            wins[seat],
            wins[seat.other()]
        )
    });
    let resigned = round
        .resigner()
        .map(|name| format!("{name} resigned the round"));
    sentences([match_won, resigned, why_it_ended(round)])
}

/// What it would mean for `seat` to resign.
pub fn resignation_words(players: &Players, seat: Seat) -> String {
    format!(
        "{} gives up, and {} wins the round.",
        players[seat].name,
        players[seat.other()].name
    )
}

/// Names the last move, if it was not made at this keyboard.
fn opponents_move(round: &Round, digits: Digits) -> Option<String> {
    let (&cell, earlier) = round.moves().split_last()?;
    let player = &round.players()[round.seat_after(earlier.len())];
    let cell = digits.label(round.game().grid(), cell);
    (!player.is_human()).then(|| format!("{} played {cell}", player.name))
}

/// The hint that is on show.
pub fn hint_words(board: &Board, digits: Digits) -> Option<String> {
    let (study, round) = (board.given_hint()?, board.round());
    Some(
        Advice {
            study,
            game: round.game(),
            settings: round.settings(),
            digits,
        }
        .hint(),
    )
}

/// What the overlay knows of the cell under the cursor, which may have too little room to say it.
fn worth_at_the_cursor(board: &Board, digits: Digits) -> Option<String> {
    if board.values().is_empty() {
        return board.task().map(|_| "Looking at every move…".to_owned());
    }
    let rated = board
        .values()
        .iter()
        .find(|rated| rated.cell == board.cursor)?;
    Some(worth::of_move(*rated, board.round().game().grid(), digits))
}

/// Whose turn it is, or how the round ended.
pub fn standing(round: &Round) -> (Tone, String) {
    let settings = round.settings();
    match round.result() {
        None => {
            let mark = round.game().turn();
            let name = settings.name_of(mark);
            let words = if settings.players[settings.seat_of(mark.other())].mover == Mover::Friend {
                format!("Your turn, {name} ({mark})")
            } else {
                format!("{name}'s turn ({mark})")
            };
            (Tone::Player(mark), words)
        }
        Some(RoundResult::Won(seat)) => {
            let winner = &settings.players[seat];
            let words = if winner.is_human() {
                format!("Congratulations {}, you have won!", winner.name)
            } else {
                format!("{} wins", winner.name)
            };
            (Tone::Player(settings.mark_of(seat)), words)
        }
        Some(RoundResult::Drawn) => (Tone::Neutral, "This is a draw game".to_owned()),
    }
}
