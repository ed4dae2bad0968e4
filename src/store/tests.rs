//! The store on a real folder, with no terminal, so that these run on every system.

use std::{fs, num::NonZeroU32, path::Path};

use tempfile::{TempDir, tempdir};
use tictactoe::Cell;

use super::*;

use crate::{
    app::{
        Colours, KeptMatch, Listing, Options, Preference,
        notation::pairing,
        puzzles::{Day, Solved},
    },
    matches::{Command, Ending, Records, Role, Round, Seat, Settings},
};

/// One run of the game, as the store sees it.
struct Run {
    store: Store,
    match_: Match,
    options: Options,
    trouble: Option<String>,
}

impl Run {
    /// Resumes the match played last, or else begins one.
    fn launch(home: &TempDir) -> Self {
        let (store, Saved { match_, options }) = Store::open_in(Folder::at(home.path()));
        let match_ = match_.unwrap_or_else(|| Match::new(Settings::default()));
        Self {
            store,
            match_,
            options,
            trouble: None,
        }
        .saved()
    }

    fn new_match(self, first_to: u32) -> Self {
        let settings = Settings {
            first_to: NonZeroU32::new(first_to),
            ..Settings::default()
        };
        Self {
            match_: Match::new(settings),
            ..self
        }
        .saved()
    }

    fn obey(mut self, command: Command) -> Self {
        let seat = self.match_.round().turn().unwrap_or(Seat::First);
        self.match_.obey(seat, command).unwrap();
        self.saved()
    }

    fn play(self, digits: &str) -> Self {
        let places = digits.bytes().map(|digit| usize::from(digit - b'1'));
        places.fold(self, |run, place| {
            run.obey(Command::Place(Cell::new(place / 3, place % 3)))
        })
    }

    fn saved(self) -> Self {
        let request = Request::SaveMatch(Box::new(self.match_.clone()));
        self.ask(request)
    }

    fn ask(mut self, request: Request) -> Self {
        self.store.handle(request);
        self.trouble = self.store.flush(Duration::ZERO);
        self
    }

    fn read(&mut self, request: Request) -> Report {
        self.store.handle(request).unwrap().run().pop().unwrap()
    }

    fn listing(&mut self) -> Listing {
        let Report::Matches(listing) = self.read(Request::ListMatches) else {
            panic!("no listing")
        };
        listing
    }

    fn records(&mut self) -> Records {
        let Report::Records(records) = self.read(Request::ReadRecords) else {
            panic!("no records")
        };
        records
    }

    /// Resumes the match in that row of the list.
    fn resume(mut self, row: usize) -> Self {
        let file = self.listing().matches[row].file;
        self = self.ask(Request::OpenMatch(file));
        let Some(Report::Opened(match_)) = self.store.take_reports().pop() else {
            panic!("not opened")
        };
        Self {
            match_: *match_,
            ..self
        }
        .saved()
    }

    fn moves(&self) -> usize {
        self.match_.round().moves().len()
    }
}

/// While a folder stands where the draft goes, every file fails to be replaced, as on a full disk.
fn set_full(home: &TempDir, is_full: bool) {
    let draft = home.path().join(".draft");
    if is_full {
        fs::create_dir(draft)
    } else {
        fs::remove_dir(draft)
    }
    .unwrap();
}

/// A folder with the files that a released version saved.
fn fixtures(format: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() {
                copy(&from, &to)
            } else {
                fs::copy(from, to).unwrap();
            }
        }
    }
    let home = tempdir().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(format),
        home.path(),
    );
    home
}

/// So that the next match is played at a later time.
fn a_moment_later(run: Run) -> Run {
    std::thread::sleep(Duration::from_millis(3));
    run
}

