//! The names that players register, and which of them count as the same. The rules are Unicode's, from UTS #39.

use std::str::FromStr;

use caseless::Caseless;
use oddclusters_protocol::{Code, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, MixedScript, RestrictionLevel, RestrictionLevelDetection, skeleton};

/// A name that may be registered: in its normal form (NFKC), with single spaces, and with nothing invisible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerName(String);

impl PlayerName {
    /// The most characters that a name may have.
    const MAX_CHARS: usize = 20;
    /// What the clients call somebody who is not a player.
    const RESERVED: [&str; 6] = ["Computer", "Player 1", "Player 2", "You", "Opponent", "Guest"];

    /// The name as it is shown.
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The form by which a name is looked up, which is the same in any letter case.
    pub(crate) fn folded(&self) -> String {
        self.0.nfd().default_case_fold().nfkc().collect()
    }

    /// What the name looks like in any letter case, and as it is written. No two players may share either.
    ///
    /// Both are needed: `Ian` must keep out `IAN` and `lan`, but `Ali` need not keep out `All`.
    pub(crate) fn skeletons(&self) -> [String; 2] {
        [&self.folded().to_uppercase(), &self.0]
            .map(|text| skeleton(text).filter(|letter| !letter.is_whitespace()).collect())
    }

    /// Whether it looks like a word that the clients use for somebody who is not a player.
    pub(super) fn is_reserved(&self) -> bool {
        let own = self.skeletons();
        Self::RESERVED.iter().any(|&word| Self(word.to_owned()).skeletons().iter().zip(&own).any(|(a, b)| a == b))
    }
}

impl FromStr for PlayerName {
    type Err = Refusal;

    /// Normalises and checks a name as somebody typed it.
    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let normal: String = typed.nfkc().map(|letter| if letter == '’' { '\'' } else { letter }).collect();
        let name = normal.split_whitespace().collect::<Vec<_>>().join(" ");
        let fault = if !(2..=Self::MAX_CHARS).contains(&name.chars().count()) {
            format!("A name has from 2 to {} characters.", Self::MAX_CHARS)
        } else if let Some(other) = name.chars().find(|&letter| !is_allowed(letter)) {
            let shown = if other.is_ascii_graphic() { other.to_string() } else { format!("U+{:04X}", other as u32) };
            format!("A name cannot hold {shown}. Use letters, digits, spaces and _ - . '")
        } else if !name.starts_with(char::is_alphanumeric) {
            "A name starts with a letter or a digit.".to_owned()
        } else if mixes_scripts(&name) {
            "A name cannot mix alphabets, since some of their letters look alike. Write it in one.".to_owned()
        } else if has_hidden_mark(&name) {
            "A name cannot have an accent twice, or a dot on a dot. Type it again.".to_owned()
        } else {
            return Ok(Self(name));
        };
        Err(Refusal::new(Code::BadMessage, fault))
    }
}

/// Whether a character is a visible letter, mark or digit of some script, or one of the few signs that names have.
fn is_allowed(letter: char) -> bool {
    use IdentifierType::{Exclusion, Limited_Use, Obsolete, Recommended, Uncommon_Use};
    // Unicode counts these joiners and fillers as marks of their scripts, but they draw nothing.
    if matches!(letter, '\u{2d7f}' | '\u{1107f}' | '\u{16fe4}') {
        return false;
    }
    matches!(letter, ' ' | '-' | '.' | '\'' | '・')
        || matches!(letter.identifier_type(), Some(Recommended | Limited_Use | Uncommon_Use | Obsolete | Exclusion))
}

/// Whether a name has letters of several scripts, other than the usual mixtures of Chinese, Japanese or Korean with Latin.
fn mixes_scripts(name: &str) -> bool {
    !name.is_single_script()
        && !name.replace(' ', "").as_str().check_restriction_level(RestrictionLevel::HighlyRestrictive)
}

/// Whether a name has a mark that is drawn on top of an equal one.
fn has_hidden_mark(name: &str) -> bool {
    let letters: Vec<_> = name.nfd().collect();
    letters
        .windows(2)
        .any(|pair| matches!(pair, ['i' | 'j', '\u{307}']) || pair[0] == pair[1] && is_combining_mark(pair[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(typed: &str) -> PlayerName {
        typed.parse().unwrap_or_else(|refusal| panic!("{typed}: {refusal}"))
    }

    fn clash(one: &str, other: &str) -> bool {
        name(one).skeletons().iter().zip(name(other).skeletons()).any(|(a, b)| *a == b)
    }

    #[test]
    fn names_of_any_script_are_taken_as_they_are() {
        for typed in [
            "Zoë",
            "O'Neil",
            "Anne-Marie J.",
            "山田太郎",
            "محمد",
            "अनन्या",
            "น้ำ",
            "Ἑλένη",
            "ᏣᎳᎩ",
            "r2_d2",
            "Ken 山田",
            "민준",
        ] {
            assert_eq!(name(typed).as_str(), typed.nfkc().collect::<String>());
        }
        assert_eq!(name("  Ａｎｎ \u{a0} O’Neil ").as_str(), "Ann O'Neil");
    }

    #[test]
    fn names_that_look_alike_clash() {
        for (one, other) in [
            ("Ann", "ANN"),
            ("Zoë", "ZOE\u{308}"),
            ("Ann", "Ａｎｎ"),
            ("Bob", "ВОВ"),
            ("Tom", "ΤΟΜ"),
            ("pace", "расе"),
            ("Ian", "lan"),
            ("Bo", "B0"),
            ("Strauß", "STRAUSS"),
            ("Ann Lee", "AnnLee"),
        ] {
            assert!(clash(one, other), "{one} {other}");
        }
        for (one, other) in [("Ali", "All"), ("Zoe", "Zoë"), ("P1", "P10"), ("Ann", "Anne")] {
            assert!(!clash(one, other), "{one} {other}");
        }
    }

    #[test]
    fn what_is_invisible_or_no_name_is_refused() {
        let too_long = "a".repeat(21);
        for typed in
            ["A", "", &too_long, "A\u{200b}nn", "A\u{200d}nn", "Ann\u{3164}", "Ann\u{fe0f}", "A\u{202e}nn", "A\0n"]
        {
            assert!(typed.parse::<PlayerName>().is_err(), "{typed:?}");
        }
        for typed in ["Аdа", "ВOB", "Ali\u{307}ce", "Zoë\u{308}", "Ann\u{16fe4}", "ⴰⴱ\u{2d7f}"] {
            assert!(typed.parse::<PlayerName>().is_err(), "{typed:?}");
        }
        for typed in ["..", "-rf", "a/b", "=1+1", "<b>", "Ann (guest)", "\u{301}a"] {
            assert!(typed.parse::<PlayerName>().is_err(), "{typed:?}");
        }
    }

    #[test]
    fn the_clients_own_words_are_reserved() {
        assert_eq!(
            ["computer", "C0MPUTER", "player1", "Youssef"].map(|it| name(it).is_reserved()),
            [true, true, true, false]
        );
    }
}
