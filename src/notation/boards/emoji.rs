//! Emoji as chats write them. A board copied from Slack or Discord has codes such as `:x:` in place of `❌`.

/// The codes of the emoji that mean something to the parser. Any other code is an ordinary symbol.
const CHAT_CODES: &[(&str, &str)] = &[
    (":x:", "❌"),
    (":o:", "⭕"),
    (":black_circle:", "⚫"),
    (":white_circle:", "⚪"),
    (":white_large_square:", "⬜"),
    (":black_large_square:", "⬛"),
    (":white_medium_square:", "◻"),
    (":black_medium_square:", "◼"),
    (":white_medium_small_square:", "◽"),
    (":black_medium_small_square:", "◾"),
    (":white_small_square:", "▫"),
    (":black_small_square:", "▪"),
    (":white_square_button:", "🔳"),
    (":black_square_button:", "🔲"),
    (":red_square:", "🟥"),
    (":blue_square:", "🟦"),
    (":orange_square:", "🟧"),
    (":yellow_square:", "🟨"),
    (":green_square:", "🟩"),
    (":purple_square:", "🟪"),
    (":brown_square:", "🟫"),
    (":heavy_plus_sign:", "➕"),
    (":heavy_minus_sign:", "➖"),
    (":question:", "❓"),
    (":grey_question:", "❔"),
    (":zero:", "0\u{20e3}"),
    (":one:", "1\u{20e3}"),
    (":two:", "2\u{20e3}"),
    (":three:", "3\u{20e3}"),
    (":four:", "4\u{20e3}"),
    (":five:", "5\u{20e3}"),
    (":six:", "6\u{20e3}"),
    (":seven:", "7\u{20e3}"),
    (":eight:", "8\u{20e3}"),
    (":nine:", "9\u{20e3}"),
];

/// One spelling for each emoji: the character for a chat code, and without the invisible selector that
/// some keyboards add. Other text is unchanged.
pub fn canonical(text: &str) -> String {
    const EMOJI_SELECTOR: char = '\u{fe0f}';
    // Slack writes `:large_blue_square:` for `:blue_square:`.
    let code = text.replace(":large_", ":");
    let mut codes = CHAT_CODES.iter();
    match codes.find(|(known, _)| known.eq_ignore_ascii_case(&code)) {
        Some(&(_, emoji)) => emoji.to_owned(),
        None => text.replace(EMOJI_SELECTOR, ""),
    }
}

/// The length of the chat code at the start of `text`, if a space, another code or nothing follows it.
pub fn chat_code_length(text: &str) -> Option<usize> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let after_name = text.strip_prefix(':')?.strip_prefix(is_in_name)?;
    let rest = after_name
        .trim_start_matches(is_in_name)
        .strip_prefix(':')?;
    let ends_cell = rest
        .chars()
        .next()
        .is_none_or(|c| c == ':' || c.is_whitespace());
    ends_cell.then_some(text.len() - rest.len())
}
