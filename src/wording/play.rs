//! What is said about a match in play.

use tictactoe::{Action, Cell, Game, MoveError, Variant};

use super::{Status, Tone, adaptive, bot, coach, join_sentences, network, swap2, ultimate};
use crate::{
    control::{Hint, InputMethod, MatchController, NetSession, Notice},
    matches::{ChangeError, EndReason, Match, Round, RoundResult, Seat},
    notation::{DigitLayout, moves::move_error_cause, vanishing_after_next},
    wording::coach::retry,
};

const PRACTICE: &str = "Practice: the score does not change";
pub const ULTIMATE_CELL_NAMES: &str = "The boards are numbered 1 to 9, and so are the cells of each: 53 is board 5, cell 3. Once the board is chosen, one digit places a mark.";

/// The full screen's status. `notice` is the answer to the player's last command.
pub fn status(
    controller: &MatchController,
    notice: Option<&Notice>,
    cursor: Cell,
    digits: DigitLayout,
) -> Status {
    let round = controller.round();
    let answer = notice.map(|notice| {
        let mut sentences = notice_sentences(notice, round, digits);
        if *notice == Notice::Swapped {
            sentences.push("Press s to swap back".to_owned());
        }
        sentences
    });
    if let Some(mut status) = network::session_status(controller, network::KEY_INSTRUCTIONS) {
        // The result stays in view, since the friend may leave as soon as it is there.
        if let Some(result) = round.result() {
            status.headline = format!("{}. {}", result_sentence(round, result), status.headline);
        }
        status.details = answer.unwrap_or(status.details);
        return status;
    }
    if let Some(complaint) = notice.and_then(complaint) {
        let details = answer.into_iter().flatten().chain([turn_or_result(round)]);
        return Status::new(Tone::Warning, complaint, details.collect());
    }
    if let Some(status) = bot::why_stopped(controller) {
        return status;
    }
    if let (Some((reason, stderr)), None) = (bot::forfeit(controller), notice) {
        let details = [stderr.last().cloned(), Some(turn_or_result(round))];
        return Status::new(
            Tone::Warning,
            reason,
            details.into_iter().flatten().collect(),
        );
    }
    if let (Some(retried_move), None, None) = (controller.retried_move(), notice, controller.hint())
    {
        let mut status = retry::retried_move(retried_move, digits);
        status.details.extend(opponents_move(round, digits));
        status.details.push(turn_or_result(round));
        return status;
    }
    let tone = match round.result() {
        None if round.must_choose() => Tone::Neutral,
        None => Tone::Player(round.game().turn()),
        Some(RoundResult::Won(seat)) => Tone::Player(round.mark_of(seat)),
        Some(RoundResult::Drawn) => Tone::Neutral,
    };
    let details = answer.unwrap_or_else(|| remarks(controller, cursor, digits));
    Status::new(tone, turn_or_result(round), details)
}

/// What is worth saying when no command needs an answer.
fn remarks(controller: &MatchController, cursor: Cell, digits: DigitLayout) -> Vec<String> {
    let round = controller.round();
    let about_the_end = [
        match_result(controller.match_()),
        end_reason(round),
        adaptive::level_change(controller.match_()),
    ];
    if about_the_end.iter().any(Option::is_some) {
        return about_the_end.into_iter().flatten().collect();
    }
    let is_sending = controller.session().and_then(NetSession::pending).is_some();
    let one = |sentence: &str| vec![sentence.to_owned()];
    match controller.hint() {
        Some(Hint::Requested) => one("Looking for the best move…"),
        Some(Hint::Found(analysis)) => coach::hint(analysis, round, digits),
        Some(Hint::Line(analysis, _)) => vec![coach::hinted_line(analysis, round.game(), digits)],
        Some(&Hint::Sides(value)) => {
            [swap2::hint(round, value), swap2::instructions(round)].concat()
        }
        None if is_sending => one("Sending…"),
        None if controller.is_paused() && !round.is_over() => one("Paused"),
        None if round.is_dead() => vec![
            why_dead(round).to_owned(),
            "Press d to call it a draw".to_owned(),
        ],
        None if controller.is_computers_turn() && !controller.is_watched() => {
            [news(controller, digits), one("Thinking…")].concat()
        }
        None if round.swap2_step().is_some() => match swap2::instructions(round) {
            none if none.is_empty() => Vec::from_iter(swap2::news(round)),
            instructions => instructions,
        },
        None => {
            let mut sentences = Vec::new();
            if controller.shows_values() && !controller.is_watched() {
                sentences.extend(value_at(cursor, controller, digits));
            } else {
                sentences.extend(news(controller, digits));
                sentences.extend(opponents_move(round, digits));
            }
            sentences.extend(rule_for_next_move(controller, digits));
            sentences
        }
    }
}

