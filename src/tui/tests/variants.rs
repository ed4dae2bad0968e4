//! Ultimate, Vanishing and Misère at the board.

use tictactoe::Cell;

use super::Tester;
use crate::tui::event::Key;

fn game(name: &str) -> Tester {
    let setup = Tester::at_home()
        .types("Ann")
        .go_to("Player 2")
        .types("Ben");
    setup.set("Game", name).choose("Start")
}

#[test]
fn in_ultimate_a_digit_picks_the_board_only_on_a_free_move() {
    let picked = game("Ultimate").plays("5");
    assert_eq!(
        (picked.moves(), picked.detail().as_str()),
        (0, "Play in board 5 (centre). One digit picks the cell")
    );
    assert_eq!(
        picked.clone().plays("0").detail(),
        "Play in any open board. 53 is board 5, cell 3"
    );
    let game = picked.plays("37");
    assert_eq!(
        game.controller().round().moves(),
        [Cell::new(3, 5), Cell::new(2, 6)]
    );
    assert_eq!(
        game.detail(),
        "Play in board 7 (bottom left). One digit picks the cell"
    );
}

#[test]
fn the_cursor_goes_to_the_board_in_play_and_a_move_elsewhere_is_invalid() {
    let game = game("Ultimate").places("c1");
    assert_eq!(game.cursor(), Cell::new(1, 7));
    let refused = game.press(Key::Left).press(Key::Left).press(Key::Enter);
    assert_eq!(
        refused.headline(),
        "This is an invalid move, pick another cell"
    );
    assert_eq!(
        refused.detail(),
        "the move must be in board 3 (top right). Ben's turn (O)"
    );
    assert_eq!(refused.places("g3").undo().cursor(), Cell::new(1, 7));
}

#[test]
fn the_prompt_takes_a_cell_of_ultimate_as_a_pair_or_a_coordinate() {
    for typed in ["53 37", "ec CG", "f4 g3"] {
        let game = game("Ultimate").places(typed);
        assert_eq!(
            game.controller().round().moves(),
            [Cell::new(3, 5), Cell::new(2, 6)]
        );
    }
    for typed in ["05", "50", "5e", "ej", "537"] {
        let game = game("Ultimate").places("55").places(typed);
        let expected = format!("{typed} is not a board and a cell, such as 53. Ben's turn (O)");
        assert_eq!((game.moves(), game.detail()), (1, expected));
    }
    assert_eq!(
        game("Ultimate").places("55 e5").detail(),
        "55 is taken by Ann. Ben's turn (O)"
    );
}

#[test]
fn a_closed_board_cannot_be_picked() {
    let game = game("Ultimate").places("e5 d4 b2 e4 e2 f4 h2").plays("5");
    assert_eq!(game.detail(), "board 5 (centre) is closed. Ben's turn (O)");
}

#[test]
fn vanishing_says_which_mark_goes_and_undo_brings_it_back() {
    let game = game("Vanishing").plays("123587");
    assert_eq!(
        game.detail(),
        "The X on 1 goes with this move. The O on 2 goes when Ben moves"
    );
    assert!(game.clone().plays("1").headline().contains("invalid move"));
    let marks_on_1 = |game: &Tester| {
        game.controller()
            .round()
            .game()
            .mark_at(Cell::new(0, 0))
            .is_some()
    };
    let game = game.plays("4");
    assert!(!marks_on_1(&game) && marks_on_1(&game.undo()));
}

#[test]
fn misere_congratulates_the_other_player_and_reviews_the_mistake() {
    let game = game("Misère").plays("14253");
    assert_eq!(game.headline(), "Congratulations Ben, you have won!");
    assert_eq!(
        (game.detail().as_str(), game.score()),
        ("X made a line on the top row", [0, 1, 0])
    );
    let first_mistake = game.review().press(Key::Home).press(Key::Down).headline();
    assert_eq!(
        first_mistake,
        "Move 1, a blunder by Ann: cell 1 throws away the draw"
    );
}
