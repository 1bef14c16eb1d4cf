//! Turns an HTTP request into a WebSocket.

use axum::body::Body;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use tungstenite::handshake::server::create_response_with_body;

use super::frames::Frames;
use super::socket::Socket;
use super::transport::Transport;
use crate::net::caller::Caller;
use crate::net::listener::Stream;
use crate::players::Session;

/// Answers a handshake, and serves the socket afterwards. axum's own WebSocket would not give its stream back, which
/// [`Frames`] needs.
pub(crate) fn upgrade(mut request: Request, caller: Caller, session: Option<Session>) -> Response {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(fault) if request.method() == Method::GET => {
            return (StatusCode::BAD_REQUEST, fault.to_string()).into_response();
        }
        Err(fault) => return (StatusCode::METHOD_NOT_ALLOWED, fault.to_string()).into_response(),
    };
    let upgrading = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let Ok(upgraded) = upgrading.await else { return };
        let parts = upgraded.downcast::<TokioIo<Stream>>().expect("the listener serves only its own streams");
        let services = &caller.services;
        let early = parts.read_buf.to_vec();
        let transport = Transport::new(parts.io.into_inner(), early, services.heavy_work.clone(), caller.requester);
        let frames = Frames::new(transport, services.settings.limits.max_message_bytes as usize);
        // In a task of its own, the socket does not keep the memory of its handshake.
        services.shutdown.tasks.clone().spawn(Box::new(Socket::new(frames, caller, session)).run());
    });
    response
}
