//! Every screen in windows from 40x12 to 200x55: no frame is broken, nothing overlaps, and no word is cut.

use std::collections::BTreeSet;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::Style,
    widgets::Widget,
};

use super::{
    Tester,
    drawing::{every_screen, frame},
};
use crate::tui::{
    event::ClickTarget,
    theme::Theme,
    widgets::{FrameInfo, panel},
};

/// The steps are shorter in small windows, where layouts change most.
const WIDTHS: [u16; 11] = [40, 45, 51, 57, 64, 72, 80, 100, 120, 160, 200];
const HEIGHTS: [u16; 9] = [12, 14, 17, 20, 24, 28, 34, 40, 55];

#[derive(Debug, PartialEq)]
enum LayoutDefect {
    /// The corner belongs to no whole frame.
    BrokenFrame(Position),
    /// The frame lies over another one, or over the board.
    Overlap(Rect),
    /// Only the start of a word shows, without an ellipsis to say so.
    CutWord(String),
    /// Two words have no space between them.
    JoinedWords(String),
}

/// The words that the screens show where they have room. Words in a smaller window are judged by these.
struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    fn of<'a>(screens: impl IntoIterator<Item = &'a Tester>) -> Self {
        let roomy = |game| [(80, 24), (200, 55)].map(|(x, y)| frame(game, x, y, true).0);
        let frames = screens.into_iter().flat_map(roomy);
        Self(frames.flat_map(|buf| words(&buf)).collect())
    }

    /// A word that is merely new is no fault, since a small window may say things differently.
    fn fault_in(&self, word: String) -> Option<LayoutDefect> {
        if self.0.contains(&word) || word.ends_with('…') {
            return None;
        }
        let mut later = self.0.range(word.clone()..);
        if later.next().is_some_and(|next| next.starts_with(&word)) {
            return Some(LayoutDefect::CutWord(word));
        }
        let is_word = |part: &str| part.len() > 2 && self.0.contains(part);
        let mut splits = word.char_indices().map(|(at, _)| word.split_at(at));
        let is_joined = splits.any(|(start, end)| is_word(start) && is_word(end));
        is_joined.then_some(LayoutDefect::JoinedWords(word))
    }
}

/// The runs of two or more letters, in lower case.
fn words(buf: &Buffer) -> Vec<String> {
    let mut words = Vec::new();
    for row in buf.content.chunks(buf.area.width.into()) {
        let line: String = row.iter().map(|cell| cell.symbol()).collect();
        let runs = line.split(|c: char| !c.is_alphabetic() && c != '…');
        words.extend(runs.filter(|run| run.len() > 1).map(str::to_lowercase));
    }
    words
}

/// The frame whose top left corner is at `corner`, if it is whole. Its top and bottom may carry
/// titles, and its right side a scrollbar.
fn frame_from(corner: Position, buf: &Buffer) -> Option<Rect> {
    let symbol = |x, y| buf[(x, y)].symbol();
    let (left, top) = (corner.x, corner.y);
    let right = (left + 1..buf.area.right()).find(|&x| symbol(x, top) == "╮")?;
    let bottom = (top + 1..buf.area.bottom()).find(|&y| symbol(left, y) != "│")?;
    let is_whole = (symbol(left, bottom), symbol(right, bottom)) == ("╰", "╯")
        && (top + 1..bottom).all(|y| matches!(symbol(right, y), "│" | "┃"));
    is_whole.then(|| Rect::new(left, top, right - left + 1, bottom - top + 1))
}

fn faults(buf: &Buffer, info: &FrameInfo, vocabulary: &Vocabulary) -> Vec<LayoutDefect> {
    let is_corner = |at: &Position| matches!(buf[*at].symbol(), "╭" | "╮" | "╰" | "╯");
    let corners: Vec<Position> = buf.area.positions().filter(is_corner).collect();
    let frames: Vec<Rect> = corners
        .iter()
        .filter(|&&at| buf[at].symbol() == "╭")
        .filter_map(|&at| frame_from(at, buf))
        .collect();

    let has_corner = |frame: &Rect, at: Position| {
        [frame.left(), frame.right() - 1].contains(&at.x)
            && [frame.top(), frame.bottom() - 1].contains(&at.y)
    };
    let broken = corners
        .into_iter()
        .filter(|&at| !frames.iter().any(|frame| has_corner(frame, at)));

    let is_on_board = |at| matches!(info.target_at(at), Some(ClickTarget::Cell(_)));
    let overlapping = frames.iter().copied().filter(|&frame| {
        let inside = frame.inner(Margin::new(1, 1));
        let mut border = frame.positions().filter(|&at| !inside.contains(at));
        let meets = |&other: &Rect| other != frame && other.intersects(frame);
        frames.iter().any(meets) || border.any(is_on_board)
    });

    let words = words(buf).into_iter();
    broken
        .map(LayoutDefect::BrokenFrame)
        .chain(overlapping.map(LayoutDefect::Overlap))
        .chain(words.filter_map(|word| vocabulary.fault_in(word)))
        .collect()
}

#[test]
fn no_screen_has_a_fault_at_any_size() {
    let screens = every_screen();
    let vocabulary = Vocabulary::of(screens.iter().map(|(_, game)| game));
    let mut report = Vec::new();
    for (name, game) in &screens {
        for (width, height) in WIDTHS.into_iter().flat_map(|x| HEIGHTS.map(|y| (x, y))) {
            let (buf, info) = frame(game, width, height, true);
            let faults = faults(&buf, &info, &vocabulary);
            if !faults.is_empty() {
                report.push(format!("{name} at {width}x{height}: {faults:?}"));
            }
        }
    }
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn each_kind_of_damage_is_found() {
    let game = Tester::ann_and_ben();
    let vocabulary = Vocabulary::of([&game]);
    let (intact, info) = frame(&game, 80, 24, true);
    let faults_after = |damage: &dyn Fn(&mut Buffer)| {
        let mut buf = intact.clone();
        damage(&mut buf);
        faults(&buf, &info, &vocabulary)
    };
    let writing = |x, y, text| faults_after(&|buf| buf.set_string(x, y, text, Style::new()));
    assert_eq!(writing(0, 0, "Score"), []);
    assert_eq!(writing(0, 0, "Sco…"), []);
    assert_eq!(writing(0, 0, "Sco"), [LayoutDefect::CutWord("sco".into())]);
    let joined = LayoutDefect::JoinedWords("anndraws".into());
    assert_eq!(writing(0, 0, "AnnDraws"), [joined]);

    // Over the left side of the status, whose top left corner is a row higher.
    assert!(writing(1, 20, " ").contains(&LayoutDefect::BrokenFrame(Position::new(1, 19))));

    let theme = Theme::new(game.cx.options.colours, false);
    let (on_the_board, in_the_score) = (Rect::new(8, 2, 9, 3), Rect::new(62, 5, 9, 3));
    for area in [on_the_board, in_the_score] {
        let faults = faults_after(&|buf| panel("Ann", theme).render(area, buf));
        assert!(faults.contains(&LayoutDefect::Overlap(area)), "{faults:?}");
    }
}
