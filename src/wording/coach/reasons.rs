//! What a move does, in the words of its game. Each phrase follows the name of the move.

use tictactoe::{Cell, Game, MoveTheme, Outcome, Shape, Tactic};

use crate::{
    coach::{Comparison, Fault, Plan, Triple, after_line},
    notation::{DigitLayout, board_of, place_of},
    wording::counted,
};

/// What playing `cell` in `game` does, as in "ignores O's open three f8-h8".
pub fn tactic_phrase(game: &Game, cell: Cell, tactic: &Tactic, digits: DigitLayout) -> String {
    let label = |cell| digits.label(game.variant(), cell);
    let (opponent, is_ultimate) = (game.turn().other(), game.variant().is_ultimate());
    let names: Vec<String> = tactic.cells.iter().copied().map(label).collect();
    let (first, all) = (names.first().cloned().unwrap_or_default(), list(&names));
    let board = || digits.key(board_of(cell));
    let sent_to = || digits.key(place_of(cell));
    let span = match (tactic.shape, tactic.marks.len()) {
        (Some(Shape::OpenTwo), 2)
        | (Some(Shape::OpenThree), 3)
        | (Some(Shape::Four | Shape::OpenFour), 4) => format!(" {}", ends(&tactic.marks)),
        _ => String::new(),
    };

    match (tactic.theme, tactic.shape, tactic.line) {
        (MoveTheme::Wins, _, Some(line)) => format!("wins on {}", game.rules().line_name(line)),
        (MoveTheme::Wins, ..) => match after_line(game, &[cell]).outcome() {
            Outcome::Win(win) if win.is_by_count() => {
                "closes the last board and wins with more boards".to_owned()
            }
            _ => "wins a third board in a line".to_owned(),
        },
        (MoveTheme::Blocks | MoveTheme::StopsFork, Some(shape), _) => {
            format!("blocks {opponent}'s {}{span}", shape_name(shape))
        }
        (MoveTheme::Blocks, None, Some(line)) => format!("blocks {}", game.rules().line_name(line)),
        (MoveTheme::Blocks, ..) => format!("takes the cell with which {opponent} would win"),
        (MoveTheme::MissesWin, ..) => format!("misses a win in one at {first}"),
        (MoveTheme::IgnoresThreat | MoveTheme::AllowsFork, Some(shape), _) => {
            format!("ignores {opponent}'s {}{span}", shape_name(shape))
        }
        (MoveTheme::IgnoresThreat, ..) if is_ultimate => {
            format!("lets {opponent} win the round with {first}")
        }
        (MoveTheme::IgnoresThreat, ..) => format!("ignores {opponent}'s threat at {first}"),
        (MoveTheme::TakesKeyCell, Some(shape), _) => {
            let shape = with_article(shape_name(shape));
            format!("takes the cell where {opponent} would make {shape}")
        }
        (MoveTheme::TakesKeyCell, ..) => {
            format!("takes a cell where {opponent} would prepare a fork")
        }
        (_, Some(_), _) => format!("makes {}{span}", name(tactic)),
        (MoveTheme::Threat, ..) => format!("makes a threat at {first}"),
        (MoveTheme::Fork, ..) => format!("makes a fork, with threats at {all}"),
        (MoveTheme::PreparesFork, ..) => format!("prepares a fork at {first}"),
        (MoveTheme::StopsFork, ..) => format!("stops {opponent}'s fork at {first}"),
        (MoveTheme::AllowsFork, ..) => format!("allows {opponent} a fork at {first}"),
        (MoveTheme::Isolated, ..) => "is too far from the other marks".to_owned(),
        (MoveTheme::WinsBoard, ..) => format!("wins board {}", board()),
        (MoveTheme::BlocksBoard, ..) => {
            format!("blocks {opponent} in board {}", board())
        }
        (MoveTheme::ThreatensBoard, ..) => format!("threatens to win board {}", board()),
        (MoveTheme::GivesFreeMove, ..) => {
            format!(
                "gives {opponent} a free move, as board {} is closed",
                sent_to()
            )
        }
        (MoveTheme::SendsSafely, ..) => {
            format!(
                "sends {opponent} to board {}, which {opponent} cannot win yet",
                sent_to()
            )
        }
        (MoveTheme::LosesByCount, ..) => format!("closes the last board while {opponent} has more"),
        (MoveTheme::ReliesOnVanishingMark, ..) => {
            let oldest = tactic.marks.iter().find(|&&mark| mark != cell);
            let oldest = oldest.copied().map(label).unwrap_or_default();
            format!(
                "relies on the {} on {oldest}, which is about to go",
                game.turn()
            )
        }
        (MoveTheme::TargetsVanishingMark, ..) => {
            format!("makes a threat at {first}, where the {opponent} is about to go")
        }
        (MoveTheme::MakesLine, ..) => "makes a line".to_owned(),
        (MoveTheme::LeavesSafeCells | MoveTheme::LeavesNoSafeCell, ..) => match names.len() {
            0 => format!("leaves {opponent} no safe cell"),
            count => format!("leaves {opponent} {}", counted(count, "safe cell")),
        },
        (theme, ..) => theme.to_string(),
    }
}

