//! Pieces that span several characters. Each character is sampled 4×8 times, and gets the block that fits best.

use std::collections::HashMap;

use crate::text::Glyphs;

/// A piece's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) is_ring: bool,
    /// A stone in the middle of turning over.
    pub(super) is_on_edge: bool,
    /// Whether it is joined to its neighbour above, below, to the left and to the right.
    pub(super) links: [bool; 4],
}

impl Shape {
    /// Whether a point is inside, in a cell that runs from -0.5 to 0.5 both ways.
    fn covers(self, radius: f32, x: f32, y: f32) -> bool {
        const HOLE: f32 = 0.19;
        const BRIDGE: f32 = 0.26;
        let distance = if self.is_on_edge { (3.0 * x).hypot(y) } else { x.hypot(y) };
        let arms = [(-y, x), (y, x), (-x, y), (x, y)];
        let is_bridge =
            || arms.iter().zip(self.links).any(|(&(along, across), on)| on && along > 0.0 && across.abs() < BRIDGE);
        (distance < radius || is_bridge()) && !(self.is_ring && !self.is_on_edge && distance < HOLE)
    }
}

/// One character of a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) symbol: char,
    /// Whether the piece is the part that the symbol leaves empty.
    pub(super) is_inverted: bool,
}

/// The sprites of one size, each drawn when it is first needed.
pub(super) struct Sprites {
    width: u16,
    height: u16,
    /// The blocks that the terminal has, each with the samples that it covers.
    blocks: Vec<(u32, Block)>,
    drawn: HashMap<Shape, Vec<Block>>,
}

impl Sprites {
    /// Prepares sprites for cells of this size. `can_invert` allows inverted blocks, which need background colours.
    pub(super) fn new(width: u16, height: u16, glyphs: Glyphs, can_invert: bool) -> Self {
        const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
        let quadrant = |bits: u32| mask(|x, y| bits >> (x / 2 + y / 4 * 2) & 1 == 1);
        let mut blocks: Vec<_> = (0..).map(quadrant).zip(QUADRANTS.chars()).collect();
        blocks.retain(|(_, symbol)| match glyphs {
            Glyphs::Full => true,
            Glyphs::Console if height > 2 => " ▀▄▌▐█".contains(*symbol),
            Glyphs::Console | Glyphs::Ascii => " █".contains(*symbol),
        });
        let plain = blocks.into_iter().map(|(mask, symbol)| (mask, Block { symbol, is_inverted: false }));
        let lower = (1..).zip("▁▂▃▄▅▆▇".chars()).map(|(eighths, symbol)| (mask(|_, y| y >= 8 - eighths), symbol));
        let left = [(1, '▎'), (3, '▊')].map(|(quarters, symbol)| (mask(|x, _| x < quarters), symbol));
        let fine = lower.chain(left).filter(|_| can_invert && glyphs == Glyphs::Full).flat_map(|(mask, symbol)| {
            [(mask, Block { symbol, is_inverted: false }), (!mask, Block { symbol, is_inverted: true })]
        });
        Self { width, height, blocks: plain.chain(fine).collect(), drawn: HashMap::new() }
    }

    /// A shape's characters, row by row.
    pub(super) fn get(&mut self, shape: Shape) -> &[Block] {
        let Self { width, height, blocks, drawn } = self;
        drawn.entry(shape).or_insert_with(|| {
            let place = |cell: u16, sample: u32, samples: u16, cells: u16| {
                (f32::from(cell * samples) + sample as f32 + 0.5) / f32::from(cells * samples) - 0.5
            };
            // In two lines, only quadrants can show a ring's hole.
            let blocks = &blocks[..if shape.is_ring && *height == 2 { blocks.len().min(16) } else { blocks.len() }];
            // Quadrants in two lines make a cross of any smaller circle.
            let radius = if *height == 2 && blocks.len() == 16 { 0.45 } else { 0.41 };
            let fit = |at: u16| {
                let wanted = mask(|x, y| {
                    shape.covers(radius, place(at % *width, x, 4, *width), place(at / *width, y, 8, *height))
                });
                blocks.iter().min_by_key(|(mask, _)| (mask ^ wanted).count_ones()).expect("a blank is always there").1
            };
            (0..*width * *height).map(fit).collect()
        })
    }
}

/// The samples of one character for which a test holds, as bits.
fn mask(is_covered: impl Fn(u32, u32) -> bool) -> u32 {
    (0..32).fold(0, |mask, bit| mask | u32::from(is_covered(bit % 4, bit / 4)) << bit)
}
