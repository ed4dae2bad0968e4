//! The themes of a move, against oracles that only try marks and count.

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use tictactoe::{Cell, Game, Mark, MoveTheme, Outcome, Rules, Shape, Tactic, Variant};

use crate::oracle::classic_positions;

type Cells = BTreeSet<Cell>;
type Themes = HashSet<MoveTheme>;
type Direction = (isize, isize);

const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Marks on a board of k in a row, which either side may add to at any time.
#[derive(Clone)]
struct Marks {
    rules: Rules,
    cells: Vec<Option<Mark>>,
}

impl Marks {
    fn of(game: &Game) -> Self {
        let rules = game.rules();
        let cells = rules.cells().map(|cell| game.mark_at(cell)).collect();
        Self { rules, cells }
    }

    fn at(&self, cell: Cell) -> Option<Mark> {
        self.cells[cell.row * self.rules.cols() + cell.col]
    }

    fn with(&self, cell: Cell, mark: Mark) -> Self {
        let mut next = self.clone();
        next.cells[cell.row * self.rules.cols() + cell.col] = Some(mark);
        next
    }

    fn free(&self) -> impl Iterator<Item = Cell> {
        self.rules.cells().filter(|&cell| self.at(cell).is_none())
    }

    fn step(&self, from: Cell, (down, right): Direction, steps: isize) -> Option<Cell> {
        let row = from.row.checked_add_signed(down * steps)?;
        let cell = Cell::new(row, from.col.checked_add_signed(right * steps)?);
        self.rules.contains(cell).then_some(cell)
    }

    fn completes(&self, cell: Cell, mark: Mark) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let run = |sign: isize| {
                let cells = (1..).map_while(|steps| self.step(cell, direction, sign * steps));
                cells.take_while(|&at| self.at(at) == Some(mark)).count()
            };
            run(1) + 1 + run(-1) >= self.rules.k()
        })
    }

    fn winning(&self, mark: Mark) -> Cells {
        let free = self.free();
        free.filter(|&cell| self.completes(cell, mark)).collect()
    }

    fn forks(&self, mark: Mark) -> Cells {
        let old = self.winning(mark);
        let forks = |&cell: &Cell| (&self.with(cell, mark).winning(mark) - &old).len() >= 2;
        let quiet = self.free().filter(|cell| !old.contains(cell));
        quiet.filter(forks).collect()
    }

    /// The directions in which `more` further marks would give an open four through `cell`.
    fn open_lines(&self, cell: Cell, mark: Mark, more: usize) -> usize {
        let has_one = |&direction: &Direction| {
            (-4..0).any(|start| {
                let six = (start..start + 6).map(|steps| self.step(cell, direction, steps));
                let Some(six) = six.map(|at| Some(self.at(at?))).collect::<Option<Vec<_>>>() else {
                    return false;
                };
                let count = |wanted| six[1..5].iter().filter(|&&it| it == wanted).count();
                (six[0], six[5], count(Some(mark)), count(None)) == (None, None, 4 - more, more)
            })
        };
        DIRECTIONS.iter().filter(|it| has_one(it)).count()
    }
}

fn those(themes: impl IntoIterator<Item = (MoveTheme, bool)>) -> Themes {
    let present = themes.into_iter().filter(|&(_, is_present)| is_present);
    present.map(|(theme, _)| theme).collect()
}

