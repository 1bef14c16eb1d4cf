//! The time to build a frame at 200×60, which must stay under 2 ms and must not grow with the game.

use criterion::Criterion;
use oddclusters_client_cli::bench::GameScreen;
use oddclusters_engine::{Game, Kind, random_move};
use oddclusters_protocol::{Square, Status, Update};
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The screen after so many moves, each of which `next` chooses.
fn screen(kind: Kind, moves: usize, mut next: impl FnMut(&Game) -> Square) -> GameScreen {
    let mut game = Game::new(kind, None);
    let mut updates = vec![Update::new(Vec::new(), game.state(Status::Playing, None))];
    while game.moves().len() < moves {
        let made = game.play(next(&game)).expect("the move is legal");
        updates.push(Update::new(made.events().collect(), game.state(Status::Playing, None)));
    }
    GameScreen::new(&kind.description(), updates)
}

/// Seeded random moves.
fn random() -> impl FnMut(&Game) -> Square {
    let mut rng = StdRng::seed_from_u64(1);
    move |game| random_move(game.position(), &mut rng).expect("the game goes on")
}

/// Each seat places a piece and then clears it, so that every fourth position is the same.
fn repeating(game: &Game) -> Square {
    [Square::new(0, 0), Square::new(7, 7), Square::new(0, 1), Square::new(7, 6)][game.moves().len() % 4]
}

/// Measures each game with a well-filled board, and one position of Odd Clusters early and late.
fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("frame");
    let clusters: Kind = "odd-clusters".parse().expect("the game exists");
    let filled = Kind::ALL.iter().map(|&kind| {
        let game = kind.description();
        let moves = game.rows.len() * game.columns.len() * 3 / 4;
        (kind, moves, "random", screen(kind, moves, random()))
    });
    let repeated = [5, 101, 5001].map(|moves| (clusters, moves, "repeating", screen(clusters, moves, repeating)));
    for (kind, moves, play, screen) in filled.chain(repeated) {
        let text: String = screen.frame(200, 60).content.iter().map(|cell| cell.symbol()).collect();
        assert!(text.contains(&format!("{moves}. ")), "the last move is not listed");
        let name = format!("{}, {play}, move {moves}", kind.description().title);
        group.bench_function(name, |bencher| bencher.iter(|| screen.frame(200, 60)));
    }
    group.finish();
    criterion.final_summary();
}
