//! Colours, at whatever depth the terminal has.

use oddclusters_protocol::{Description, Layout, Seat};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;

use crate::storage::ThemeChoice;
use crate::text::{Capabilities, Colours, Glyphs, Hue};

/// Red, green and blue.
pub(super) type Rgb = [u8; 3];

/// The colours of everything but the board. Text keeps the terminal's own colours.
#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub(super) colours: Colours,
    pub(super) glyphs: Glyphs,
    is_light: bool,
}

impl Theme {
    /// The theme for a terminal. A choice of dark or light overrides the background that the terminal reports.
    pub(super) fn new(capabilities: Capabilities, choice: ThemeChoice) -> Self {
        let is_light = choice == ThemeChoice::Light || choice == ThemeChoice::Auto && capabilities.is_light;
        Self { colours: capabilities.colours, glyphs: capabilities.glyphs, is_light }
    }

    /// The style of keys, headings and the selection.
    pub(super) fn accent(self) -> Style {
        self.text([0x6c, 0xb6, 0xff], [0x0b, 0x5c, 0xbd], [Color::Cyan, Color::Blue]).bold()
    }

    /// The style of warnings and errors.
    pub(super) fn warning(self) -> Style {
        self.text([0xff, 0xb4, 0x54], [0xa8, 0x4a, 0x00], [Color::Yellow, Color::Red]).bold()
    }

    /// The style of a clock that is about to run out.
    pub(super) fn danger(self) -> Style {
        self.text([0xff, 0x6b, 0x6b], [0xc0, 0x1c, 0x28], [Color::LightRed, Color::Red]).bold()
    }

    /// The style of good news, such as a result or a player who is online.
    pub(super) fn good(self) -> Style {
        self.text([0x6f, 0xd3, 0x93], [0x12, 0x73, 0x3c], [Color::Green; 2])
    }

    /// A text style, with one colour for a dark background and one for a light.
    fn text(self, dark: Rgb, light: Rgb, basic: [Color; 2]) -> Style {
        Style::new().fg(if self.is_light { self.colour(light, basic[1]) } else { self.colour(dark, basic[0]) })
    }

    /// A colour as the terminal can show it: exactly, as the nearest of 256, as `basic` among 16, or not at all.
    pub(super) fn colour(self, rgb: Rgb, basic: Color) -> Color {
        match self.colours {
            Colours::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
            Colours::Indexed => Color::Indexed(nearest(rgb)),
            Colours::Basic => basic,
            Colours::None => Color::Reset,
        }
    }
}

/// The colours of one game's board, which paints its own background so that its pieces stand out on any terminal.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub(super) theme: Theme,
    /// The two shades of the squares.
    pub(super) background: [Rgb; 2],
    pub(super) basic_background: Color,
    /// Lines and dots.
    pub(super) foreground: Rgb,
    pub(super) pieces: [Rgb; 2],
    basic_pieces: [Color; 2],
    /// Whether the second seat's pieces are rings. Black and white need no more than their brightness.
    pub(super) has_rings: bool,
}

impl Palette {
    pub(super) const LAST_MOVE: Rgb = [0xf2, 0xd0, 0x4b];
    pub(super) const CHOSEN: Rgb = [0xa0, 0x70, 0xf0];
    pub(super) const DANGER: Rgb = [0xf0, 0x44, 0x55];

    /// The palette for a game. The board is green under black and white pieces, and otherwise dark grey or cream.
    pub(super) fn new(theme: Theme, game: &Description) -> Self {
        let pieces = game.pieces.each_ref().map(|piece| piece.rgb);
        let is_black_and_white = brightness(pieces[0]).abs_diff(brightness(pieces[1])) > 160;
        let (mut background, foreground) = match (is_black_and_white, theme.is_light) {
            (true, _) => ([[0x23, 0x87, 0x55], [0x1d, 0x77, 0x4a]], [0xb4, 0xe6, 0xc6]),
            (false, false) => ([[0x2b, 0x31, 0x3c], [0x23, 0x28, 0x32]], [0x8b, 0x96, 0xa8]),
            (false, true) => ([[0xf5, 0xef, 0xe0], [0xe8, 0xe0, 0xcc]], [0x80, 0x74, 0x58]),
        };
        // A colour that suits any background is moved away from this one.
        let (tint, percent) = if theme.is_light { ([0; 3], 24) } else { ([0xff; 3], 12) };
        let pieces = pieces.map(|piece| if is_black_and_white { piece } else { blend(piece, tint, percent) });
        if game.layout == Layout::Intersections {
            background[1] = background[0];
        }
        let basic_pieces = game.pieces.each_ref().map(|piece| match Hue::of(piece.rgb) {
            Hue::Red => Color::LightRed,
            Hue::Green => Color::LightGreen,
            Hue::Blue => Color::LightCyan,
            Hue::Orange => Color::Yellow,
            Hue::Black => Color::Black,
            Hue::White => Color::White,
        });
        let basic_background = if is_black_and_white { Color::Green } else { Color::Black };
        let has_rings = !is_black_and_white || theme.colours == Colours::None;
        Self { theme, background, basic_background, foreground, pieces, basic_pieces, has_rings }
    }

    /// Whether there are enough colours to mark a square by tinting it.
    pub(super) fn has_tints(self) -> bool {
        self.theme.colours >= Colours::Indexed
    }

    /// What the cursor tints its square with: the opposite of the background.
    pub(super) fn highlight(self) -> Rgb {
        if brightness(self.background[0]) > 160 { [0x30, 0x50, 0x80] } else { [0xff; 3] }
    }

    /// A seat's colour.
    pub(super) fn piece(self, seat: Seat) -> Color {
        self.theme.colour(self.pieces[seat], self.basic_pieces[seat])
    }

    /// A seat's piece in one character.
    pub(super) fn glyph(self, seat: Seat) -> char {
        match self.theme.glyphs {
            Glyphs::Full => ['●', if self.has_rings { '○' } else { '●' }][seat],
            _ => ['X', 'O'][seat],
        }
    }

    /// The style of a seat's colour on the board's background, for text and graphs beside the board.
    pub(super) fn swatch(self, seat: Seat) -> Style {
        Style::new().fg(self.piece(seat)).bg(self.theme.colour(self.background[0], self.basic_background))
    }

    /// A seat's piece on the board's background, to stand beside its name.
    pub(super) fn badge(self, seat: Seat) -> Span<'static> {
        Span::styled(format!(" {} ", self.glyph(seat)), self.swatch(seat)).bold()
    }
}

/// A colour with some hundredths of another mixed in.
pub(super) fn blend(base: Rgb, tint: Rgb, percent: u16) -> Rgb {
    [0, 1, 2].map(|at| ((u16::from(base[at]) * (100 - percent) + u16::from(tint[at]) * percent) / 100) as u8)
}

/// How bright a colour looks, from 0 to 255.
fn brightness([red, green, blue]: Rgb) -> u16 {
    (3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue)) / 10
}

/// The nearest of xterm's 6×6×6 cube and 24 greys.
fn nearest(rgb: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let distance = |other: Rgb| (0..3).map(|at| u32::from(rgb[at].abs_diff(other[at])).pow(2)).sum::<u32>();
    let cube = rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let grey = (brightness(rgb).saturating_sub(3) / 10).min(23) as u8;
    if distance(cube.map(|level| LEVELS[usize::from(level)])) < distance([8 + 10 * grey; 3]) {
        16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    } else {
        232 + grey
    }
}
