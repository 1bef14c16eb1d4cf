//! HTTP: the API's routes, the browser client's files, and the handshake of a WebSocket.

mod body;
mod origin;
mod page;
mod qr;
mod records;
mod response;
mod routes;

pub(super) use self::response::Refused;
pub(super) use self::routes::router;
