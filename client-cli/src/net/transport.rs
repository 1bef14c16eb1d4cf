//! A byte stream to a server, with TLS where its address asks for it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto};
use tokio_util::either::Either;

use crate::{Error, ServerUrl};

/// A connection, plain or encrypted.
pub(super) type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

/// Connects, or says why not within a few seconds.
pub(super) async fn connect(server: &ServerUrl) -> Result<Stream, Error> {
    const PATIENCE: Duration = Duration::from_secs(5);
    let connecting = async {
        let tcp = TcpStream::connect(server.endpoint()).await?;
        tcp.set_nodelay(true)?;
        Ok(if server.is_secure() { Either::Right(Box::new(encrypt(tcp, server).await?)) } else { Either::Left(tcp) })
    };
    let connected = tokio::time::timeout(PATIENCE, connecting).await.unwrap_or(Err(io::ErrorKind::TimedOut.into()));
    connected.map_err(|error: io::Error| Error::Unreachable { server: server.clone(), cause: error.to_string() })
}

/// Checks the server's certificate against the system's roots.
async fn encrypt(tcp: TcpStream, server: &ServerUrl) -> io::Result<TlsStream<TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with only a C compiler")]
    let config = ClientConfig::builder_with_provider(crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name = ServerName::try_from(server.endpoint().0.to_owned()).map_err(io::Error::other)?;
    TlsConnector::from(Arc::new(config)).connect(name, tcp).await
}