fn k_in_a_row_oracle(game: &Game, cell: Cell) -> Themes {
    let (before, own, other) = (Marks::of(game), game.turn(), game.turn().other());
    if before.completes(cell, own) {
        return Themes::from([MoveTheme::Wins]);
    }
    let after = before.with(cell, own);
    let threats = (&after.winning(own) - &before.winning(own)).len();
    let (their_forks, forks_left) = (before.forks(other), after.forks(other));
    let prepares = |after: &Marks, mark| !after.forks(mark).is_subset(&before.forks(mark));
    let is_forcing = !after.winning(own).is_empty();
    let is_open_two = game.rules().k() == 5 && after.open_lines(cell, own, 2) > 0;
    let themes = those([
        (MoveTheme::Blocks, before.completes(cell, other)),
        (MoveTheme::Threat, threats == 1),
        (MoveTheme::Fork, threats >= 2),
        (MoveTheme::MissesWin, !before.winning(own).is_empty()),
        (MoveTheme::IgnoresThreat, !after.winning(other).is_empty()),
        (MoveTheme::PreparesFork, prepares(&after, own)),
        (
            MoveTheme::StopsFork,
            !their_forks.is_empty() && forks_left.is_empty(),
        ),
        (MoveTheme::AllowsFork, !is_forcing && !forks_left.is_empty()),
        (
            MoveTheme::TakesKeyCell,
            !before.completes(cell, other) && prepares(&before.with(cell, other), other),
        ),
        (MoveTheme::OpenTwo, is_open_two),
    ]);
    let mut neighbours = (DIRECTIONS.into_iter())
        .flat_map(|direction| [-1, 1].map(|steps| before.step(cell, direction, steps)))
        .flatten();
    let is_away = !game.moves().is_empty() && neighbours.all(|next| before.at(next).is_none());
    if themes.is_empty() && game.rules().k() == 5 && is_away {
        return Themes::from([MoveTheme::Isolated]);
    }
    themes
}

/// The cells and the shape of `tactic` must be what its name says.
fn check_details(game: &Game, cell: Cell, tactic: &Tactic) {
    let (before, own, other) = (Marks::of(game), game.turn(), game.turn().other());
    let (after, cells) = (
        before.with(cell, own),
        Cells::from_iter(tactic.cells.clone()),
    );
    let (side, board) = match tactic.theme {
        MoveTheme::Blocks | MoveTheme::StopsFork | MoveTheme::TakesKeyCell => (other, &before),
        MoveTheme::IgnoresThreat | MoveTheme::AllowsFork => (other, &after),
        MoveTheme::MissesWin => (own, &before),
        _ => (own, &after),
    };
    assert!(tactic.marks.iter().all(|&at| board.at(at) == Some(side)));
    match tactic.theme {
        MoveTheme::MissesWin | MoveTheme::IgnoresThreat => assert_eq!(cells, board.winning(side)),
        MoveTheme::Threat | MoveTheme::Fork => {
            assert_eq!(cells, &after.winning(own) - &before.winning(own))
        }
        MoveTheme::PreparesFork | MoveTheme::StopsFork | MoveTheme::AllowsFork => {
            assert!(!cells.is_empty() && cells.is_subset(&board.forks(side)))
        }
        _ => {}
    }

    let board = match tactic.theme {
        MoveTheme::TakesKeyCell => &before.with(cell, other),
        _ => board,
    };
    let all_lie_in_open_line =
        |more| (tactic.marks.iter()).all(|&at| board.open_lines(at, side, more) > 0);
    let is_true = match tactic.shape {
        None => true,
        Some(Shape::Four) => cells.len() == 1 && tactic.marks.len() >= 4,
        Some(Shape::DoubleFour) => cells.len() >= 2,
        Some(Shape::OpenFour) => tactic.marks.len() == 4 && all_lie_in_open_line(0),
        Some(Shape::OpenThree) => tactic.marks.len() <= 3 && all_lie_in_open_line(1),
        Some(Shape::OpenTwo) => tactic.marks.len() == 2 && all_lie_in_open_line(2),
        Some(Shape::DoubleThree) => board.open_lines(cell, side, 1) >= 2,
        Some(Shape::FourThree) => {
            board.open_lines(cell, side, 1) >= 1 && !board.winning(side).is_empty()
        }
        Some(shape) => panic!("no oracle for {shape:?}"),
    };
    assert!(is_true, "{tactic:?} of {cell} after {:?}", game.moves());
    assert!(tactic.shape.is_none() || game.rules().k() == 5);
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut next = game.clone();
    next.play(cell).unwrap();
    next
}

fn has_won(game: &Game, mark: Mark) -> bool {
    matches!(game.outcome(), Outcome::Win(win) if *win.symbol() == mark)
}

