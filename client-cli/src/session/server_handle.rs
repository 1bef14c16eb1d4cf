//! A handle on a room's server, which is started inside this process if the room lives on this machine.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::RoomId;
use tokio::sync::oneshot;

use super::Serving;
use crate::backend::Backend;
use crate::error::Error;
use crate::net::{Endpoint, Network, RoomAddress};
use crate::storage::Place;

/// A server that can be connected to. One inside this process stops when this is dropped.
pub(crate) struct ServerHandle {
    pub(crate) server: Endpoint,
    /// Where the room lives, with the port that was really bound.
    pub(crate) place: Place,
    /// Set while another terminal holds the port: the backend that will host the room once that is free.
    standby: Option<Arc<dyn Backend>>,
    _stop: Option<oneshot::Sender<()>>,
}

impl ServerHandle {
    /// Opens a guest's handle on a place's server, and starts that server if the place is on this machine.
    pub(crate) fn open(backend: &dyn Backend, network: &Network, place: &Place) -> Result<Self, Error> {
        let listen = match place {
            Place::Remote(server) => {
                let server = network.endpoint(server.clone());
                return Ok(Self { server, place: place.clone(), standby: None, _stop: None });
            }
            Place::Hosted(listen) => Some(*listen),
            Place::Private => None,
        };
        let (stop, stopped) = oneshot::channel();
        let bound = backend.serve(listen, stopped).map_err(Error::Other)?;
        let place = if *place == Place::Private { Place::Private } else { Place::Hosted(bound) };
        Ok(Self { server: network.endpoint(bound.into()), place, standby: None, _stop: Some(stop) })
    }

    /// Serves a hosted room privately for as long as another terminal holds its port.
    pub(crate) fn standby(backend: &Arc<dyn Backend>, network: &Network, listen: SocketAddr) -> Result<Self, Error> {
        let private = Self::open(&**backend, network, &Place::Private)?;
        Ok(Self { place: Place::Hosted(listen), standby: Some(Arc::clone(backend)), ..private })
    }

    /// Whether this process serves the room, and to whom.
    pub(super) fn serving(&self) -> Serving {
        match self.place {
            Place::Remote(_) => Serving::No,
            Place::Hosted(_) if self.standby.is_none() => Serving::Network,
            Place::Hosted(_) | Place::Private => Serving::Privately,
        }
    }

    /// A room's address on this server. A local server is left out of it, since its port may differ next time.
    pub(crate) fn address(&self, room: RoomId) -> RoomAddress {
        RoomAddress {
            room,
            server: matches!(self.place, Place::Remote(_)).then(|| self.server.url.clone()),
            code: None,
        }
    }

    /// On standby, waits until the other terminal frees the port, and then hosts the room there. Otherwise it never
    /// completes. It is safe to cancel.
    pub(crate) async fn take_over(&mut self) {
        const PAUSE: Duration = Duration::from_millis(500);
        let Some(backend) = self.standby.clone() else { return pending().await };
        loop {
            tokio::time::sleep(PAUSE).await;
            if let Ok(hosted) = Self::open(&*backend, &self.server.network, &self.place) {
                *self = hosted;
                return;
            }
        }
    }
}
