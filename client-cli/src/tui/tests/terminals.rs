//! Only what a terminal has is drawn on it, and the pieces can be told apart with that.

use oddclusters_protocol::{ChatLine, Grid, Player, PlayerKind, Seat, Square};
use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::driver::{BEST, Driver, terminals};
use super::{fixtures, gallery};
use crate::text::{Capabilities, Colours, Glyphs};
use crate::tui::message::Target;

#[test]
fn every_screen_keeps_to_the_characters_and_colours_of_its_terminal() {
    const CODE_PAGE_437: &str = "─│┌┐└┘├┤┬┴┼▀▄▌▐█░▒▓■←↑→↓•·«»►◄▲▼○";
    for (name, driver) in gallery::all() {
        for (capabilities, size) in terminals().into_iter().zip([(80, 24), (120, 40), (100, 30), (80, 24)].repeat(6)) {
            for cell in driver.draw(capabilities, size).0.content {
                let has_symbol = match capabilities.glyphs {
                    Glyphs::Ascii => cell.symbol().is_ascii(),
                    Glyphs::Console => cell.symbol().is_ascii() || CODE_PAGE_437.contains(cell.symbol()),
                    Glyphs::Full => true,
                };
                let has_colour = |colour| match colour {
                    Color::Reset => true,
                    Color::Rgb(..) => capabilities.colours == Colours::True,
                    Color::Indexed(_) => capabilities.colours == Colours::Indexed,
                    _ => capabilities.colours == Colours::Basic,
                };
                assert!(has_symbol && has_colour(cell.fg) && has_colour(cell.bg), "{name}, {capabilities:?}: {cell:?}");
            }
        }
    }
}

/// The characters of a square.
fn cells(driver: &Driver, capabilities: Capabilities, size: (u16, u16), square: Square) -> Vec<Cell> {
    let (frame, targets) = driver.draw(capabilities, size);
    let inside = frame.area.positions().filter(|at| targets.at(at.x, at.y) == Some(Target::Square(square)));
    inside.map(|at| frame[at].clone()).collect()
}

/// A colour's red, green and blue, with xterm's palette.
fn rgb(colour: Color) -> [u8; 3] {
    match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(at) => [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((at - 16) / unit % 6)]),
        Color::Black => [0; 3],
        Color::White => [255; 3],
        Color::Green => [0, 205, 0],
        Color::Yellow => [205, 205, 0],
        Color::LightRed => [255, 0, 0],
        Color::LightGreen => [0, 255, 0],
        Color::LightCyan => [0, 255, 255],
        other => panic!("{other:?} needs a value here"),
    }
}

/// The lower of two contrast ratios: with full colour vision, and with deuteranopia as a mix of red and green.
fn contrast(colours: [Color; 2]) -> f64 {
    let linear = |value: u8| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
    let ratio = |mixes: [f64; 2]| {
        let [one, other] = colours.map(|colour| {
            let [red, green, blue] = rgb(colour).map(linear);
            let [red, green] = mixes.map(|share| share * red + (1.0 - share) * green);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        (one / other).max(other / one)
    };
    ratio([1.0, 0.0]).min(ratio([0.293; 2]))
}

#[test]
fn pieces_differ_in_shape_or_brightness_and_stand_out_from_the_ground() {
    const AGAINST_GROUND: f64 = 2.0;
    let at = Square::new(1, 1);
    for game in fixtures::games() {
        let holding = |mark| Driver::entering(&game, |room| room.state.board.set(at, mark));
        let seats = Grid::PIECES.map(holding);
        for (capabilities, size) in terminals().into_iter().flat_map(|it| [(it, (80, 24)), (it, (130, 52))]) {
            let pieces = seats.each_ref().map(|driver| cells(driver, capabilities, size, at));
            let [first, second] = pieces.each_ref().map(|cells| cells.iter().map(Cell::symbol).collect::<String>());
            let case = format!("{}, {size:?}, {capabilities:?}", game.title);
            if capabilities.colours == Colours::None {
                assert_ne!(first, second, "{case}");
                continue;
            }
            // The ground is the background of an empty square, and a piece's colour is the one that is new there.
            let empty = cells(&holding(Grid::EMPTY), capabilities, size, at);
            let is_new = |colour: &Color| empty.iter().all(|cell| ![cell.fg, cell.bg].contains(colour));
            let colours = pieces.map(|cells| cells.iter().flat_map(|it| [it.fg, it.bg]).find(is_new).expect(&case));
            assert!(first != second || contrast(colours) >= 4.5, "{case}");
            for colour in colours {
                let ratio = contrast([colour, empty[0].bg]);
                assert!(ratio >= AGAINST_GROUND, "{colour:?} has {ratio:.2}: {case}");
            }
        }
    }
}

#[test]
fn names_and_chat_in_any_script_stay_in_the_panel_and_drive_nothing() {
    let saying = |text: &str| {
        Driver::entering(&fixtures::clusters(), |room| {
            room.state.players[1] = Some(Player::new(text, PlayerKind::Human));
            (room.state.score, room.chat) = ([0, 47], vec![ChatLine::new(1, Seat::Second, text)]);
        })
    };
    let texts = ["漢字", "e\u{301}\u{302}", "👨‍👩‍👧", "\u{301}", "\x1b[2J\x07", "a\r\n\tb", "\u{9b}1m", "a\u{202e}b"];
    for capabilities in [BEST, Capabilities { glyphs: Glyphs::Ascii, ..BEST }] {
        let (plain, targets) = saying("Bob").draw(capabilities, (80, 24));
        let on_board = |at: &ratatui::layout::Position| targets.at(at.x, at.y).is_some();
        let count = plain.content.windows(2).position(|it| [it[0].symbol(), it[1].symbol()] == ["4", "7"]).unwrap();
        for text in texts.iter().flat_map(|text| [text.to_string(), text.repeat(40)]) {
            let (frame, _) = saying(&text).draw(capabilities, (80, 24));
            assert!(plain.area.positions().filter(on_board).all(|at| frame[at] == plain[at]), "{text:?}");
            assert_eq!(frame.content[count..count + 2], plain.content[count..count + 2], "{text:?}");
            let drawn: String = frame.content.iter().map(Cell::symbol).collect();
            assert_eq!(oddclusters_protocol::printable(&drawn), drawn, "{text:?}");
            assert!(capabilities == BEST || drawn.is_ascii(), "{text:?}");
        }
    }
}