/// What has just happened that the board does not make plain.
fn news(controller: &MatchController, digits: DigitLayout) -> Vec<String> {
    let round = controller.round();
    let own = [overline(round.game()), swap2::news(round)]
        .into_iter()
        .flatten();
    own.chain(ultimate::news(controller, digits)).collect()
}

/// Why a line that is too long has not won. The computer answers at once, so it lasts for one more move.
fn overline(game: &Game) -> Option<String> {
    let mut before = game.clone();
    before.undo();
    overline_just_made(game).or_else(|| overline_just_made(&before))
}

pub fn overline_just_made(game: &Game) -> Option<String> {
    let (length, k) = (game.overline()?.cells().len(), game.rules().k());
    let mark = game.turn().other();
    Some(format!(
        "{mark}'s {length} in a row does not win: only exactly {k} does"
    ))
}

/// Names the last move, if it was not made at this keyboard.
fn opponents_move(round: &Round, digits: DigitLayout) -> Option<String> {
    let (Action::Place(cell), seat) = round.history().pop()? else {
        return None;
    };
    let player = &round.players()[seat];
    let cell = digits.label(round.game().variant(), cell);
    (!player.is_human()).then(|| format!("{} played {cell}", player.name))
}

/// The value of the cell under the cursor, which may have too little room to show it.
fn value_at(cursor: Cell, controller: &MatchController, digits: DigitLayout) -> Option<String> {
    if controller.values().is_empty() {
        return controller
            .engine_task()
            .map(|_| "Looking at every move…".to_owned());
    }
    let rated = controller
        .values()
        .iter()
        .find(|rated| rated.cell == cursor)?;
    Some(coach::move_value(
        *rated,
        controller.round().game().variant(),
        digits,
    ))
}

/// In Ultimate, where the next move must go and how to type it. In Vanishing, which marks go next.
pub fn rule_for_next_move(controller: &MatchController, digits: DigitLayout) -> Vec<String> {
    let (rule, how_to_type) = if !controller.takes_moves() {
        return Vec::new();
    } else if controller.must_pick_board() {
        (
            "Play in any open board".to_owned(),
            Some("53 is board 5, cell 3"),
        )
    } else if let Some(board) = controller.board_in_play() {
        (
            format!("Play in {}", digits.board_label(board)),
            Some("One digit picks the cell"),
        )
    } else {
        return marks_to_vanish(controller.round(), digits);
    };
    // While the values are shown, their legend needs the room.
    let how_to_type = how_to_type.filter(|_| !controller.shows_values());
    [rule]
        .into_iter()
        .chain(how_to_type.map(str::to_owned))
        .collect()
}

/// In Vanishing, the mover's oldest mark and then the opponent's, once each has three.
fn marks_to_vanish(round: &Round, digits: DigitLayout) -> Vec<String> {
    let game = round.game();
    let (mover, opponent) = (game.turn(), game.turn().other());
    let label = |cell| digits.label(game.variant(), cell);
    let first = game
        .vanishing()
        .map(|cell| format!("The {mover} on {} goes with this move", label(cell)));
    let second = vanishing_after_next(game).map(|cell| {
        let (cell, name) = (label(cell), round.name_of(opponent));
        format!("The {opponent} on {cell} goes when {name} moves")
    });
    first.into_iter().chain(second).collect()
}

