//! The game IDs of Simon Tatham's Mines: `WxH:x,y,m<hex>`. An unmasked bitmap has `u` or no letter,
//! a square may leave out `xH`, and any ID may leave out the first click.

use data_encoding::HEXLOWER;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::TilingSpec;
use sha1_smol::Sha1;

use crate::bits::unpack_bits;
use crate::board::{TiledBoard, TilingCache};
use crate::foreign::first_click;
use crate::text::number;

/// What comes before the colon.
pub struct Parameters<'t> {
    size: (u32, u32),
    pub has_height: bool,
    options: &'t str,
}

impl<'t> Parameters<'t> {
    pub fn read(text: &'t str) -> Option<Self> {
        let (width, rest) = leading_number(text)?;
        let height = rest.strip_prefix('x').and_then(leading_number);
        let (side, options) = height.unwrap_or((width, rest));
        Some(Self {
            size: (width, side),
            has_height: height.is_some(),
            options,
        })
    }

    /// The mine count, whether guessing is allowed, and a fixed first click.
    pub fn has_known_options(&self) -> bool {
        let skip = |text: &'t str, letter| {
            let found = text.strip_prefix(letter).and_then(leading_number);
            found.map_or(text, |(_, rest)| rest)
        };
        let rest = skip(self.options, 'n');
        skip(skip(rest.strip_prefix('a').unwrap_or(rest), 'x'), 'y').is_empty()
    }

    fn tiles(&self) -> usize {
        (self.size.0 as usize).saturating_mul(self.size.1 as usize)
    }

    /// How many the bitmap has.
    pub fn digits(&self) -> usize {
        self.tiles().div_ceil(4)
    }
}

/// What comes after the colon.
pub struct Description<'t> {
    pub click: Option<(u32, u32)>,
    is_masked: bool,
    /// To the end of the text.
    pub bitmap: &'t str,
}

impl<'t> Description<'t> {
    pub fn read(text: &'t str) -> Self {
        let coordinate = |text| {
            let (value, rest) = leading_number(text)?;
            Some((value, rest.strip_prefix(',')?))
        };
        let click = coordinate(text).and_then(|(x, rest)| Some((x, coordinate(rest)?)));
        let rest = click.map_or(text, |(_, (_, rest))| rest);
        Self {
            click: click.map(|(x, (y, _))| (x, y)),
            is_masked: rest.starts_with('m'),
            bitmap: rest.strip_prefix(['m', 'u']).unwrap_or(rest),
        }
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((number(digits)?, rest))
}

/// `None` if the text, which is in lower case, does not begin like a game ID.
pub fn decode(
    id: &str,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Option<Result<TiledBoard>> {
    let (head, description) = id.split_once(':').unwrap_or((id, ""));
    let parameters = Parameters::read(head)?;
    let is_square = parameters.has_known_options() && !description.is_empty();
    (parameters.has_height || is_square)
        .then(|| decode_description(&parameters, description, cache, budget))
}

fn decode_description(
    parameters: &Parameters,
    description: &str,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<TiledBoard> {
    ensure!(
        !description.is_empty() && !description.starts_with('r'),
        "this game of Mines holds a random seed and no layout of mines; make the first click \
         there, and then save it or copy the ID from Game > Specific"
    );
    let malformed = || Error::Invalid("a game ID must have the form WxH:x,y,m<hex digits>".into());
    let Description {
        click,
        is_masked,
        bitmap,
    } = Description::read(description);
    let ((width, height), tiles) = (parameters.size, parameters.tiles());
    if let Some((x, y)) = click {
        ensure!(
            x < width && y < height,
            "this game ID's first click, {x},{y}, is outside {width}x{height}"
        );
    } else if !parameters.has_known_options() {
        return Err(malformed());
    }
    let whole_bytes = [bitmap, &"0"[..bitmap.len() % 2]].concat();
    let mut bytes = HEXLOWER
        .decode(whole_bytes.as_bytes())
        .map_err(|_| malformed())?;
    ensure!(
        bitmap.len() == parameters.digits(),
        "a {width}x{height} game ID has {} hex digits, not {}",
        parameters.digits(),
        bitmap.len()
    );
    let tiling = cache.get(TilingSpec::grid(width, height, false)?, budget)?;
    if is_masked {
        unmask(&mut bytes, tiles);
    }
    let mines = unpack_bits(&bytes, tiles);
    let start = match click {
        Some((x, y)) => y * width + x,
        None => first_click::choose(tiling.graph(), &mines, budget)?,
    };
    TiledBoard::new(tiling, &mines, start.into())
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
