//! One ssh connection, from its first byte to its last.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use oddclusters_client_cli::Remote;
use oddclusters_server::{Settings, SshAdmission};
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::handler::{Handler, Request};
use super::host_key::HostKey;
use super::throttle::Throttled;
use super::visit::Visit;
use super::{Shared, session};

/// The first line that the server sends.
pub(super) fn greeting() -> &'static str {
    "SSH-2.0-oddclusters"
}

/// How the protocol is spoken: with small buffers, one channel, and no timer that runs for an idle visitor.
pub(super) fn config(host_key: &HostKey, settings: &Settings) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard(greeting().into());
    config.keys = vec![host_key.0.clone()];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive].as_slice().into();
    // Any key is let in, so a refusal has nothing to hide.
    config.auth_rejection_time = Duration::ZERO;
    config.max_channels = 1;
    config.window_size = 32 << 10;
    config.maximum_packet_size = 16 << 10;
    config.inactivity_timeout = None;
    // On Linux the kernel notices a lost link.
    config.keepalive_interval = (!cfg!(target_os = "linux")).then_some(settings.heartbeat);
    config
}

/// Logs a visitor in, and runs their one command. Returning closes the connection.
pub(super) async fn serve(stream: std::net::TcpStream, admission: SshAdmission, shared: &Shared) -> anyhow::Result<()> {
    let login_time = Duration::from_secs(shared.gateway.settings().limits.ssh_login_seconds.into());
    let deadline = Instant::now() + login_time;
    let local = stream.local_addr()?;
    let (receiving, sending) = TcpStream::from_std(stream)?.into_split();
    let stream = tokio::io::join(Throttled::new(receiving), sending);
    let (started, request) = oneshot::channel();
    let greeting = russh::server::start_stream(Arc::clone(&shared.protocol), stream, Handler::new(started));
    let (_, protocol) = timeout_at(deadline, greeting).await.context("it sent no greeting")??;
    let mut protocol = Box::pin(protocol);
    let Request { identity, channel, mut variables, window, words } = tokio::select! {
        ended = &mut protocol => return Ok(ended?),
        Ok(request) = request => request,
        () = sleep_until(deadline) => bail!("it started no command in time"),
        () = shared.stopping.cancelled() => return Ok(()),
    };

    // PuTTY and Windows send no locale, and their terminals take UTF-8.
    variables.entry("LANG".to_owned()).or_insert_with(|| "C.UTF-8".to_owned());
    let (remote, input) = Remote::new(variables, window);
    let visitor = admission.identify(identity.as_str()).into();
    let visit = Visit { shared, remote: Arc::clone(&remote), visitor, identity, local };
    let mut session = pin!(session::run(&visit, channel, input, &words));
    tokio::select! {
        is_delivered = &mut session => {
            if is_delivered {
                // The client closes the connection once it has read all. Closing first could lose the end.
                _ = timeout(shared.gateway.patience(), protocol).await;
            }
            Ok(())
        }
        ended = &mut protocol => {
            drop(protocol);
            remote.interrupt();
            session.await;
            Ok(ended?)
        }
    }
}
