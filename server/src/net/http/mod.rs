//! HTTP: the API's routes, the browser client's files, and the handshake of a WebSocket.

mod account;
mod body;
mod cookies;
mod guest_seats;
mod known_device;
mod lists;
mod origin;
mod page;
mod qr;
mod records;
mod response;
mod routes;
mod signing_in;
mod study;
mod tournament_files;
mod tournaments;
mod visitor;

pub(super) use self::response::Refused;
pub(super) use self::routes::router;