/// Whether the side to move has a legal move that wins.
fn can_win(game: &Game) -> bool {
    let mut moves = game.legal_moves().into_iter();
    moves.any(|cell| has_won(&after(game, cell), game.turn()))
}

/// The open positions of seeded games. With `is_crowded`, the marks keep near the centre and make shapes.
fn positions(variant: Variant, games: u64, is_crowded: bool) -> Vec<Game> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut rng, mut game) = (Rng::with_seed(seed), Game::new(variant, Mark::X));
        while let Some(cell) = random_move(&game, is_crowded, &mut rng) {
            positions.push(game.clone());
            game.play(cell).unwrap();
        }
    }
    positions
}

fn random_move(game: &Game, is_crowded: bool, rng: &mut Rng) -> Option<Cell> {
    let (moves, centre) = (game.legal_moves(), game.rules().rows() / 2);
    let tries = (0..if is_crowded { 3 } else { 1 }).filter_map(|_| rng.choice(&moves).copied());
    tries.min_by_key(|cell| cell.row.abs_diff(centre) + cell.col.abs_diff(centre))
}

/// Compares the themes of a move with `expected`, and returns its tactics.
fn check(game: &Game, cell: Cell, expected: &Themes) -> Vec<Tactic> {
    let tactics = game.themes(cell);
    let found: Themes = tactics.iter().map(|tactic| tactic.theme).collect();
    assert_eq!(found.len(), tactics.len(), "a theme is listed twice");
    assert_eq!(&found, expected, "{cell} after {:?}", game.moves());
    tactics
}

#[test]
fn every_move_of_classic_has_the_themes_that_trying_marks_finds() {
    for game in classic_positions().into_iter() {
        for cell in game.legal_moves() {
            for tactic in check(&game, cell, &k_in_a_row_oracle(&game, cell)) {
                check_details(&game, cell, &tactic);
            }
        }
    }
}

#[test]
fn larger_boards_have_those_themes_too_and_five_in_a_row_has_true_shapes() {
    let (mut rng, mut shapes) = (Rng::with_seed(1), HashMap::new());
    for (rows, cols, k, games) in [(4, 5, 3, 10), (6, 6, 4, 10), (8, 8, 5, 30), (7, 7, 6, 2)] {
        let variant = Variant::Standard(Rules::new(rows, cols, k).unwrap());
        for game in positions(variant, games, true) {
            // Most moves do nothing, so the one that claims most is tried beside a random one.
            let moves = game.legal_moves().into_iter();
            let marks_named =
                |&cell: &Cell| -> usize { game.themes(cell).iter().map(|it| it.marks.len()).sum() };
            let moves = [
                moves.max_by_key(marks_named),
                random_move(&game, true, &mut rng),
            ];
            for cell in moves.into_iter().flatten() {
                for tactic in check(&game, cell, &k_in_a_row_oracle(&game, cell)) {
                    check_details(&game, cell, &tactic);
                    *shapes.entry(tactic.shape).or_insert(0) += 1;
                }
            }
        }
    }
    assert_eq!(shapes.len(), 8, "some shape never came up: {shapes:?}");
}

#[test]
fn gomoku_shapes_have_the_names_that_players_use() {
    for (moves, theme, shape) in [
        ("h8 a1 i8 a3 j8", MoveTheme::PreparesFork, Shape::OpenThree),
        ("h8 a1 i8 a3 k8", MoveTheme::PreparesFork, Shape::OpenThree),
        ("h8 a1 i8 a3 j8 a5 k8", MoveTheme::Fork, Shape::OpenFour),
        ("h8 g8 i8 a3 j8 a5 k8", MoveTheme::Threat, Shape::Four),
        (
            "h8 a1 i8 a3 j9 a5 j10 o1 j8",
            MoveTheme::PreparesFork,
            Shape::DoubleThree,
        ),
        (
            "g8 f8 h8 a1 i8 a3 j9 a5 j10 o1 j8",
            MoveTheme::PreparesFork,
            Shape::FourThree,
        ),
        ("h8 a1 i8 a3 j8 o1", MoveTheme::AllowsFork, Shape::OpenThree),
        ("h8 a1 i8 a3 j8 k8", MoveTheme::StopsFork, Shape::OpenThree),
    ] {
        let mut game = Game::new(Rules::new(15, 15, 5).unwrap(), Mark::X);
        let mut cells: Vec<Cell> = moves.split(' ').map(|it| it.parse().unwrap()).collect();
        let last = cells.pop().unwrap();
        cells.into_iter().for_each(|cell| game.play(cell).unwrap());
        let tactic = game.themes(last).into_iter().find(|it| it.theme == theme);
        assert_eq!(tactic.and_then(|it| it.shape), Some(shape), "{moves}");
    }
}

