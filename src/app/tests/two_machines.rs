//! Two apps, with their letters carried by hand, so that any delay or loss can be played out.

use std::{collections::VecDeque, num::NonZeroU32};

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use super::Tester;
use crate::{
    app::{
        Effect, Finding, Key, Report, Screen,
        friend::{Contact, Errand, Letter, News, Plan, Trouble},
    },
    matches::{
        Act, Address, BySeat, Mover, Name, Offer, Players, Role, Round, Score, Seat, Settings,
    },
};

const HOST: usize = 0;
const GUEST: usize = 1;

struct Pair {
    sides: [Tester; 2],
    /// On their way to each side.
    letters: [VecDeque<Letter>; 2],
}

fn ben() -> Name {
    Name::new("Ben", Seat::Second).unwrap()
}

impl Pair {
    fn at(settings: Settings) -> Self {
        let players = Players::new(BySeat(["Ann", ""]), BySeat([Mover::Human; 2])).unwrap();
        let address: Address = "127.0.0.1".parse().unwrap();
        let plans = [
            Plan::host(
                &Settings {
                    players,
                    ..settings
                },
                address.clone(),
            ),
            Plan::Join(address, "K7QP-3MXD".parse().unwrap(), ben()),
        ];
        let mut pair = Self {
            sides: plans.map(Tester::with_plan),
            letters: Default::default(),
        };
        pair.with(HOST, |host| host.hears(News::Knock(ben())));
        pair.settle();
        pair
    }

    fn with(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) {
        self.sides[side].effects.clear();
        self.sides[side] = action(self.sides[side].clone());
        for effect in &self.sides[side].effects {
            if let Effect::Errand(Errand::Send(letter)) = effect {
                self.letters[1 - side].push_back(as_the_guest_reads(letter.clone()));
            }
        }
    }

    fn deliver(&mut self, side: usize) {
        if let Some(letter) = self.letters[side].pop_front() {
            self.with(side, |tester| tester.hears(News::Letter(letter)));
        }
    }

    fn settle(&mut self) {
        while let Some(side) = self.letters.iter().position(|letters| !letters.is_empty()) {
            self.deliver(side);
        }
    }

    fn types(&mut self, side: usize, keys: &str) -> &mut Self {
        self.with(side, |tester| tester.waits(1000).types(keys));
        self.settle();
        self
    }

    /// The host opens.
    fn plays(&mut self, digits: &str) -> &mut Self {
        for (place, digit) in digits.chars().enumerate() {
            self.types(place % 2, &digit.to_string());
        }
        self
    }

    fn cut_and_mend(&mut self) {
        self.letters = Default::default();
        self.with(GUEST, |guest| guest.hears(News::Lost));
        self.with(HOST, |host| {
            host.hears(News::Lost).hears(News::Knock(ben()))
        });
    }

    fn headlines(&self) -> [String; 2] {
        self.sides.each_ref().map(Tester::headline)
    }

    fn has_rung(&self, side: usize) -> bool {
        self.sides[side]
            .effects
            .contains(&Effect::Errand(Errand::Ring))
    }
}

/// The wire carries no movers, so each side has its own.
fn as_the_guest_reads(letter: Letter) -> Letter {
    let Letter::Welcome(round, earlier) = letter else {
        return letter;
    };
    let players = Players::new(BySeat(["Ann", "Ben"]), Role::Guest.movers()).unwrap();
    let mut seen = Round::new(
        Settings {
            players,
            ..round.settings().clone()
        },
        round.number(),
    );
    round
        .moves()
        .iter()
        .for_each(|&cell| seen.place(cell).unwrap());
    round
        .ending()
        .into_iter()
        .for_each(|ending| seen.end(ending).unwrap());
    Letter::Welcome(Box::new(seen), earlier)
}

#[test]
fn each_side_sees_its_own_turn_and_the_loser_reads_who_wins() {
    let mut pair = Pair::at(Settings::default());
    assert_eq!(pair.headlines(), ["Your turn, Ann (X)", "Ann's turn (X)"]);
    assert_eq!(
        pair.types(GUEST, "5").sides[GUEST].detail(),
        "It is not your turn"
    );
    assert!(pair.types(HOST, "1").has_rung(GUEST));
    pair.types(GUEST, "2").plays("569");
    assert_eq!(
        pair.headlines(),
        ["Congratulations Ann, you have won!", "Ann wins"]
    );
    assert!(
        pair.sides
            .iter()
            .all(|side| side.board().match_().record().is_some())
    );
}

