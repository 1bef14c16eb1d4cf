//! `POST /api/v1/guest/seats`: keeps a copy of a guest's seats in a cookie, for the page alone.
//!
//! Safari erases what a script has stored after a week away, but not a cookie that a server has set. The server itself
//! stores nothing for this, so it still knows no token.

use axum::Json;
use axum::body::Body;
use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use oddclusters_protocol::{RoomId, Seat, Token};
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::body;
use super::cookies::{Lifetime, Purpose};
use super::response::{Refused, uncached};
use super::visitor::Visitor;

/// What a guest holds in one room.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct KeptSeat {
    room: RoomId,
    token: Token,
    /// The sides that the token opens. Without them the page could not tell a win from a loss.
    #[serde(default)]
    seats: Vec<Seat>,
}

/// What the page wants changed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    /// Seats to add, or to make the most recent. The last is the most recent of all.
    keep: Vec<KeptSeat>,
    forget: Vec<RoomId>,
}

/// The seats in a cookie, the oldest first.
struct Seats(Vec<KeptSeat>);

impl Seats {
    /// As many as leave the response's headers within the 4 KiB that nginx allows by default.
    const MOST: usize = 100;
    /// The bytes of a room's ID.
    const ROOM_BYTES: usize = 5;
    /// The bytes of a room's ID, a token, and one byte that has a bit for each side.
    const SEAT_BYTES: usize = Self::ROOM_BYTES + 16 + 1;

    /// Reads a cookie. Whatever in it is not a seat is left out.
    fn decode(cookie: &str) -> Self {
        let seat = |bytes: &[u8]| {
            let (sides, bytes) = bytes.split_last()?;
            let (room, token) = bytes.split_at(Self::ROOM_BYTES);
            let room = RoomId::from_bits(room.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)));
            let token = Uuid::from_slice(token).ok()?.to_string().parse().ok()?;
            let seats = Seat::BOTH.into_iter().filter(|&side| sides & Self::bit(side) != 0).collect();
            Some(KeptSeat { room, token, seats })
        };
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cookie).unwrap_or_default();
        Self(bytes.chunks_exact(Self::SEAT_BYTES).filter_map(seat).collect())
    }

    /// Writes the cookie.
    fn encode(&self) -> String {
        let mut bytes = Vec::new();
        for seat in &self.0 {
            bytes.extend(&seat.room.bits().to_be_bytes()[size_of::<u64>() - Self::ROOM_BYTES..]);
            bytes.extend(seat.token.as_bytes());
            bytes.push(seat.seats.iter().fold(0, |sides, &side| sides | Self::bit(side)));
        }
        BASE64_URL_SAFE_NO_PAD.encode(bytes)
    }

    /// The bit that stands for a side.
    fn bit(side: Seat) -> u8 {
        1 << u8::from(side)
    }

    /// Makes the changes, and drops the oldest seats if there are too many.
    fn change(&mut self, request: Request) {
        for seat in request.keep {
            self.0.retain(|kept| kept.room != seat.room);
            self.0.push(seat);
        }
        self.0.retain(|seat| !request.forget.contains(&seat.room));
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
    }
}

/// Changes the seats in the cookie, and answers with all of them.
pub(super) async fn keep(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let cookies = visitor.cookies();
    let mut seats = Seats::decode(&cookies.get(Purpose::GuestSeats).unwrap_or_default());
    seats.change(body::json(&visitor.caller, body).await?);
    let mut response = uncached(Json(json!({"seats": seats.0})));
    let lifetime = if seats.0.is_empty() { Lifetime::Over } else { Lifetime::Long };
    cookies.set(&mut response, Purpose::GuestSeats, &seats.encode(), lifetime);
    Ok(response)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_recently_kept_seats_come_back_from_a_cookie_that_fits_a_proxy() {
        let sides = [&Seat::BOTH[..1], &Seat::BOTH[1..], &Seat::BOTH];
        let seat = |(n, sides): (u64, &[Seat])| KeptSeat {
            room: RoomId::from_bits(u64::MAX - n),
            token: Token::generate(),
            seats: sides.to_vec(),
        };
        let all: Vec<_> = (0..102).zip(sides.into_iter().cycle()).map(seat).collect();
        let mut seats = Seats::decode("not ours");
        seats.change(Request { keep: all[..100].to_vec(), forget: Vec::new() });
        seats.change(Request { keep: [&all[..1], &all[100..]].concat(), forget: vec![all[50].room] });
        let expected = [&all[2..50], &all[51..100], &all[..1], &all[100..]].concat();
        assert_eq!((Seats::decode(&seats.encode()).0, seats.encode().len()), (expected, 2_934));
    }
}