/// Whose turn it is, or how the round ended.
pub fn turn_or_result(round: &Round) -> String {
    if let Some(turn) = swap2::turn(round) {
        return turn;
    }
    let (players, mark) = (round.players(), round.game().turn());
    let name = round.name_of(mark);
    match round.result() {
        Some(result @ RoundResult::Won(seat)) if players[seat].is_human() => {
            format!("{}!", result_sentence(round, result))
        }
        Some(result) => result_sentence(round, result),
        None if players.remote_seat() == round.turn().map(Seat::other) => {
            format!("Your turn, {name} ({mark})")
        }
        None => format!("{name}'s turn ({mark})"),
    }
}

fn result_sentence(round: &Round, result: RoundResult) -> String {
    let RoundResult::Won(seat) = result else {
        return "This is a draw game".to_owned();
    };
    match &round.players()[seat] {
        winner if winner.is_human() => format!("Congratulations {}, you have won", winner.name),
        winner => format!("{} wins", winner.name),
    }
}

pub fn match_result(match_: &Match) -> Option<String> {
    let (seat, wins) = (match_.winner()?, match_.score().wins);
    let name = &match_.round().players()[seat].name;
    Some(format!(
        "{name} wins the match, {}-{}",
        wins[seat],
        wins[seat.other()]
    ))
}

/// Why nobody can win a round that is still open.
pub fn why_dead(round: &Round) -> &'static str {
    match round.game().variant() {
        Variant::UltimateMostBoards => "The boards are level, and nobody can win another",
        _ => "No line can be completed by anyone",
    }
}

/// Why the round ended, where the board does not make that plain.
pub fn end_reason(round: &Round) -> Option<String> {
    match round.end_reason()? {
        EndReason::WinningLine | EndReason::NoLineLeft => None,
        EndReason::LosingLine(line) | EndReason::MoreBoards(line) => {
            Some(round.game().describe_line(line))
        }
        EndReason::EqualBoards(each) => Some(format!("The boards are level, {each} to {each}")),
        EndReason::Agreement => Some("The players agreed to it".to_owned()),
        EndReason::Repetition => Some("The same position has stood three times".to_owned()),
        EndReason::Resignation(seat) if round.players()[seat].is_computer() => Some(format!(
            "{} forfeited the round",
            round.players()[seat].name
        )),
        EndReason::Resignation(seat) => {
            Some(format!("{} resigned the round", round.players()[seat].name))
        }
    }
}

/// For a cell's name whose letter has acted as a shortcut.
pub fn name_not_played(letter: char) -> String {
    format!("{letter} is a shortcut, so no mark was placed. To type a cell, press : first.")
}

/// The sentence that goes before the cause of an invalid move.
pub fn complaint(notice: &Notice) -> Option<&'static str> {
    let (Notice::InvalidMove(method, _) | Notice::NoSuchCell(method, _)) = notice else {
        return None;
    };
    Some(match method {
        InputMethod::Digit => "This is an invalid move, enter another number",
        InputMethod::Cell => "This is an invalid move, pick another cell",
    })
}

