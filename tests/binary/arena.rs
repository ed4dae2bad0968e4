//! `tictactoe arena`, and bots in a seat of the line-by-line game.

use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::tempdir;

use crate::{
    BINARY, pipe,
    piped::{self, Piped},
};

/// Runs the binary with `players`, which may have spaces in them, between two lists of words.
fn run(before: &str, players: &[&str], after: &str, input: &str) -> Piped {
    let mut command = Command::new(BINARY);
    command
        .args(before.split_whitespace())
        .args(players)
        .args(after.split_whitespace());
    command.stdout(Stdio::piped());
    piped::run(command, input.as_bytes())
}

fn json(players: &[&str], flags: &str) -> Value {
    let arena = run("arena --json", players, flags, "");
    serde_json::from_str(&arena.out).expect(&arena.err)
}

fn our_bot(protocol: &str, flags: &str) -> String {
    format!("{protocol}:'{BINARY}' bot {protocol} {flags}")
}

#[test]
fn codingame_bots_that_follow_the_list_get_openings() {
    let bot = our_bot("codingame", "--variant ultimate --level easy");
    let result = json(&[&bot, &bot], "--variant ultimate --games 4 --seed 5");
    let games = result["games"].as_array().unwrap();
    let opening = |game: usize| &games[game]["moves"].as_array().unwrap()[..4];
    assert!(opening(0) == opening(1) && opening(2) == opening(3) && opening(0) != opening(2));
    assert!(games.iter().all(|game| game["forfeit"].is_null()));
}

#[test]
fn a_match_is_played_in_pairs_on_one_opening_and_a_seed_repeats_it() {
    let flags = "--size 7 --win 4 --games 6 --time 2 --seed 5";
    let result = json(&["medium", "easy"], &format!("{flags} --jobs 3"));
    assert_eq!(
        result["games"],
        json(&["medium", "easy"], &format!("{flags} --jobs 1"))["games"]
    );

    let games = result["games"].as_array().unwrap();
    let opening = |game: &Value| game["moves"].as_array().unwrap()[..3].to_vec();
    for pair in games.chunks(2) {
        assert_eq!(
            (&pair[0]["opener"], &pair[1]["opener"]),
            (&1.into(), &2.into())
        );
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
    }
    let won_by = |winner: Value| games.iter().filter(|game| game["winner"] == winner).count();
    assert_eq!(result["wins"], won_by(1.into()));
    assert_eq!(result["losses"], won_by(2.into()));
    assert_eq!(result["draws"], won_by(Value::Null));
}

#[test]
fn no_opening_makes_a_perfect_player_lose() {
    for variant in ["classic", "misere"] {
        let result = json(
            &["expert", "hard"],
            &format!("--variant {variant} --games 20 --seed 1"),
        );
        assert_eq!(result["losses"], 0, "{variant}");
    }
}

#[test]
fn the_summary_ends_with_the_command_that_reviews_the_shortest_loss() {
    let arena = pipe("arena random expert --games 10 --seed 1", "");
    arena
        .prints("In 10 games, random has won 0, drawn ")
        .prints("Elo difference: -");
    arena.prints("Move time of expert: mean ");
    let command = arena.out.lines().last().unwrap();
    let (flags, moves) = command.trim().split_once(" --moves ").unwrap();
    let flags = flags.replace("tictactoe", "--plain") + " --moves";
    run(&flags, &[moves.trim_matches('"')], "", "review\n").prints("The lesson is move");
}

#[test]
fn our_own_bots_play_whole_games_by_both_protocols() {
    for (protocol, bot_flags, game) in [
        ("codingame", "", ""),
        (
            "codingame",
            "--variant ultimate --time 2",
            "--variant ultimate",
        ),
        ("gomocup", "--time 5", "--size 9x12"),
    ] {
        let bot = our_bot(protocol, bot_flags);
        let result = json(&[&bot, "random"], &format!("{game} --games 2 --time 5000"));
        assert_eq!(result["losses"], 0, "{result}");
    }
}

