//! The config file: TOML that people edit too, so a write changes only the values that it must.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use toml_edit::{Document, DocumentMut, Item, Value};

use super::values::Preferences;
use crate::error::Error;
use crate::storage::disk::{self, Access};

/// The preferences in a file. One that does not exist holds the defaults.
pub(super) fn read(path: &Path) -> Result<Preferences, Error> {
    Ok(parse(path, &text_of(path)?)?.0)
}

/// Writes the values that differ, and leaves the rest of the file as it now is. A bad file is left alone.
pub(super) fn write_changes(path: Option<&Path>, old: &Preferences, new: &Preferences) -> Result<(), Error> {
    let changes = changes(old, new);
    if changes.is_empty() {
        return Ok(());
    }
    let path = path.ok_or_else(|| Error::Other("You have no home folder. Choose a file with --config.".to_owned()))?;
    let before = text_of(path)?;
    let document = edited(path, &before, changes)?;
    let mark = if before.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if before.contains("\r\n") { "\r\n" } else { "\n" };
    let after = format!("{mark}{document}").replace("\r\n", "\n").replace('\n', line_end);
    store(path, &after, if document.contains_key("key") { Access::Private } else { Access::Usual }).map_err(|error| {
        let path = path.display();
        Error::Other(format!("{path} cannot be written ({error}). Make it writable, or choose another --config."))
    })
}

/// A key, with its value if it has one.
pub(super) type Entry = (&'static str, Option<Value>);

/// The entries of `new` that differ from those of `old`.
pub(super) fn changes(old: &Preferences, new: &Preferences) -> Vec<Entry> {
    let written = |value: &Option<Value>| value.as_ref().map(Value::to_string);
    let pairs = entries(new).into_iter().zip(entries(old));
    pairs.filter(|(new, old)| written(&new.1) != written(&old.1)).map(|(new, _)| new).collect()
}

/// The text of the file at `path`, with these entries set.
pub(super) fn edited(path: &Path, text: &str, changes: Vec<Entry>) -> Result<DocumentMut, Error> {
    let mut document = parse(path, text)?.1;
    for (key, value) in changes {
        set(&mut document, key, value);
    }
    Ok(document)
}

/// Every entry of some preferences.
fn entries(preferences: &Preferences) -> [Entry; 6] {
    [
        ("name", preferences.name.as_ref().map(|name| name.as_str().into())),
        ("server", preferences.server.as_ref().map(|server| server.to_string().into())),
        ("key", preferences.key.as_ref().map(Value::from)),
        ("theme", Some(preferences.theme.word().into())),
        ("bell", Some(preferences.bell.into())),
        ("animations", Some(preferences.animations.into())),
    ]
}

/// Sets a key, and keeps the comments around it. To clear a key it writes an empty string, so that they stay too.
fn set(document: &mut DocumentMut, key: &str, value: Option<Value>) {
    match (document.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), new) => {
            let comments = old.decor().clone();
            *old = new.unwrap_or_else(|| "".into());
            *old.decor_mut() = comments;
        }
        (None, Some(new)) => document[key] = new.into(),
        (None, None) => {}
    }
}

/// The preferences in a text, and the text in a form that can be edited.
pub(super) fn parse(path: &Path, text: &str) -> Result<(Preferences, DocumentMut), Error> {
    let text = text.trim_start_matches('\u{feff}');
    let error_in =
        |span: Option<Range<usize>>, cause: &str| error_at(path, text.as_bytes(), span.unwrap_or(0..0).start, cause);
    let document = Document::parse(text)
        .map_err(|error| error_in(error.span(), &format!("This is not TOML ({}).", error.message().trim_end())))?;
    let mut preferences = Preferences::default();
    for (key, item) in document.iter() {
        let taken = match key {
            "name" => parse_string(key, item).map(|name| preferences.name = name),
            "server" => parse_string(key, item).map(|server| preferences.server = server),
            "key" => parse_string(key, item).map(|key| preferences.key = key),
            "theme" => parse_string(key, item).map(|theme| preferences.theme = theme.unwrap_or_default()),
            "bell" => parse_bool(key, item).map(|is_on| preferences.bell = is_on),
            "animations" => parse_bool(key, item).map(|is_on| preferences.animations = is_on),
            _ => Ok(()),
        };
        taken.map_err(|cause| error_in(document.key(key).and_then(toml_edit::Key::span), &cause))?;
    }
    Ok((preferences, document.into_mut()))
}

/// Parses a key's string value. An empty string means that the key is unset.
fn parse_string<T: FromStr<Err: ToString>>(key: &str, item: &Item) -> Result<Option<T>, String> {
    let text = item.as_str().ok_or_else(|| format!("`{key}` takes text in quotes."))?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|cause: T::Err| cause.to_string())
}

/// Reads a key's boolean value.
fn parse_bool(key: &str, item: &Item) -> Result<bool, String> {
    item.as_bool().ok_or_else(|| format!("`{key}` takes true or false, without quotes."))
}

/// The file's text, which is empty if there is no file.
fn text_of(path: &Path) -> Result<String, Error> {
    const MAX_BYTES: u64 = 1 << 20;
    let refuse = |why: &str| Error::Other(format!("{} {why}. Mend it, or choose another --config.", path.display()));
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > MAX_BYTES => return Err(refuse("is too large to be a config file")),
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Err(refuse(&format!("cannot be read ({})", error.kind())));
        }
        _ => {}
    }
    String::from_utf8(bytes).map_err(|error| {
        error_at(path, error.as_bytes(), error.utf8_error().valid_up_to(), "This is not UTF-8, which TOML must be.")
    })
}

/// An error that names the file, and the line that holds the byte at offset `at`.
fn error_at(path: &Path, bytes: &[u8], at: usize, cause: &str) -> Error {
    let line = 1 + bytes.iter().take(at).filter(|&&byte| byte == b'\n').count();
    Error::Other(format!("{}, line {line}: {cause} Mend the file, or choose another --config.", path.display()))
}

/// Replaces the file atomically. Through a link, the file is replaced and the link stays.
fn store(path: &Path, text: &str, access: Access) -> io::Result<()> {
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => fs::read_link(path).map_or_else(|_| path.to_owned(), |target| path.with_file_name("").join(target)),
    };
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    disk::replace(&target, text.as_bytes(), access)
}
