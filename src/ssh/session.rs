//! A visitor's session channel: its bytes in and out while their command runs, and then its exit status.

use std::future::pending;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;
use oddclusters_client_cli::{Output, Remote};
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use super::handler::window_size;
use super::visit::{ExitStatus, Visit};

/// Why the server has asked a visitor to leave.
#[derive(Clone, Copy)]
enum Dismissal {
    Idle,
    Stopping,
}

/// Runs a visitor's command with `input` as its input. Returns whether they have been sent all of its output.
pub(super) async fn run(visit: &Visit<'_>, channel: Channel<Msg>, input: DuplexStream, words: &str) -> bool {
    let (incoming, outgoing) = channel.split();
    let remote = &visit.remote;
    let has_ended = CancellationToken::new();
    let command = async {
        // The client restores the terminal as it is dropped, so the apology can be read.
        let outcome = AssertUnwindSafe(run_command(visit, incoming, input, words)).catch_unwind().await;
        let status = outcome.unwrap_or_else(|_| {
            tracing::error!("an ssh session panicked");
            remote.write_error(
                "This session has failed, by a fault of the server's. Your moves are stored. Come again.\n",
            );
            ExitStatus::Failure
        });
        has_ended.cancel();
        status
    };
    let sending = async {
        let sent = send(remote, &outgoing, &has_ended, visit.shared.gateway.patience()).await;
        remote.interrupt();
        sent
    };
    let (status, sent) = tokio::join!(command, sending);
    let closing = async {
        outgoing.exit_status(status as u32).await?;
        outgoing.eof().await?;
        outgoing.close().await
    };
    sent.is_ok() && matches!(timeout(visit.shared.gateway.patience(), closing).await, Ok(Ok(())))
}

/// Runs the command and feeds it, until it ends. If the server cut it short, the visitor is told why.
async fn run_command(visit: &Visit<'_>, incoming: ChannelReadHalf, input: DuplexStream, words: &str) -> ExitStatus {
    let idle_time = Duration::from_secs(visit.shared.gateway.settings().limits.ssh_idle_seconds.into());
    let mut running = Box::pin(visit.run(words));
    let dismissal = tokio::select! {
        status = &mut running => return status,
        () = receive(&visit.remote, incoming, input, idle_time) => Dismissal::Idle,
        () = visit.shared.stopping.cancelled() => Dismissal::Stopping,
    };
    visit.remote.interrupt();
    running.await;
    visit.remote.write_error(&match dismissal {
        Dismissal::Idle => {
            format!("Nothing was typed for {} s, so the server has ended this session.\n", idle_time.as_secs())
        }
        Dismissal::Stopping => "The server is stopping. Come again when it is back.\n".to_owned(),
    });
    ExitStatus::Failure
}

/// Passes on what the visitor sends, and returns once they have typed nothing for `idle_time`. At a terminal Ctrl-C asks
/// the client to leave, whether or not it is reading.
async fn receive(remote: &Remote, mut incoming: ChannelReadHalf, input: DuplexStream, idle_time: Duration) {
    const CTRL_C: u8 = 0x03;
    let mut input = Some(input);
    let mut idle_at = Instant::now() + idle_time;
    while let Ok(message) = timeout_at(idle_at, incoming.wait()).await {
        match message {
            Some(ChannelMsg::Data { data }) if remote.is_terminal() && data.contains(&CTRL_C) => remote.interrupt(),
            Some(ChannelMsg::Data { data }) => {
                #[cfg(debug_assertions)]
                panic_if_asked(&data);
                idle_at = Instant::now() + idle_time;
                if let Some(input) = &mut input
                    && timeout_at(idle_at, input.write_all(&data)).await.is_err()
                {
                    return;
                }
            }
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                remote.resize(window_size(col_width, row_height));
            }
            Some(ChannelMsg::Eof) => input = None,
            Some(ChannelMsg::Close) | None => {
                remote.interrupt();
                return pending().await;
            }
            Some(_) => {}
        }
    }
}

/// Sends the client's output until it `has_ended` and none is left. It fails if the visitor has gone, or takes nothing
/// for as long as `patience`.
async fn send(
    remote: &Remote,
    outgoing: &ChannelWriteHalf<Msg>,
    has_ended: &CancellationToken,
    patience: Duration,
) -> anyhow::Result<()> {
    const STANDARD_ERROR: u32 = 1;
    const PART_BYTES: usize = 16 << 10;
    loop {
        let Some(Output { bytes, is_error }) = remote.take_output() else {
            if has_ended.is_cancelled() {
                return Ok(());
            }
            has_ended.run_until_cancelled(remote.has_output()).await;
            continue;
        };
        for part in bytes.chunks(PART_BYTES).map(<[u8]>::to_vec) {
            if is_error {
                timeout(patience, outgoing.extended_data_bytes(STANDARD_ERROR, part)).await??;
            } else {
                timeout(patience, outgoing.data_bytes(part)).await??;
            }
        }
    }
}

/// Panics at the input that the server's own `ODDCLUSTERS_SSH_PANIC` names, so that a test can see what a panic ends.
#[cfg(debug_assertions)]
fn panic_if_asked(input: &[u8]) {
    let trigger = std::env::var_os("ODDCLUSTERS_SSH_PANIC");
    assert!(trigger.is_none_or(|trigger| trigger.as_encoded_bytes() != input), "a test asked for this panic");
}
