//! A tournament's game that has begun reaches its player on every screen. They are taken to it, or told if they are busy.

use oddclusters_protocol::Status;

use super::navigation::{choose, leave};
use crate::client::{MyGame, Role};
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Screen};

/// Acts on a tournament's game that is new in the player's list. A slow one does not interrupt, except on its
/// tournament's own screen.
pub(super) fn on_new(app: &mut App, game: &MyGame) -> Vec<Effect> {
    let is_followed =
        matches!(&app.screen, Screen::Tournament(shown) if game.tournament().is_some_and(|it| it.id == shown.id));
    // An entry is sent only once its tournament has been fetched, and only from that screen.
    let is_entering =
        matches!(&app.screen, Screen::Tournament(shown) if shown.role == Role::Entrant && shown.followed.is_none());
    let mut effects = Vec::new();
    if (is_followed || game.is_timed_pairing() && !is_entering) && !is_busy(app) {
        effects = choose(app, Choice::Switch(game.request().into()));
    } else {
        let way = if game.is_timed_pairing() { "Press ! to go there." } else { "It is in My games." };
        app.status_message = game.pairing_sentence(app.now).map(|news| format!("{news} {way}"));
    }
    effects.extend(app.preferences.bell.then_some(Effect::Ring));
    effects
}

/// Goes to a game that the top line announces. In a timed game, it first asks whether to leave that.
pub(super) fn go_to(app: &mut App, game: &MyGame) -> Vec<Effect> {
    leave(app, Choice::Switch(game.request().into()))
}

/// Whether the player would lose something by being taken away: a game under way, or a line that they are typing.
fn is_busy(app: &mut App) -> bool {
    let is_playing =
        app.game.as_ref().is_some_and(|game| !game.room.seats.is_empty() && game.room.state.status != Status::Over);
    is_playing || app.typed_line().is_some()
}
