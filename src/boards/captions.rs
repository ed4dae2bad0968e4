//! The lines of title above a board, and of comment below it.

use std::collections::HashSet;

use super::{Board, Hints, InputLine, cells};

/// The most lines of title, and of comment.
pub const MOST_CAPTIONS: usize = 8;
const LONGEST_CAPTION: usize = 300;

/// The input without some of the lines that may be captions.
pub struct Body<'a> {
    pub lines: &'a [InputLine<'a>],
    pub captions: Vec<&'a InputLine<'a>>,
    /// The line just above, if that is a title.
    pub title: Option<&'a str>,
}

/// Every way of taking lines of prose off the two ends, with the most taken off first.
pub fn bodies<'a>(lines: &'a [InputLine<'a>], hints: Hints) -> Vec<Body<'a>> {
    let filled: Vec<usize> = (0..lines.len())
        .filter(|&place| !lines[place].is_blank())
        .collect();
    let may_be_caption = |place: &&usize| is_prose(&lines[**place].text, hints);
    let titles = filled.iter().take(MOST_CAPTIONS).take_while(may_be_caption);
    let comments = filled
        .iter()
        .rev()
        .take(MOST_CAPTIONS)
        .take_while(may_be_caption);
    let starts: Vec<usize> = [0]
        .into_iter()
        .chain(titles.map(|place| place + 1))
        .collect();
    let ends: Vec<usize> = [lines.len()].into_iter().chain(comments.copied()).collect();

    let mut bodies = Vec::new();
    for &start in starts.iter().rev() {
        for &end in ends.iter().rev().filter(|&&end| end > start) {
            let captions = lines[..start]
                .iter()
                .chain(&lines[end..])
                .filter(|line| !line.is_blank());
            bodies.push(Body {
                lines: &lines[start..end],
                captions: captions.collect(),
                title: lines[..start].last().map(|line| &*line.text),
            });
        }
    }
    bodies
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

pub fn is_prose(line: &str, hints: Hints) -> bool {
    line.len() <= LONGEST_CAPTION && prose_words(line, hints).next().is_some()
}

/// The number of the first of `captions` that may be one more row of `board`. Each needs a word that
/// they do not repeat and that the board's symbols neither are nor spell, or else far too many words.
pub fn first_like_a_row(captions: &[&InputLine], board: &Board, hints: Hints) -> Option<usize> {
    let symbols: HashSet<String> = board
        .symbols()
        .iter()
        .map(|symbol| symbol.to_string().to_lowercase())
        .collect();
    let folded_words = |line: &InputLine| -> Vec<String> {
        prose_words(&line.text, hints)
            .map(str::to_lowercase)
            .collect()
    };
    let all_words: Vec<String> = captions
        .iter()
        .flat_map(|line| folded_words(line))
        .collect();
    let is_its_own = |word: &String| {
        let is_spelled = word.chars().all(|c| symbols.contains(&c.to_string()));
        !is_spelled
            && !symbols.contains(word)
            && all_words.iter().filter(|other| *other == word).count() == 1
    };
    let is_apart = |line: &InputLine| {
        let (prose, count) = (folded_words(line), words(&line.text).count());
        // Mostly symbols, with one more word, is a row with a slip in it.
        let is_mostly_symbols =
            2 * prose.iter().filter(|word| symbols.contains(*word)).count() > count;
        let is_sentence = count > 2 * board.size().1.max(3);
        is_sentence || !is_mostly_symbols && prose.iter().any(is_its_own)
    };
    Some(captions.iter().find(|line| !is_apart(line))?.number)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words that no row of two marks and empty cells could spell: those with three different
/// letters, and names such as Ann.
fn prose_words<'a>(line: &'a str, hints: Hints) -> impl Iterator<Item = &'a str> + use<'a> {
    let empty = hints.empty.unwrap_or_default().to_lowercase();
    words(line).filter(move |word| {
        let folded = word.to_lowercase();
        let rest = if empty.is_empty() {
            folded
        } else {
            folded.replace(&empty, "")
        };
        let letters: HashSet<char> = rest.chars().filter(|c| c.is_alphabetic()).collect();
        let mut characters = word.chars();
        let is_name = characters
            .next()
            .is_some_and(|c| c.is_uppercase() && !"XO".contains(c))
            && characters.all(char::is_lowercase)
            && rest.len() > 2;
        (letters.len() > 2 || is_name) && !cells::means_nothing(word)
    })
}