#[test]
fn options_can_silence_the_bell() {
    let mut pair = Pair::at(Settings::default());
    pair.with(GUEST, |guest| {
        guest
            .menu()
            .choose("Options")
            .set("Bell", "Off")
            .back()
            .back()
    });
    assert!(!pair.types(HOST, "1").has_rung(GUEST));
}

#[test]
fn an_undo_takes_both_players_word_and_a_resignation_does_not() {
    let mut pair = Pair::at(Settings::default());
    pair.plays("12").types(GUEST, "u");
    assert_eq!(
        pair.headlines(),
        [
            "Ben offers to undo their last move",
            "You offer to undo your last move"
        ]
    );
    assert_eq!(
        pair.types(HOST, "n").sides[GUEST].detail(),
        "Your offer was declined"
    );
    pair.types(GUEST, "u").types(HOST, "y");
    assert_eq!(pair.sides.each_ref().map(Tester::moves), [1, 1]);

    pair.with(GUEST, |guest| {
        guest.menu().choose("Resign").choose("Yes, resign")
    });
    pair.settle();
    assert_eq!(pair.sides.each_ref().map(Tester::score), [[1, 0, 0]; 2]);
}

#[test]
fn two_who_offer_the_next_round_at_once_agree() {
    let mut pair = Pair::at(Settings::default());
    pair.plays("12569");
    for side in [HOST, GUEST] {
        pair.with(side, |tester| tester.waits(1000).press(Key::Enter));
    }
    pair.settle();
    assert_eq!(pair.headlines(), ["Ben's turn (O)", "Your turn, Ben (O)"]);
}

#[test]
fn the_coach_is_off_until_the_round_ends() {
    let mut pair = Pair::at(Settings::default());
    for key in ["t", "a", "v"] {
        let host = &pair.types(HOST, key).sides[HOST];
        assert!(
            host.question().is_none() && host.detail().starts_with("Against a friend"),
            "{key}"
        );
    }
    let guest = pair.plays("12569").sides[GUEST].clone().review();
    assert!(matches!(guest.app.screen(), Screen::Review(_)));
    assert_eq!(guest.press(Key::Enter).types("52").moves(), 3);
}

#[test]
fn a_guest_hangs_up_on_a_host_that_breaks_the_rules() {
    let centre = Act::Place(Cell::new(1, 1));
    let swap = Act::Accept(Offer::Swap);
    let round = Box::new(Round::new(Settings::default(), 1));
    for letter in [
        Letter::Did(Seat::Second, Act::Resign),
        Letter::Did(Seat::First, centre),
        Letter::Did(Seat::First, swap),
        Letter::Welcome(round, Score::default()),
    ] {
        let guest = Pair::at(Settings::default()).plays("5").sides[GUEST]
            .clone()
            .hears(News::Letter(letter));
        assert!(guest.effects.contains(&Effect::Errand(Errand::HangUp)));
        assert_eq!((guest.moves(), guest.score()), (1, [0, 0, 0]));
    }
}

#[test]
fn after_any_commands_delays_and_cuts_both_sides_agree() {
    let mut rounds = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let variant = rng.choice(Variant::ALL.iter().copied()).unwrap();
        let mut pair = Pair::at(Settings {
            variant,
            first_to: NonZeroU32::new(rng.u32(..3)),
            ..Settings::default()
        });
        for _ in 0..400 {
            let (side, key) = (
                rng.usize(..2),
                rng.choice("123456789123456789  uyyynrsd".chars().collect::<Vec<_>>())
                    .unwrap(),
            );
            match rng.u8(..100) {
                0 => pair.cut_and_mend(),
                1..50 => pair.deliver(side),
                _ => pair.with(side, |tester| tester.waits(1000).press(Key::Char(key))),
            }
            assert!(
                !pair.sides[side]
                    .effects
                    .contains(&Effect::Errand(Errand::HangUp)),
                "seed {seed}"
            );
        }
        pair.settle();
        let [host, guest] = pair.sides.each_ref().map(|side| {
            let (board, round) = (side.board(), side.board().round());
            assert_eq!(board.session.contact, Contact::Live, "seed {seed}");
            (
                round.game().clone(),
                round.number(),
                side.score(),
                board.session.offers,
            )
        });
        assert_eq!(host, guest, "seed {seed}");
        rounds += host.1 - 1;
    }
    assert!(rounds > 10, "{rounds}");
}

