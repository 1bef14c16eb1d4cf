//! Single HTTP requests, for what needs no seat.

use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use oddclusters_protocol::ServerMessage;
use serde::de::DeserializeOwned;
use tokio_util::task::AbortOnDropHandle;

use super::address::ServerUrl;
use super::transport::{self, Stream};
use crate::error::Error;

/// Sends a GET, and returns the body of a successful answer.
pub(crate) async fn get(server: &ServerUrl, route: &str) -> Result<String, Error> {
    const TIMEOUT: Duration = Duration::from_secs(10);
    let exchange = exchange(transport::connect(server).await?, server, route);
    let answer = tokio::time::timeout(TIMEOUT, exchange).await.unwrap_or_else(|late| Err(late.into()));
    match answer.map_err(|cause| Error::Lost { authority: server.authority(), cause: cause.to_string() })? {
        (StatusCode::OK, body) => Ok(body),
        (status, body) => Err(match ServerMessage::decode(&body) {
            Ok(ServerMessage::Error(refusal)) => refusal.into(),
            _ => Error::WrongService { server: server.to_string(), cause: status.to_string() },
        }),
    }
}

/// Sends a GET, and parses the answer as JSON.
pub(crate) async fn get_json<T: DeserializeOwned>(server: &ServerUrl, route: &str) -> Result<T, Error> {
    let body = get(server, route).await?;
    serde_json::from_str(&body)
        .map_err(|cause| Error::WrongService { server: server.to_string(), cause: cause.to_string() })
}

/// Sends the request, and reads an answer of bounded size.
async fn exchange(
    stream: Stream,
    server: &ServerUrl,
    route: &str,
) -> Result<(StatusCode, String), Box<dyn std::error::Error + Send + Sync>> {
    const MAX_BYTES: usize = 4 << 20;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    let _driver = AbortOnDropHandle::new(tokio::spawn(connection));
    let request = Request::get(server.route(route)).header(header::HOST, server.authority()).body(String::new())?;
    let (head, body) = sender.send_request(request).await?.into_parts();
    let body = Limited::new(body, MAX_BYTES).collect().await?.to_bytes();
    Ok((head.status, String::from_utf8(body.into())?))
}
