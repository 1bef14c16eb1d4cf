//! Rated games on two nodes that are killed at random moments.

use std::time::Duration;

use oddclusters_load::Workload;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::harness::plan;

on_both_stores!(each_result_is_rated_exactly_once);

fn each_result_is_rated_exactly_once(nodes: &mut [Server; 2]) {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let names = runtime.block_on(play_under_kills(nodes));
    let table = nodes[0].admin("games --format csv").success();
    let results: Vec<_> = table.lines().filter(|row| row.contains(",turn_limit,")).collect();
    assert!(results.len() >= 30, "{table}");
    // This has the node rate what a killed one has left.
    assert!(
        request(&nodes[0], &format!("GET /rooms/{}/summary", &results[0][..9]), &[], Value::Null).1["rated"] == true
    );
    let ladder = request(&nodes[1], "GET /ladders/odd-clusters", &[], Value::Null).1;
    for name in &names {
        let entry = ladder["players"].as_array().unwrap().iter().find(|entry| entry["name"] == *name).unwrap();
        assert_eq!(entry["rating"]["games"], results.iter().filter(|row| row.contains(name)).count(), "{name}");
    }
    nodes[0].admin("check").success().shows(&["and 3 players: none is damaged"]);
}

/// Three players, whose names it returns, play games of one move each in six rooms, so both nodes rate all the time.
async fn play_under_kills(nodes: &mut [Server; 2]) -> Vec<String> {
    let mut plan = plan(&nodes.each_ref().map(Server::address));
    plan.create.turns = 1.try_into().ok();
    plan.create.rated = true;
    plan.create.days = Some(1);
    plan.sign_up(3).await.unwrap();
    let names = plan.accounts.iter().map(|account| account.player.clone()).collect();
    let mut workload = Workload::seat(plan, 6).await.unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(15);
    workload.start().await;
    for _ in 0..10 {
        workload.advance(1).await.unwrap();
        // This waits for nothing. It is the random moment.
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        let killed = &mut nodes[[0..1, 1..2, 0..2][rng.random_range(0..3)].clone()];
        killed.iter_mut().for_each(Server::kill);
        killed.iter_mut().for_each(Server::restart);
    }
    workload.advance(2).await.unwrap();
    assert!(workload.verify().await.unwrap().drops > 0);
    names
}
