//! Playing on keyboards other than the US one.

use tictactoe::Rules;

use super::Tester;
use crate::control::Effect;

/// The keys of all the letters but `q`, row by row.
const US_LETTERS: &str = "wertyuiopasdfghjklzxcvbnm";

/// Each key of `layout` does in the middle of a round what the same key of `us` does.
#[track_caller]
fn assert_same_keys(layout: &str, us: &str) {
    assert_eq!(layout.chars().count(), us.chars().count());
    let game = Tester::ann_and_ben().plays("159").undo();
    let after = |key: char| {
        let game = game.clone().types(&key.to_string());
        format!("{:?} {:?}", game.app.top(), game.effects)
    };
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
fn no_punctuation_plays_a_move() {
    let punctuation = (' '..='~').filter(|c| c.is_ascii_punctuation());
    for key in punctuation.chain("§éèçà".chars()) {
        assert_eq!(
            Tester::ann_and_ben().types(&key.to_string()).moves(),
            0,
            "{key}"
        );
    }
}

#[test]
fn the_azerty_top_row_places_marks_without_shift_once_it_is_chosen() {
    for (choice, top_row, other_keys) in [
        ("AZERTY French", "&é\"'(-è_ç", "!§"),
        ("AZERTY French", "&É\"'(-È_Ç", ""),
        ("AZERTY Belgian", "&é\"'(§è!ç", "-_"),
    ] {
        let options = Tester::ann_and_ben().menu().choose("Options");
        let mut game = options.set("Top row", choice).back();
        while game.app.top().board().is_none() {
            game = game.back();
        }
        assert_eq!(game.clone().types(other_keys).moves(), 0);
        for (key, cell) in top_row.chars().zip(Rules::CLASSIC.cells()) {
            let played = game.clone().types(&key.to_string());
            assert_eq!(played.controller().round().moves(), [cell]);
        }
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
