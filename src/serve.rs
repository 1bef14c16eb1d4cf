//! `serve`: the lasting server.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::anyhow;
use oddclusters_client_cli::disk;
use oddclusters_server::{Database, Server, Settings};
use tokio_util::task::AbortOnDropHandle;

use crate::serve_args::{LogFormat, ServeOptions};
use crate::{listen, system};

/// Serves until the process is told to stop.
pub(crate) async fn run(options: ServeOptions, database: &Database, settings: Settings) -> anyhow::Result<()> {
    start_log(&options);
    let ServeOptions { listen, metrics_listen, public_url, mut limits, .. } = options;
    let listener = listen::bind(listen.unwrap_or_default().or(Ipv4Addr::LOCALHOST), "--listen")?;
    let scrapes =
        metrics_listen.map(|address| listen::bind(address.or(Ipv4Addr::LOCALHOST), "--metrics-listen")).transpose()?;
    let (address, max_connections) = (listener.local_addr()?, system::make_room_for(limits.max_connections));
    limits.max_connections = max_connections;
    let mut greeting = format!("listening on http://{address}\n");
    if let Some(scrapes) = &scrapes {
        greeting += &format!("metrics on http://{}/metrics\n", scrapes.local_addr()?);
    }
    if let Some(url) = &public_url {
        greeting += &format!("Players open {url}/\n");
    } else if address.ip().is_loopback() {
        greeting += &format!("Only this machine can connect. To let others, use --listen 0.0.0.0:{}\n", address.port());
    }
    if let Database::File(path) = database {
        make_folder_of(path)?;
    }
    let server = Server::open(database, Settings { public_url, limits, ..settings }).await?;
    let stop = system::stop_signal()?;
    let _metrics = scrapes.map(|scrapes| AbortOnDropHandle::new(tokio::spawn(server.serve_metrics(scrapes))));
    io::stdout().write_all(greeting.as_bytes()).map_err(crate::dispatch::closed_output)?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, max_connections, "serving");
    server.run(listener, stop).await;
    tracing::info!("stopped");
    Ok(())
}

/// Sends this program's events to standard error. Its libraries' are left out, since they may quote what they carry.
fn start_log(options: &ServeOptions) {
    use tracing_subscriber::prelude::*;
    let log = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let log = match options.log_format {
        LogFormat::Text => log.boxed(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).boxed(),
    };
    let own = tracing_subscriber::filter::Targets::new().with_target("oddclusters", options.log_level);
    tracing_subscriber::registry().with(log).with(own).init();
}

/// Makes a database's folder, private to this user, if there is none.
pub(crate) fn make_folder_of(database: &Path) -> anyhow::Result<()> {
    let folder = disk::folder_of(database);
    disk::make_private_folder(folder).map_err(|error| {
        anyhow!("The folder {} cannot be made ({error}). Choose a writable one with --data-dir.", folder.display())
    })
}
