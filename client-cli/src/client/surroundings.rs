//! All that a client can touch outside itself, which it is given and never finds for itself.

use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::net::{Connector, Network, ServerUrl};
use crate::storage::{ConfigFile, DataDir, Files, LocalDir, Preferences};
use crate::streams::{Remote, Streams};

/// A client's terminal, its way to servers, the place for what it keeps, and files if it may have any.
#[derive(Clone)]
pub struct Surroundings {
    pub(crate) streams: Streams,
    pub(crate) network: Network,
    pub(crate) data_dir: Arc<dyn DataDir>,
    pub(crate) config_file: ConfigFile,
    pub(crate) files: Option<Files>,
}

impl Surroundings {
    /// Those of the user who started this process: its streams and environment, any server, and any file.
    pub fn local(data_dir: PathBuf, config_file: Option<PathBuf>) -> Self {
        Self {
            streams: Streams::Standard,
            network: Network::Open,
            data_dir: Arc::new(LocalDir(data_dir)),
            config_file: ConfigFile::Own(config_file),
            files: Some(Files::of_this_machine()),
        }
    }

    /// Those of a visitor, whose client runs inside the server that others reach at `url`. They have their own streams,
    /// that server alone, and no files.
    pub fn visitor(remote: Arc<Remote>, url: ServerUrl, connect: Connector, data_dir: Arc<dyn DataDir>) -> Self {
        Self {
            streams: Streams::Remote(remote),
            network: Network::only(url, connect),
            data_dir,
            config_file: ConfigFile::InDataDir,
            files: None,
        }
    }

    /// Reads the preferences that are kept. Where only one server can be reached, that is the chosen one.
    ///
    /// # Errors
    /// If the config file cannot be read or understood.
    pub fn preferences(&self) -> Result<Preferences, Error> {
        let kept = Preferences::read(&self.config_file, &*self.data_dir)?;
        Ok(Preferences { server: self.network.only_server().cloned().or(kept.server), ..kept })
    }

    /// Whether there is a terminal that can show the full screen.
    pub fn has_screen(&self) -> bool {
        self.streams.is_input_terminal() && self.can_draw()
    }

    /// Whether the output goes to such a terminal, wherever the input comes from.
    pub(crate) fn can_draw(&self) -> bool {
        self.streams.is_output_terminal() && self.streams.variable("TERM").is_none_or(|term| term != "dumb")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// The source files under a folder, but for those of tests.
    fn sources(folder: &Path) -> Vec<std::path::PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.file_stem().unwrap() != "tests");
        paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
    }

    /// A visitor's client runs in the server's process, so a screen that went round its surroundings would give that away.
    #[test]
    fn only_the_parts_of_local_surroundings_touch_this_machine() {
        let ways =
            ["fs::", "std::fs", "File::open", "env::", "stdin(", "stdout(", "stderr(", "TcpStream", "process::Command"];
        let allowed = [
            "bot",
            "net/transport.rs",
            "plain/reader.rs",
            "storage/data_dir.rs",
            "storage/disk.rs",
            "storage/files.rs",
            "storage/preferences/config_file.rs",
            "storage/saves.rs",
            "streams/mod.rs",
            "text/path.rs",
            "tui/terminal",
        ];
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let files = sources(&root);
        assert!(files.len() > allowed.len());
        for file in files.iter().filter(|file| !allowed.iter().any(|part| file.starts_with(root.join(part)))) {
            let text = fs::read_to_string(file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            assert_eq!(ways.iter().find(|way| code.contains(**way)), None, "{}", file.display());
        }
    }
}