#[test]
fn a_wrong_player_or_game_is_one_clear_error() {
    pipe("arena human easy", "").is_refused_with("'codingame:COMMAND'");
    pipe("arena easy", "").is_refused_with("OPPONENT");
    pipe("arena easy easy --games 0", "").is_refused_with("from 1 up");
    pipe("arena easy easy --games 10000001", "").is_refused_with("up to 10000000");
    pipe("arena easy easy easy --games 5000000", "").is_refused_with("at most 10000000");
    pipe("arena easy easy --sprt 10,0", "").is_refused_with("the lower first");
    pipe("arena easy easy easy --sprt 0,10", "").is_refused_with("exactly two players");
    pipe("arena easy easy --name Ann", "").is_refused_with("once for each player");
    pipe("arena easy hard --name Ann --name Ann", "").is_refused_with("must differ");
    pipe("arena easy --exhaustive --size 4", "").is_refused_with("classic 3x3 only");
    pipe("arena codingame:bot easy --size 4", "").is_refused_with("only classic and ultimate");
    pipe("--vs gomocup:bot --variant misere", "").is_refused_with("only k in a row");
    for flags in ["arena easy", "arena --exhaustive", "--vs"] {
        pipe(&format!("{flags} codingame:./no-such-bot"), "")
            .is_refused_with("cannot start ./no-such-bot");
    }
}

#[test]
fn a_player_that_varies_is_not_called_unbeatable() {
    pipe("arena expert --exhaustive --seed 1", "")
        .prints("expert never lost, but that is no proof")
        .prints("Its answers vary");
}

#[test]
fn an_sprt_stops_at_its_verdict_which_is_its_exit_status() {
    let flags = "--size 7 --win 4 --time 1 --seed 1 --sprt -20,20";
    let passed = run("arena", &["hard", "random"], flags, "");
    passed.prints("SPRT: hard passes: its lead is more than -20 Elo");
    let failed = run("arena", &["random", "hard"], flags, "");
    assert!(failed.status == Some(1) && failed.out.contains("SPRT: random fails"));
    let undecided = run("arena --games 4", &["hard", "random"], flags, "");
    assert!(undecided.status == Some(3) && undecided.out.contains("no verdict"));

    let games = |jobs| json(&["hard", "random"], &format!("{flags} --jobs {jobs}"))["games"].take();
    assert_eq!(games(1), games(4));
}

#[test]
fn three_players_make_a_round_robin_under_their_names() {
    let flags = "--games 31 --seed 1 --name Dice --name=-Best- --name Ann's";
    let result = json(&["random", "expert", "medium"], flags);
    let standings = result["standings"].as_array().unwrap();
    let names: Vec<&Value> = standings.iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["-Best-", "Ann's", "Dice"]);
    assert!(standings[0]["eloInterval"][0].as_f64() > standings[2]["eloInterval"][1].as_f64());
    assert_eq!(result["games"].as_array().unwrap().len(), 3 * 31);

    let second_game = &result["games"][1];
    let words = shlex::split(second_game["command"].as_str().unwrap()).unwrap();
    let flags: Vec<&str> = words[1..].iter().map(String::as_str).collect();
    assert_eq!(second_game["opener"], 2);
    run("--plain", &flags, "", "")
        .prints("-Best-")
        .prints("Dice");
    run("arena random expert medium", &[], "--games 10", "").prints("95% interval");
}

