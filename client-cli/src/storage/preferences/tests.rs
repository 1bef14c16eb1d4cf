//! The config file, as people write it and as the client writes it back.

use std::fs;
use std::path::PathBuf;

use oddclusters_protocol::{Create, Opponent, Token};
use tempfile::TempDir;

use super::{Preferences, ThemeChoice, config_file, last_game};
use crate::storage::LocalDir;

/// A config file in a folder of its own.
struct Config(TempDir);

impl Config {
    fn of(contents: impl AsRef<[u8]>) -> Self {
        let config = Self(TempDir::new().unwrap());
        fs::write(config.path(), contents).unwrap();
        config
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("config.toml")
    }

    fn read(&self) -> Result<Preferences, String> {
        config_file::read(&self.path()).map_err(|error| error.to_string())
    }

    /// The file's text after a change to what it holds.
    fn after(&self, change: impl FnOnce(&mut Preferences)) -> String {
        let old = self.read().unwrap();
        let mut new = old.clone();
        change(&mut new);
        config_file::write_changes(Some(&self.path()), &old, &new).unwrap();
        assert_eq!(self.read(), Ok(new));
        fs::read_to_string(self.path()).unwrap()
    }
}

#[test]
fn every_key_is_read() {
    let text = "name = 'Zoë'\nserver = 'example.org'\ntheme = 'Light'\nbell = false\nanimations = false";
    let (name, server) = ("Zoë".parse().ok(), "example.org:7878".parse().ok());
    let all = Preferences {
        name,
        server,
        key: None,
        theme: ThemeChoice::Light,
        bell: false,
        animations: false,
        last_game: None,
    };
    assert_eq!(Config::of(text).read(), Ok(all));
}

#[test]
fn a_write_keeps_comments_unknown_keys_and_windows_habits() {
    let text = "\u{feff}# Mine\r\nbell = true # loud\r\nfuture = 1\r\n\r\n[later]\r\ntheme = 3\r\n";
    assert_eq!(
        Config::of(text).after(|it| (it.bell, it.theme) = (false, ThemeChoice::Dark)),
        "\u{feff}# Mine\r\nbell = false # loud\r\nfuture = 1\r\ntheme = \"dark\"\r\n\r\n[later]\r\ntheme = 3\r\n"
    );
    assert_eq!(Config::of("# Me\nname = 'Ada'\n").after(|it| it.name = None), "# Me\nname = \"\"\n");
}

#[test]
fn a_value_from_a_flag_is_not_written() {
    let config = Config::of("name = 'Ada'\n");
    let old = Preferences { name: "Flag".parse().ok(), theme: ThemeChoice::Light, ..Preferences::default() };
    config_file::write_changes(Some(&config.path()), &old, &Preferences { bell: false, ..old.clone() }).unwrap();
    assert_eq!(fs::read_to_string(config.path()).unwrap(), "name = 'Ada'\nbell = false\n");
}

#[test]
fn a_bad_file_is_blamed_by_line_and_never_overwritten() {
    for (contents, cause) in [
        (&b"bell = true\nname = Ada\n"[..], "line 2: This is not TOML"),
        (b"\r\n\r\nbell = 'no'", "line 3: `bell` takes true or false"),
        (b"theme = 'pink'", "line 1: A theme is auto, dark or light."),
        (b"\n[server]\nurl = 'x'", "line 2: `server` takes text in quotes."),
        (b"\nname = 'Zo\xeb'", "line 2: This is not UTF-8"),
    ] {
        let (config, old) = (Config::of(contents), Preferences::default());
        let complaint = config.read().unwrap_err();
        assert!(complaint.contains(&format!("config.toml, {cause}")), "{complaint}");
        let new = Preferences { bell: false, ..old.clone() };
        config_file::write_changes(Some(&config.path()), &old, &new).unwrap_err();
        assert_eq!(fs::read(config.path()).unwrap(), contents);
    }
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_linked() {
    let (config, target) = (Config(TempDir::new().unwrap()), Config::of(""));
    std::os::unix::fs::symlink(target.path(), config.path()).unwrap();
    config.after(|it| it.bell = false);
    assert!(!target.read().unwrap().bell);
}

#[test]
fn the_last_game_is_kept_without_its_token() {
    let (folder, mut choice) = (TempDir::new().unwrap(), Create::default());
    choice.opponent = Some(Opponent::Local);
    let mut request = choice.clone();
    request.token = Some(Token::generate());
    let dir = LocalDir(folder.path().into());
    last_game::write(&dir, Some(&request)).unwrap();
    assert_eq!(last_game::read(&dir), Some(choice));
}
