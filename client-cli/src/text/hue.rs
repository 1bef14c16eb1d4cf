//! Sorts a piece's colour into the few that a terminal with 16 colours can tell apart.

/// A family of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    Black,
    White,
    Red,
    Orange,
    Green,
    Blue,
}

impl Hue {
    /// The family of a colour that is given as red, green and blue.
    pub(crate) fn of([red, green, blue]: [u8; 3]) -> Self {
        /// A colour whose channels differ by less than this is a grey.
        const MIN_CHROMA: u8 = 48;
        let strongest = red.max(green).max(blue);
        let chroma = strongest - red.min(green).min(blue);
        if chroma < MIN_CHROMA {
            if strongest < 128 { Self::Black } else { Self::White }
        } else if strongest == red {
            if green.saturating_sub(blue) > chroma / 4 { Self::Orange } else { Self::Red }
        } else if strongest == green {
            Self::Green
        } else {
            Self::Blue
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_of_every_game_have_the_hue_of_their_name() {
        for (rgb, hue) in [
            ([0x1c; 3], Hue::Black),
            ([0xf2; 3], Hue::White),
            ([0xd6, 0x33, 0x2f], Hue::Red),
            ([0xe8, 0x83, 0x1a], Hue::Orange),
            ([0x2f, 0xb8, 0x74], Hue::Green),
            ([0x2f, 0x7d, 0xe1], Hue::Blue),
        ] {
            assert_eq!(Hue::of(rgb), hue);
        }
    }
}
