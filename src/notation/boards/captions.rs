//! Finds captions: lines of prose above a board (titles) and below it (comments).

use std::{collections::HashSet, iter};

use super::{Board, InputLine, ParseOptions, cells, emoji, non_blank};

/// The limit on captions above a board, and again below it.
pub const MAX_CAPTIONS: usize = 8;
const MAX_CAPTION_BYTES: usize = 300;

/// One way to divide the input into captions and a board.
pub struct CaptionSplit<'a> {
    pub body: &'a [InputLine<'a>],
    pub captions: Vec<InputLine<'a>>,
    /// The caption directly above the body.
    pub title: Option<&'a str>,
}

/// Every way to remove lines of prose from the two ends, starting with the one that removes most.
pub fn splits<'a>(lines: &'a [InputLine<'a>], options: ParseOptions) -> Vec<CaptionSplit<'a>> {
    let indices = (0..lines.len()).filter(|&index| !lines[index].is_blank());
    let is_caption = |&index: &usize| is_prose(lines[index].text, options);
    let titles = indices.clone().take(MAX_CAPTIONS).take_while(is_caption);
    let comments = indices.rev().take(MAX_CAPTIONS).take_while(is_caption);
    let starts: Vec<usize> = iter::once(0).chain(titles.map(|index| index + 1)).collect();
    let ends: Vec<usize> = iter::once(lines.len()).chain(comments).collect();

    let mut splits = Vec::new();
    for &start in starts.iter().rev() {
        for &end in ends.iter().rev().filter(|&&end| end > start) {
            let (above, below) = (&lines[..start], &lines[end..]);
            splits.push(CaptionSplit {
                body: &lines[start..end],
                captions: non_blank(above).chain(non_blank(below)).collect(),
                title: above.last().map(|line| line.text),
            });
        }
    }
    splits
}

pub fn is_code_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

pub fn is_prose(line: &str, options: ParseOptions) -> bool {
    line.len() <= MAX_CAPTION_BYTES && prose_words(line, options).next().is_some()
}

/// The line number of the first caption that could be a row of `board`, as `cat dog cat` could.
///
/// A real caption has far more words than a row has cells, or has a unique word: one that occurs once
/// in the captions, is not a symbol of the board, and is not spelled with its symbols.
pub fn find_possible_row(
    captions: &[InputLine],
    board: &Board,
    options: ParseOptions,
) -> Option<usize> {
    let names = board.symbols().iter().map(ToString::to_string);
    let symbols: HashSet<String> = names.map(|name| name.to_lowercase()).collect();
    let prose_of = |line: &InputLine| prose_words(line.text, options).collect::<Vec<_>>();
    let all_prose: Vec<String> = captions.iter().flat_map(prose_of).collect();
    let is_unique = |word: &String| {
        let occurs_once = all_prose.iter().filter(|other| *other == word).count() == 1;
        let is_spelled_with_symbols = word.chars().all(|c| symbols.contains(&c.to_string()));
        occurs_once && !symbols.contains(word) && !is_spelled_with_symbols
    };
    let is_caption = |line: &InputLine| {
        let (prose, word_count) = (prose_of(line), words(line.text).count());
        let is_sentence = word_count > 2 * board.size().1.max(3);
        // `cat dog dgo` is a row with a typo, although it has a unique word.
        let symbol_count = prose.iter().filter(|word| symbols.contains(*word)).count();
        let is_mostly_symbols = 2 * symbol_count > word_count;
        is_sentence || !is_mostly_symbols && prose.iter().any(is_unique)
    };
    Some(captions.iter().find(|line| !is_caption(line))?.number)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words, in lower case, that cannot be a row such as `XOX`: those with three different letters,
/// and names such as `Ann`. A chat code is an emoji, and has no words.
fn prose_words(line: &str, options: ParseOptions) -> impl Iterator<Item = String> {
    let empty = Vec::from_iter(options.empty.iter().map(|token| token.to_lowercase()));
    let is_prose_word = move |word: &&str| {
        let without = |word: String, token: &String| word.replace(token, "");
        let marks = empty.iter().fold(word.to_lowercase(), without);
        let letters: HashSet<char> = marks.chars().filter(|c| c.is_alphabetic()).collect();
        let after_capital = word.strip_prefix(|c: char| c.is_uppercase() && !"XO".contains(c));
        let is_capitalized = after_capital.is_some_and(|rest| rest.chars().all(char::is_lowercase));
        let is_name = is_capitalized && marks.len() > 2;
        (letters.len() > 2 || is_name) && !cells::is_null_word(word)
    };
    let parts = line.split(|c: char| !c.is_alphanumeric() && c != ':' && c != '_');
    let outside_codes = parts.filter(|part| emoji::chat_code_length(part).is_none());
    outside_codes
        .flat_map(words)
        .filter(is_prose_word)
        .map(str::to_lowercase)
}
