//! Lines, links, values and openings, as the study board uses them.

use oddclusters_engine::{AnalysisBudget, Game, Kind, Record, Review, Setup, random_move};
use oddclusters_protocol::{Level, Line, LinePage, Status};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// Makes random moves until there are so many, or the game is over.
fn played(mut game: Game, moves: usize, seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(random_move(game.position(), &mut rng).expect("a move")).expect("a legal move");
    }
    game
}

/// The only game of a text.
fn read(text: &str) -> Result<Game, String> {
    Record::read(text, None).next().expect("a game").map(|record| record.game).map_err(|error| error.to_string())
}

fn classic() -> Kind {
    "othello-8".parse().expect("a game")
}

#[test]
fn a_pages_line_link_and_texts_all_lead_back_to_its_game() {
    for (&kind, seed) in Kind::ALL.iter().flat_map(|kind| (0..20).map(move |seed| (kind, seed))) {
        let usual = played(Game::new(kind, None), 3 * seed as usize, seed);
        let setup: Setup = usual.line_page(usize::MAX).positions[0].text.parse().unwrap();
        let set_up = played(Game::set_up(kind, 4.try_into().ok(), &setup).unwrap(), seed as usize, seed);
        for game in [usual, set_up] {
            let page = game.line_page(0);
            assert_eq!(Game::from_line(&page.line).unwrap(), game);
            assert_eq!(read(&page.record).unwrap(), game);
            assert_eq!(read(&format!(" <https://games.example/play/{}&at=1>\n", page.link)).unwrap(), game);
            assert!(page.link.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"#&=-".contains(&byte)));
            assert_eq!(page.positions.len(), game.moves().len() + 1);
            assert_eq!(page.positions.last().unwrap().state.status == Status::Over, game.outcome().is_some());
        }
    }
}

#[test]
fn an_empty_board_with_the_second_seat_to_move_survives_its_link() {
    let mut line = Line::new("odd-clusters");
    line.start = Some(format!("{} o", ".".repeat(64)));
    let game = Game::from_line(&line).unwrap();
    assert_eq!(read(&game.line_page(0).link).unwrap(), game);
}

#[test]
fn a_damaged_link_names_its_fault() {
    for (fields, fault) in [
        ("game=chess", "the link's game"),
        ("game=othello-8&turns=0", "the link's turns"),
        ("game=othello-8&start=--XO", "the link's start"),
        ("game=othello-8&start=", "the link's start"),
        ("game=othello-8&moves=f5d6c", "move 3"),
        ("game=othello-15&moves=a1", "move 1"),
    ] {
        assert!(read(&format!("http://host/study#{fields}")).unwrap_err().starts_with(fault), "{fields}");
    }
}

#[test]
fn a_long_games_pages_join_up() {
    let game = read(&format!("[Game \"odd-clusters\"] {}", "a1 h8 a2 h7 ".repeat(300))).unwrap();
    let size = LinePage::MAX_POSITIONS as usize;
    let [first, overlapping, second] = [0, size - 1, size].map(|from| game.line_page(from).positions);
    assert_eq!((first.len(), second.len()), (size, 1201 - size));
    assert_eq!((&overlapping[0], &overlapping[1..]), (&first[size - 1], &second[..]));
}

#[test]
fn an_exact_value_is_kept_along_its_best_line_to_the_end_of_the_game() {
    let wipe_out = read("d3c3b3d2e1d6d7e3").unwrap();
    let [.., budget] = AnalysisBudget::for_study(Level::Medium, classic());
    assert_eq!(wipe_out.values(budget, &|| false).unwrap().value, 64.0);
    let endgames = (0..10).map(|seed| played(Game::new(classic(), None), 51, seed));
    let limited = Kind::ALL.iter().map(|&kind| played(Game::new(kind, 6.try_into().ok()), 10, 1));
    for mut game in endgames.chain(limited).chain([wipe_out]) {
        let values = game.values(budget, &|| false).unwrap();
        for square in values.best_line {
            game.play(square).unwrap();
        }
        let end = game.values(budget, &|| false).unwrap();
        assert!(end.exact && end.moves.is_empty());
        assert_eq!(end.value, values.value);
    }
}

#[test]
fn a_review_that_pauses_after_every_position_gives_the_same_verdicts() {
    let game = played(Game::new(classic(), None), 12, 3);
    let review = Review::new(game.clone(), Level::Medium);
    let mut turns = Vec::new();
    while review.has_work() {
        turns.push(review.work_until(&|| true, &|| false));
    }
    assert_eq!(turns.len(), 12);
    assert_eq!(turns.pop().unwrap(), Review::new(game, Level::Medium).work(&|| false));
}

#[test]
fn random_openings_differ_and_a_deeper_search_finds_them_level() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let openings: Vec<_> = (0..8).map(|_| Game::balanced_opening(classic(), &mut rng, &|| false).unwrap()).collect();
    for (index, opening) in openings.iter().enumerate() {
        assert!(opening.moves().len() == 8 && !openings[..index].contains(opening));
        let values = opening.move_values(&|_| false, AnalysisBudget::of(Level::Master, classic()), &|| false).unwrap();
        assert!(values[0].value.abs() <= 4.0, "{}", values[0].value);
    }
    assert!(Game::balanced_opening(classic(), &mut rng, &|| true).is_none());
}
