//! Each benchmark at a tiny size, so that none rots. They check every reply themselves, and no time is asserted.

#![cfg(target_os = "linux")]

use clap::Parser;
use oddclusters_load::Benchmark;

use crate::harness::{PROGRAM, Postgres, Server, Text};

/// What a benchmark prints, given these arguments and then those.
async fn report(arguments: &str, target: [&str; 2]) -> Text {
    let (words, mut out) = (["oddclusters-load"].into_iter().chain(arguments.split(' ')).chain(target), Vec::new());
    Benchmark::try_parse_from(words).unwrap().run(&mut out).await.unwrap();
    Text::new(&out)
}

#[tokio::test]
async fn busy_rooms_play_across_two_nodes() {
    let report = report("busy --rooms 4 --seconds 1 --turns 2 --nodes 2 --apart", ["--binary", PROGRAM]).await;
    report.shows(&["8 connections", "dropped: 0;", "CPU per move", "per connection", "per commit", "stored exactly"]);
}

#[tokio::test]
async fn a_schedule_is_played_in_full_on_a_running_server() {
    let server = Server::start();
    let report =
        report("paced --rooms 5 --period 0.05 --seconds 0.2", ["--server", &server.address().to_string()]).await;
    report.shows(&[": 20 moves in", ", of 20\n", "stored exactly"]).lacks("server's CPU");
}

#[tokio::test]
async fn a_tournament_is_seated_and_counted_across_two_nodes() {
    let report = report("tournament --entrants 7 --rounds 2 --nodes 2", ["--binary", PROGRAM]).await;
    report.shows(&["round 2: paired", "6 seated", "kB about the tournament", "exactly one point", "another room"]);
}

#[tokio::test]
async fn visitors_sit_idle_and_then_play() {
    let report = report("ssh --rooms 2 --period 0.05 --seconds 0.2", ["--binary", PROGRAM]).await;
    report.shows(&["4 idle visitors", "bytes to each screen", ", of 8\n", "times the idle server's", "stored exactly"]);
}

#[tokio::test]
async fn one_room_is_set_beside_a_bare_sync() {
    report("alone --seconds 1", ["--binary", PROGRAM]).await.shows(&["opponent's update", "beside the database"]);
}

#[tokio::test]
async fn copied_rooms_resume_as_their_originals() {
    let report = report("stored --rooms 3,250 --moves 3", ["--binary", PROGRAM]).await;
    report.shows(&["3 rooms of 3 moves", "resume", ", of 3;", "250 rooms", "resume", ", of 125;", "the lobby"]);
}

#[tokio::test]
async fn rooms_are_played_and_left() {
    let report = report("churn --rooms 10 --at-once 4 --turns 2", ["--binary", PROGRAM]).await;
    report.shows(&["resident MiB", "30 moves; connections dropped: 0;"]).lacks("-");
}

#[tokio::test]
async fn the_computers_searches_are_counted() {
    let report = report("computer --games 2 --seconds 0.5", ["--binary", PROGRAM]).await;
    report.shows(&["idle server", "2 games against master", "computer's reply", "nodes per search", "times the idle"]);
}

#[tokio::test]
async fn a_class_waits_for_values_and_reviews() {
    let report = report("study --people 1,2 --game othello-8 --moves 3 --positions 1", ["--binary", PROGRAM]).await;
    report.shows(&["othello-8, 1 at once", "first values", "othello-8, 2 at once", "last values", "review", ", of 2"]);
}

#[tokio::test]
async fn a_crowd_of_watchers_sees_every_move() {
    let report = report("watched --watchers 100 --seconds 0.5", ["--binary", PROGRAM]).await;
    report.shows(&["100 watchers", "times the unwatched room's", "the last watcher"]);
}

#[tokio::test]
async fn lists_are_read_from_filled_tables() {
    let report = report("lists --games 600,1000 --samples 5", ["--binary", PROGRAM]).await;
    report.shows(&["600 games and 60 players", "my games", "a profile", "1000 games and 100", "the ladder", ", of 5;"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn lists_are_read_from_postgres_and_one_that_is_in_use_is_refused() {
    let postgres = Postgres::start();
    let arguments = format!("lists --games 600,700 --samples 5 --postgres {}", postgres.url());
    report(&arguments, ["--binary", PROGRAM]).await.shows(&["700 games and 70 players", "the ladder"]);
    let again = Benchmark::parse_from(["load"].into_iter().chain(arguments.split(' ')).chain(["--binary", PROGRAM]));
    assert!(again.run(&mut Vec::new()).await.unwrap_err().to_string().contains("is not empty"));
}

#[tokio::test]
async fn signed_in_players_are_set_beside_guests() {
    let report = report("signed-in --rooms 3 --players 2 --rounds 2 --seconds 0.2", ["--binary", PROGRAM]).await;
    report.shows(&["guests: ", "CPU per move", "signed in: ", "CPU per move", "times a guest's", "stored exactly"]);
}
