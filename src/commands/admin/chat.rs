//! `admin chat`: what was said in a room.

use oddclusters_protocol::RoomId;
use oddclusters_server::{Admin, ChatEntry, Database};

use super::wording::{counted, person, time};

/// A line for each line of a room's chat, with its time, seat and speaker, and then their number.
pub(super) async fn lines(database: &Database, room: RoomId) -> anyhow::Result<Vec<String>> {
    let chat = Admin::open(database, true).await?.chat(room).await?;
    let line = |ChatEntry { at, seat, speaker, text }: &ChatEntry| {
        format!("{}  {seat}  {}: {text}", time(*at), person(speaker.as_ref()))
    };
    let total = format!("{} of chat in room {room}.", counted(chat.len() as u64, "line"));
    Ok(chat.iter().map(line).chain([total]).collect())
}
