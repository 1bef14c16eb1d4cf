//! The level `master`: in a room, in the store, in a saved game, in the arena and under a club's limit.

use crate::harness::{Home, Server};

#[test]
fn master_plays_every_game_and_is_kept_in_the_store_and_in_a_saved_game() {
    for (game, square) in [("odd-clusters", "d4"), ("othello-8", "d3"), ("othello-15", "6,7")] {
        let home = Home::new();
        let seat = if game == "othello-15" { " --first opponent" } else { "" };
        home.run(&format!("play --game {game} --level master --turns 3{seat}"), &[square, "quit"]).success();
        home.run("resume", &["save game.pgn"]).success();
        let saved = home.read("game.pgn");
        assert!(saved.contains("[Level \"master\"]") && saved.contains(square), "{saved}");
    }
}

#[test]
fn a_server_offers_master_unless_its_highest_level_is_lower() {
    assert!(Server::start().get("/api/v1/games").body.contains(r#""expert","master"]"#));
    let server = Server::start_with("--max-level expert");
    assert!(server.get("/api/v1/games").body.contains(r#""hard","expert"]"#));
    let refused = Home::new().run(&format!("play --level master --server {}", server.url()), &[]);
    refused.failure(1).shows(&["highest level is expert"]);
}

#[test]
fn master_beats_expert_in_the_arena() {
    let arena = Home::new().run("arena master expert --game othello-8 --games 4 --cut 1000 --seed 1", &[]);
    arena.success().shows(&["A: master/1000 (", "wins 4", "losses 0"]);
}