/// In Ultimate: the cells with which `mark` would win a small board, and those of them that win the game.
fn ultimate_winning(game: &Game, mark: Mark) -> (Cells, Cells) {
    let three_by_three = |at: &dyn Fn(Cell) -> Option<Mark>| Marks {
        rules: Rules::CLASSIC,
        cells: Rules::CLASSIC.cells().map(at).collect(),
    };
    let small = |board: Cell| {
        three_by_three(&|at| {
            game.mark_at(Cell::new(3 * board.row + at.row, 3 * board.col + at.col))
        })
    };
    let winner = |board: Cell| {
        let marks = small(board);
        let mut cells = Rules::CLASSIC.cells();
        cells.find_map(|at| marks.at(at).filter(|&it| marks.completes(at, it)))
    };
    let large = three_by_three(&winner);
    let (mut boards, mut games) = (Cells::new(), Cells::new());
    for board in large.free() {
        for at in small(board).winning(mark) {
            let cell = Cell::new(3 * board.row + at.row, 3 * board.col + at.col);
            boards.insert(cell);
            games.extend(large.completes(board, mark).then_some(cell));
        }
    }
    (boards, games)
}

/// Whether the move that led to `game` gives a small board, and whether it gives a free move.
fn ultimate_gifts(game: &Game) -> (bool, bool) {
    let (boards, _) = ultimate_winning(game, game.turn());
    let (replies, last) = (game.legal_moves(), game.moves().last().unwrap());
    let is_elsewhere = |at: &Cell| (at.row / 3, at.col / 3) != (last.row % 3, last.col % 3);
    (
        replies.iter().any(|reply| boards.contains(reply)),
        replies.iter().any(is_elsewhere),
    )
}

#[test]
fn ultimate_has_the_themes_that_playing_the_replies_finds() {
    let (mut rng, mut seen) = (Rng::with_seed(2), Themes::new());
    for game in positions(Variant::Ultimate, 40, false) {
        let cell = random_move(&game, false, &mut rng).unwrap();
        let (next, own) = (after(&game, cell), game.turn());
        let (own_boards, own_games) = ultimate_winning(&game, own);
        let (their_boards, their_games) = ultimate_winning(&game, own.other());
        let (boards_after, games_after) = ultimate_winning(&next, own);
        let threats = (&games_after - &own_games).len();
        let gives = |cell| ultimate_gifts(&after(&game, cell)) != (false, false);
        let is_safe = next.outcome() == Outcome::Open && !gives(cell);
        let mut expected = those([
            (MoveTheme::Blocks, their_games.contains(&cell)),
            (MoveTheme::Threat, threats == 1),
            (MoveTheme::Fork, threats >= 2),
            (MoveTheme::MissesWin, can_win(&game)),
            (MoveTheme::IgnoresThreat, can_win(&next)),
            (MoveTheme::WinsBoard, own_boards.contains(&cell)),
            (MoveTheme::BlocksBoard, their_boards.contains(&cell)),
            (
                MoveTheme::ThreatensBoard,
                !boards_after.is_subset(&own_boards),
            ),
            (MoveTheme::GivesBoard, ultimate_gifts(&next).0),
            (MoveTheme::GivesFreeMove, ultimate_gifts(&next).1),
            (
                MoveTheme::SendsSafely,
                is_safe && game.legal_moves().into_iter().any(gives),
            ),
        ]);
        if has_won(&next, own) {
            expected = Themes::from([MoveTheme::Wins]);
        }
        check(&game, cell, &expected);
        seen.extend(expected);
    }
    assert_eq!(seen.len(), 12, "some theme never came up: {seen:?}");
}

