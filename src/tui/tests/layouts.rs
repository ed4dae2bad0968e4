//! Playing on keyboards other than the US one.

use super::Tester;
use crate::control::Effect;

/// The keys of all the letters but `q`, row by row.
const US_LETTERS: &str = "wertyuiopasdfghjklzxcvbnm";

/// Each key of `layout` does in the middle of a round what the same key of `us` does.
#[track_caller]
fn assert_same_keys(layout: &str, us: &str) {
    assert_eq!(layout.chars().count(), us.chars().count());
    let game = Tester::ann_and_ben().plays("159").undo();
    let after = |key: char| format!("{:?}", game.clone().types(&key.to_string()).app);
    for (key, us_key) in layout.chars().zip(us.chars()) {
        assert!(after(key) == after(us_key), "{key} is not {us_key}");
    }
}

#[test]
fn letter_shortcuts_go_by_position_in_either_case() {
    let russian = "цукенгшщзфывапролдячсмить";
    let ukrainian = "цукенгшщзфівапролдячсмить";
    let greek = "ςερτυθιοπασδφγηξκλζχψωβνμ";
    for layout in [russian, ukrainian, greek] {
        assert_same_keys(layout, US_LETTERS);
        // The capital of `ς` is that of `σ`, so the `w` key is left out.
        let capitals: String = layout.to_uppercase().chars().skip(1).collect();
        assert_same_keys(&capitals, &US_LETTERS[1..]);
    }
    assert_same_keys("Ж", ":");
}

#[test]
fn the_russian_q_key_quits_but_a_semicolon_does_not() {
    let quits = |key| {
        let effects = Tester::ann_and_ben().types(key).effects;
        effects.iter().any(|effect| matches!(effect, Effect::Quit))
    };
    assert!(quits("й") && quits("Й") && !quits(";"));
}

#[test]
fn the_azerty_top_row_places_marks_without_shift() {
    let (french, belgian, with_caps_lock) = ("&é\"'(-è_çà", "&é\"'(§è!çà", "&É\"'(-È_ÇÀ");
    for top_row in [french, belgian, with_caps_lock] {
        assert_same_keys(top_row, "1234567890");
    }
}

#[test]
fn full_width_characters_are_the_ordinary_keys() {
    assert_same_keys("１２３４５６７８９０ｕＵ：？\u{3000}", "1234567890uu:? ");
    // They do not come from an AZERTY keyboard.
    assert_eq!(Tester::ann_and_ben().types("（－！").moves(), 0);
}

#[test]
fn a_name_takes_all_of_these_as_text() {
    for name in ["Йгіь Ж", "Θμς", "&é\"'(-è_çà§!", "５ｑ？"] {
        let game = Tester::at_home().types(name).choose("Start");
        assert_eq!(game.headline(), format!("{name}'s turn (X)"));
    }
}
