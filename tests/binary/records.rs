//! Other programs' files: games as .psq and SGF, and lists of openings.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    BINARY, pipe,
    piped::{self, Piped},
};

/// Black makes five in row 2 of a board that is 9 wide and 7 high.
const PSQ: &str = "Piskvorky 9x7, 11:11, 0\n1,2,0\n1,5,9\n2,2,0\n2,5,9\n3,2,0\n3,5,9\n4,2,0\n4,5,9\n5,2,0\nann.exe\nben.zip\n-1\n";
const SGF: &str = "(;FF[4]GM[4]SZ[9:7]PB[ann.exe]PW[ben.zip];B[ab];W[ae];B[bb];W[be];B[cb];W[ce];B[db];W[de];B[eb])";
/// Black's last move makes six.
const OVERLINE: &str = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ec];B[fa];W[fc];B[da]";

fn run_in(folder: &Path, args: &str, input: &str) -> Piped {
    let mut command = Command::new(BINARY);
    command
        .args(args.split(' '))
        .current_dir(folder)
        .stdout(Stdio::piped());
    piped::run(command, input.as_bytes())
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    let with_variations = SGF
        .replace(";W[ae]", "C[a \\] (;B[zz\\])]\n(;;W[ae]")
        .replace("[eb])", "[eb])(;W[ab]AB[aa]))");
    let utf_16 = |text: &str| {
        Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        )
    };
    // In GBK, this character ends with the byte of a backslash.
    let gbk = [b"(;CA[gb2312]C[\x81\\]", &SGF.as_bytes()[2..]].concat();
    let mislabelled = [b"(;CA[UTF-8]LB[aa:\xcc\xec]", &SGF.as_bytes()[2..]].concat();
    let texts = [
        PSQ,
        &PSQ.replace('\n', "\r\n"),
        &format!("\u{feff}{PSQ}0,Freestyle"),
        SGF,
        &with_variations,
    ];
    let files =
        texts
            .map(Vec::from)
            .into_iter()
            .chain([utf_16(PSQ), utf_16(SGF), gbk, mislabelled]);
    let expected = pipe("check --size 7x9 --moves a2a5b2b5c2c5d2d5e2", "").out;
    for file in files {
        pipe("check", &file)
            .warns("X is ann.exe, and O is ben.zip")
            .prints(&expected);
    }
    pipe("review -", SGF).prints("ben.zip: ");
    pipe("analyze", SGF.replace(";B[eb]", "")).prints("X  X  X  X [.]");
}

#[test]
fn the_rule_is_the_files_or_else_the_flags() {
    let game = |root: &str| format!("(;SZ[15]{root}{OVERLINE})");
    pipe("check", game(""))
        .prints("X wins with 6")
        .warns("names no rule");
    pipe("check --exact", game("")).prints("still open");
    pipe("check --variant gomoku", game("RU[1]RE[B+1]"))
        .prints("still open")
        .warns("the file says that X won");
    pipe("check --exact", game("RU[0]")).is_refused_with("the flags ask for another");
    pipe("review - --win 5 --name Ann", SGF).prints("Ann: ");
    pipe("check --variant 5x5", "(;B[cc];W[bb])").prints("still open");
    pipe("check --size 20", game("")).is_refused_with("the flags ask for another");
    pipe("check", format!("(;SZ[15]{OVERLINE};W[oo])")).is_refused_with("may need that flag");
}

#[test]
fn of_several_games_it_takes_the_first_or_the_one_named() {
    let two = format!("(;SZ[15];B[hh])\n{SGF}");
    pipe("check", &two)
        .prints("still open")
        .warns("the file has 2 games");
    pipe("check --game 2", &two).prints("X wins");
    pipe("check --game 3", &two).is_refused_with("has only 2");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (file, cause) in [
        (format!("{PSQ}1,Caro\n"), "played by Caro"),
        (PSQ.replace("3,5,9", "3;5;9"), "move 6 is damaged"),
        (
            PSQ.replace("3,5,9", "3,8,9"),
            "move 6 (c8) is illegal: it is not on a board of 7x9",
        ),
        (PSQ.replace("3,5,9", "0,5,9"), "move 6 is not x,y"),
        (PSQ.replace("5,2,0", "5;2;0"), "move 9 is damaged"),
        (PSQ.repeat(2), "a second game"),
        (SGF.replace("GM[4]", "RU[Renju]"), "played by renju"),
        (
            SGF.replace("GM[4]", "GM[1]RU[Japanese]"),
            "the rule \"Japanese\"",
        ),
        (SGF.replace("GM[4]", "AB[gg]"), "set-up stones"),
        (
            SGF.replace("W[be]", "W[ab]"),
            "move 4 (a2) is illegal: the cell is taken",
        ),
        (SGF.replace("W[be]", "B[be]"), "the same side moves twice"),
        (SGF.replace("W[be]", "W[]"), "move 4 is a pass"),
        (SGF.replace("9:7", "21"), "from 3 to 20"),
        (SGF.replace(')', ""), "cut short"),
        ("(;".repeat(2000), "nested more than 1000 deep"),
        (format!("(;C[{}])", "a".repeat(17 << 20)), "at most 16 MiB"),
    ] {
        pipe("check", file).is_refused_with(cause);
    }
    pipe("review -", "XO./.X./...").is_refused_with("neither a .psq nor an SGF");
}

