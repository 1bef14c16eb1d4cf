//! Entering a tournament, being called to one's board, and going back to the standings, on the full screen.

use crossterm::event::KeyCode::{Esc, Tab};
use oddclusters_protocol::{Proposal, RoomId, Topic};
use serde_json::json;

use super::driver::Driver;
use super::gallery::{self, typed};
use super::player_screens::{account, guest, sign_in, signed_in, told};
use super::tournament_screens::{arrive, at_board, following, forfeited, id, large, pairing, round_two, tournament};
use crate::client::{Role, RoomRequest, TournamentChange};
use crate::session::Action;
use crate::tui::message::{Effect, Message, PlayersMessage, TournamentEffect, TournamentMessage};

/// The changes to the tournament among effects.
fn changes(effects: Vec<Effect>) -> Vec<TournamentChange> {
    let change =
        |effect| if let Effect::Tournament(TournamentEffect::Change(_, it)) = effect { Some(it) } else { None };
    effects.into_iter().filter_map(change).collect()
}

/// Whether effects take Ada to the board of her pairing.
fn go_to_board(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| {
        matches!(effect, Effect::Enter(RoomRequest::Resume(it)) if it.room.as_ref().unwrap().room == RoomId::from_bits(20))
    })
}

/// Tells a client that a round has begun, with these changes to its player's game.
fn start_round(driver: &mut Driver, changes: serde_json::Value) -> Vec<Effect> {
    driver.send(Message::LiveGames(vec![pairing(changes, driver.app.now)]))
}

#[test]
fn a_link_enters_once_and_a_guest_signs_up_on_the_way() {
    let mut driver = signed_in();
    assert_eq!(changes(arrive(&mut driver, tournament(json!({})), Role::Entrant)), [TournamentChange::Enter(None)]);
    assert!(driver.send(Message::Tournament(TournamentMessage::Changed(tournament(json!({})).into()))).is_empty());
    assert!(arrive(&mut signed_in(), round_two(), Role::Entrant).is_empty());

    let mut driver = guest();
    assert!(arrive(&mut driver, tournament(json!({})), Role::Entrant).is_empty());
    driver.keys("uAda\nlong enough\nlong enough\n");
    let mut driver = told(driver, PlayersMessage::Account(Some(account())));
    let effects = driver.send(Message::Players(PlayersMessage::SignedIn(account(), 0)));
    assert_eq!(changes(effects), [TournamentChange::Enter(None)]);
    assert!(driver.app.subscriptions().unwrap().1.contains(&Topic::Tournament(id())));
}

#[test]
fn a_link_to_another_server_asks_first_and_leaves_the_key_behind() {
    let mut driver = signed_in();
    driver.app.preferences.key = Some("sesame".into());
    let effects = driver.keys(&format!("ihttps://other.example/t/{}\n", id()));
    let [Effect::Tournament(TournamentEffect::Find(address))] = &effects[..] else { panic!("{effects:?}") };
    assert!(driver.send(Message::Tournament(TournamentMessage::Found(address.clone(), Role::Entrant))).is_empty());
    let effects = driver.keys("y");
    let [Effect::Store(stored)] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!((&stored.server, &stored.key), (&address.server, &None));
}

#[test]
fn a_round_takes_an_idle_player_to_their_board_once() {
    for mut driver in [signed_in(), following(signed_in(), round_two()), forfeited(), typed(signed_in(), "l")] {
        assert!(go_to_board(&start_round(&mut driver, json!({}))));
        assert!(start_round(&mut driver, json!({})).is_empty());
    }
}

#[test]
fn a_player_who_is_playing_or_typing_is_told_and_goes_with_one_key() {
    assert!(matches!(start_round(&mut typed(signed_in(), "iK7"), json!({}))[..], [Effect::Ring]));
    let mut driver = sign_in(gallery::chatting());
    assert!(matches!(start_round(&mut driver, json!({}))[..], [Effect::Ring]));
    assert!(driver.keys("!").is_empty());
    driver.shows("Your clock does not wait");
    assert!(go_to_board(&driver.keys("y")));
}

