//! Proofs that a browser has signed in as a player before. One opens nothing, but lets that browser try a password while
//! others have used up the guesses at the name.
//!
//! A proof is a random number, and a hash that only somebody who has the stored hash of the password can make for it.

use axum::response::Response;

use super::cookies::{Cookies, Lifetime, Purpose};
use crate::room::SecretHash;

/// The browser's proof for the password with this hash, if it has one.
pub(super) fn find(cookies: &Cookies<'_>, password_hash: &str) -> Option<String> {
    cookies.get(Purpose::Device)?.split('|').find(|shown| is_proof(shown, password_hash)).map(str::to_owned)
}

/// Gives the browser a new proof for the password with this hash. It keeps those of the others who have used it lately.
pub(super) fn remember(cookies: &Cookies<'_>, password_hash: &str, response: &mut Response) {
    const MOST_OTHERS: usize = 39;
    let new = proof(&format!("{:08x}", rand::random::<u32>()), password_hash);
    let earlier = cookies.get(Purpose::Device).unwrap_or_default();
    let others = earlier.split('|').filter(|other| other.len() == new.len() && !is_proof(other, password_hash));
    let proofs: Vec<_> = [new.as_str()].into_iter().chain(others.take(MOST_OTHERS)).collect();
    cookies.set(response, Purpose::Device, &proofs.join("|"), Lifetime::Long);
}

/// The proof that has this number.
fn proof(number: &str, password_hash: &str) -> String {
    const DIGITS: usize = 20;
    format!("{number}.{}", &SecretHash::of_phrase(&format!("{number} {password_hash}")).as_str()[..DIGITS])
}

/// Whether a text is a proof for this password. Hashes of the two are compared, so the time that takes tells nothing.
fn is_proof(shown: &str, password_hash: &str) -> bool {
    let Some((number, _)) = shown.split_once('.') else { return false };
    let expected = proof(number, password_hash);
    shown.len() == expected.len() && SecretHash::of_phrase(shown) == SecretHash::of_phrase(&expected)
}
