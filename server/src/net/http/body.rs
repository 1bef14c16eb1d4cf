//! Reads a request's body, within a size and a time.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use oddclusters_protocol::{Code, Refusal};

use super::response::Refused;

/// The whole body. One that is announced as over `limit` is refused unread.
pub(super) async fn read(body: Body, limit: usize, too_big: Refusal) -> Result<Vec<u8>, Refused> {
    const TIMEOUT: Duration = Duration::from_secs(60);
    let cut_short = |status| Refused(status, Refusal::new(Code::BadMessage, "The upload did not finish. Try again."));
    if body.size_hint().lower() > limit as u64 {
        return Err(Refused(StatusCode::PAYLOAD_TOO_LARGE, too_big));
    }
    let reading = async {
        let mut chunks = body.into_data_stream();
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| cut_short(StatusCode::BAD_REQUEST))?;
            if bytes.len() + chunk.len() > limit {
                return Err(Refused(StatusCode::PAYLOAD_TOO_LARGE, too_big));
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    tokio::time::timeout(TIMEOUT, reading).await.map_err(|_| cut_short(StatusCode::REQUEST_TIMEOUT))?
}
