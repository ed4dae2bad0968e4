//! What each format saved still opens whole.

use super::*;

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
