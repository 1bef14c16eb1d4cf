//! Hashes passwords with Argon2id, at OWASP's first setting: 19 MiB, two passes and one lane.

use std::sync::Arc;

use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Algorithm, Argon2, Params, Version};
use oddclusters_protocol::{Code, Refusal, Secret};
use unicode_normalization::UnicodeNormalization;

use crate::heavy::{HeavyWork, Requester};

/// Hashes and checks passwords, a few at a time and away from the threads that serve sockets.
pub(crate) struct Passwords(Arc<HeavyWork>);

impl Passwords {
    /// The fewest and the most characters of a password.
    const CHARS: (usize, usize) = (8, 256);

    /// Takes its turns from these queues.
    pub(crate) fn new(heavy_work: Arc<HeavyWork>) -> Self {
        Self(heavy_work)
    }

    /// Refuses a new password that is too short or too long.
    pub(crate) fn allow(password: &Secret) -> Result<(), Refusal> {
        let (fewest, most) = Self::CHARS;
        let fault = match password.reveal().chars().count() {
            length if length < fewest => format!("A password has at least {fewest} characters. A few words are best."),
            length if length > most => format!("A password has at most {most} characters."),
            _ => return Ok(()),
        };
        Err(Refusal::new(Code::BadMessage, fault))
    }

    /// The hash to store for a new password, with a fresh salt.
    pub(crate) async fn hash(&self, requester: Requester, password: &Secret) -> Result<String, Refusal> {
        Self::allow(password)?;
        let hash = self.in_turn(requester, password, |password| hasher().hash_password(password).ok()).await?;
        hash.map(|hash| hash.to_string()).ok_or_else(failed)
    }

    /// Whether a password has this hash. With no hash it is wrong, but that takes just as long to find out.
    pub(crate) async fn verify(
        &self,
        requester: Requester,
        password: &Secret,
        hash: Option<&str>,
    ) -> Result<bool, Refusal> {
        let hash = hash.and_then(|hash| PasswordHash::new(hash).ok());
        let check = move |password: &[u8]| match hash {
            Some(hash) => hasher().verify_password(password, &hash).is_ok(),
            None => {
                _ = std::hint::black_box(hasher().hash_password(password));
                false
            }
        };
        self.in_turn(requester, password, check).await
    }

    /// Waits for a turn, and then works on a password in its normal form, which is the same from any keyboard.
    async fn in_turn<T: Send + 'static>(
        &self,
        requester: Requester,
        password: &Secret,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let password: String = password.reveal().nfkc().collect();
        let turn = self.0.hash(requester).await;
        let working = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(password.as_bytes())
        });
        working.await.map_err(|_| failed())
    }
}

/// The hash function for new passwords. A stored hash names its own settings.
fn hasher() -> Argon2<'static> {
    let settings = Params::new(19 << 10, 2, 1, None).expect("the settings are in range");
    Argon2::new(Algorithm::Argon2id, Version::V0x13, settings)
}

/// The refusal for a hash that could not be made.
fn failed() -> Refusal {
    Refusal::new(Code::Unavailable, "The server could not work on that password. Try again.")
}
