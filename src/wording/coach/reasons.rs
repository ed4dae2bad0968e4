//! What a move does, in the words of its game. Each phrase follows the name of the move.

use tictactoe::{Cell, Game, MoveTheme, Outcome, Shape, Tactic};

use crate::{
    coach::{
        after_line,
        reasons::{Fault, FaultKind},
    },
    notation::DigitLayout,
};

/// What playing `cell` in `game` does, as in "ignores O's open three f8-h8".
pub fn tactic_phrase(game: &Game, cell: Cell, tactic: &Tactic, digits: DigitLayout) -> String {
    let label = |cell| digits.label(game.variant(), cell);
    let (opponent, is_ultimate) = (game.turn().other(), game.variant().is_ultimate());
    let names: Vec<String> = tactic.cells.iter().copied().map(label).collect();
    let (first, all) = (names.first().cloned().unwrap_or_default(), list(&names));
    let board_of = |cell: Cell| digits.key(Cell::new(cell.row / 3, cell.col / 3));
    let sent_to = || digits.key(Cell::new(cell.row % 3, cell.col % 3));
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
        (MoveTheme::WinsBoard, ..) => format!("wins board {}", board_of(cell)),
        (MoveTheme::BlocksBoard, ..) => {
            format!("blocks {opponent}'s line in board {}", board_of(cell))
        }
        (MoveTheme::ThreatensBoard, ..) => format!("threatens to win board {}", board_of(cell)),
        (MoveTheme::GivesBoard, ..) => {
            let board = tactic.cells.first().map_or(' ', |&cell| board_of(cell));
            format!("hands board {board} to {opponent}, who wins it with {first}")
        }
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
            1 => format!("leaves {opponent} 1 safe cell"),
            count => format!("leaves {opponent} {count} safe cells"),
        },
        (theme, ..) => theme.to_string(),
    }
}

/// What is wrong with playing `played` in `game`.
pub fn fault_phrase(game: &Game, played: Cell, fault: &Fault, digits: DigitLayout) -> String {
    let label = |cell| digits.label(game.variant(), cell);
    match fault.kind {
        FaultKind::OwnFlaw => tactic_phrase(game, played, &fault.tactic, digits),
        FaultKind::MissedMerit(better) => {
            format!("misses {} at {}", name(&fault.tactic), label(better))
        }
        FaultKind::WastedAttack(reply) => {
            format!(
                "wastes {}, which {} blocks",
                name(&fault.tactic),
                label(reply)
            )
        }
        FaultKind::WrongBlock => {
            let shape = match fault.tactic.theme {
                MoveTheme::TakesKeyCell => shape_name(Shape::OpenTwo),
                _ => shape_name(Shape::OpenThree),
            };
            let (opponent, ends) = (game.turn().other(), ends(&fault.tactic.marks));
            format!("blocks {opponent}'s {shape} {ends} on the wrong cell")
        }
        FaultKind::AllowedReply(reply) => {
            let does = tactic_phrase(&after_line(game, &[played]), reply, &fault.tactic, digits);
            format!("allows {}, which {does}", label(reply))
        }
    }
}

/// The kind of slip, without its cells: "ignoring an open three".
pub fn fault_name(fault: &Fault) -> String {
    let verb = match (fault.kind, fault.tactic.theme) {
        (FaultKind::MissedMerit(_), _) | (_, MoveTheme::MissesWin) => "missing",
        (FaultKind::AllowedReply(_), _) => "allowing",
        (FaultKind::WastedAttack(_), _) => "wasting",
        (FaultKind::WrongBlock, _) => return "blocking on the wrong cell".to_owned(),
        (_, MoveTheme::Isolated) => return "playing too far away".to_owned(),
        (_, MoveTheme::AllowsFork) if fault.tactic.shape.is_none() => "allowing",
        (_, MoveTheme::IgnoresThreat | MoveTheme::AllowsFork) => "ignoring",
        (_, MoveTheme::GivesBoard | MoveTheme::GivesFreeMove) => "giving",
        (_, MoveTheme::ReliesOnVanishingMark) => "relying on",
        _ => "making",
    };
    format!("{verb} {}", name(&fault.tactic))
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
        (MoveTheme::TargetsVanishingMark, _) => "threat at a fading mark",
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
    let article = if name.starts_with("open") { "an" } else { "a" };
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
