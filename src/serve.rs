//! `serve`: the lasting server.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{anyhow, bail};
use oddclusters_server::{Server, Settings};

use crate::listen;

/// Serves until the process is told to stop.
pub(crate) async fn run(address: SocketAddr, database: &Path, settings: Settings) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false).init();
    let listener = listen::bind(address)?;
    let public_url = settings.public_url.clone();
    let server = open(database, settings)?;
    let stop = stop_signal()?;
    let address = listener.local_addr()?;
    let mut greeting = format!("listening on http://{address}\n");
    if let Some(url) = public_url {
        greeting += &format!("Players open {url}/\n");
    } else if address.ip().is_loopback() {
        greeting += &format!("Only this machine can connect. To let others, use --listen 0.0.0.0:{}\n", address.port());
    }
    io::stdout().write_all(greeting.as_bytes()).map_err(crate::dispatch::closed_output)?;
    server.run(listener, stop).await;
    Ok(())
}

/// Opens a database, and makes its folder, private to this user, if there is none.
pub(crate) fn open(database: &Path, settings: Settings) -> anyhow::Result<Server> {
    if database.to_string_lossy().contains("://") {
        bail!("This version keeps its rooms in SQLite only. Give --database the path of a file.");
    }
    let folder = database.parent().unwrap_or(database);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| {
        anyhow!("The folder {} cannot be made ({error}). Choose a writable one with --data-dir.", folder.display())
    })?;
    Ok(Server::open(database, settings)?)
}

/// Completes on Ctrl-C or SIGTERM. Both are caught from the moment that this returns.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Completes on Ctrl-C.
#[cfg(not(unix))]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
