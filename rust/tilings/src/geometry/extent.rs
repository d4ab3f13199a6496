//! How far from the origin to look for tiles, in whole numbers.

/// A disk or a rectangle around the origin.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Half of the width and of the height.
    pub halves: [i64; 2],
    pub is_round: bool,
}

impl Extent {
    pub fn contains(&self, [x, y]: [i64; 2]) -> bool {
        if self.is_round {
            x * x + y * y < self.halves[0].pow(2)
        } else {
            x.abs() < self.halves[0] && y.abs() < self.halves[1]
        }
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self {
            halves: self.halves.map(change),
            ..self
        }
    }

    /// To about one part in ten million.
    pub fn area(&self) -> i64 {
        let [across, up] = self.halves;
        if self.is_round {
            across * up * 355 / 113
        } else {
            4 * across * up
        }
    }
}
