//! Every screen as text at 80×24, and at every other size.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::driver::{BEST, Driver, terminals, text};
use super::{fixtures, gallery};

#[test]
fn every_screen_reads_as_it_did() {
    for (name, driver) in gallery::all() {
        insta::assert_snapshot!(name, driver.text());
    }
}

#[test]
fn a_window_that_is_too_small_says_what_it_needs() {
    let driver = gallery::under_way(&fixtures::games()[1]);
    let advice = text(&driver.draw(BEST, (40, 10)).0);
    insta::assert_snapshot!("too_small", advice);
    let mut numbers = advice.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<u16>().ok());
    let (width, height) = (numbers.next().unwrap(), numbers.next().unwrap());
    let fits = |size| text(&driver.draw(BEST, size).0).contains("Ada");
    assert_eq!([(width, height), (width - 1, height), (width, height - 1)].map(fits), [true, false, false]);
}

/// Draws every screen at these sizes, taking the kinds of terminal in turn.
fn sweep(sizes: impl Fn(&Driver) -> Vec<(u16, u16)>) {
    let mut terminals = terminals().into_iter().cycle();
    for (name, driver) in gallery::all() {
        for (size, capabilities) in sizes(&driver).into_iter().zip(&mut terminals) {
            let (frame, _) = driver.draw(capabilities, size);
            let is_blank = frame.content.iter().all(|cell| cell.symbol() == " ");
            assert!(!is_blank, "{name} is blank at {size:?} on {capabilities:?}");
        }
    }
}

/// Every pair of a width and a height.
fn pairs(widths: impl Iterator<Item = u16>, heights: impl Iterator<Item = u16> + Clone) -> Vec<(u16, u16)> {
    widths.flat_map(|width| heights.clone().map(move |height| (width, height))).collect()
}

#[test]
fn tiny_windows_are_drawn() {
    sweep(|_| [pairs(1..=7, 1..=5), vec![(1, 200), (500, 1), (2, 24), (80, 2)]].concat());
}

#[test]
fn windows_around_the_smallest_that_fits_are_drawn() {
    sweep(|driver| {
        let fits = |size| !text(&driver.draw(BEST, size).0).starts_with("Needs");
        let width = (40..=80).find(|&width| fits((width, 24))).expect("it fits 80×24");
        let height = (10..=24).find(|&height| fits((80, height))).expect("it fits 80×24");
        [pairs(width - 1..width + 6, height - 1..height + 6), vec![(width, 200), (500, height)]].concat()
    });
}

#[test]
fn a_sample_of_larger_windows_is_drawn() {
    let rng = std::cell::RefCell::new(StdRng::seed_from_u64(4));
    sweep(|_| {
        let mut rng = rng.borrow_mut();
        let limits = [(160, 60); 9].into_iter().chain([(500, 200)]);
        limits.map(|(x, y)| (rng.random_range(50..=x), rng.random_range(18..=y))).chain([(500, 200)]).collect()
    });
}
