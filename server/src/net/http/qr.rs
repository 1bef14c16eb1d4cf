//! QR codes for the page, which so need not carry an encoder. This is no part of the API.

use axum::Extension;
use axum::Json;
use axum::body::Body;
use axum::response::Response;
use oddclusters_protocol::{Code, Refusal};
use qrcode::QrCode;

use super::body;
use super::response::{Refused, uncached};
use crate::net::caller::Caller;

/// The code of a short text, as rows of `#` and `.` with no margin.
pub(super) async fn draw(Extension(caller): Extension<Caller>, text: Body) -> Result<Response, Refused> {
    const MAX_BYTES: usize = 256;
    let too_long = || Refusal::new(Code::BadMessage, format!("A QR code here holds at most {MAX_BYTES} bytes."));
    let (text, _) = body::read(&caller, text, MAX_BYTES, too_long()).await?;
    let code = tokio::task::spawn_blocking(|| QrCode::new(text).ok()).await.ok().flatten().ok_or_else(too_long)?;
    let row = |y| (0..code.width()).map(|x| code[(x, y)].select('#', '.')).collect::<String>();
    Ok(uncached(Json((0..code.width()).map(row).collect::<Vec<_>>())))
}
