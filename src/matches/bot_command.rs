//! Someone's own bot: the protocol that it speaks, and the command that starts it.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use tictactoe::{Rules, Variant};

use crate::notation::text::is_terminal_control;

/// A saved command is shown whole before it runs, so it must fit a screen.
const MAX_COMMAND_CHARS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Protocol {
    CodinGame,
    Gomocup,
}

impl Protocol {
    const ALL: [Self; 2] = [Self::CodinGame, Self::Gomocup];

    /// Fails if the protocol has no way to play `variant`, or its opening.
    pub fn check(self, variant: Variant, swap2: bool) -> Result<(), &'static str> {
        let is_classic = variant == Variant::Standard(Rules::CLASSIC);
        match self {
            Self::CodinGame if !is_classic && !variant.is_ultimate() => {
                Err("a codingame bot plays only classic and ultimate")
            }
            Self::CodinGame if swap2 => Err("a codingame bot does not play Swap2"),
            Self::Gomocup if !variant.is_resizable() => Err("a gomocup bot plays only k in a row"),
            Self::CodinGame | Self::Gomocup => Ok(()),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CodinGame => "codingame",
            Self::Gomocup => "gomocup",
        })
    }
}

/// As text it is `codingame:python3 bot.py`. That is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BotCommand {
    pub protocol: Protocol,
    /// As it was typed.
    pub line: String,
    pub program: String,
    pub arguments: Vec<String>,
    /// Where it was typed, which is where it runs. Without one it runs in the current folder.
    pub folder: Option<PathBuf>,
}

impl BotCommand {
    /// Whether `text` is meant as a bot, be it a valid one or not.
    pub fn is_meant(text: &str) -> bool {
        split_protocol(text).is_some()
    }

    pub fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// What its author would call it: the script that an interpreter runs, or else the program.
    pub fn file_name(&self) -> &str {
        let is_file = |word: &&String| {
            let extension = Path::new(word).extension().and_then(|it| it.to_str());
            let is_word = |text: &str| {
                text.starts_with(|c: char| c.is_ascii_alphabetic())
                    && text.chars().all(|c| c.is_ascii_alphanumeric())
            };
            !word.starts_with('-') && !word.contains('=') && extension.is_some_and(is_word)
        };
        // After these flags, an interpreter is given the program's text.
        let words = (self.arguments.iter()).take_while(|word| *word != "-c" && *word != "-e");
        // An adapter of `examples/` only runs the file that follows it.
        let is_adapter = |word: &&String| {
            Path::new(word)
                .file_stem()
                .is_some_and(|it| it == "adapter")
        };
        let path = words
            .filter(is_file)
            .min_by_key(is_adapter)
            .unwrap_or(&self.program);
        let name = Path::new(path).file_name().and_then(|name| name.to_str());
        name.unwrap_or(path)
    }
}

fn split_protocol(text: &str) -> Option<(Protocol, &str)> {
    let (name, line) = text.split_once(':')?;
    let is_named = |protocol: &Protocol| protocol.to_string().eq_ignore_ascii_case(name);
    Some((Protocol::ALL.into_iter().find(is_named)?, line.trim()))
}

impl FromStr for BotCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (protocol, line) =
            split_protocol(text).ok_or("use codingame:COMMAND or gomocup:COMMAND")?;
        if line.contains(is_terminal_control) {
            return Err("the command has a control character in it".to_owned());
        }
        if line.chars().count() > MAX_COMMAND_CHARS {
            return Err(format!(
                "the command is over {MAX_COMMAND_CHARS} characters long, so put it in a script"
            ));
        }
        let words =
            shlex::split(line).ok_or("a quote or a backslash in the command is left open")?;
        let mut words = words.into_iter();
        let program = words.next().filter(|program| !program.is_empty());
        Ok(Self {
            protocol,
            line: line.to_owned(),
            program: program.ok_or(format!("give the bot's command after {protocol}:"))?,
            arguments: words.collect(),
            folder: None,
        })
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.protocol, self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_as_a_shell_would_but_nothing_is_expanded() {
        let bot: BotCommand = r#"CodinGame: python3 -u "my bots/a.py" $HOME ; rm"#
            .parse()
            .unwrap();
        assert_eq!(bot.program, "python3");
        assert_eq!(bot.arguments, ["-u", "my bots/a.py", "$HOME", ";", "rm"]);
        assert_eq!(bot.to_string().parse(), Ok(bot));
        for bad in [
            "gomocup:",
            "gomocup:''",
            "gomocup:'open",
            "gomocup:a\x1b[2J",
            "other:a",
        ] {
            assert!(bad.parse::<BotCommand>().is_err(), "{bad:?}");
        }
    }

    #[test]
    fn a_bot_is_named_after_its_file() {
        for (text, name) in [
            ("codingame:python3 -u bots/minimax.py 0.5", "minimax.py"),
            ("codingame:python3 'my bots/first try.py'", "first try.py"),
            ("codingame:python3 -c 'import a.b'", "python3"),
            ("gomocup:./engines/pbrain-mine --depth 0.5", "pbrain-mine"),
        ] {
            assert_eq!(text.parse::<BotCommand>().unwrap().file_name(), name);
        }
    }
}
