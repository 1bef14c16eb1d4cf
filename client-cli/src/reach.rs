//! The way to a room's server, which is started inside this process if the room lives here.

use std::future::pending;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use oddclusters_protocol::RoomId;
use tokio::sync::oneshot;

use crate::book::Place;
use crate::{Backend, Error, RoomAddress, ServerUrl};

/// A server that can be connected to. One inside this process stops when this is dropped.
pub(crate) struct Reach {
    pub(crate) server: ServerUrl,
    /// Where the room lives, with the port that was really bound.
    pub(crate) place: Place,
    /// What hosts the room as soon as another terminal lets go of its port.
    standby: Option<Rc<dyn Backend>>,
    _stop: Option<oneshot::Sender<()>>,
}

impl Reach {
    /// Starts the server of a place that is on this machine.
    pub(crate) fn new(backend: &dyn Backend, place: &Place) -> Result<Self, Error> {
        let listen = match place {
            Place::Remote(server) => {
                return Ok(Self { server: server.clone(), place: place.clone(), standby: None, _stop: None });
            }
            Place::Hosted(listen) => *listen,
            Place::Private => (Ipv4Addr::LOCALHOST, 0).into(),
        };
        let (stop, stopped) = oneshot::channel();
        let bound = backend.serve(listen, stopped).map_err(Error::Said)?;
        let place = if *place == Place::Private { Place::Private } else { Place::Hosted(bound) };
        Ok(Self { server: bound.into(), place, standby: None, _stop: Some(stop) })
    }

    /// Serves a hosted room privately for as long as another terminal holds its port.
    pub(crate) fn standing_by(backend: &Rc<dyn Backend>, listen: SocketAddr) -> Result<Self, Error> {
        let private = Self::new(&**backend, &Place::Private)?;
        Ok(Self { place: Place::Hosted(listen), standby: Some(Rc::clone(backend)), ..private })
    }

    /// A room here, as this machine would name it again.
    pub(crate) fn address(&self, room: RoomId) -> RoomAddress {
        RoomAddress { room, server: matches!(self.place, Place::Remote(_)).then(|| self.server.clone()), code: None }
    }

    /// Completes once the awaited port is served from here, and never if none is awaited. It is safe to cancel.
    pub(crate) async fn take_over(&mut self) {
        const PAUSE: Duration = Duration::from_millis(500);
        let Some(backend) = self.standby.clone() else { return pending().await };
        loop {
            tokio::time::sleep(PAUSE).await;
            if let Ok(hosted) = Self::new(&*backend, &self.place) {
                return *self = hosted;
            }
        }
    }
}