#[test]
fn a_match_without_a_move_leaves_nothing_behind() {
    let home = tempdir().unwrap();
    Run::launch(&home).obey(Command::SwapSymbols).new_match(3);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_match_keeps_the_old_one_and_a_launch_resumes_the_one_played_last() {
    let home = tempdir().unwrap();
    let first = a_moment_later(Run::launch(&home).play("125"));
    a_moment_later(first.new_match(0).play("9")).new_match(0);
    let run = Run::launch(&home);
    assert_eq!(run.moves(), 1);
    assert_eq!(run.resume(1).moves(), 3);
    assert_eq!(Run::launch(&home).moves(), 3);

    fs::remove_file(home.path().join("latest")).unwrap();
    assert_eq!(Run::launch(&home).moves(), 3, "the short cut is not needed");
}

#[test]
fn a_match_that_ends_is_no_longer_kept_unless_its_end_is_undone() {
    let home = tempdir().unwrap();
    let mut run = a_moment_later(Run::launch(&home).play("5"))
        .new_match(1)
        .play("12569");
    assert_eq!((run.listing().matches.len(), run.records().rounds), (1, 1));
    assert_eq!(Run::launch(&home).moves(), 1);
    assert_eq!(run.obey(Command::Undo).listing().matches.len(), 2);
}

#[test]
fn a_deleted_match_leaves_its_rounds_in_the_records() {
    let home = tempdir().unwrap();
    let mut run = Run::launch(&home).play("12569");
    let file = run.listing().matches[0].file;
    run.ask(Request::DeleteMatch(file));
    let mut run = Run::launch(&home);
    assert_eq!(
        (run.moves(), run.listing(), run.records().rounds),
        (0, Listing::default(), 1)
    );
}

#[test]
fn two_windows_on_one_match_each_keep_their_moves() {
    let home = tempdir().unwrap();
    Run::launch(&home).play("5");
    let (one, other) = (Run::launch(&home), Run::launch(&home));
    let one = one.play("1");
    let mut other = other.play("9");
    assert!(
        matches!(&other.store.take_reports()[..], [Report::Alert(text)] if text.contains("as a copy"))
    );
    a_moment_later(one.play("2"));
    a_moment_later(other.play("87"));

    let run = Run::launch(&home);
    assert_eq!(run.moves(), 4);
    let mut run = run.resume(1);
    assert_eq!((run.moves(), run.listing().matches.len()), (3, 2));
}

#[test]
fn a_copy_leaves_the_other_windows_round_in_the_records() {
    let home = tempdir().unwrap();
    let (one, other) = (Run::launch(&home).play("14253"), Run::launch(&home));
    one.obey(Command::NextRound).play("5");
    let mut other = other.obey(Command::Undo).play("86");
    assert_eq!(other.records().rounds, 2);
}

#[test]
fn the_same_finish_in_two_windows_is_one_round() {
    let home = tempdir().unwrap();
    let (one, other) = (Run::launch(&home).play("1425"), Run::launch(&home));
    one.play("3");
    let mut other = other.play("3");
    assert_eq!(other.records().rounds, 1);
    assert_eq!(other.obey(Command::Undo).play("86").records().rounds, 1);
}

#[test]
fn a_match_that_another_window_has_ended_goes_on_with_a_word() {
    let home = tempdir().unwrap();
    let (one, other) = (
        Run::launch(&home).new_match(1).play("1425"),
        Run::launch(&home),
    );
    one.play("3");
    let mut other = other.play("9");
    assert!(
        matches!(&other.store.take_reports()[..], [Report::Alert(text)] if text.contains("ended or deleted"))
    );
    assert_eq!(Run::launch(&home).moves(), 5);
}

#[test]
fn every_outage_is_trouble_for_as_long_as_it_lasts() {
    let home = tempdir().unwrap();
    let mut run = Run::launch(&home).play("5");
    for digit in ["1", "2"] {
        set_full(&home, true);
        run = run.play(digit).saved();
        assert!(run.trouble.is_some());
        set_full(&home, false);
        run = run.saved();
        assert_eq!(run.trouble, None);
    }
    assert_eq!(Run::launch(&home).moves(), 3);
}

#[test]
fn rounds_and_matches_played_on_a_full_disk_are_saved_once_when_it_is_freed() {
    let home = tempdir().unwrap();
    let run = Run::launch(&home).play("1256");
    set_full(&home, true);
    let run = a_moment_later(run.play("9").obey(Command::NextRound).play("12569"));
    let mut run = run.new_match(0).play("5");
    assert_eq!((run.listing().matches.len(), run.records().rounds), (2, 0));
    set_full(&home, false);
    assert_eq!(run.saved().trouble, None);

    let mut run = Run::launch(&home).resume(1);
    assert_eq!(
        (run.match_.score().wins.0, run.records().rounds),
        ([1, 1], 2)
    );
}

#[test]
fn a_round_that_cannot_reach_the_log_waits_in_its_match() {
    let home = tempdir().unwrap();
    let log = home.path().join("rounds.jsonl");
    fs::create_dir(&log).unwrap();
    let run = Run::launch(&home)
        .play("12569")
        .obey(Command::NextRound)
        .play("5");
    assert!(run.trouble.unwrap().contains("rounds.jsonl"));
    fs::remove_dir(&log).unwrap();
    for _ in 0..2 {
        let mut run = Run::launch(&home);
        assert_eq!((run.moves(), run.records().rounds), (1, 1));
    }
}

#[test]
fn a_lock_that_is_held_is_trouble_until_it_is_let_go() {
    let home = tempdir().unwrap();
    let folder = Folder::at(home.path());
    let held = folder.lock(Duration::ZERO).unwrap();
    let run = Run::launch(&home).play("5");
    assert!(
        run.trouble
            .as_ref()
            .unwrap()
            .starts_with("Another program holds the lock")
    );
    drop(held);
    assert_eq!(run.saved().trouble, None);
    assert_eq!(Run::launch(&home).moves(), 1);
}

#[test]
fn two_windows_change_different_options() {
    let home = tempdir().unwrap();
    let (one, other, usual) = (Run::launch(&home), Run::launch(&home), Options::default());
    one.ask(Request::SaveOption(
        Preference::Motion,
        Options {
            motion: false,
            ..usual
        },
    ));
    other.ask(Request::SaveOption(
        Preference::Colours,
        Options {
            colours: Colours::None,
            ..usual
        },
    ));
    assert_eq!(
        Run::launch(&home).options,
        Options {
            motion: false,
            colours: Colours::None,
            ..usual
        }
    );
}

#[test]
fn a_migration_that_is_cut_short_loses_nothing_and_doubles_nothing() {
    let home = fixtures("format-1");
    let old_file = home.path().join("match.json");
    let old_bytes = fs::read(&old_file).unwrap();

    // Before the new file is written.
    set_full(&home, true);
    assert_eq!(Run::launch(&home).moves(), 2);
    set_full(&home, false);
    assert!(old_file.exists());
    // After it is written, and before the old one is removed.
    Run::launch(&home).obey(Command::Redo);
    fs::write(&old_file, old_bytes).unwrap();

    let mut run = Run::launch(&home);
    assert_eq!((run.moves(), run.match_.score().wins.0), (4, [0, 2]));
    assert_eq!((run.listing().matches.len(), run.records().rounds), (1, 4));
    assert!(!old_file.exists());
}

#[test]
fn format_1_keeps_names_that_look_alike_and_a_draw_to_redo() {
    let home = tempdir().unwrap();
    let moves = "a1 b2 b1 c1 a3 a2 c2 b3";
    let file = format!(
        r#"{{"version":1,"names":["é","e\u0301"],"opponent":"human","symbol":"X","first":1,"board":[3,3,3],
        "round":1,"moves":"{moves}","called_draw":false,"earlier_wins":[0,0],"earlier_draws":0,
        "undone":"{moves}","redo_stops":[8],"finish":null}}"#
    );
    fs::write(home.path().join("match.json"), file).unwrap();
    assert_eq!(Run::launch(&home).store.take_reports(), []);
    let run = Run::launch(&home).obey(Command::Redo);
    assert_eq!(run.match_.round().ending(), Some(Ending::CalledDraw));
    assert_eq!(
        run.match_.round().players()[Seat::Second].name.to_string(),
        "e\u{301}"
    );
}

