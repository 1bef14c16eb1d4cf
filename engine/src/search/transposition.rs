//! The transposition table: what a search has learnt about positions that it may meet again.

use super::node::Node;

/// What is known of one position. The default is a free slot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    key: u64,
    lower: i16,
    upper: i16,
    /// How many moves ahead the bounds look: at least one.
    pub(crate) depth: u8,
    /// The move to try first.
    pub(crate) best: u8,
}

impl Entry {
    /// Records the score that a search between `alpha` and `beta` returned. A score outside that window is only a
    /// bound.
    pub(crate) fn new(key: u64, depth: u8, best: u8, score: i32, (alpha, beta): (i32, i32)) -> Self {
        let lower = if score > alpha { score as i16 } else { i16::MIN };
        let upper = if score < beta { score as i16 } else { i16::MAX };
        Self { key, lower, upper, depth, best }
    }

    /// The score to return at once, if the stored bounds already decide a search between `alpha` and `beta`.
    pub(crate) fn cutoff(self, alpha: i32, beta: i32) -> Option<i32> {
        let lower = i32::from(self.lower);
        let upper = i32::from(self.upper);
        if lower >= beta || lower == upper { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }
}

/// A hash table of entries, in pairs of slots. The first of a pair keeps the deepest entry, and the second the latest
/// of the others.
pub(crate) struct TranspositionTable(Vec<[Entry; 2]>);

impl TranspositionTable {
    /// The most memory that a table takes.
    const MAX_BYTES: usize = 4 << 20;

    /// A table in proportion to a budget of nodes.
    pub(crate) fn new(nodes: u64) -> Self {
        let pairs = (nodes / 32).clamp(1, (Self::MAX_BYTES / size_of::<[Entry; 2]>()) as u64);
        Self(vec![Default::default(); pairs.next_power_of_two() as usize])
    }

    /// Hashes words into a key.
    #[inline]
    pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
        words.into_iter().fold(0x243f_6a88_85a3_08d3, |key, word| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
        })
    }

    /// The key of a position that may last `moves_left` more moves. A clear can bring a position back with fewer moves
    /// left, and then it is another position.
    #[inline]
    pub(super) fn key(node: &impl Node, moves_left: u32) -> u64 {
        Self::hash([node.hash(), u64::from(moves_left) << 1 | node.mover() as u64])
    }

    /// The entry with this key, unless another has displaced it.
    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.index(key)].into_iter().find(|entry| entry.key == key && entry.depth > 0)
    }

    /// Stores an entry in place of an older one.
    #[inline]
    pub(crate) fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [deepest, latest] = &mut self.0[index];
        if deepest.key == entry.key {
            *deepest = entry;
        } else if entry.depth >= deepest.depth {
            *latest = std::mem::replace(deepest, entry);
        } else {
            *latest = entry;
        }
    }

    /// The index of the pair of slots that a key belongs to.
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