#[test]
fn a_slow_game_interrupts_only_its_own_tournaments_screen() {
    let mut driver = signed_in();
    assert!(matches!(start_round(&mut driver, json!({"days": 3}))[..], [Effect::Ring]));
    driver.shows("Club night, round 2  Cy");
    assert!(go_to_board(&start_round(&mut following(signed_in(), round_two()), json!({"days": 3}))));
}

#[test]
fn its_game_has_no_abort_takeback_or_rematch_and_leaving_warns_of_the_forfeit() {
    let mut driver = typed(at_board(), "?");
    for words in ["abort", "take back", "rematch"] {
        driver.lacks(words);
    }
    for action in [Action::Abort, Action::Offer(Proposal::Takeback), Action::Offer(Proposal::Rematch)] {
        assert!(driver.game().room.refusal_reason(&action).unwrap().contains("tournament"));
    }
    driver.press(Esc);
    driver.press(Esc);
    driver.shows("forfeits");
}

#[test]
fn a_finished_game_leads_to_the_standings_where_another_can_be_watched() {
    let mut driver = forfeited();
    assert!(matches!(driver.keys("\n")[..], [Effect::Leave, ..]));
    driver.send(Message::Tournament(TournamentMessage::Changed(round_two().into())));
    driver.press(Tab);
    assert!(
        matches!(&driver.keys("\n")[..], [Effect::Enter(RoomRequest::Watch(it))] if it.room == RoomId::from_bits(2))
    );
}

#[test]
fn an_entrant_is_asked_before_withdrawing_or_quitting() {
    let mut driver = following(signed_in(), round_two());
    assert!(driver.keys("w\nnqn").is_empty());
    assert_eq!(changes(driver.keys("wy")), [TournamentChange::Withdraw(None)]);
    assert!(matches!(following(guest(), round_two()).keys("q")[..], [Effect::Quit]));
}

#[test]
fn only_the_organiser_starts_a_round_and_only_between_rounds() {
    let start = |tournament| changes(following(signed_in(), tournament).keys("ny"));
    assert_eq!(start(tournament(json!({"organiser": "Ada"}))), [TournamentChange::StartRound(1)]);
    assert_eq!(start(tournament(json!({}))), []);
    assert_eq!(start(tournament(json!({"organiser": "Ada", "status": "playing", "round": 1, "unfinished": 1}))), []);
}

#[test]
fn the_pause_counts_down_and_the_whole_is_fetched_only_on_request() {
    let mut driver = large();
    driver.wait(10_000);
    driver.shows("The next starts in 20 s.");
    assert!(driver.app.next_change().is_some());
    assert!(matches!(driver.keys("a")[..], [Effect::Tournament(TournamentEffect::FetchWhole(_))]));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let name = "Cup\u{1b}[2J\u{202e}";
    let mut driver = following(signed_in(), tournament(json!({"name": name, "organiser": name})));
    assert!(!driver.text().contains(['\u{1b}', '\u{202e}']));
    start_round(&mut driver, json!({"tournament": {"id": id(), "name": name, "round": 1, "board": 1}}));
    assert!(!driver.text().contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn the_history_words_a_forfeit_as_one() {
    let ended = |winner: u8, moves: u32| {
        let changes = json!({"status": "over", "to_move": null, "moves": moves, "result": {"winner": winner, "reason": "timeout"}});
        pairing(changes, tokio::time::Instant::now()).history_cells()[4].clone()
    };
    assert_eq!([ended(0, 1), ended(1, 0), ended(1, 2)], ["won by forfeit", "forfeited", "lost"]);
}

#[test]
fn a_game_under_way_does_not_keep_a_link_from_entering_another_tournament() {
    let mut driver = signed_in();
    let other = crate::net::TournamentAddress { id: oddclusters_protocol::TournamentId::from_bits(99), server: None };
    driver.send(Message::Tournament(TournamentMessage::Found(other, Role::Entrant)));
    assert!(!go_to_board(&start_round(&mut driver, json!({}))));
    driver.shows("Press !");
}

#[test]
fn a_visitor_whom_links_lead_nowhere_is_shown_a_command() {
    let mut driver = signed_in();
    driver.app.command_in_place_of_links = Some("ssh -t games.example".into());
    let driver = following(driver, tournament(json!({})));
    driver.shows(&format!("ssh -t games.example join {}", id()));
    driver.lacks("http");
}
