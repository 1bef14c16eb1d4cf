//! Command lines as this system's shell writes them: splitting one into words, and quoting a word for one.

/// A family of shells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    /// `cmd` and PowerShell, where a backslash separates folders, and only double quotes are common to both.
    Windows,
}

impl Shell {
    /// The shell of the system that this program runs on.
    pub(crate) const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// Splits a command line into its words. `None` if a quote is left open.
    pub(crate) fn split(self, line: &str) -> Option<Vec<String>> {
        if self == Self::Posix {
            return shell_words::split(line).ok();
        }
        let mut words = Vec::new();
        let mut word = None::<String>;
        let mut open_quote = None;
        for character in line.chars() {
            match (open_quote, character) {
                (Some(quote), _) if quote == character => open_quote = None,
                // Within a word, an apostrophe is part of a name such as O'Neil.
                (None, '"' | '\'') if character == '"' || word.is_none() => {
                    open_quote = Some(character);
                    word.get_or_insert_default();
                }
                (None, _) if character.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        open_quote.is_none().then_some(words)
    }

    /// Quotes a path as an argument, if it needs that.
    pub(crate) fn quote(self, path: &str) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || "/._-:".contains(c) || c == '\\' && self == Self::Windows;
        match self {
            _ if path.chars().all(is_plain) => path.to_owned(),
            Self::Posix => format!("'{}'", path.replace('\'', r"'\''")),
            // A backslash before the closing quote would escape it.
            Self::Windows => format!("\"{}\"", path.trim_end_matches('\\')),
        }
    }

    /// Quotes a path as the program of a command. PowerShell takes a line that starts with a quote for a string, so on
    /// Windows each folder is quoted by itself.
    pub(crate) fn quote_program(self, path: &str) -> String {
        match self {
            Self::Posix => self.quote(path),
            Self::Windows => path.split('\\').map(|part| self.quote(part)).collect::<Vec<_>>().join("\\"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_the_backslashes_of_its_paths() {
        let words = Shell::Windows.split(r#"C:\O'Neil\py.exe  "D:\my bots\bot.py" '\\nas\a b' """#).unwrap();
        assert_eq!(words, [r"C:\O'Neil\py.exe", r"D:\my bots\bot.py", r"\\nas\a b", ""]);
        assert_eq!(Shell::Posix.split(r"python3 my\ bot.py").unwrap(), ["python3", "my bot.py"]);
        assert_eq!([Shell::Posix, Shell::Windows].map(|shell| shell.split("bot \"open")), [None, None]);
    }

    #[test]
    fn a_path_is_quoted_as_its_shell_reads_it() {
        assert_eq!(Shell::Posix.quote("/home/Ada's games"), r"'/home/Ada'\''s games'");
        assert_eq!(Shell::Windows.quote(r"C:\games"), r"C:\games");
        assert_eq!(Shell::Windows.quote(r"C:\Ada's games\"), r#""C:\Ada's games""#);
        assert_eq!(Shell::Windows.quote_program(r"C:\Program Files\odd.exe"), r#"C:\"Program Files"\odd.exe"#);
    }
}
