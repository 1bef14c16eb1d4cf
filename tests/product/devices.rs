//! Taking a seat to another machine.

use crate::harness::{Direction, Home, Proxy, Server};

#[test]
fn a_code_opens_the_seat_on_one_other_machine_even_if_its_welcome_is_lost() {
    let (server, desk) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    for command in ["join", "resume"] {
        let laptop = Home::new();
        let asked = desk.run(&format!("play --name Ada --server {}", proxy.url()), &["d4", "device"]).success();
        let enter = format!("{command} {}", asked.shows(&["5 minutes"]).after("oddclusters join "));
        let _cut = proxy.cut_at(Direction::ToClient, "welcome");
        laptop.run(&enter, &["a1"]).success().shows(&[
            &asked.room(),
            "Ada (you)",
            "now on this device",
            "Player 1 = 1 Player 2 = 1",
        ]);
        laptop.run(&enter, &[]).success().shows(&["Ada (you)"]).lacks("now on this device");
        assert_eq!(laptop.seat_files().len(), 1);

        let thief = Home::new();
        thief.run(&enter, &[]).failure(1).shows(&["code"]);
        assert!(thief.seat_files().is_empty());
    }
}

#[test]
fn a_private_room_says_that_only_this_machine_reaches_it() {
    let home = Home::new();
    let asked = home.run("play", &["device"]).success();
    let address = asked.shows(&["Only this machine"]).after(" join ");
    home.run(&format!("join {address}"), &[]).success().shows(&[&asked.room(), "Player 1 (you)"]);
}