#[test]
fn format_2_opens_whole() {
    let home = fixtures("format-2");
    let mut run = Run::launch(&home);
    assert_eq!(run.store.take_reports(), []);
    assert!(!run.options.motion);
    assert_eq!(
        (
            run.listing().matches.len(),
            run.listing().unreadable,
            run.records().rounds
        ),
        (2, 0, 3)
    );
    assert_eq!(run.match_.round().settings().first_to, NonZeroU32::new(3));
    assert_eq!((run.moves(), run.match_.score().wins.0), (2, [1, 0]));

    let run = run.obey(Command::Redo);
    assert_eq!(
        run.match_.round().ending(),
        Some(Ending::Resigned(Seat::Second))
    );
    let run = run.resume(1);
    assert_eq!(
        run.match_.round().players()[Seat::First].title(),
        "Computer (hard)"
    );
}

#[test]
fn format_2_opens_every_variant_and_both_ends_of_a_link() {
    let home = fixtures("format-2-variants-and-friends");
    let mut run = Run::launch(&home);
    assert_eq!(run.store.take_reports(), []);
    assert!(!run.options.bell);
    let in_brief = |kept: KeptMatch| {
        format!(
            "{} {}: {}",
            kept.settings.variant,
            pairing(&kept.settings.players),
            kept.moves
        )
    };
    let kept: Vec<String> = run.listing().matches.into_iter().map(in_brief).collect();
    assert_eq!(
        kept,
        [
            "ultimate Ann vs Ben (remote): 1",
            "standard Eve (remote) vs Ann: 1",
            "vanishing Player 1 vs Player 2: 7",
            "misere Zoë vs Computer (easy): 2",
        ]
    );
    assert_eq!(
        (run.records().rounds, run.match_.score().wins.0),
        (1, [1, 0])
    );

    let link = |run: &Run| {
        run.match_
            .link()
            .map(|link| (link.role, link.address.to_string()))
    };
    assert_eq!(link(&run), Some((Role::Host, "127.0.0.1:7333".to_owned())));
    assert_eq!(
        link(&run.resume(1)),
        Some((Role::Guest, "127.0.0.1:47530".to_owned()))
    );
}

