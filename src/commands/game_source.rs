//! Finds the game that `replay` or `analyse` is given: in a file, in a room, or in a link to the study board.

use anyhow::anyhow;
use oddclusters_client_cli::{RoomAddress, Source};

use crate::cli::{Args, FileOptions};
use crate::client;

/// The source that the options name. A file comes first, so that one may have any name. A room's game is fetched here.
pub(super) async fn find(args: &Args, options: FileOptions) -> anyhow::Result<Source> {
    let mut source = options.saved.into_source(options.game);
    let Some(name) = source.file.to_str().filter(|_| !source.file.exists()) else { return Ok(source) };
    // A mistyped path such as `games/r/otherone` must not be taken for the address of a server.
    let is_link = name.contains(':') && name.contains('/');
    match name.parse::<RoomAddress>() {
        Ok(address) if is_link => source.text = Some(client::record_to_study(args, &address).await?),
        Ok(address) if !name.contains('/') => {
            let neither = |error| anyhow!("{name} does not exist as a file, so it was taken for a room's ID. {error}");
            source.text = Some(client::record_to_study(args, &address).await.map_err(neither)?);
        }
        _ if name.contains("study#") => source.text = Some(name.to_owned()),
        _ => {}
    }
    Ok(source)
}