#[test]
fn names_stay_text() {
    let file = SGF
        .replace("ann.exe", "\x1b[2J\nA name that is far too long")
        .replace("ben.zip", "");
    pipe("review -", file)
        .prints("[2J A name that is …")
        .prints("Player 2");
    pipe("review -", SGF.replace("ben.zip", "ann.exe")).prints("ann.exe 2");
}

#[test]
fn a_round_is_saved_as_sgf_in_a_new_file_and_read_back() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("tictactoe-1.sgf"), "mine").unwrap();
    let flags = r"--size 6x7 --win 4 --exact --name A]\ --name Ben --moves a1a2b1b2c1c2d1";
    run_in(folder.path(), flags, "sgf\n").prints("tictactoe-2.sgf");
    assert_eq!(
        fs::read(folder.path().join("tictactoe-1.sgf")).unwrap(),
        b"mine"
    );
    run_in(folder.path(), "check tictactoe-2.sgf", "")
        .warns(r"X is A]\, and O is Ben")
        .prints("--size 6x7 --win 4 --exact --moves \"a1 a2 b1 b2 c1 c2 d1\"");
}

#[test]
fn five_in_a_row_on_a_narrow_board_is_read_back_as_five() {
    let folder = tempdir().unwrap();
    run_in(
        folder.path(),
        "--size 4x8 --win 5 --moves a1a2b1b2c1c2d1",
        "sgf\n",
    );
    run_in(folder.path(), "check tictactoe-1.sgf", "").prints("Nobody has 5 in a row");
}

#[test]
fn the_arena_takes_a_book_in_either_form_and_writes_sgf() {
    let folder = tempdir().unwrap();
    let arena = |book: &str| {
        fs::write(folder.path().join("book"), book).unwrap();
        run_in(
            folder.path(),
            "arena easy medium --size 20 --games 4 --book book --sgf out.sgf --json",
            "",
        )
    };
    let result: Value =
        serde_json::from_str(&arena("\u{feff}0,-2, -1,-2, 9,-10\r\n\r\nd3e5t20").out).unwrap();
    let opening = |game: usize| json!(result["games"][game]["moves"].as_array().unwrap()[..3]);
    assert_eq!(opening(1), json!([[8, 10], [8, 9], [0, 19]]));
    assert_eq!(opening(2), json!([[2, 3], [4, 4], [19, 19]]));
    run_in(folder.path(), "check out.sgf", "")
        .warns("has 4 games")
        .prints(" wins with ");

    arena("0,0\n0,0, 10,0").is_refused_with("line 2: move 2 (u11) is illegal");
    let logged = |book: &str| {
        fs::write(folder.path().join("book"), book).unwrap();
        run_in(
            folder.path(),
            "arena easy easy --size 9 --games 2 --book book --log log",
            "",
        )
    };
    logged("d3e5").prints("In 2 games");
    logged("d3e5").prints("In 2 games");
    logged("d3e6").is_refused_with("other openings");
    run_in(folder.path(), "arena easy easy --log both --sgf both", "")
        .is_refused_with("it is the log too");
    arena("0,0, 1").is_refused_with("a column but no row");
    run_in(folder.path(), "arena easy easy --sgf book", "")
        .is_refused_with("something other than SGF");
}

#[test]
fn a_saved_round_of_swap2_is_reviewed_with_its_opening() {
    let folder = tempdir().unwrap();
    let game = "--size 9 --swap2 --name Ann --name Ben --plain";
    run_in(folder.path(), game, "e5\ne6\na1\nswap\nd4\nsgf\n").prints("tictactoe-1.sgf");
    let sgf = fs::read_to_string(folder.path().join("tictactoe-1.sgf")).unwrap();
    assert!(sgf.contains("PB[Ben]PW[Ann]SW[swap]"), "{sgf}");

    let from_file = run_in(folder.path(), "review tictactoe-1.sgf", "").out;
    let typed = "review --size 9 --swap2 --name Ann --name Ben --moves e5,e6,a1,swap,d4";
    assert_eq!(from_file, run_in(folder.path(), typed, "").out);
    assert!(!from_file.contains("Move 3,"), "{from_file}");
}
