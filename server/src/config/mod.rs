//! What an operator chooses: the server's settings, its limits, the club's controls and the public URL.

mod club;
mod limits;
mod public_url;
mod settings;

pub use self::club::Club;
pub use self::limits::Limits;
pub use self::public_url::PublicUrl;
pub use self::settings::Settings;
