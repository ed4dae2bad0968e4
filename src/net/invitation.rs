//! The command by which a friend joins: writing it, and reading it back as people paste it.

use crate::matches::{Address, HostOrJoin, JoinCode, Name, Players, Role, local_name};

/// What a copy from a shell, a chat or the game's own frames puts around and between the words.
const DECORATION: &[char] = &[
    '`', '"', '\'', '“', '”', '‘', '’', '$', '>', '┃', '│', '|', '#',
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: Address,
    pub code: JoinCode,
    /// From a `--name` that was pasted with it.
    pub name: Option<Name>,
}

impl Invitation {
    /// Without a name of its own, it joins under that of the person who plays here among `players`.
    pub fn accept(self, players: &Players) -> HostOrJoin {
        let name = self
            .name
            .unwrap_or_else(|| local_name(players, Role::Guest));
        HostOrJoin::Join(self.address, self.code, name)
    }
}

/// What a friend types to join. An IPv6 address is quoted, or a shell would take it for a pattern.
pub fn join_command(address: &Address, code: JoinCode) -> String {
    let quote = if address.host.contains(':') { "\"" } else { "" };
    format!(
        "{} join {quote}{address}{quote} {code}",
        env!("CARGO_BIN_NAME")
    )
}

/// Reads `192.168.1.5:7333 K7QP-3MXD`, or the whole command, with or without `--name Ben`.
pub fn parse_invitation(text: &str) -> Result<Invitation, String> {
    let mut words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || matches!(c, '┃' | '│'))
        .map(|word| word.trim_matches(DECORATION))
        .filter(|word| !word.is_empty())
        .collect();
    // Whatever stands before `join` is a prompt, the program's path, or the sentence around the command.
    if let Some(join) = words
        .iter()
        .position(|word| word.eq_ignore_ascii_case("join"))
    {
        let is_command =
            |pair: &[&str]| pair[0].contains(env!("CARGO_BIN_NAME")) && pair[1] == "join";
        let after_program = words
            .windows(2)
            .position(is_command)
            .map(|program| program + 1);
        words.drain(..=after_program.unwrap_or(join));
    }
    // A name that comes first is one word, as a shell would have it.
    let (mut name, words) = match &words[..] {
        ["--name", name, rest @ ..] => (Some((*name).to_owned()), rest),
        all => (None, all),
    };
    let address = words.first().copied().unwrap_or_default().parse()?;
    let (code, rest) = split_code(&words[1..])?;
    name = name.or_else(|| name_flag(rest));
    let name = name
        .map(|name| Name::new(&name, Role::Guest.seat()))
        .transpose()?;
    Ok(Invitation {
        address,
        code,
        name,
    })
}

/// The code that `words` begin with, and the words after it. It may have been typed in two halves.
fn split_code<'a>(words: &'a [&'a str]) -> Result<(JoinCode, &'a [&'a str]), &'static str> {
    let code_of = |count: usize| {
        let (code, rest) = words.split_at(count.min(words.len()));
        let code: String = code
            .iter()
            .copied()
            .take_while(|word| !word.starts_with("--"))
            .collect();
        let code = code.trim_end_matches(|c| DECORATION.contains(&c) || ".,;:!)".contains(c));
        Ok((code.parse()?, rest))
    };
    code_of(1)
        .or_else(|_| code_of(2))
        .or_else(|_: &str| code_of(3))
}

/// The value of `--name` among the flags that `words` begin with. Any other text is not part of the command.
fn name_flag(words: &[&str]) -> Option<String> {
    let is_flag = |word: &str| word.starts_with("--");
    let flags = words.iter().take_while(|word| is_flag(word)).count();
    let start = words[..flags]
        .iter()
        .position(|word| word.starts_with("--name"))?;
    let attached = words[start]
        .strip_prefix("--name=")
        .map(|first| first.trim_matches(DECORATION));
    let following = words[start + 1..]
        .iter()
        .copied()
        .take_while(|word| !is_flag(word));
    Some(Vec::from_iter(attached.into_iter().chain(following)).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let Invitation {
            address,
            code,
            name,
        } = parse_invitation(text).expect(text);
        format!(
            "{address} {code} {}",
            name.map(|name| name.to_string()).unwrap_or_default()
        )
    }

    #[test]
    fn an_invitation_is_read_as_people_paste_it() {
        for text in [
            "192.168.1.5:7333 K7QP-3MXD",
            "192.168.1.5 k7qp 3mxd",
            "192.168.1.5 K7QP - 3MXD",
            "tictactoe join 192.168.1.5:7333 K7QP-3MXD\r\n",
            "$ tictactoe join 192.168.1.5:7333 K7QP-3MXD",
            "ann@pc:~$ ./target/release/tictactoe join 192.168.1.5:7333 K7QP-3MXD --plain",
            r"PS C:\> .\tictactoe.exe join 192.168.1.5:7333 K7QP-3MXD",
            "`tictactoe join 192.168.1.5:7333 K7QP-3MXD`",
            "```sh\ntictactoe join 192.168.1.5:7333 K7QP-3MXD\n```",
            "To join me, type `tictactoe join 192.168.1.5:7333 K7QP-3MXD`. See you!",
            "┃ tictactoe join 192.168.1.5:7333\n┃ K7QP-3MXD",
            "│ tictactoe join 192.168.1.5:7333 │\n│K7QP-3MXD                        │",
            "# tictactoe join 192.168.1.5:7333\n# K7QP-3MXD",
            "They type:\n tictactoe join 192.168.1.5:7333 K7QP-3MXD\n They may add --name and their name.",
        ] {
            assert_eq!(read(text), "192.168.1.5:7333 K7QP-3MXD ", "{text}");
        }
    }

    #[test]
    fn a_name_that_is_pasted_with_it_is_kept() {
        for (before, after, name) in [
            ("", "--name Ben", "Ben"),
            ("", "--name=Ben", "Ben"),
            ("", "--plain --name \"Ben O'Neil\" --ascii`", "Ben O'Neil"),
            ("--name Ben", "", "Ben"),
        ] {
            let text = format!("tictactoe join {before} localhost K7QP-3MXD {after}");
            assert_eq!(read(&text), format!("localhost:7333 K7QP-3MXD {name}"));
        }
    }

    #[test]
    fn the_command_is_read_back_also_for_ipv6() {
        let (address, code) = ("[fd00::5]:9".parse().unwrap(), "K7QP-3MXD".parse().unwrap());
        assert_eq!(
            read(&join_command(&address, code)),
            "[fd00::5]:9 K7QP-3MXD "
        );
    }

    #[test]
    fn what_is_missing_is_named() {
        for (text, cause) in [
            ("", "an address"),
            ("tictactoe join", "an address"),
            ("localhost", "a code"),
            ("localhost K7QP --name Ben", "a code"),
            ("localhost K7QP-3MXD7", "a code"),
        ] {
            assert!(
                parse_invitation(text).unwrap_err().starts_with(cause),
                "{text}"
            );
        }
    }
}
