//! A network with one hidden layer, in 16-bit integers so that it gives the same value on every processor.

/// A network's stored weights, each a little-endian `i16`.
///
/// They are, in order: a row of hidden weights for each input, the hidden biases, the hidden units' output weights, a
/// weight for each input that goes straight to the output, and a score that is always added.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a>(pub(super) &'a [u8; Network::BYTES]);

impl Network<'_> {
    /// How many counts a network takes.
    pub const INPUTS: usize = 40;
    /// How many rectified linear units it has.
    pub const HIDDEN: usize = 32;
    /// The stored hidden weight or bias that stands for 1.
    pub const HIDDEN_ONE: i32 = 1024;
    /// The stored output weight, of a hidden unit or an input, that adds 1 to the score.
    pub const OUTPUT_ONE: i32 = 16;
    /// The size of a network's weights.
    pub const BYTES: usize = 2 * ((Self::INPUTS + 2) * Self::HIDDEN + Self::INPUTS + 1);

    /// The score that the network gives these inputs. The loops are written so that the compiler vectorises them.
    #[inline(always)]
    pub(super) fn score(self, inputs: &[i16; Network::INPUTS]) -> i32 {
        let weight = |row: usize, column: usize| {
            let at = 2 * (row * Self::HIDDEN + column);
            i16::from_le_bytes([self.0[at], self.0[at + 1]])
        };
        let mut hidden = [0; Self::HIDDEN];
        for (unit, sum) in hidden.iter_mut().enumerate() {
            *sum = weight(Self::INPUTS, unit);
        }
        for (row, &input) in inputs.iter().enumerate() {
            for (unit, sum) in hidden.iter_mut().enumerate() {
                *sum = sum.wrapping_add(weight(row, unit).wrapping_mul(input));
            }
        }
        let mut through_hidden = 0_i32;
        for (unit, &sum) in hidden.iter().enumerate() {
            let term = i32::from(sum.max(0)).wrapping_mul(weight(Self::INPUTS + 1, unit).into());
            through_hidden = through_hidden.wrapping_add(term);
        }
        let mut direct = 0_i32;
        for (column, &input) in inputs.iter().enumerate() {
            direct = direct.wrapping_add(i32::from(input).wrapping_mul(weight(Self::INPUTS + 2, column).into()));
        }
        (through_hidden / Self::HIDDEN_ONE + direct) / Self::OUTPUT_ONE
            + i32::from(weight(Self::INPUTS + 2, Self::INPUTS))
    }
}
