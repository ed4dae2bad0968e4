//! One board in every spelling, what is refused, and properties over random input.

use fastrand::Rng;

use super::*;
use crate::cli::verdict::{judge, sentence, write_board};

fn cells(board: &Board) -> String {
    let cell = |id: &Option<Id>| id.map_or(".".to_owned(), |id| board.symbol(id).to_string());
    board
        .rows
        .iter()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" / ")
}

fn read(text: &str) -> String {
    parse(text.into(), None).map_or_else(|error| format!("error: {error}"), |board| cells(&board))
}

const DIAGONAL: &str = "X O . / . X O / . . X";

const SPELLINGS: &[&str] = &[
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
];

#[test]
fn every_spelling_survives_every_way_of_saving_it() {
    for spelling in SPELLINGS {
        let trimmed = spelling
            .lines()
            .map(str::trim_end)
            .collect::<Vec<_>>()
            .join("\n");
        for text in [
            (*spelling).to_owned(),
            trimmed,
            spelling.replace('\n', "\r\n"),
            spelling.replace('\n', "\r"),
            format!("\u{feff}\n{}\n\n", spelling.replace('\n', "\n\n")),
            format!("Final position\n\n{spelling}\n"),
            format!("Board\n{spelling}"),
            format!("Bob vs Ann\n{spelling}"),
            format!("Player X wins\nRound 3, played 25/12\n```\n{spelling}\n```\n"),
        ] {
            assert_eq!(read(&text), DIAGONAL, "{text}");
            let units = || text.encode_utf16();
            for bytes in [
                units().flat_map(u16::to_le_bytes).collect(),
                units().flat_map(u16::to_be_bytes).collect(),
            ] {
                if text.starts_with(|c: char| c.is_ascii() || c == '\u{feff}') {
                    assert_eq!(cells(&parse(bytes, None).unwrap()), DIAGONAL, "{text}");
                }
            }
        }
    }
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
    for (text, expected) in [
        (
            "Pets\nCat,dog,cat\n,,\n,CAT,",
            "Cat dog Cat / . . . / . Cat .",
        ),
        ("cat me .\nme . .\n. . cat", "cat me . / me . . / . . cat"),
        ("Zed,X,\nX,,\n,,X", "Zed X . / X . . / . . X"),
        ("X O X\nO X O\nX O nil", "X O X / O X O / X O nil"),
        ("X + +\n+ + +\n+ + X", "X + + / + + + / + + X"),
        ("A,B,\n,,\n,,", "A B . / . . . / . . ."),
        ("ABC\nAB.\n..A", "A B C / A B . / . . A"),
        ("0,1,2\n1,0,2\n2,0,1", "0 1 2 / 1 0 2 / 2 0 1"),
        ("1 2 1\n2 1 2\n2 1 2", "1 2 1 / 2 1 2 / 2 1 2"),
        ("[[1,1.0],[\"x\",\"X\"]]", "1 1 / x X"),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn the_empty_token_works_in_text_and_json() {
    for (text, empty) in [
        ("0 1\n1 0", "0"),
        ("[[0,1],[1,\"0\"]]", "0"),
        ("Free,1\n1,FREE", "free"),
    ] {
        assert_eq!(
            cells(&parse(text.into(), Some(empty)).unwrap()),
            ". 1 / 1 ."
        );
    }
    for (text, empty) in [
        ("XOe\neXO\neeX", "e"),
        ("Final\nX O nil\nnil X O\nnil nil X", "nil"),
    ] {
        assert_eq!(cells(&parse(text.into(), Some(empty)).unwrap()), DIAGONAL);
    }
}

#[test]
fn what_is_unclear_names_its_line_and_cause() {
    for (text, expected) in [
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
            "line 1: the outer bars may be a frame",
        ),
        (
            "| | | | |\n|---|---|---|---|\n|X|O|X|O|\n|O|X|O|X|",
            "line 1: this may be an empty row",
        ),
        ("\"a,b\",X\nX,O,X", "line 1: a quote is not closed"),
        ("Title\n[[\"X\",\n[1]]]", "line 3, column 1: bad JSON board"),
        ("3x3\nOX.\n.XO\n..X", "line 1: this may be a title or a row"),
        (
            "> XO.\n> .XO\n> ..X",
            "line 1: several marks stand in one cell",
        ),
        ("[[true]]", "expected a cell"),
        ("{\"board\":[]}", "expected an array of rows"),
        (" \n\n", "no board"),
        ("XO\n\0", "binary"),
    ] {
        assert!(
            read(text).contains(expected),
            "{text:?} gave {}",
            read(text)
        );
    }
}

#[test]
fn a_side_ends_at_2048() {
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
                parse(write(rows, cols).into(), None).unwrap().size(),
                (rows, cols)
            );
        }
        for (rows, cols) in [(2049, 2), (2, 2049), (20_000, 2)] {
            assert!(read(&write(rows, cols)).contains("more than 2048"));
        }
    }
}

#[test]
fn what_check_prints_reads_back() {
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
        let board = parse(serde_json::to_vec(&field).unwrap(), None).unwrap();
        let k = rng.usize(2..=rows.max(cols));
        let Ok(outcome) = judge(&board, k) else {
            continue;
        };
        let mut printed = Vec::new();
        write_board(&mut printed, &board, &outcome).unwrap();
        let printed = format!(
            "{}\n{}\n",
            String::from_utf8(printed).unwrap(),
            sentence(&board, &outcome, k)
        );
        assert_eq!(read(&printed), cells(&board), "{printed}");
    }
}

#[test]
fn any_bytes_give_a_board_or_one_short_line() {
    let mut rng = Rng::with_seed(4);
    let pieces: Vec<&str> = "X~O~.~-~---~_~|~│~┼~,~;~/~ ~\t~\n~\n~\r~[~]~\"~1~2~a~b~word~é~\x1b"
        .split('~')
        .collect();
    for round in 0..40_000 {
        let mut bytes = if round % 2 == 0 {
            rng.choice(SPELLINGS).unwrap().as_bytes().to_vec()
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
        match parse(bytes, None) {
            Ok(board) => assert!(!cells(&board).contains(char::is_control)),
            Err(error) => {
                assert!(error.to_string().len() < 200 && !error.to_string().contains('\n'))
            }
        }
    }
}