#[test]
fn joining_the_match_that_is_open_calls_anew_at_the_address_given() {
    let mut guest = Pair::at(Settings::default()).plays("5").sides[GUEST].clone();
    let (kept, moved) = (
        guest.board().match_().clone(),
        "127.0.0.2:9".parse::<Address>().unwrap(),
    );
    guest
        .app
        .open_lobby(Plan::Join(moved.clone(), kept.link().unwrap().code, ben()));
    guest
        .app
        .report(Report::Found(Finding::Meant(Box::new(kept))));
    let is_the_call =
        |effect: &Effect| matches!(effect, Effect::Call(Some(call)) if call.link.address == moved);
    assert!(guest.app.effects().iter().any(is_the_call));
}

#[test]
fn a_rematch_that_the_guest_missed_leaves_the_last_round_in_its_records() {
    let mut pair = Pair::at(Settings {
        first_to: NonZeroU32::new(1),
        ..Settings::default()
    });
    pair.plays("12569").types(GUEST, "r");
    pair.with(HOST, |host| host.types("y"));
    pair.cut_and_mend();
    pair.settle();
    let guest = &pair.sides[GUEST];
    assert_eq!((guest.moves(), guest.board().match_().record()), (0, None));
}

#[test]
fn an_offer_is_announced_over_the_review_and_no_longer() {
    let mut pair = Pair::at(Settings::default());
    pair.plays("12569").types(HOST, "v").types(GUEST, "r");
    let host = pair.sides[HOST].clone();
    assert!(host.app.reminder().unwrap().contains("offer"));
    let host = host.back();
    assert_eq!((host.app.reminder(), host.app.alert()), (None, None));
}

#[test]
fn the_host_keeps_a_won_match_until_the_guest_has_its_last_round() {
    let mut pair = Pair::at(Settings {
        first_to: NonZeroU32::new(1),
        ..Settings::default()
    });
    let is_done_with = |pair: &Pair| pair.sides[HOST].board().match_().is_done_with();
    pair.plays("1256").with(HOST, |host| host.types("9"));
    pair.cut_and_mend();
    assert!(!is_done_with(&pair));
    pair.settle();
    assert!(is_done_with(&pair) && pair.sides[GUEST].board().match_().record().is_some());

    pair.types(HOST, "u")
        .types(GUEST, "y")
        .with(HOST, |host| host.types("9"));
    assert!(!is_done_with(&pair), "it has been won anew");
}

#[test]
fn a_new_match_asks_before_it_leaves_a_friend_and_keeps_the_players_own_name() {
    let guest = Pair::at(Settings::default()).sides[GUEST].clone();
    let alone = guest
        .menu()
        .choose("New match")
        .choose("Yes, set one up")
        .choose("Start");
    assert_eq!(alone.headline(), "Ben's turn (X)");
    assert_eq!(
        alone.board().round().players()[Seat::Second].title(),
        "Player 2"
    );
}

#[test]
fn the_menu_hosts_at_the_address_that_is_typed() {
    for (typed, address) in [
        ("", "0.0.0.0:7333"),
        (":7400", "0.0.0.0:7400"),
        ("127.0.0.1", "127.0.0.1:7333"),
    ] {
        let form = Tester::ann_and_ben().menu().choose("Host/join");
        let host = form.go_to("Listen at").types(typed).press(Key::Enter);
        let Some(Effect::Call(Some(call))) = host.effects.last() else {
            panic!("{:?}", host.effects)
        };
        assert_eq!(call.link.address.to_string(), address);
    }
}

#[test]
fn after_a_wrong_code_enter_leads_back_to_it() {
    let form = Tester::at_setup().choose("Play a friend at another machine");
    let mut guest = form
        .go_to("Address")
        .types("127.0.0.1 0000-0000")
        .press(Key::Enter);
    guest.app.report(Report::Found(Finding::Nothing));
    let guest = guest
        .hears(News::Failed(Trouble::WrongCode))
        .press(Key::Enter);
    assert_eq!(guest.form().title, "Two machines");
}
