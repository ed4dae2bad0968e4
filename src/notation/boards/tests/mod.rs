//! One board in every format, the errors, and property tests on random input.

mod round_trip;

use fastrand::Rng;
use tictactoe::{Cell, Outcome};

use super::{
    outcome::{describe_outcome, find_outcome},
    parser::parse,
    picture::write_board,
    *,
};

/// As in [`DIAGONAL`].
fn cells(board: &Board) -> String {
    let row = |row: &Vec<_>| Vec::from_iter(row.iter().map(|&id| board.cell_text(id))).join(" ");
    Vec::from_iter(board.rows.iter().map(row)).join(" / ")
}

fn parse_board(bytes: impl AsRef<[u8]>, empty: Option<&str>) -> Result<Board, ParseBoardError> {
    let empty = &Vec::from_iter(empty.map(str::to_owned));
    parse(
        &parser::decode(bytes.as_ref())?,
        ParseOptions { empty, win: None },
    )
    .map(|best| best.board)
}

fn read(text: &str) -> String {
    parse_board(text, None).map_or_else(|error| format!("error: {error}"), |board| cells(&board))
}

/// Each case is an input, and its cells or a part of its error. Reports all failures together.
#[track_caller]
fn assert_parses<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let is_expected = |got: &str, expected: &str| {
        got == expected || got.starts_with("error") && got.contains(expected)
    };
    let wrong = cases
        .into_iter()
        .filter(|(text, expected)| !is_expected(&read(text), expected));
    let wrong: Vec<String> = wrong
        .map(|(text, _)| format!("{text:?} gave {}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const DIAGONAL: &str = "X O . / . X O / . . X";

const FORMATS: &[&str] = &[
    r#"[["X","O",""],[" ","X","O"],[null,null,"X"]]"#,
    "XO.\n.XO\n..X",
    "xo-\n-xo\n--x",
    "XO \n XO\n  X",
    "XO./.XO/..X",
    "X O . / . X O / . . X",
    "X o -\n- x O\n_ _ X",
    "[X] O  .\n . [X] O\n .  . [X]",
    "X,O,\n,X,O\n,,X",
    "\"X\",\"O\",\"\"\n\"\",\"X\",\"O\"\n\"\",\"\",\"X\"",
    "X; O; \n; X; O\n; ; X",
    "X\tO\t\n\tX\tO\n\t\tX",
    "Results,,\n,,\nX,O,\n,X,O\n,,X",
    "first,second,third\nX,O,\n,X,O\n,,X",
    ",A,B,C\n1,X,O,\n2,,X,O\n3,,,X",
    " X | O |   \n-----------\n   | X | O \n-----------\n   |   | X ",
    " X | O | 3\n---+---+---\n 4 | X | O\n---+---+---\n 7 | 8 | X",
    " X | O | 9\n---+---+---\n 4 | X | O\n---+---+---\n 1 | 2 | X",
    "X|O| \n-|-|-\n |X|O\n-|-|-\n | |X",
    "_X_|_O_|___\n___|_X_|_O_\n   |   | X ",
    "   |   |\n X | O |\n___|___|___\n   |   |\n   | X | O\n___|___|___\n   |   |\n   |   | X\n   |   |",
    "+---+---+---+\n| X | O |   |\n+---+---+---+\n|   | X | O |\n+---+---+---+\n|   |   | X |\n+---+---+---+",
    "  ┌───┬───┬───┐\n  │ X │ O │   │\n  ├───┼───┼───┤\n  │   │ X │ O │\n  ├───┼───┼───┤\n  │   │   │ X │\n  └───┴───┴───┘",
    "| X | O |   |\n|---|:-:|---|\n|   | **X** | O |\n|   |   | X |",
    "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   | X | O |\n|   |   | X |",
    "| | | |\n|-|-|-|\n|X|O| |\n| |X|O|\n| | |X|",
    "| 1 | 2 | 3 |\n|---|---|---|\n| X | O |   |\n|   | X | O |\n|   |   | X |",
    "|   | a | b | c |\n|---|---|---|---|\n| 1 | X | O |   |\n| 2 |   | X | O |\n| 3 |   |   | X |",
    "   a   b   c\n1  X | O |  \n  ---+---+---\n2    | X | O\n  ---+---+---\n3    |   | X",
    "XO.\n---\n.XO\n---\n..X",
    "X-O-.\n.-X-O\n.-.-X",
    "1: XO.\n2: .XO\n3: ..X",
    "---------\n| X O _ |\n| _ X O |\n| _ _ X |\n---------",
    "+---+\n|XO |\n| XO|\n|  X|\n+---+",
    "3 X O .\n2 . X O\n1 . . X\n  a b c",
    "  a b c\n3 X O . 3\n2 . X O 2\n1 . . X 1\n  a b c",
    " abc\n1XO.\n2.XO\n3..X",
    "---------\n| X O   |\n|   X O |\n|     X |\n---------",
    "X O  \n  X O\n    X",
    "| X || O ||   |\n---------------\n|   || X || O |\n---------------\n|   ||   || X |",
    "X | O |   | \n  | X | O | \n  |   | X | ",
    "[X][O][ ]\n[ ][X][O]\n[ ][ ][X]",
    "> X O .\n> . X O\n> . . X",
    "- XO.\n- .XO\n- ..X",
    "XO..XO..X",
    "X O None\nNone X O\nNone None X",
    "[[X, O, Cell::Empty], [EMPTY, X, O], [<nil>, <nil>, X]]",
    "board := [][]string{{\"X\",\"O\",\"_\"},{\"_\",\"X\",\"O\"},{\"_\",\"_\",\"X\"}}",
    "-  -  -\nX  O\n   X  O\n      X\n-  -  -",
    "│ (index) │ 0   │ 1   │ 2   │\n├─────────┼─────┼─────┼─────┤\n│ 0       │ 'X' │ 'O' │ ''  │\n│ 1       │ ''  │ 'X' │ 'O' │\n│ 2       │ ''  │ ''  │ 'X' │",
    "Row 1: X O .\nRow 2: . X O\nRow 3: . . X",
    "X,O,,,X,O,,,X",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"top\",X,O,\n\"middle\",,X,O\n\"bottom\",,,X",
    "[['X', 'O', None], [None, 'X', 'O'], [None, None, 'X']]",
    "board = [\n  [\"X\", \"O\", \"\"],\n  [\"\", \"X\", \"O\"],\n  [\"\", \"\", \"X\"],\n];",
    "char b[3][3] = {{'X','O',' '},{' ','X','O'},{' ',' ','X'}};",
    "(('X', 'O', ''), ('', 'X', 'O'), ('', '', 'X'))",
    "array([['X' 'O' ' ']\n [' ' 'X' 'O']\n [' ' ' ' 'X']], dtype='<U1')",
    "[[X, O,  ], [ , X, O], [ ,  , X]]",
    "[[Some('X'), Some('O'), None], [None, Some('X'), Some('O')], [None, None, Some('X')]]",
    "['X', 'O', ' ']\n[' ', 'X', 'O']\n[' ', ' ', 'X']",
    "[X O .]\n[. X O]\n[. . X]",
    "[\"XO \", \" XO\", \"  X\"]",
    "[\"X\",\"O\",2,3,\"X\",\"O\",6,7,\"X\"]",
    "['X', 'O', '-', '-', 'X', 'O', '-', '-', 'X']",
    "[[“X”, “O”, “”], [“”, “X”, “O”], [“”, “”, “X”]]",
];

#[test]
fn every_format_parses_with_any_line_ending_encoding_or_caption() {
    let mut texts = Vec::new();
    for sample in FORMATS {
        let trimmed = sample
            .lines()
            .map(str::trim_end)
            .collect::<Vec<_>>()
            .join("\n");
        for text in [
            (*sample).to_owned(),
            trimmed,
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            format!("\u{feff}\n{}\n\n", sample.replace('\n', "\n\n")),
            format!("Final position\n\n{sample}\n"),
            format!("Board\n{sample}"),
            format!("Bob vs Ann\n{sample}"),
            format!("Player X wins\nRound 3, played 25/12\n```\n{sample}\n```\n"),
        ] {
            let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
            let utf_16 = [u16::to_le_bytes, u16::to_be_bytes]
                .map(|bytes| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>());
            for bytes in utf_16 {
                assert_eq!(
                    parse_board(bytes, None).ok().as_ref().map(cells),
                    parse_board(&text, None).ok().as_ref().map(cells)
                );
            }
            texts.push(text);
        }
    }
    assert_parses(texts.iter().map(|text| (text.as_str(), DIAGONAL)));
}

#[test]
fn empty_rows_and_columns_are_kept() {
    let middle = ". . . / . X . / . . .";
    for text in [
        ",,\n,X,\n,,",
        "\t\t\n\tX\t\n\t\t",
        "---\n-X-\n---",
        "-|-|-\n-|X|-\n-|-|-",
        "   |   |\n   | X |\n   |   |",
    ] {
        assert_eq!(read(text), middle, "{text}");
    }
    assert_eq!(
        read("|   |   |   |\n|---|---|---|\n|   | X |   |\n|   |   |   |"),
        middle
    );
    assert_eq!(read("1 2 3\n4 X 6\n7 8 9"), middle);
    assert_eq!(read("1|2|3\nX|O|X\nO|X|O"), ". . . / X O X / O X O");
    assert_eq!(
        read("Empty board\n. . .\n. . .\n. . ."),
        ". . . / . . . / . . ."
    );
}

#[test]
fn other_symbols_are_not_taken_for_titles_or_labels() {
    assert_parses([
        (
            "Pets\nCat,dog,cat\n,,\n,CAT,",
            "Cat dog Cat / . . . / . Cat .",
        ),
        ("cat me .\nme . .\n. . cat", "cat me . / me . . / . . cat"),
        ("cat,cat,cat\nX,O,\nO,X,", "cat cat cat / X O . / O X ."),
        ("cat dog\ncat dog\ndog cat", "cat dog / cat dog / dog cat"),
        ("a,b;c\n;a,b", "a,b C / . a,b"),
        ("Zoé,Ben\nBen,Zoe\u{301}", "Zoé Ben / Ben Zoé"),
        (
            "|   | X\n---+---+---\n   | O | X\n---+---+---\n   |   |",
            ". . X / . O X / . . .",
        ),
        ("❌❌3️⃣\n⭕5️⃣6️⃣\n7️⃣8️⃣9️⃣", "❌ ❌ . / ⭕ . . / . . ."),
        ("Zed,X,\nX,,\n,,X", "Zed X . / X . . / . . X"),
        ("X + +\n+ + +\n+ + X", "X + + / + + + / + + X"),
        ("A,B,\n,,\n,,", "A B . / . . . / . . ."),
        ("ABC\nAB.\n..A\nC..", "A B C / A B . / . . A / C . ."),
        ("1 2 1\n2 1 2\n2 1 2", "1 2 1 / 2 1 2 / 2 1 2"),
        ("[[1,1.0],[\"x\",\"X\"]]", "1 1 / x X"),
        ("\"a,b\",\"c\"\"d\"\n,\"a,b\"", "a,b c\"d / . a,b"),
    ]);
}

#[test]
fn zero_or_a_placeholder_is_empty_only_if_that_makes_the_position_legal() {
    assert_parses([
        ("[[1,0,0],[0,0,0],[0,0,0]]", "1 . . / . . . / . . ."),
        (
            "[[-1  0  1]\n [-1  1  0]\n [ 1  0  0]]",
            "-1 . 1 / -1 1 . / 1 . .",
        ),
        (",0,1,2\n0,1,0,2\n1,0,1,0\n2,2,0,0", "1 . 2 / . 1 . / 2 . ."),
        ("X**\n*O*\n***", "X . . / . O . / . . ."),
        // It is legal as it stands, it has another empty cell, or it is illegal either way.
        ("[[1,1,1],[0,0,1],[0,1,0]]", "1 1 1 / 0 0 1 / 0 1 0"),
        ("[[1,0,0],[0,0,0],[0,0,null]]", "1 0 0 / 0 0 0 / 0 0 ."),
        ("[[1,1,0],[0,0,0],[0,0,0]]", "1 1 0 / 0 0 0 / 0 0 0"),
    ]);
    assert_eq!(
        cells(&parse_board("[[1,0],[0,0]]", Some("")).unwrap()),
        "1 0 / 0 0"
    );
}

#[test]
fn a_board_of_chat_codes_is_read_as_its_emoji_would_be() {
    let fillers = [
        (":white_large_square:", "⬜"),
        (":black_large_square:", "⬛\u{fe0f}"),
        (":white_medium_small_square:", "◽"),
        (":large_blue_square:", "🟦"),
        (":heavy_minus_sign:", "➖"),
    ];
    let games = [
        "XOX/.../OX.",
        ".../.X./...",
        ".../XO./...",
        "XXX/OO./...",
        "XOX/OXO/OXO",
    ];
    for ((code, emoji), game) in fillers
        .into_iter()
        .flat_map(|filler| games.map(|game| (filler, game)))
    {
        for [x, o, empty] in [[":x:", ":o:", code], ["❌", "⭕", emoji]] {
            let write = |empty, between_cells, between_rows| {
                let cell = |c| match c {
                    'X' => x,
                    'O' => o,
                    _ => empty,
                };
                let row = |row: &str| Vec::from_iter(row.chars().map(cell)).join(between_cells);
                Vec::from_iter(game.split('/').map(row)).join(between_rows)
            };
            for gap in [" ", "", " | ", ","] {
                let text = format!("Your move\n{}", write(empty, gap, "\n"));
                assert_eq!(read(&text), write(".", " ", " / "), "{text}");
            }
        }
    }
    assert_parses([
        (
            ":x: :two: :three:\n:four: :o: :six:\n:seven: :eight: :nine:",
            ":x: . . / . :o: . / . . .",
        ),
        ("⭕⭕\u{fe0f}⭕\n❌❌.\n...", "⭕ ⭕ ⭕ / ❌ ❌ . / . . ."),
        ("🟥🟦🟥\n🟦🟥🟦\n⬜⬜⬜", "🟥 🟦 🟥 / 🟦 🟥 🟦 / . . ."),
    ]);
}

#[test]
fn cells_are_named_by_the_boards_own_labels() {
    let top_right = |text: &str| {
        let board = parse_board(text, None).unwrap();
        board.labels.cell(Cell::new(0, board.size().1 - 1))
    };
    let go_board: String = (1..=9)
        .rev()
        .map(|row| format!("\n{row} . . . . X . . . ."))
        .collect();
    assert_eq!(top_right(&format!("  A B C D E F G H J{go_board}")), "J9");
    assert_eq!(top_right("  1 2 3\nA X . .\nB . O .\nC . . ."), "A3");
    assert_eq!(
        top_right("  0 1 2\n0 X . .\n1 . O .\n2 . . ."),
        "row 0, column 2"
    );
    assert_eq!(top_right("X../.O./..."), "c1");
}

#[test]
fn the_empty_token_works_in_text_and_json() {
    for (text, empty) in [
        ("0 1\n1 0", "0"),
        ("[[0,1],[1,\"0\"]]", "0"),
        ("Free,1\n1,FREE", "free"),
    ] {
        assert_eq!(cells(&parse_board(text, Some(empty)).unwrap()), ". 1 / 1 .");
    }
    for (text, empty) in [
        ("XOe\neXO\neeX", "e"),
        ("Final\nX O nil\nnil X O\nnil nil X", "nil"),
    ] {
        assert_eq!(cells(&parse_board(text, Some(empty)).unwrap()), DIAGONAL);
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    assert_parses([
        (
            "Title\nXO.\n.X\n..X",
            "line 3: row 2 has length 2, but row 1 has 3",
        ),
        ("XOX\nOX\nXOX", "line 2: row 2 has length 2"),
        (
            "cat,dog\ncat,dog,cat\ndog,cat,dog",
            "line 2: row 2 has length 3",
        ),
        (
            "  | X | O |\n  | O | X |\n  | X | X |",
            r#"with the row ". X O", or a 3x3 board"#,
        ),
        ("X O X\nO X O\nX O free", "or a 3x3 board from line 1"),
        (
            "Round 1\nXO.\n.XO\n..X\nRound over",
            "line 1 may be a caption or a row",
        ),
        ("X O\nX\nX", "write . in empty cells"),
        ("\"a,b,X\nX,O,X", "line 1: a quote is not closed"),
        ("Title\n[[\"X\",\n[1]]]", "line 3, column 4: bad JSON board"),
        (
            "XO. X.O\n.X. ..X\n... O..",
            "line 1: several marks stand in one cell",
        ),
        ("[[X   O] [  X O] [O X  ]]", "expected commas"),
        ("[1,0,2,0,1]", "a flat list of 5 cells is not a square"),
        ("[[true]]", "expected a cell"),
        ("{\"board\":[]}", "expected a cell"),
        (" \n\n", "no board"),
        ("XO\n\0", "binary"),
    ]);
}

#[test]
fn two_boards_in_one_input_are_refused() {
    let boxed = "+---+\n|X..|\n|.O.|\n|...|\n+---+\n";
    let texts = [
        "X..\n.O.\n...\n\nX..\n.O.\n..X",
        "Before\nX,,\n,O,\n,,\nAfter\nX,,\n,O,\n,,X",
        "X../.O./...\nX../.O./..X",
        "[[1,0],[0,0]]\n[[1,0],[0,2]]",
        "[[[1,0],[0,0]],[[1,0],[0,2]]]",
        &boxed.repeat(2),
        "X X .    X X X\nO O .    O O .\n. . .    . . .",
    ];
    assert_parses(texts.map(|text| (text, "two boards in one input")));
}

#[test]
fn prose_and_other_files_are_not_boards() {
    let texts = [
        "(;FF[4]GM[4]SZ[15];B[cc];W[cd])",
        "Dear Ann,\nshall we play again tomorrow?\nYours, Ben",
        "something",
        "h8 i9 j10 k11 l12 m13 a1 b2 c3",
        "<html><body>X wins</body></html>",
    ];
    assert_parses(texts.map(|text| (text, "this is not a board")));
}

#[test]
fn one_long_line_parses_only_as_an_exact_square() {
    for side in [50, 128, 200] {
        let board = parse_board("X".repeat(side * side), None).unwrap();
        assert_eq!(board.size(), (side, side));
    }
    assert!(read(&"X".repeat(128 * 128 + 1)).contains("more than 2048"));
}

#[test]
fn a_side_is_limited_to_2048_cells() {
    let json = |rows: usize, cols: usize| {
        format!(
            "[{}]",
            vec![format!("[{}]", vec!["1"; cols].join(",")); rows].join(",")
        )
    };
    let text = |rows: usize, cols: usize| format!("{}\n", "X".repeat(cols)).repeat(rows);
    for write in [json as fn(usize, usize) -> String, text] {
        for (rows, cols) in [(2048, 2), (2, 2048)] {
            assert_eq!(
                parse_board(write(rows, cols), None).unwrap().size(),
                (rows, cols)
            );
        }
        for (rows, cols) in [(2049, 2), (2, 2049), (20_000, 2)] {
            assert!(read(&write(rows, cols)).contains("more than 2048"));
        }
    }
}

/// Ways to write a row: what comes before its cells, between them and after them.
const ROW_STYLES: [[&str; 3]; 8] = [
    ["", "", "\n"],
    ["", " ", "\n"],
    ["", ",", "\r\n"],
    ["", "\t", "\r"],
    ["\"", "\";\"", "\"\n"],
    ["| ", " | ", " |\n"],
    ["[", "][", "]\n"],
    ["['", "', '", "'],\n"],
];

fn rows_in_style([start, between, end]: [&str; 3], rows: usize, cols: usize) -> String {
    let cells = Vec::from_iter(["X", "O"].into_iter().cycle().take(cols));
    format!("{start}{}{end}", cells.join(between)).repeat(rows)
}

#[test]
fn a_board_that_is_too_wide_is_refused_before_the_rest_is_read() {
    for style in ROW_STYLES {
        for (title, cols) in [("", 2100), ("Final position\n", 9000)] {
            let text = format!("{title}{}", rows_in_style(style, 300, cols));
            let mut unread = text.as_bytes();
            let error = read_bytes(&mut unread, ParseOptions::default()).err();
            assert!(
                error.is_some_and(|error| error.to_string().contains("too wide")),
                "{style:?}"
            );
            assert!(unread.len() > text.len() / 2);
        }
    }
    assert!(
        read(&rows_in_style(["", ",", "\n"], 3, 3000)).contains("line 1: the board is too wide")
    );
}

#[test]
fn the_widest_board_is_read_to_its_end_even_with_labels() {
    for style in ROW_STYLES {
        let row = rows_in_style(style, 1, MAX_SIDE);
        let numbered = (1..=140).rev().map(|number| format!("{number} {row}"));
        for text in [row.repeat(140), numbered.collect()] {
            let bytes = read_bytes(text.as_bytes(), ParseOptions::default());
            assert_eq!(
                bytes.ok().map(|bytes| bytes.len()),
                Some(text.len()),
                "{style:?}"
            );
        }
    }
}

#[test]
fn the_output_of_check_parses_to_the_same_board() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..3000 {
        let tokens = rng
            .choice([
                ["X", "O"],
                ["X", "O"],
                ["cat", "dog"],
                ["A", "B"],
                ["山", "川"],
            ])
            .unwrap();
        let side = |rng: &mut Rng| rng.choice([2, 3, 3, 3, 4, 5, 11, 30]).unwrap();
        let (rows, cols, density) = (side(&mut rng), side(&mut rng), rng.f32() * 1.2);
        let mut cell = || (rng.f32() < density).then(|| tokens[rng.usize(..2)]);
        let field: Vec<Vec<_>> = (0..rows)
            .map(|_| (0..cols).map(|_| cell()).collect())
            .collect();
        let board = parse_board(serde_json::to_vec(&field).unwrap(), None).unwrap();
        let k = rng.usize(2..=rows.max(cols));
        let Ok(outcome) = find_outcome(&board, k, false) else {
            continue;
        };
        let winning_cells = match &outcome {
            Outcome::Win(win) => win.cells().collect(),
            _ => Vec::new(),
        };
        let mut printed = Vec::new();
        write_board(&mut printed, &board, &winning_cells, &[]).unwrap();
        let printed = format!(
            "{}\n{}\n",
            String::from_utf8(printed).unwrap(),
            describe_outcome(&board, &outcome, k, false, |cell| board.labels.cell(cell))
        );
        assert_eq!(read(&printed), cells(&board), "{printed}");
    }
}

#[test]
fn random_bytes_give_a_board_or_a_one_line_error() {
    let mut rng = Rng::with_seed(4);
    let pieces: Vec<&str> = "X~O~.~-~---~_~|~│~┼~,~;~/~ ~\t~\n~\n~\r~[~]~\"~1~2~a~b~word~é~\x1b"
        .split('~')
        .collect();
    for round in 0..20_000 {
        let mut bytes = if round % 2 == 0 {
            rng.choice(FORMATS).unwrap().as_bytes().to_vec()
        } else {
            Vec::new()
        };
        for _ in 0..rng.usize(1..if bytes.is_empty() { 30 } else { 4 }) {
            let at = rng.usize(..=bytes.len());
            let piece = if rng.u8(..40) == 0 {
                vec![rng.u8(..)]
            } else {
                rng.choice(&pieces).unwrap().as_bytes().to_vec()
            };
            bytes.splice(at..(at + rng.usize(..2)).min(bytes.len()), piece);
        }
        match parse_board(bytes, None) {
            Ok(board) => assert!(!cells(&board).contains(char::is_control)),
            Err(error) => {
                assert!(error.to_string().len() < 300 && !error.to_string().contains('\n'))
            }
        }
    }
}
