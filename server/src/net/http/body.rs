//! Reads a request's body, within a size and a time.

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use oddclusters_protocol::{Code, Refusal, printable};
use serde::de::DeserializeOwned;

use super::response::Refused;
use crate::heavy::{HeavyWork, Permit};
use crate::net::caller::Caller;

/// A small body of JSON, read into a type.
pub(super) async fn json<T: DeserializeOwned>(caller: &Caller, body: Body) -> Result<T, Refused> {
    let too_big = Refusal::new(Code::BadMessage, format!("This route takes {} bytes at most.", HeavyWork::LIGHT_BYTES));
    let (bytes, _) = read(caller, body, HeavyWork::LIGHT_BYTES, too_big).await?;
    Ok(parse(&bytes)?)
}

/// Reads a body's JSON into a type.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    const MOST_CAUSE_CHARS: usize = 300;
    serde_json::from_slice(bytes).map_err(|error| {
        let cause: String = error.to_string().chars().take(MOST_CAUSE_CHARS).collect();
        Refusal::new(Code::BadMessage, format!("That request cannot be read: {}.", printable(&cause)))
    })
}

/// The whole body. One that is announced as over `limit` is refused unread.
///
/// One that may be large first waits for its turn. Keep the permit that comes with it for as long as the bytes.
pub(super) async fn read(
    caller: &Caller,
    body: Body,
    limit: usize,
    too_big: Refusal,
) -> Result<(Vec<u8>, Option<Permit>), Refused> {
    let cut_short = |status| Refused(status, Refusal::new(Code::BadMessage, "The upload did not finish. Try again."));
    if body.size_hint().lower() > limit as u64 {
        return Err(Refused(StatusCode::PAYLOAD_TOO_LARGE, too_big));
    }
    let expected = body.size_hint().exact().map_or(limit, |bytes| bytes as usize);
    let mut permit = None;
    if expected > HeavyWork::LIGHT_BYTES {
        permit = Some(caller.services.heavy_work.receive(caller.requester, expected).await);
    }
    let reading = async {
        let mut chunks = body.into_data_stream();
        let mut bytes = Vec::with_capacity(expected);
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| cut_short(StatusCode::BAD_REQUEST))?;
            if bytes.len() + chunk.len() > limit {
                return Err(Refused(StatusCode::PAYLOAD_TOO_LARGE, too_big));
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok((bytes, permit))
    };
    let reading = tokio::time::timeout(HeavyWork::RECEIVE_TIMEOUT, reading);
    reading.await.map_err(|_| cut_short(StatusCode::REQUEST_TIMEOUT))?
}
