//! Runs the terminal client, and lends it a private server and the engine.

mod backend;
mod settings;

use oddclusters_client_cli::{Client, Command, Surroundings};
use tokio_util::task::TaskTracker;

use self::backend::InProcess;
use self::settings::client_settings;
use crate::cli::Args;
use crate::server;
use crate::system::folders;

/// Runs one of the client's commands, and then lets any server that it started finish its writes.
pub(crate) async fn run(args: Args, command: Command) -> anyhow::Result<()> {
    let data_dir = folders::data_dir(args.data_dir.as_deref())?;
    let servers = TaskTracker::new();
    let backend = InProcess {
        database: server::database_in(&data_dir),
        settings: server::settings(&args),
        servers: servers.clone(),
    };
    let surroundings = Surroundings::local(data_dir.clone(), args.config.clone().or_else(folders::usual_config_file));
    let settings = client_settings(args, &data_dir, &surroundings)?;
    let outcome = oddclusters_client_cli::run(Client::new(settings, surroundings, Box::new(backend)), command).await;
    servers.close();
    servers.wait().await;
    Ok(outcome?)
}
