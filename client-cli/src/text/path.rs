//! Paths as people type them.

use std::path::PathBuf;

/// A path as it is typed at a prompt, where no shell removes quotes or expands `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    let in_home = text.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    in_home.zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