#[cfg(unix)]
#[test]
fn new_folders_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempdir().unwrap();
    let (mut store, _) = Store::open_in(Folder::at(&parent.path().join("share/game")));
    store.handle(Request::SaveMatch(Box::new(
        Run::launch(&tempdir().unwrap()).play("5").match_,
    )));
    assert_eq!(store.flush(Duration::ZERO), None);
    for folder in ["share", "share/game", "share/game/matches"] {
        let mode = fs::metadata(parent.path().join(folder))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}

#[test]
fn puzzles_from_two_windows_and_from_a_full_disk_all_count() {
    let solved = |day| {
        Request::CountPuzzle(Solved {
            on: Day(day),
            is_daily: false,
        })
    };
    let home = fixtures("format-2");
    let (first, second) = (Run::launch(&home), Run::launch(&home));
    first.ask(solved(20_001));
    set_full(&home, true);
    let second = second.ask(solved(20_002));
    assert!(second.trouble.is_some());
    set_full(&home, false);
    let reports = second.ask(Request::ReadProgress).store.take_reports();
    let Some(Report::Progress(progress)) = reports.last() else {
        panic!("{reports:?}")
    };
    assert_eq!(
        (progress.solved, progress.run, progress.best_run),
        (14, 5, 5)
    );
    assert!(
        fs::read_to_string(home.path().join("puzzles.json"))
            .unwrap()
            .contains("\"solved\": 14")
    );
}

#[test]
fn a_damaged_count_of_puzzles_keeps_its_sound_fields_and_its_bytes() {
    let home = tempdir().unwrap();
    fs::write(
        home.path().join("puzzles.json"),
        r#"{"version":2,"solved":7,"ru"#,
    )
    .unwrap();
    let reports = Run::launch(&home)
        .ask(Request::ReadProgress)
        .store
        .take_reports();
    assert!(matches!(
        reports[..],
        [
            Report::Alert(_),
            Report::Progress(Progress { solved: 7, .. })
        ]
    ));
    assert!(home.path().join("puzzles.json.damaged-1").exists());
}

#[test]
fn a_lost_record_is_not_taken_for_that_of_a_like_round() {
    let home = tempdir().unwrap();
    let resigned = Run::launch(&home).play("5").obey(Command::Resign);
    let mut like = Round::new(Settings::default(), 1);
    like.place(Cell::new(1, 1)).unwrap();
    like.end(Ending::Resigned(Seat::First)).unwrap();
    let folder = Folder::at(home.path());
    assert_eq!(
        rounds::find(&folder, resigned.match_.round()).as_ref(),
        resigned.match_.record()
    );
    assert_eq!(rounds::find(&folder, &like), None);
}