#[test]
fn a_log_has_a_line_for_each_game_and_the_same_command_goes_on_from_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let play = |flags: &str| {
        run(
            "arena random easy --json --log",
            &[path.to_str().unwrap()],
            flags,
            "",
        )
    };
    let result = |arena: Piped| serde_json::from_str::<Value>(&arena.out).unwrap();
    let first = result(play("--games 10 --jobs 1"));
    let whole = fs::read_to_string(&path).unwrap();
    assert_eq!(whole.lines().count(), 10);
    assert_eq!(result(play("--games 10"))["games"], first["games"]);

    // A kill may leave a gap, and half a line.
    let lines: Vec<&str> = whole.lines().collect();
    for half in [&lines[4][..5], &lines[4][..150], lines[4]] {
        fs::write(&path, [lines[0], lines[1], lines[3], half].join("\r\n")).unwrap();
        assert_eq!(result(play("--games 10 --jobs 2"))["games"], first["games"]);
        let mended = fs::read_to_string(&path).unwrap();
        assert_eq!(
            mended
                .lines()
                .flat_map(serde_json::from_str::<Value>)
                .count(),
            10
        );
    }

    for (text, cause) in [
        (&whole[..], "--games 10 --time 100 --log "),
        ("my notes", "line 1 of"),
        ("{}\n", "line 1 of"),
    ] {
        fs::write(&path, text).unwrap();
        play("--games 10 --time 5").is_refused_with(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[cfg(unix)]
mod with_scripts {
    use super::*;
    use crate::scripted_bots::{FIRST_MOVE, ScriptedBot};

    #[test]
    fn a_sound_bot_is_proved_unbeatable() {
        let result = run(
            "arena --exhaustive",
            &[&our_bot("codingame", "--seed 1")],
            "",
            "",
        );
        result.prints("is unbeatable").does_not_print("missed");
    }

    /// How many games a bot has that always takes the first legal move, and how many it loses.
    fn lines_and_losses(game: &tictactoe::Game, bot: tictactoe::Mark) -> [u32; 2] {
        use tictactoe::Outcome;
        if game.outcome() != Outcome::Open {
            let has_lost = matches!(game.outcome(), Outcome::Win(win) if *win.symbol() != bot);
            return [1, has_lost.into()];
        }
        let moves = game
            .free_cells()
            .take(if game.turn() == bot { 1 } else { 9 });
        moves.fold([0, 0], |[lines, losses], cell| {
            let mut next = game.clone();
            next.play(cell).unwrap();
            let [more_lines, more_losses] = lines_and_losses(&next, bot);
            [lines + more_lines, losses + more_losses]
        })
    }

    #[test]
    fn a_weak_bot_is_shown_its_shortest_loss_and_its_missed_wins() {
        use tictactoe::{Game, Mark, Rules};
        let bot = ScriptedBot::new(FIRST_MOVE);
        let arena = run("arena --exhaustive", &[&bot.speaking("codingame")], "", "");
        let [x, o] = [Mark::X, Mark::O]
            .map(|bot| lines_and_losses(&Game::new(Rules::CLASSIC, Mark::X), bot));
        assert_eq!(arena.status, Some(1));
        for phrase in [
            &format!("{} as X and {} as O", x[0], o[0]),
            &format!("lost {}.", x[1] + o[1]),
            "Its shortest loss is 1 2 4 3 7, as O.",
            "It threw the round away on move 2",
            "The right move is 5: it",
            "It missed a win in ",
        ] {
            assert!(
                arena.out.contains(phrase),
                "no {phrase:?} in:\n{}",
                arena.out
            );
        }
    }

    #[test]
    fn a_bot_that_is_sound_only_in_reading_order_is_not_called_unbeatable() {
        let bot = ScriptedBot::new(&format!(
            r#"{{ while turn; do
                [ "$first" \> "$last" ] && echo "$first" >"$here/reversed"
                printf '%s\n' "$theirs"
                if [ -e "$here/reversed" ]; then printf '1\n%s\n' "$first"; else printf "$list"; fi
            done; }} | '{BINARY}' bot codingame --seed 1"#
        ));
        let arena = run("arena --exhaustive", &[&bot.speaking("codingame")], "", "");
        assert_eq!(arena.status, Some(1), "{}", arena.out);
        assert!(
            arena
                .out
                .contains("can be beaten when its list of moves is reversed")
        );
        assert!(arena.out.contains("It depends on the order of its list"));
    }

    /// Takes the first free cell of 3x3, whatever its list says.
    const IGNORES_LIST: &str = r#"while turn; do
        taken="$taken,$theirs"
        for cell in '0 0' '0 1' '0 2' '1 0' '1 1' '1 2' '2 0' '2 1' '2 2'; do
            case $taken in *"$cell"*) ;; *) break ;; esac
        done
        taken="$taken,$cell"; echo "$cell"
    done"#;

    #[test]
    fn games_differ_where_the_bots_allow_it_and_repeats_give_no_elo() {
        let follower = ScriptedBot::new(FIRST_MOVE);
        let follower = follower.speaking("codingame");
        let shuffled = json(&[&follower, &follower], "--games 20 --seed 1 --no-openings");
        assert_eq!(shuffled["distinctGames"], 20);
        assert_eq!(shuffled["elo"], 0.0);

        let fixed = ScriptedBot::new(IGNORES_LIST);
        let fixed: &[&str] = &[&fixed.speaking("codingame"), &fixed.speaking("codingame")];
        let repeated = json(fixed, "--games 20");
        assert_eq!(
            (&repeated["distinctGames"], &repeated["wins"]),
            (&2.into(), &10.into())
        );
        assert!(repeated["elo"].is_null() && repeated["eloInterval"].is_null());
        run("arena --games 20", fixed, "", "")
            .prints("bot.sh (1) does not keep to its list of moves")
            .prints("There is no Elo difference: only 2 of the 20 games differ");
        let sprt = run("arena --sprt 0,10", fixed, "", "");
        assert!(sprt.status == Some(3) && sprt.out.contains("the games only repeat"));
        run("arena --openings", fixed, "", "")
            .is_refused_with("bot.sh (1) played a move that was not in its list, so it cannot be given openings. Leave out --openings");
    }

    #[test]
    fn late_moves_and_answers_that_codingame_would_reject_are_counted_and_logged() {
        for (answer, flags, late, rejected) in [
            (
                r#"printf '%s a remark \r\n' "$first""#,
                "--time 5000",
                false,
                false,
            ),
            (r#"echo " $first""#, "--time 5000", false, true),
            (r#"echo "$first ""#, "--time 5000", false, true),
            (r#"echo; echo "$first""#, "--time 5000", false, true),
            (
                r#"sleep 0.02; echo "$first""#,
                "--time 1 --margin 9000",
                true,
                false,
            ),
        ] {
            let bot = ScriptedBot::new(&format!("while turn; do echo a note >&2; {answer}; done"));
            let log = bot.file("games.jsonl");
            let players = [
                &bot.speaking("codingame"),
                "random",
                "--log",
                log.to_str().unwrap(),
            ];
            let result = json(&players, &format!("--games 1 {flags}"));
            let counted = ["lateMoves", "rejectedAnswers"].map(|field| result[field][0] != 0);
            assert_eq!(counted, [late, rejected], "{answer}");
            assert!(result["firstMoveTimes"][0]["meanMs"].is_number());

            let line: Value = serde_json::from_slice(&fs::read(log).unwrap()).unwrap();
            assert!(
                line["output"][0]["stderr"]
                    .as_str()
                    .unwrap()
                    .starts_with("a note\n")
            );
            assert!(line["timesMs"][0].is_number());
        }
    }

    #[test]
    fn a_bot_that_never_moves_stops_the_run_with_its_cause() {
        for (protocol, script, cause) in [
            (
                "codingame",
                r#"while turn; do [ "$first" = "$last" ] || exit 3; echo "$first"; done"#,
                "crashed",
            ),
            (
                "codingame",
                "echo no such file >&2; exit 2",
                "2). Its standard error ended with: no such file",
            ),
            ("codingame", "echo starting up", "belong on standard error"),
            (
                "gomocup",
                "echo ERROR only 15x15; cat >/dev/null",
                r#"refused START 3: "ERROR only 15x15". Give a --size"#,
            ),
            (
                "gomocup",
                "echo OK; echo 1 1; cat >/dev/null",
                r#""1 1", which is no move as x,y"#,
            ),
            (
                "gomocup",
                "echo OK; echo UNKNOWN; cat >/dev/null",
                "refused to move",
            ),
        ] {
            let bot = ScriptedBot::new(script);
            let arena = run(
                "arena easy",
                &[&bot.speaking(protocol)],
                "--games 1000000 --margin 0",
                "",
            );
            arena.is_refused_with("bot.sh never made a move: it ");
            arena.is_refused_with(cause);
        }
    }

    #[test]
    fn a_script_with_cr_lf_line_ends_is_told_so() {
        use std::os::unix::fs::PermissionsExt;
        let bot = ScriptedBot::new("");
        let script = bot.file("bot.sh");
        for first_line in ["#!/bin/sh", "#!/usr/bin/env sh"] {
            fs::write(
                &script,
                format!("{first_line}\r\nwhile true; do\r\ndone\r\n"),
            )
            .unwrap();
            fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
            for player in [
                format!("codingame:'{}'", script.display()),
                bot.speaking("codingame"),
            ] {
                run("arena easy", &[&player], "", "").is_refused_with("has CR LF line ends");
            }
        }
    }

    #[test]
    fn a_bot_that_never_moves_is_not_called_beaten() {
        let bot = ScriptedBot::new("echo starting up");
        let arena = run("arena --exhaustive", &[&bot.speaking("codingame")], "", "");
        arena.is_refused_with("bot.sh never made a move");
        arena.is_refused_with("belong on standard error");
    }

    #[test]
    fn a_bad_bot_loses_the_game_and_not_the_run() {
        for (script, offence, words) in [
            (
                "echo oh dear >&2; exit 3",
                "crash",
                "3). Its standard error ended with: oh dear",
            ),
            ("sleep 60 & exit 4", "crash", "status: 4"),
            ("exec >&-; sleep 60", "crash", "closed its output"),
            ("sleep 60", "timeout", "no answer in 1100 ms"),
            ("echo $played", "illegal-move", "is taken"),
            ("echo -1 7", "illegal-move", r#""-1 7": "#),
            (r"printf 'my \033[2J\377 move\n'", "junk", r"my \u{1b}[2J"),
            (r"tr '\0' x </dev/zero", "endless-line", "xxx..."),
            ("yes flood >&2", "stderr-flood", "flood | flood"),
        ] {
            let bot = ScriptedBot::new(&format!(
                "turn; played=$first; echo $played; turn; {script}"
            ));
            let result = json(
                &[&bot.speaking("codingame"), "expert"],
                "--games 2 --jobs 2 --no-openings --margin 1000",
            );
            assert_eq!(result["losses"], 2, "{script}");
            let game = &result["games"][0];
            assert_eq!(game["forfeit"], offence, "{script}");
            assert!(game["reason"].as_str().unwrap().contains(words), "{game}");
        }
    }

    #[test]
    fn a_gomocup_bot_hears_the_protocol_as_it_is_written() {
        let bot = ScriptedBot::new(
            r#"while read -r line; do
                echo "$line" >>"$here/log"
                case $line in
                    RECTSTART*) printf 'UNKNOWN info\nmessage hello \377\r\n\nok\r' ;;
                    DONE*) printf 'MESSAGE depth \n nodes 3\n'; echo 'SUGGEST 5,0' ;;
                    PLAY*) echo 5,0 ;;
                    TURN*) echo ' 5, 1 a remark' ;;
                    END*) exit ;;
                esac
            done"#,
        );
        let players = [&bot.speaking("gomocup"), "--moves", "a1 a2 b1"];
        run("--size 4x6 --vs", &players, "", "d3\n")
            .prints("bot.sh played f1")
            .prints("bot.sh played f2");
        let log = bot.log();
        assert!(
            log.starts_with("INFO timeout_turn 1000\r\n")
                && log.contains("rule 0\r\nRECTSTART 6,4\r\n"),
            "{log}"
        );
        assert!(
            log.contains("BOARD\r\n0,0,2\r\n0,1,1\r\n1,0,2\r\nDONE\r\nPLAY 5,0\r\n"),
            "{log}"
        );
        assert!(log.ends_with("TURN 3,2\r\nEND\r\n"), "{log}");
    }

    #[test]
    fn undo_replays_the_round_to_a_new_process() {
        let script = r#"echo start >>"$here/log"
            while turn; do echo "$theirs" >>"$here/log"; echo "$first a remark"; done"#;
        let bot = ScriptedBot::new(script);
        run(
            "--vs",
            &[&bot.speaking("codingame")],
            "",
            "5\n9\nundo\n3\nshare\n",
        )
        .prints("tictactoe --size 3 --moves \"5 1 3 2\"\n");
        assert_eq!(bot.log(), "start\n1 1\n2 2\nstart\n1 1\n0 2\n");
    }

    #[test]
    fn a_bot_that_varies_is_offered_its_old_moves_and_does_not_forfeit_if_it_ignores_them() {
        let changes_its_mind = |later: &str| {
            ScriptedBot::new(&format!(
                r#"[ -e "$here/log" ] && while turn; do echo {later}; done
                touch "$here/log"; {FIRST_MOVE}"#
            ))
        };
        let play =
            |bot: ScriptedBot| run("--vs", &[&bot.speaking("codingame")], "", "5\n6\nundo\n3\n");
        play(changes_its_mind("$last")).prints("bot.sh played 9");
        play(changes_its_mind("2 2"))
            .prints("bot.sh cannot get to this position")
            .prints("Type run to try again")
            .does_not_print("forfeit");
    }

    #[test]
    fn a_seated_bot_that_crashes_forfeits_and_undo_goes_back_before_the_move() {
        let bot = ScriptedBot::new(
            r#"while turn; do [ "$theirs" = "1 1" ] && { echo no centre >&2; exit 1; }; echo "$first"; done"#,
        );
        run(
            "--name Ann --vs",
            &[&bot.speaking("codingame")],
            "",
            "9\n5\nundo\n8\n",
        )
        .prints("bot.sh forfeits: it crashed")
        .prints("  | no centre\nScore. Ann: 1")
        .prints("bot.sh played 2");
        run("--vs", &[&bot.speaking("codingame")], "", "5\n")
            .prints("bot.sh is not running")
            .prints("no centre")
            .does_not_print("forfeit");
    }
}
