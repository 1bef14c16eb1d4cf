//! What a terminal can show, as its environment tells.

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colours: Colours,
    pub(crate) glyphs: Glyphs,
    /// Whether its own background is light.
    pub(crate) is_light: bool,
}

/// How many colours there are, from the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Colours {
    None,
    /// The 16 that the user's palette defines.
    Basic,
    /// The 256 of xterm.
    Indexed,
    True,
}

/// Which characters there are, from the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Glyphs {
    /// The locale is not UTF-8.
    Ascii,
    /// The few hundred in the font of the Linux console.
    Console,
    Full,
}

impl Capabilities {
    /// Reads an environment. A variable that is set to nothing counts as unset.
    pub(crate) fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let setting = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = setting("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting).unwrap_or_default();
        let is_utf8 = cfg!(windows) || locale.contains("utf-8") || locale.contains("utf8");
        let glyphs = match term.split('-').next() {
            _ if !is_utf8 => Glyphs::Ascii,
            Some("dumb") => Glyphs::Ascii,
            Some("linux") => Glyphs::Console,
            _ => Glyphs::Full,
        };
        let colours = match setting("NO_COLOR") {
            Some(_) => Colours::None,
            None => Colours::of(&term, setting("COLORTERM").as_deref()),
        };
        // The last field of COLORFGBG is the background's place in the palette.
        let background = setting("COLORFGBG").and_then(|pair| pair.rsplit(';').next()?.parse::<u8>().ok());
        Self { colours, glyphs, is_light: matches!(background, Some(7 | 9..=15)) }
    }
}

impl Colours {
    /// The colours that TERM and COLORTERM announce. Under GNU screen COLORTERM is ignored, since screen only inherits
    /// it.
    fn of(term: &str, colorterm: Option<&str>) -> Self {
        match term.split(['-', '.']).next().unwrap_or_default() {
            "dumb" | "vt52" | "vt100" | "vt102" => Self::None,
            _ if term.ends_with("-mono") || term.ends_with("-m") => Self::None,
            "linux" => Self::Basic,
            family if family != "screen" && matches!(colorterm, Some("truecolor" | "24bit")) => Self::True,
            "alacritty" | "foot" | "wezterm" => Self::True,
            "" if cfg!(windows) => Self::True,
            _ if ["-direct", "-kitty", "-ghostty"].iter().any(|end| term.ends_with(end)) => Self::True,
            _ if term.contains("256color") => Self::Indexed,
            _ => Self::Basic,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn under(environment: &str) -> Capabilities {
        let value = |name: &str| environment.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        Capabilities::from_environment(|name| value(name).map(String::from))
    }

    #[test]
    fn colours_follow_the_terminal_unless_they_are_refused() {
        for (environment, colours) in [
            ("TERM=xterm", Colours::Basic),
            ("TERM=xterm-256color", Colours::Indexed),
            ("TERM=xterm-256color COLORTERM=truecolor", Colours::True),
            ("TERM=xterm-kitty", Colours::True),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Colours::Indexed),
            ("TERM=linux COLORTERM=truecolor", Colours::Basic),
            ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", Colours::None),
            ("TERM=xterm-256color NO_COLOR=", Colours::Indexed),
            ("TERM=vt100", Colours::None),
            ("TERM=dumb", Colours::None),
        ] {
            assert_eq!(under(environment).colours, colours, "{environment}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn glyphs_follow_the_locale_that_takes_precedence() {
        for (environment, glyphs) in [
            ("TERM=xterm", Glyphs::Ascii),
            ("TERM=xterm LANG=en_GB.UTF-8", Glyphs::Full),
            ("TERM=xterm LANG=en_GB.UTF-8 LC_ALL=C", Glyphs::Ascii),
            ("TERM=xterm LANG=C LC_CTYPE=de_DE.utf8 LC_ALL=", Glyphs::Full),
            ("TERM=linux LANG=C.UTF-8", Glyphs::Console),
            ("TERM=linux LANG=fr_FR.ISO-8859-1", Glyphs::Ascii),
            ("TERM=dumb LANG=C.UTF-8", Glyphs::Ascii),
        ] {
            assert_eq!(under(environment).glyphs, glyphs, "{environment}");
        }
    }

    #[test]
    fn the_background_is_dark_unless_it_is_said_to_be_light() {
        assert!(["COLORFGBG=0;15", "COLORFGBG=0;default;7"].iter().all(|it| under(it).is_light));
        assert!(!["", "COLORFGBG=15;0", "COLORFGBG=7;8", "COLORFGBG=7;default"].iter().any(|it| under(it).is_light));
    }
}
