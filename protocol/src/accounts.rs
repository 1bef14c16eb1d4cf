//! Signing up and signing in, and what a player can do with their account.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Who may use a server that has players, and whom it takes the caller for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Accounts {
    /// Who may sign up.
    pub sign_up: SignUp,
    /// Whether somebody who is not signed in may take a seat.
    pub guests: bool,
    /// Whether organising a tournament needs the club's key.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub key: bool,
    /// The caller's name, if the request showed a session that is valid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Whether the caller's account is a bot's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
}

/// Who may sign up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SignUp {
    /// Anybody.
    #[default]
    Open,
    /// Whoever has the club's key.
    Key,
    /// Nobody: the operator adds players.
    Closed,
    /// A rule from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// A password, a session or a key. It has no `Display`, and `Debug` hides it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    /// The secret itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    /// Takes the text as it is.
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Debug for Secret {
    /// Keeps the secret out of logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The body of `POST /api/v1/players`, which signs up, and of `POST /api/v1/sessions`, which signs in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Credentials {
    /// The player's name, in any letter case.
    pub name: String,
    /// The password, as it was typed.
    pub password: Secret,
    /// On signing up: the club's key, where the server asks for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Secret>,
    /// On signing up: marks the account as a program's, for good.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// What the list of sessions calls this one, such as `Firefox on Linux`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// Whether others use this computer too. The session then ends with the browser, or after two unused hours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
}

impl Credentials {
    /// A name and a password, with no option set.
    pub fn new(name: impl Into<String>, password: Secret) -> Self {
        Self { name: name.into(), password, key: None, bot: false, device: None, shared: false }
    }
}

/// The answer to signing up or in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SignedIn {
    /// What later requests show, as `Authorization: Bearer SESSION`. A browser gets it as a cookie too.
    pub session: Secret,
    /// The player's name, as it was registered.
    pub player: String,
}

impl SignedIn {
    /// Pairs a session with its player's name.
    pub const fn new(session: Secret, player: String) -> Self {
        Self { session, player }
    }
}

/// The body of a request for which a player must type their password again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PasswordCheck {
    /// The present password.
    pub password: Secret,
    /// For a change of password: the one that replaces it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub new_password: Option<Secret>,
}

impl PasswordCheck {
    /// The present password, and the new one if it is to change.
    pub const fn new(password: Secret, new_password: Option<Secret>) -> Self {
        Self { password, new_password }
    }
}

/// The answer of `GET /api/v1/me`: what only the player may see of their account.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Me {
    /// The name, as it was registered.
    pub name: String,
    /// Where the player is signed in, the latest used first.
    pub sessions: Vec<SessionEntry>,
    /// The names of those whom the player has blocked.
    pub blocked: Vec<String>,
}

/// One place in which a player is signed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SessionEntry {
    /// What ends it, in `DELETE /api/v1/sessions/{id}`. It is no secret.
    pub id: String,
    /// What its client called itself. It may be empty.
    pub device: String,
    /// When it began, in milliseconds since 1970.
    pub created_at: i64,
    /// When it was last used, to within ten minutes.
    pub used_at: i64,
    /// Whether it is the one that asks.
    pub current: bool,
}
