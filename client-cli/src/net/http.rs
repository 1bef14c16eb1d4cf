//! Single HTTP requests, for what needs no seat.

use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::{Method, Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use oddclusters_protocol::ServerMessage;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::task::AbortOnDropHandle;

use super::endpoint::Endpoint;
use super::transport::{self, Stream};
use crate::error::Error;

/// How large an answer may be, and how long it may take.
#[derive(Clone, Copy)]
struct Bounds {
    bytes: usize,
    time: Duration,
}

impl Bounds {
    const USUAL: Self = Self { bytes: 4 << 20, time: Duration::from_secs(10) };
    /// For a request that may wait its turn to have a password hashed.
    const POST: Self = Self { time: Duration::from_secs(60), ..Self::USUAL };
    const DOWNLOAD: Self = Self { bytes: 256 << 20, time: Duration::from_secs(300) };
}

impl Endpoint {
    /// Sends a GET, and returns the body of a successful answer.
    pub(crate) async fn get(&self, route: &str) -> Result<String, Error> {
        self.request(Method::GET, route, String::new(), Bounds::USUAL).await
    }

    /// Sends a GET, and parses the answer as JSON.
    pub(crate) async fn get_json<T: DeserializeOwned>(&self, route: &str) -> Result<T, Error> {
        self.parse(&self.get(route).await?)
    }

    /// Sends a GET whose answer may wait for the computer, and parses that as JSON.
    pub(crate) async fn get_slow_json<T: DeserializeOwned>(&self, route: &str) -> Result<T, Error> {
        self.parse(&self.download(route).await?)
    }

    /// Sends a GET whose answer may be large and slow.
    pub(crate) async fn download(&self, route: &str) -> Result<String, Error> {
        self.request(Method::GET, route, String::new(), Bounds::DOWNLOAD).await
    }

    /// Sends a POST of JSON, and parses the answer. An empty one reads as `()`.
    pub(crate) async fn post<T: DeserializeOwned>(&self, route: &str, body: &impl Serialize) -> Result<T, Error> {
        let body = serde_json::to_string(body).expect("a request is valid JSON");
        let answer = self.request(Method::POST, route, body, Bounds::POST).await?;
        self.parse(if answer.is_empty() { "null" } else { &answer })
    }

    /// Sends a POST of a text as it is, and parses the answer, which may be several times as large.
    pub(crate) async fn post_text<T: DeserializeOwned>(&self, route: &str, text: &str) -> Result<T, Error> {
        self.parse(&self.request(Method::POST, route, text.to_owned(), Bounds::DOWNLOAD).await?)
    }

    /// Sends a PUT with no body.
    pub(crate) async fn put(&self, route: &str) -> Result<(), Error> {
        self.request(Method::PUT, route, String::new(), Bounds::USUAL).await.map(drop)
    }

    /// Sends a PUT of JSON.
    pub(crate) async fn put_json(&self, route: &str, body: &impl Serialize) -> Result<(), Error> {
        let body = serde_json::to_string(body).expect("a request is valid JSON");
        self.request(Method::PUT, route, body, Bounds::USUAL).await.map(drop)
    }

    /// Sends a DELETE.
    pub(crate) async fn delete(&self, route: &str) -> Result<(), Error> {
        self.request(Method::DELETE, route, String::new(), Bounds::USUAL).await.map(drop)
    }

    /// Reads an answer as JSON.
    pub(crate) fn parse<T: DeserializeOwned>(&self, body: &str) -> Result<T, Error> {
        serde_json::from_str(body)
            .map_err(|cause| Error::WrongService { server: self.url.to_string(), cause: cause.to_string() })
    }

    /// Sends a request, and returns the body of a successful answer.
    async fn request(&self, method: Method, route: &str, body: String, bounds: Bounds) -> Result<String, Error> {
        let exchange = self.exchange(transport::connect(self).await?, method, route, body, bounds.bytes);
        let answer = tokio::time::timeout(bounds.time, exchange).await.unwrap_or_else(|late| Err(late.into()));
        match answer.map_err(|cause| Error::Lost { authority: self.url.authority(), cause: cause.to_string() })? {
            (status, body) if status.is_success() => Ok(body),
            (status, body) => Err(match ServerMessage::decode(&body) {
                Ok(ServerMessage::Error(refusal)) => self.error(refusal),
                _ => Error::WrongService { server: self.url.to_string(), cause: status.to_string() },
            }),
        }
    }

    /// Sends the request, and reads an answer of bounded size.
    async fn exchange(
        &self,
        stream: Stream,
        method: Method,
        route: &str,
        body: String,
        max_bytes: usize,
    ) -> Result<(StatusCode, String), Box<dyn std::error::Error + Send + Sync>> {
        let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        let _driver = AbortOnDropHandle::new(tokio::spawn(connection));
        let mut request =
            Request::builder().method(method).uri(self.url.route(route)).header(header::HOST, self.url.authority());
        if let Some(authorization) = self.authorization() {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        if !body.is_empty() {
            request = request.header(header::CONTENT_TYPE, "application/json");
        }
        let (head, body) = sender.send_request(request.body(body)?).await?.into_parts();
        let body = Limited::new(body, max_bytes).collect().await?.to_bytes();
        Ok((head.status, String::from_utf8(body.into())?))
    }
}

/// A text, such as a player's name, as one segment of a path or one value of a query.
pub(crate) fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
