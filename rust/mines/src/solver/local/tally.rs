//! What a clue still says about its undecided neighbors, packed so that the solver's innermost
//! loop is one subtraction and one comparison per neighbor.

/// Bits 0–6 count the undecided neighbors that are mines, and bits 8–14 those that are safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally(u16);

const MINE: u16 = 1;
const SAFE: u16 = 1 << 8;
const COUNT: u16 = 0x7f;
/// The clue is not known, so both counts are only upper bounds.
const UNREAD: u16 = 1 << 7;
/// No rule applies to the clue, and none will until one of its neighbors is decided.
const ASLEEP: u16 = 1 << 15;

impl Tally {
    pub fn unread(neighbors: usize) -> Self {
        Self(neighbors as u16 * (MINE + SAFE) + UNREAD)
    }

    /// The tally once so many neighbors are decided.
    pub fn without(self, mines: usize, safe: usize) -> Self {
        Self(self.0 - mines as u16 * MINE - safe as u16 * SAFE)
    }

    /// Takes in the tile's clue.
    #[inline]
    pub fn read(&mut self, clue: u8, neighbors: usize) {
        let (mines, safe) = (u16::from(clue), neighbors as u16 - u16::from(clue));
        self.0 = self.0.wrapping_sub(safe * MINE + mines * SAFE + UNREAD);
    }

    /// Takes out a neighbor that was decided, and tells whether the clue needs another look.
    ///
    /// A contradictory view makes a count wrap. That is harmless: the contradiction stays in the
    /// decided tiles, where the frontier finds it by counting afresh.
    #[inline]
    pub fn remove(&mut self, mine: bool) -> bool {
        let unit = if mine { MINE } else { SAFE };
        let after = self.0.wrapping_sub(unit);
        self.0 = after & !ASLEEP;
        ((after & ((COUNT * unit) | UNREAD | ASLEEP)) as i16 <= 0) & (self.0 != 0)
    }

    /// An undecided neighbor became a mine, or ceased to be one. Tells whether the clue slept.
    pub fn exchange(&mut self, now_mine: bool) -> bool {
        let slept = self.0 & ASLEEP != 0;
        let awake = self.0 & !ASLEEP;
        self.0 = if now_mine {
            awake + MINE - SAFE
        } else {
            awake + SAFE - MINE
        };
        slept
    }

    pub fn sleep(&mut self) {
        self.0 |= ASLEEP;
    }

    #[inline]
    pub fn mines(self) -> usize {
        usize::from(self.0 & COUNT)
    }

    #[inline]
    pub fn safe(self) -> usize {
        usize::from(self.0 >> 8 & COUNT)
    }

    #[inline]
    pub fn is_read(self) -> bool {
        self.0 & UNREAD == 0
    }

    /// A known clue with undecided neighbors.
    #[inline]
    pub fn is_open(self) -> bool {
        self.is_read() & (self.0 != 0)
    }

    #[inline]
    pub fn is_asleep(self) -> bool {
        self.0 & ASLEEP != 0
    }
}
