//! Listing and exporting games, and reading chat.

use super::*;
use crate::harness::Home;

on_both_stores!(games_are_listed_and_exported_and_a_guest_is_told_from_a_player, all_of_a_rooms_chat_is_printed);

fn games_are_listed_and_exported_and_a_guest_is_told_from_a_player([here, there]: &mut [Server; 2]) {
    let (ada, bo) = (Player::sign_up(here, "Ada"), Player::sign_up(here, "Bo"));
    let rated = beat(here, &ada, &bo);
    let (mut host, with_guest) = bo.create(there, json!({}));
    open(&mut host, &mut guest(there, &with_guest, "Ada"));
    let (mut host, of_guests) = here.open_room();
    guest(here, &of_guests, "=1+1,\"é\"");
    resign(&mut host);
    let (_, unjoined) = ada.create(here, json!({}));

    let lines = [
        &rated,
        "Ada v Bo: Ada won (resigned), rated\n",
        &with_guest,
        "Bo v guest \"Ada\": unfinished after 2 moves\n",
        &of_guests,
        "3 games.",
    ];
    here.admin("games").success().shows(&lines).lacks(&unjoined);
    here.admin("games --player ADA").success().shows(&[&rated, "1 game."]);
    here.admin("games --player Bo --from 2020-01-01").success().shows(&[&rated, &with_guest, "2 games."]);
    here.admin("games --from 2999-01-01").success().shows(&["0 games."]);
    here.admin("games --to 2020-01-01").success().shows(&["0 games."]);
    here.admin("games --format csv").success().shows(&[
        "room,game,started,ended,name1,kind1,name2,kind2,level,winner,reason,score1,score2,moves,rated\n",
        ",Ada,player,Bo,player,,1,resigned,3,3,2,true\n",
        ",,Bo,player,Ada,guest,,,,3,3,2,false\n",
        ",Ada,guest,\"'=1+1,\"\"é\"\"\",guest,",
    ]);
    let home = Home::new();
    home.write("bo.pgn", &*here.admin("games --player Bo --format pgn").success());
    assert_eq!(home.run("replay bo.pgn --transcript", &[]).success().to_string(), "f5d6\nf5d6\n");
}

#[test]
fn a_game_belongs_to_the_day_of_its_end_and_a_damaged_one_is_not_passed_over_in_silence() {
    let mut server = Server::start();
    let (mut host, room) = server.open_room();
    guest(&server, &room, "Bo");
    resign(&mut host);
    say(&mut host, "Days later");
    server.terminate().success();
    let file = rusqlite::Connection::open(server.file()).unwrap();
    let backdate = "UPDATE log SET at = unixepoch('2020-02-28') * 1000 WHERE seq < 3;
                    UPDATE log SET at = unixepoch('2020-03-01') * 1000 - 1 WHERE seq = 3";
    file.execute_batch(backdate).unwrap();
    server.admin("games --from 2020-02-29 --to 2020-02-29").success().shows(&["2020-02-29 23:59:59", &room]);
    for period in ["--to 2020-02-28", "--from 2020-03-01"] {
        server.admin(&format!("games {period}")).success().lacks(&room);
    }
    server.admin("games --from 2021-02-29").failure(2).shows(&["as in 2026-09-30"]);
    server.admin("games --from 2020-03-01 --to 2020-02-29").failure(1).shows(&["Swap them"]);
    file.execute_batch("DELETE FROM log WHERE seq = 2").unwrap();
    server.admin("games").failure(1).shows(&["Left out 1 room", "admin check"]);
}

fn all_of_a_rooms_chat_is_printed([here, there]: &mut [Server; 2]) {
    let (mut ada, room) = Player::sign_up(here, "Ada").create(here, json!({}));
    assert_eq!(say(&mut guest(there, &room, "Ada"), "I am Ada"), "done");
    for number in 1..=60 {
        say(&mut ada, &format!("No, I am ({number})"));
    }
    let lines = ["  Player 2  guest \"Ada\": I am Ada\n", "  Player 1  Ada: No, I am (1)\n", "(60)\n61 lines of chat"];
    assert!(here.admin(&format!("chat {room}")).success().shows(&lines).starts_with("20"));
    here.admin("chat K7QM-2XPD").failure(1).shows(&["has no room"]);
}

#[test]
fn a_stored_escape_code_does_not_reach_the_terminal() {
    let server = Server::start();
    let (mut ada, room) = server.open_room();
    guest(&server, &room, "Bo");
    say(&mut ada, "ESCAPE");
    let tamper = r"UPDATE log SET entries = replace(entries, 'ESCAPE', '\u001b[2J\n')";
    rusqlite::Connection::open(server.file()).unwrap().execute_batch(tamper).unwrap();
    server.admin(&format!("chat {room}")).success().shows(&[": \u{fffd}[2J\u{fffd}\n"]);
}
