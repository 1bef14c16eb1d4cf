//! A byte stream to a server, with TLS where its address asks for it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{self, CertificateError, ClientConfig, RootCertStore, crypto};
use tokio_util::either::Either;

use super::address::ServerUrl;
use super::endpoint::Endpoint;
use super::network::Network;
use crate::error::Error;

/// A connection across a network, or inside this process.
pub(super) type Stream = Either<NetworkStream, DuplexStream>;

/// A connection across a network, plain or encrypted.
type NetworkStream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

/// Connects to a server, if the endpoint's network leads there.
pub(super) async fn connect(Endpoint { url, network, .. }: &Endpoint) -> Result<Stream, Error> {
    match network {
        Network::Open => dial(url).await.map(Either::Left),
        Network::Only(server) if server.url.is_same(url) => Ok(Either::Right((server.connect)()?)),
        _ => Err(Error::Other(format!("{url} is another server, which cannot be reached from here."))),
    }
}

/// Connects across the network, or says why not within a few seconds.
async fn dial(server: &ServerUrl) -> Result<NetworkStream, Error> {
    const TIMEOUT: Duration = Duration::from_secs(5);
    let connecting = async {
        let tcp = TcpStream::connect(server.endpoint()).await?;
        tcp.set_nodelay(true)?;
        Ok(if server.is_secure() { Either::Right(Box::new(encrypt(tcp, server).await?)) } else { Either::Left(tcp) })
    };
    let connected = tokio::time::timeout(TIMEOUT, connecting).await.unwrap_or(Err(io::ErrorKind::TimedOut.into()));
    connected.map_err(|error| connect_error(&error, server))
}

/// Sorts a failure to connect: nothing is there, its certificate is bad, or it does not speak TLS.
fn connect_error(error: &io::Error, server: &ServerUrl) -> Error {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(fault)) => untrusted(fault, server),
        Some(rustls::Error::InvalidMessage(_)) => Error::WrongService {
            server: server.to_string(),
            cause: "it does not speak TLS, so its address may start with http://".into(),
        },
        Some(_) => Error::WrongService { server: server.to_string(), cause: error.to_string() },
        None => Error::Unreachable { authority: server.authority(), cause: error.to_string() },
    }
}

/// The error for a bad certificate, with advice on who can fix it.
fn untrusted(fault: &CertificateError, server: &ServerUrl) -> Error {
    use CertificateError::{BadSignature, ExpiredContext, NotValidForNameContext, NotValidYetContext, UnknownIssuer};
    let (fault, advice) = match fault {
        UnknownIssuer | BadSignature => (
            "is from no authority that this machine trusts".into(),
            "If its owner runs an authority of their own, set SSL_CERT_FILE to that authority's certificate.",
        ),
        NotValidForNameContext { .. } => ("is for another name".into(), "Use the address that its owner gave you."),
        ExpiredContext { .. } | NotValidYetContext { .. } => {
            ("is not valid today".into(), "Check this machine's date, and then tell the server's owner.")
        }
        other => (format!("cannot be used ({other})"), "Tell the server's owner."),
    };
    Error::Untrusted { authority: server.authority(), fault, advice }
}

/// Starts TLS on a stream, and checks the server's certificate against the system's roots.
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
