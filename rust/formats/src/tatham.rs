//! The game IDs of Simon Tatham's Mines: `WxH:x,y,m<hex>`, or `u<hex>` for an unmasked bitmap.

use data_encoding::HEXLOWER;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::TilingSpec;
use sha1_smol::Sha1;

use crate::bits::{number, unpack_bits};
use crate::tiled::{TiledBoard, TilingCache};

/// `None` if the text, which is in lower case, does not begin like a game ID.
pub fn decode(
    id: &str,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Option<Result<TiledBoard>> {
    // Options such as the mine count may follow the size.
    let size_ends = id
        .find(|c: char| c != 'x' && !c.is_ascii_digit())
        .unwrap_or(id.len());
    let (width, height) = id[..size_ends].split_once('x')?;
    let size = (number(width)?, number(height)?);
    let description = id
        .split_once(':')
        .map_or("", |(_, description)| description);
    Some(decode_description(size, description, cache, budget))
}

fn decode_description(
    size: (u32, u32),
    description: &str,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<TiledBoard> {
    ensure!(
        !description.is_empty() && !description.starts_with('r'),
        "this game ID holds a random seed and no layout of mines; in Mines, make the first \
         click and then copy the ID from Game > Specific"
    );
    let malformed = || Error::Invalid("a game ID must have the form WxH:x,y,m<hex digits>".into());
    let [x, y, bitmap] = description.splitn(3, ',').collect::<Vec<_>>()[..] else {
        return Err(malformed());
    };
    let (x, y): (u32, u32) = number(x).zip(number(y)).ok_or_else(malformed)?;
    let (width, height) = size;
    ensure!(
        x < width && y < height,
        "this game ID's first click, {x},{y}, is outside {width}x{height}"
    );

    let digits = bitmap.strip_prefix(['m', 'u']).ok_or_else(malformed)?;
    let tiles = (width as usize).saturating_mul(height as usize);
    ensure!(
        digits.len() == tiles.div_ceil(4),
        "a {width}x{height} game ID has {} hex digits, not {}",
        tiles.div_ceil(4),
        digits.len()
    );
    let whole_bytes = [digits, &"0"[..digits.len() % 2]].concat();
    let mut bytes = HEXLOWER
        .decode(whole_bytes.as_bytes())
        .map_err(|_| malformed())?;
    if bitmap.starts_with('m') {
        unmask(&mut bytes, tiles);
    }
    let tiling = cache.get(TilingSpec::grid(width, height)?, budget)?;
    TiledBoard::new(
        tiling,
        &unpack_bits(&bytes, tiles),
        i64::from(y * width + x),
    )
}

fn unmask(bytes: &mut [u8], bits: usize) {
    let (front, back) = bytes.split_at_mut(bytes.len() / 2);
    apply_mask(back, front);
    if let Some(last) = back.last_mut() {
        *last &= 0xff << (bits.next_multiple_of(8) - bits);
    }
    apply_mask(front, back);
}

/// The mask is the SHA-1 of the key and "0", then of the key and "1", and so on.
fn apply_mask(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::from(key);
    for (count, block) in bytes.chunks_mut(sha1_smol::DIGEST_LENGTH).enumerate() {
        let mut hash = keyed.clone();
        hash.update(count.to_string().as_bytes());
        block
            .iter_mut()
            .zip(hash.digest().bytes())
            .for_each(|(byte, mask)| *byte ^= mask);
    }
}
