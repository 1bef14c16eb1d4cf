//! `serve`: the lasting server.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};

use oddclusters_client_cli::ServerUrl;
use oddclusters_server::{Club, Database, PublicUrl, Server, Settings};
use tokio_util::task::AbortOnDropHandle;

use crate::cli::{Args, LogFormat, ServeOptions};
use crate::server;
use crate::ssh::{HostKey, SshServer};
use crate::system::output::stdout_error;
use crate::system::process;

/// Serves until the process is told to stop.
pub(super) async fn run(args: &Args, options: ServeOptions) -> anyhow::Result<()> {
    let database = server::database(&options.database, args)?;
    let club = Club::new(args.key.as_deref(), options.no_chat, options.max_level).allowing_study(!options.no_study);
    let club = club.admitting(options.sign_up.map(Into::into), options.no_guests).map_err(anyhow::Error::msg)?;
    start_log(&options);
    let ServeOptions { listen, ssh_listen, metrics_listen, public_url, mut limits, .. } = options;
    let listener = server::bind(listen.unwrap_or_default().with_default_ip(Ipv4Addr::LOCALHOST), "--listen")?;
    let metrics_listener = match metrics_listen {
        Some(listen) => Some(server::bind(listen.with_default_ip(Ipv4Addr::LOCALHOST), "--metrics-listen")?),
        None => None,
    };
    let ssh_listener = ssh_listen.map(|listen| server::bind(listen.for_ssh(), "--ssh-listen")).transpose()?;
    let address = listener.local_addr()?;
    let max_connections = process::raise_open_file_limit(limits.max_connections);
    limits.max_connections = max_connections;
    let advice = advice(address, public_url.as_ref());
    if let Database::File(path) = &database {
        server::make_folder_of(path)?;
    }
    let server = Server::open(&database, Settings { public_url, limits, club, ..server::settings(args) }).await?;
    let stop = process::stop_signal()?;
    let mut banner = format!("listening on http://{address}\n");
    let mut ssh = None;
    if let Some(listener) = ssh_listener {
        let gateway = server.ssh_gateway();
        let file = if let Database::File(path) = &database { Some(path.as_path()) } else { None };
        let host_key = HostKey::of(&gateway, file).await?;
        banner +=
            &format!("listening on ssh://{}\nThe ssh host key is {}\n", listener.local_addr()?, host_key.fingerprint());
        ssh = Some(SshServer::start(listener, gateway, &host_key, address)?);
    }
    if let Some(listener) = &metrics_listener {
        banner += &format!("metrics on http://{}/metrics\n", listener.local_addr()?);
    }
    let _metrics =
        metrics_listener.map(|listener| AbortOnDropHandle::new(tokio::spawn(server.serve_metrics(listener))));
    io::stdout().write_all((banner + &advice).as_bytes()).map_err(stdout_error)?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, max_connections, "serving");
    server.run(listener, SshServer::stop_after(ssh, stop)).await;
    tracing::info!("stopped");
    Ok(())
}

/// The line that says how players reach a server that listens at this address. It is empty if there is no network.
fn advice(address: SocketAddr, public_url: Option<&PublicUrl>) -> String {
    match public_url {
        Some(url) => format!("Players open {url}/\n"),
        None if address.ip().is_loopback() => {
            format!("Only this machine can connect. To let others, use --listen 0.0.0.0:{}\n", address.port())
        }
        None => ServerUrl::leading_to(address).first().map(|url| format!("Players open {url}/\n")).unwrap_or_default(),
    }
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
