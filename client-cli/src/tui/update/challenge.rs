//! Challenges, which reach the player on every screen. One is announced in the top line, and never takes the keys.

use super::navigation::{ask, choose};
use super::{my_games, pairing};
use crate::client::{MyGame, Rejection};
use crate::storage::{Place, Standing};
use crate::tui::message::{Effect, PlayersEffect};
use crate::tui::state::{App, Choice, Dialog, Item};

/// Takes in the account's games from its subscription. It rings for a new challenge, and for a game that has begun in a
/// room where the player is not. If that is a tournament's, they may be taken there.
pub(super) fn on_live_games(app: &mut App, games: Vec<MyGame>) -> Vec<Effect> {
    let Some(account) = &app.account else { return Vec::new() };
    let place = Place::Remote(account.server.clone());
    let before = |game: &MyGame| app.unfinished.live_games().iter().find(|old| old.room == game.room)?.standing();
    let is_challenged = games.iter().any(|game| game.is_challenge() && before(game).is_none());
    let here = app.game.as_ref().map(|game| game.room.id);
    let has_begun = |game: &&MyGame| before(game) == Some(Standing::Waiting) && game.standing() != before(game);
    let begun = games.iter().filter(|game| game.room != here).find(has_begun);
    let news = begun.map(|game| format!("Your game with {} has begun. It is in My games.", game.opponent_label()));
    let is_due = |game: &&MyGame| game.is_timed_pairing() || game.is_new_pairing();
    let pairing = games.iter().filter(|game| game.room != here && before(game).is_none()).find(is_due).cloned();

    let is_withdrawn = |answer: &Item| matches!(&answer.choice, Choice::Accept(asked) if !games.iter().any(|it| it.is_challenge() && it.room == asked.room));
    let is_moot = |dialog: &mut Dialog| matches!(dialog, Dialog::Ask(_, answers) if answers.iter().any(is_withdrawn));
    if app.dialog.take_if(is_moot).is_some() {
        app.status_message = Some("That challenge is no longer open.".into());
    }
    let rings = app.preferences.bell && (is_challenged || news.is_some());
    app.status_message = news.or(app.status_message.take());
    app.are_lists_lost = false;
    my_games::change(app, |unfinished| unfinished.live = Some((place, games)));
    match pairing {
        Some(game) => pairing::on_new(app, &game),
        None if rings => vec![Effect::Ring],
        None => Vec::new(),
    }
}

/// Asks about the challenge that the top line announces, if there is one.
pub(super) fn ask_about_first(app: &mut App) -> Vec<Effect> {
    let first = app.unfinished.challenges().next().cloned();
    first.map_or_else(Vec::new, |challenge| choose(app, Choice::Answer(challenge.into())))
}

/// Asks whether to accept a challenge, to decline it, or to block its sender.
pub(super) fn ask_about(app: &mut App, challenge: &MyGame) -> Vec<Effect> {
    let reject = |how| Choice::players(PlayersEffect::Reject(challenge.clone().into(), how));
    let answers = vec![
        Item::keyed('y', "accept", Choice::Accept(challenge.clone().into())),
        Item::keyed('n', "decline", reject(Rejection::Decline)),
        Item::keyed('b', "block", reject(Rejection::Block)),
    ];
    ask(app, Dialog::Ask(challenge.challenge_sentence(), answers))
}
