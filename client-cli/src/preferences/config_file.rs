//! The config file: TOML that people edit too, so a write changes only the values that it must.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use toml_edit::{Document, DocumentMut, Item, Value};

use super::Preferences;
use crate::Error;
use crate::disk::{self, Access};

/// The preferences in a file. One that does not exist holds the defaults.
pub(super) fn read(path: &Path) -> Result<Preferences, Error> {
    Ok(parse(path, &text_of(path)?)?.0)
}

/// Writes the values that differ, and leaves the rest of the file as it now is. A bad file is left alone.
pub(super) fn write_changes(path: Option<&Path>, old: &Preferences, new: &Preferences) -> Result<(), Error> {
    let written = |value: &Option<Value>| value.as_ref().map(Value::to_string);
    let pairs = entries(new).into_iter().zip(entries(old));
    let changes: Vec<_> = pairs.filter(|(new, old)| written(&new.1) != written(&old.1)).map(|(new, _)| new).collect();
    if changes.is_empty() {
        return Ok(());
    }
    let path = path.ok_or_else(|| Error::Said("You have no home folder. Choose a file with --config.".to_owned()))?;
    let before = text_of(path)?;
    let mut document = parse(path, &before)?.1;
    changes.into_iter().for_each(|(key, value)| set(&mut document, key, value));
    let mark = if before.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if before.contains("\r\n") { "\r\n" } else { "\n" };
    let after = format!("{mark}{document}").replace("\r\n", "\n").replace('\n', line_end);
    store(path, &after, if document.contains_key("key") { Access::Private } else { Access::Usual }).map_err(|error| {
        let path = path.display();
        Error::Said(format!("{path} cannot be written ({error}). Make it writable, or choose another --config."))
    })
}

/// Each key, with its value if it has one.
fn entries(preferences: &Preferences) -> [(&'static str, Option<Value>); 6] {
    [
        ("name", preferences.name.as_ref().map(|name| name.as_str().into())),
        ("server", preferences.server.as_ref().map(|server| server.to_string().into())),
        ("key", preferences.key.as_ref().map(Value::from)),
        ("theme", Some(preferences.theme.word().into())),
        ("bell", Some(preferences.bell.into())),
        ("animations", Some(preferences.animations.into())),
    ]
}

/// Changes a value between its comments. No value is written as an empty string, so that those comments stay.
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
fn parse(path: &Path, text: &str) -> Result<(Preferences, DocumentMut), Error> {
    let text = text.trim_start_matches('\u{feff}');
    let blame =
        |span: Option<Range<usize>>, cause: &str| fault(path, text.as_bytes(), span.unwrap_or(0..0).start, cause);
    let document = Document::parse(text)
        .map_err(|error| blame(error.span(), &format!("This is not TOML ({}).", error.message().trim_end())))?;
    let mut kept = Preferences::default();
    for (key, item) in document.iter() {
        let taken = match key {
            "name" => words(key, item).map(|name| kept.name = name),
            "server" => words(key, item).map(|server| kept.server = server),
            "key" => words(key, item).map(|key| kept.key = key),
            "theme" => words(key, item).map(|theme| kept.theme = theme.unwrap_or_default()),
            "bell" => switch(key, item).map(|is_on| kept.bell = is_on),
            "animations" => switch(key, item).map(|is_on| kept.animations = is_on),
            _ => Ok(()),
        };
        taken.map_err(|cause| blame(document.key(key).and_then(toml_edit::Key::span), &cause))?;
    }
    Ok((kept, document.into_mut()))
}

/// A value that is written as a string. An empty one is none.
fn words<T: FromStr<Err: ToString>>(key: &str, item: &Item) -> Result<Option<T>, String> {
    let text = item.as_str().ok_or_else(|| format!("`{key}` takes text in quotes."))?;
    (!text.trim().is_empty()).then(|| text.parse().map_err(|cause: T::Err| cause.to_string())).transpose()
}

/// A value that is on or off.
fn switch(key: &str, item: &Item) -> Result<bool, String> {
    item.as_bool().ok_or_else(|| format!("`{key}` takes true or false, without quotes."))
}

/// The file's text, which is empty if there is no file.
fn text_of(path: &Path) -> Result<String, Error> {
    const MAX_BYTES: u64 = 1 << 20;
    let refuse = |why: &str| Error::Said(format!("{} {why}. Mend it, or choose another --config.", path.display()));
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > MAX_BYTES => return Err(refuse("is too large to be a config file")),
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Err(refuse(&format!("cannot be read ({})", error.kind())));
        }
        _ => {}
    }
    String::from_utf8(bytes).map_err(|error| {
        fault(path, error.as_bytes(), error.utf8_error().valid_up_to(), "This is not UTF-8, which TOML must be.")
    })
}

/// Blames the line that holds a byte.
fn fault(path: &Path, bytes: &[u8], at: usize, cause: &str) -> Error {
    let line = 1 + bytes.iter().take(at).filter(|&&byte| byte == b'\n').count();
    Error::Said(format!("{}, line {line}: {cause} Mend the file, or choose another --config.", path.display()))
}

/// Replaces the file atomically. Through a link, the file is replaced and the link stays.
fn store(path: &Path, text: &str, access: Access) -> io::Result<()> {
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => fs::read_link(path).map_or_else(|_| path.to_owned(), |target| path.with_file_name("").join(target)),
    };
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    disk::replace(&target, text.as_bytes(), access)
}
