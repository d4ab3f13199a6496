//! Sorts many keys without comparing them.

use penrose_mines::{Budget, Result};

const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 4;
pub const SORTED_BITS: u32 = DIGITS as u32 * DIGIT_BITS;

/// By their highest [`SORTED_BITS`].
pub fn sort(keys: &mut Vec<u64>, budget: &mut Budget) -> Result<()> {
    let digit = |key: u64, place: usize| {
        let shift = u64::BITS - SORTED_BITS + place as u32 * DIGIT_BITS;
        (key >> shift) as usize % (1 << DIGIT_BITS)
    };
    let mut counts = [[0u32; 1 << DIGIT_BITS]; DIGITS];
    for &key in keys.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[digit(key, place)] += 1;
        }
    }
    let mut spare = vec![0; keys.len()];
    for (place, next) in counts.iter_mut().enumerate() {
        budget.spend(keys.len())?;
        let mut total = 0;
        for count in next.iter_mut() {
            total += std::mem::replace(count, total);
        }
        for &key in keys.iter() {
            let next = &mut next[digit(key, place)];
            spare[*next as usize] = key;
            *next += 1;
        }
        std::mem::swap(keys, &mut spare);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use penrose_mines::rng::scramble;

    use super::*;

    #[test]
    fn it_gives_what_a_stable_sort_gives() {
        // The second mask leaves many ties.
        for mask in [u64::MAX, 0x8010_0401_01ff_ffff] {
            for len in [0, 1, 2, 5000] {
                let mut keys: Vec<_> = (0..len).map(|it| scramble(it) & mask).collect();
                let mut expected = keys.clone();
                expected.sort_by_key(|key| key >> (u64::BITS - SORTED_BITS));
                sort(&mut keys, &mut Budget::unlimited()).unwrap();
                assert_eq!(keys, expected);
            }
        }
    }
}