/// What is wrong with the move of `comparison`, which was played in `game`. `None` if no theme says.
pub fn fault_phrase(game: &Game, comparison: &Comparison, digits: DigitLayout) -> Option<String> {
    let label = |cell| digits.label(game.variant(), cell);
    let (opponent, after) = (game.turn().other(), after_line(game, &[comparison.played]));
    Some(match (comparison.fault.as_ref()?, comparison.reply()) {
        (Fault::Flaw(flaw), _) => tactic_phrase(game, comparison.played, flaw, digits),
        (Fault::MissedWin, _) => "misses a forced win".to_owned(),
        (Fault::MissedGain(gain), _) => {
            format!("misses {} at {}", name(gain), label(comparison.better))
        }
        (Fault::WrongBlock(three), _) => {
            format!(
                "blocks {opponent}'s open three {} on the wrong cell",
                ends(&three.marks)
            )
        }
        (Fault::WastedAttack(attack), Some(reply)) => {
            format!("wastes {}, which {} blocks", name(attack), label(reply))
        }
        (Fault::AllowedGain(gain), Some(reply)) => {
            format!(
                "allows {}, which {}",
                label(reply),
                tactic_phrase(&after, reply, gain, digits)
            )
        }
        (Fault::AllowedPlan(plan), Some(reply)) => {
            format!(
                "allows {}, which {}",
                label(reply),
                plan_phrase(&after, reply, plan, digits)
            )
        }
        (_, None) => return None,
    })
}

/// What the line achieves that begins with `first` in `game`, as in "leads to a four-three at h12".
pub fn plan_phrase(game: &Game, first: Cell, plan: &Plan, digits: DigitLayout) -> String {
    match plan {
        Plan::Fork(cell, fork) if *cell == first => tactic_phrase(game, first, fork, digits),
        Plan::Fork(cell, fork) => {
            format!(
                "leads to {} at {}",
                name(fork),
                digits.label(game.variant(), *cell)
            )
        }
        Plan::WinsBoards(boards, line) => {
            let names = Vec::from_iter(boards.iter().map(|&board| digits.key(board).to_string()));
            let is_at_once = boards[..] == [board_of(first)]
                && game
                    .themes(first)
                    .iter()
                    .any(|it| matches!(it.theme, MoveTheme::WinsBoard | MoveTheme::Wins));
            let verb = if is_at_once { "wins" } else { "goes on to win" };
            let noun = if boards.len() == 1 { "board" } else { "boards" };
            let purpose =
                line.map(|line| format!(", for the line {}", line_of_boards(line, digits)));
            format!(
                "{verb} {noun} {}{}",
                list(&names),
                purpose.unwrap_or_default()
            )
        }
    }
}

/// As in "1-5-9".
pub fn line_of_boards(line: Triple, digits: DigitLayout) -> String {
    let mut keys = line.map(|board| digits.key(board).to_string());
    keys.sort();
    keys.join("-")
}

/// What `tactic` is about, without its cells: "a fork", "an open three".
pub fn name(tactic: &Tactic) -> String {
    let name = match (tactic.theme, tactic.shape) {
        (MoveTheme::Wins | MoveTheme::MissesWin, _) => "win in one",
        (MoveTheme::Blocks | MoveTheme::StopsFork | MoveTheme::BlocksBoard, _) => "block",
        (MoveTheme::TakesKeyCell, _) => "key cell",
        (_, Some(shape)) => shape_name(shape),
        (MoveTheme::Threat | MoveTheme::IgnoresThreat, _) => "threat",
        (MoveTheme::Fork | MoveTheme::AllowsFork, _) => "fork",
        (MoveTheme::PreparesFork, _) => "threat to fork",
        (MoveTheme::WinsBoard | MoveTheme::GivesBoard, _) => "small board",
        (MoveTheme::ThreatensBoard, _) => "threat to a small board",
        (MoveTheme::GivesFreeMove, _) => "free move",
        (MoveTheme::SendsSafely, _) => "safe move",
        (MoveTheme::ReliesOnVanishingMark, _) => "fading mark",
        (MoveTheme::TargetsVanishingMark, _) => "unblockable threat",
        (MoveTheme::MakesLine, _) => "line",
        (MoveTheme::LosesByCount, _) => "losing last move",
        (MoveTheme::LeavesSafeCells | MoveTheme::LeavesNoSafeCell, _) => {
            "move that leaves fewer safe cells"
        }
        _ => "tactic",
    };
    with_article(name)
}

/// Marks on one line, as in "f8-h8".
fn ends(marks: &[Cell]) -> String {
    let by_column = |cell: &&Cell| (cell.col, cell.row);
    match (
        marks.iter().min_by_key(by_column),
        marks.iter().max_by_key(by_column),
    ) {
        (Some(first), Some(last)) => format!("{first}-{last}"),
        _ => String::new(),
    }
}

fn with_article(name: &str) -> String {
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {name}")
}

fn shape_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Four => "four",
        Shape::OpenFour => "open four",
        Shape::DoubleFour => "double four",
        Shape::OpenThree => "open three",
        Shape::DoubleThree => "double three",
        Shape::FourThree => "four-three",
        Shape::OpenTwo => "open two",
        _ => "threat",
    }
}

/// As in "1, 2 and 3".
fn list(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
