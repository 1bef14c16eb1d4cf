//! Serves the browser client. It knows no room, so a program that previews a link takes and learns nothing.

use axum::Router;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use oddclusters_client_web::Asset;

use super::qr;
use super::response::uncached;

/// The page at each of its addresses, and what it loads.
pub(super) fn router() -> Router {
    let page =
        |depth: usize| get(move |request: HeaderMap| async move { send(Asset::PAGES[depth], "no-cache", &request) });
    Router::new()
        .route("/", page(0))
        .route("/study", page(0))
        .route("/r/{id}", page(1))
        .route("/r/{id}/", page(2))
        .route("/me/{screen}", page(1))
        .route("/p/{name}", page(1))
        .route("/ladder/{game}", page(1))
        .route("/t/{id}", page(1))
        .route("/t/{id}/{screen}", page(2))
        // A page that stayed open across an upgrade asks under its old version.
        .route("/assets/{version}/qr", post(qr::draw))
        .route("/assets/{version}/{*path}", get(asset))
}

/// One file of this version, which a cache may keep for ever.
async fn asset(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    match Asset::find(&path).filter(|_| version == Asset::VERSION) {
        Some(asset) => send(asset, "public, max-age=31536000, immutable", &request),
        None => uncached((StatusCode::NOT_FOUND, "This server has no such file. Reload the page.\n")),
    }
}

/// A file, compressed if the request allows it.
fn send(asset: Asset, caching: &'static str, request: &HeaderMap) -> Response {
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
        connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
        require-trusted-types-for 'script'; trusted-types 'none'";
    let headers = [
        (header::CONTENT_TYPE, asset.media_type()),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    if accepts_gzip(request) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], asset.gzip).into_response()
    } else {
        (headers, asset.plain).into_response()
    }
}

/// Whether `Accept-Encoding` names gzip, and does not give it a weight of 0.
fn accepts_gzip(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = weight.split_once('=').and_then(|(_, number)| number.trim().parse::<f32>().ok());
        coding.trim().eq_ignore_ascii_case("gzip") && weight.is_none_or(|weight| weight > 0.0)
    })
}
