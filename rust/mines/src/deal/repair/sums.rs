//! What an edit would do to the tiles around a clue.

/// Sums over some undecided tiles, packed so that one addition takes in a tile. The low half is
/// of the safe tiles, and the high half of the mines.
#[derive(Clone, Copy, Default)]
pub struct Sums(u64);

impl Sums {
    /// Where each field of a half begins: the tiles, their mined neighbors, and their stakes.
    const FIELDS: [u32; 4] = [0, 7, 20, 32];

    pub fn of_tile(is_mine: bool, mined_neighbors: u8, stake: u8) -> Self {
        let [_, crowd_at, stake_at, mines_at] = Self::FIELDS;
        let half = 1 | u64::from(mined_neighbors) << crowd_at | u64::from(stake) << stake_at;
        Self(half << (mines_at * u32::from(is_mine)))
    }

    #[inline(always)]
    pub fn add_if(&mut self, other: Self, counts: bool) {
        self.0 += other.0 * u64::from(counts);
    }

    #[inline(always)]
    pub fn without(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }

    #[inline(always)]
    pub fn half(self, of_mines: bool) -> [i32; 3] {
        let half = self.0 >> (Self::FIELDS[3] * u32::from(of_mines));
        std::array::from_fn(|field| {
            let (from, to) = (Self::FIELDS[field], Self::FIELDS[field + 1]);
            ((half & ((1 << to) - 1)) >> from) as i32
        })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn is_mixed(self) -> bool {
        (self.half(false)[0] > 0) & (self.half(true)[0] > 0)
    }
}
