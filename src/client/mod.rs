//! Runs the terminal client, and lends it a private server and the engine.

mod backend;
mod settings;

use oddclusters_client_cli::{Client, Command, Error, RoomAddress, Surroundings};
use tokio_util::task::TaskTracker;

use self::backend::InProcess;
use self::settings::client_settings;
use crate::cli::Args;
use crate::server;
use crate::system::folders;

/// Runs one of the client's commands.
pub(crate) async fn run(args: Args, command: Command) -> anyhow::Result<()> {
    with_client(&args, async |client| oddclusters_client_cli::run(client, command).await).await
}

/// Fetches the saved game of a room, unless two people are still playing it.
pub(crate) async fn record_to_study(args: &Args, address: &RoomAddress) -> anyhow::Result<String> {
    with_client(args, async |client| client.record_to_study(address).await).await
}

/// Gives a job a client, and afterwards lets any server that it started finish its writes.
async fn with_client<T>(args: &Args, job: impl AsyncFnOnce(Client) -> Result<T, Error>) -> anyhow::Result<T> {
    let data_dir = folders::data_dir(args.data_dir.as_deref())?;
    let servers = TaskTracker::new();
    let mut backend = InProcess {
        database: server::database_in(&data_dir),
        settings: server::settings(args),
        servers: servers.clone(),
        ssh: None,
    };
    let ssh = match args.hosted_ssh {
        Some(address) => Some(backend.listen_for_ssh(address).await?),
        None => None,
    };
    let surroundings = Surroundings::local(data_dir.clone(), args.config.clone().or_else(folders::usual_config_file));
    let settings = client_settings(args, &data_dir, &surroundings, ssh)?;
    let outcome = job(Client::new(settings, surroundings, Box::new(backend))).await;
    servers.close();
    servers.wait().await;
    Ok(outcome?)
}