#[test]
fn where_most_boards_win_the_themes_about_winning_follow_the_count() {
    let mut seen = Themes::new();
    for game in positions(Variant::UltimateMostBoards, 100, false) {
        let open_boards = game.small_boards().into_iter().filter(|it| !it.is_closed);
        if open_boards.count() > 2 {
            continue;
        }
        for cell in game.legal_moves() {
            let (next, own) = (after(&game, cell), game.turn());
            let themes: Themes = game.themes(cell).iter().map(|it| it.theme).collect();
            if has_won(&next, own) {
                assert_eq!(themes, Themes::from([MoveTheme::Wins]));
            } else if has_won(&next, own.other()) {
                assert_eq!(themes, Themes::from([MoveTheme::LosesByCount]));
            } else {
                assert!(
                    !themes.contains(&MoveTheme::Wins)
                        && !themes.contains(&MoveTheme::LosesByCount)
                );
                assert_eq!(themes.contains(&MoveTheme::MissesWin), can_win(&game));
                assert_eq!(themes.contains(&MoveTheme::IgnoresThreat), can_win(&next));
            }
            seen.extend(themes);
        }
    }
    assert_eq!(seen.len(), 13, "some theme never came up: {seen:?}");
}

#[test]
fn vanishing_counts_only_the_marks_that_will_still_be_there() {
    let mut seen = Themes::new();
    for game in positions(Variant::Vanishing, 100, false) {
        for cell in game.legal_moves() {
            let (next, own) = (after(&game, cell), game.turn());
            let tactics = game.themes(cell);
            let cell_of = |theme| Some(tactics.iter().find(|it| it.theme == theme)?.cells[0]);
            let has = |theme| cell_of(theme).is_some();
            seen.extend(tactics.iter().map(|tactic| tactic.theme));
            assert_eq!(has(MoveTheme::Wins), has_won(&next, own));
            if has_won(&next, own) {
                continue;
            }
            assert_eq!(has(MoveTheme::MissesWin), can_win(&game));
            assert_eq!(has(MoveTheme::IgnoresThreat), can_win(&next));

            // Whether the mover wins on `target` after each reply elsewhere that lets the round go on.
            let wins_on = |target: Cell| {
                let replies = next.legal_moves().into_iter().filter(|&at| at != target);
                let games = replies.map(|reply| after(&next, reply));
                let open = games.filter(|game| game.outcome() == Outcome::Open);
                HashSet::<bool>::from_iter(open.map(|game| has_won(&after(&game, target), own)))
            };
            for theme in [MoveTheme::Threat, MoveTheme::TargetsVanishingMark] {
                assert!(cell_of(theme).is_none_or(|at| !wins_on(at).contains(&false)));
            }
            if let Some(target) = cell_of(MoveTheme::ReliesOnVanishingMark) {
                assert!(Marks::of(&next).completes(target, own));
                assert!(
                    !wins_on(target).contains(&true),
                    "{cell} after {:?}",
                    game.moves()
                );
            }
            assert!(!has(MoveTheme::Blocks) || Marks::of(&game).completes(cell, own.other()));
        }
    }
    assert_eq!(seen.len(), 7, "some theme never came up: {seen:?}");
}

#[test]
fn misere_counts_the_replies_that_make_no_line() {
    for game in positions(Variant::Misere, 100, false) {
        for cell in game.legal_moves() {
            let next = after(&game, cell);
            let mut safe = next.legal_moves();
            safe.retain(|&reply| !has_won(&after(&next, reply), game.turn()));
            let is_open = next.outcome() == Outcome::Open;
            let expected = those([
                (MoveTheme::MakesLine, has_won(&next, next.turn())),
                (MoveTheme::LeavesSafeCells, !safe.is_empty()),
                (MoveTheme::LeavesNoSafeCell, is_open && safe.is_empty()),
            ]);
            let tactics = check(&game, cell, &expected);
            assert!(tactics.iter().all(|tactic| tactic.cells == safe));
        }
    }
}