pub fn notice_sentences(notice: &Notice, round: &Round, digits: DigitLayout) -> Vec<String> {
    let settings = round.settings();
    let sentences: &[&str] = match notice {
        Notice::InvalidMove(_, error) | Notice::Refused(error) => &[&cause(*error, round, digits)],
        Notice::NoSuchCell(method, typed) => {
            let typed = if typed.is_empty() {
                "an empty line"
            } else {
                typed
            };
            return vec![match method {
                InputMethod::Digit => format!("{typed} is not a cell"),
                InputMethod::Cell => off_board(typed, round.game().variant()),
            }];
        }
        Notice::DigitsDoNotApply => &[
            "Move with the arrows, or press : and type a cell",
            "Digits are for 3x3",
        ],
        Notice::NothingToReview => &["There is no move to review yet"],
        Notice::Practising => &[PRACTICE],
        Notice::Retrying(cell) => &[
            &format!(
                "Find a better move than {}",
                digits.label(settings.variant, *cell)
            ),
            PRACTICE,
        ],
        Notice::BotIsStopped => &["It is the bot's turn"],
        Notice::NoBotWaiting => &["No bot is waiting to be run"],
        Notice::NoOtherMistake => &["There is no other mistake to retry"],
        Notice::Restarted => &["Board cleared", "Redo brings the moves back"],
        Notice::Resumed => &["Resumed your match"],
        Notice::Swapped if round.swap2_step().is_some() => {
            return vec![format!(
                "Swapped: the first mark is {}",
                round.game().opener()
            )];
        }
        Notice::Swapped => {
            let plays =
                |seat| format!("{} is {}", settings.players[seat].name, round.mark_of(seat));
            return vec![format!("Swapped: {}", Seat::BOTH.map(plays).join(", "))];
        }
        Notice::ScoreReset => &["The score is back to zero"],
        Notice::NotConnected => &["That must wait until you are connected"],
        Notice::StillSending => &["One moment: the host has not answered yet"],
        Notice::TooLate => &["Your friend was just ahead of you, so that was not done"],
        Notice::LocalMatchOnly => &["That is not for a match between two machines"],
        Notice::NoRedoOverNetwork => {
            &["No offer is waiting, and against a friend there is no redo"]
        }
        Notice::StrangerRefused(name) => &[
            &format!("{name} tried to join"),
            "Another friend needs a new match",
        ],
        Notice::OtherVersionRefused => &[network::OTHER_VERSION],
        Notice::NoCoachDuringRound => {
            &["Against a friend, the coach is for the review after a round"]
        }
        Notice::FriendRenamed(name) => &[&format!("Your friend is now called {name}")],
        Notice::SentToClipboard(text) => &[&format!("Sent to the clipboard: {text}")],
        Notice::NameTaken => &["Your friend has that name"],
        Notice::OfferAccepted => &["Your friend has agreed"],
        Notice::OfferDeclined => &["Your friend has declined"],
    };
    sentences
        .iter()
        .map(|&sentence| sentence.to_owned())
        .collect()
}

fn cause(error: ChangeError, round: &Round, digits: DigitLayout) -> String {
    let (players, variant) = (round.players(), round.game().variant());
    let sentence = match error {
        ChangeError::IllegalMove(cell, MoveError::Taken(mark)) if round.swap2_step().is_some() => {
            return format!("{} is taken by {mark}", digits.label(variant, cell));
        }
        ChangeError::IllegalMove(cell, MoveError::Taken(mark)) => {
            let owner = round.name_of(mark);
            return format!("{} is taken by {owner}", digits.label(variant, cell));
        }
        ChangeError::IllegalMove(cell, MoveError::OffBoard) => {
            return off_board(&cell.to_string(), variant);
        }
        ChangeError::IllegalMove(_, error) => return move_error_cause(error, digits),
        ChangeError::NotYourTurn if !players.has_human() => "The computer is playing both sides",
        ChangeError::NotYourTurn if players.remote_seat().is_some() => "It is not your turn",
        ChangeError::NotYourTurn => "One moment: the computer is thinking",
        ChangeError::MustChoose | ChangeError::NoSuchChoice => {
            let options = swap2::instructions(round).into_iter();
            return join_sentences(&Vec::from_iter(
                ["Choose first".to_owned()].into_iter().chain(options),
            ));
        }
        ChangeError::RoundOver => "the round is over",
        ChangeError::RoundNotOver => "The round is not over yet",
        ChangeError::MatchOver => "The match is over",
        ChangeError::MatchNotOver => "The match is not over yet",
        ChangeError::StillWinnable if variant == Variant::UltimateMostBoards => {
            "The round can still be won, so play on"
        }
        ChangeError::StillWinnable => "A line can still be completed, so play on",
        ChangeError::NothingToUndo => "Nothing to undo",
        ChangeError::NothingToRedo => "Nothing to redo",
        ChangeError::NothingOffered => "Nothing has been offered",
        ChangeError::OfferIsOpen => "An offer is still waiting for its answer",
    };
    sentence.to_owned()
}

fn off_board(typed: &str, variant: Variant) -> String {
    if variant.is_ultimate() {
        return format!("{typed} is not a board and a cell, such as 53");
    }
    let grid = variant.rules();
    let last = Cell::new(grid.rows() - 1, grid.cols() - 1);
    format!("{typed} is not a cell from a1 to {last}")
}
