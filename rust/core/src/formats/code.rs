//! A board as one line of text: `penrose1:TILING:SIZE:PAYLOAD:CHECKSUM`.

use std::sync::Arc;

use data_encoding::BASE32_NOPAD;

use super::{check_version, grid_size, number, pack_bits, tatham, unpack_bits};
use crate::board::Board;
use crate::error::{Error, Result, ensure};
use crate::tiling::{Entry, Tiling};

const PREFIX: &str = "penrose";
const VERSION: u64 = 1;
/// The largest board takes 400,000 characters, or 500,000 as a game ID.
pub const MAX_LENGTH: usize = 2_000_000;

const START_BYTES: usize = 3;
const SEED_BYTES: usize = 8;

pub fn encode(board: &Board) -> Result<String> {
    let tiling = board.tiling();
    ensure!(
        !tiling.is_custom(),
        "a board on a custom tiling has no code, which could not hold the polygons; save it as .npz or as a game"
    );
    let size = match tiling.grid_size() {
        Some((width, height)) => format!("{width}x{height}"),
        None => board.graph().len().to_string(),
    };
    let mut payload = board.start().to_le_bytes()[..START_BYTES].to_vec();
    payload.extend(tiling.seed().iter().flat_map(|seed| seed.to_le_bytes()));
    payload.extend(pack_bits(board.layout().mines()));
    let payload = BASE32_NOPAD.encode(&payload).to_ascii_lowercase();
    let body = format!("{PREFIX}{VERSION}:{}:{size}:{payload}", tiling.name());
    Ok(format!("{body}:{}", checksum(&body)))
}

/// Reads a code, or a game ID of Simon Tatham's Mines. `known` is used in place of building the
/// tiling if it is the one that the code names.
pub fn decode(text: &str, known: Option<&Arc<Tiling>>) -> Result<Board> {
    ensure!(
        text.len() <= MAX_LENGTH,
        "a board code has at most {MAX_LENGTH} characters, not {}",
        text.len()
    );
    let code = tidy(text);
    ensure!(!code.is_empty(), "the board code is empty");
    if let Some(rest) = code.strip_prefix(PREFIX) {
        let version = rest
            .split(':')
            .next()
            .and_then(number)
            .ok_or_else(damaged)?;
        check_version("board code", version, VERSION)?;
        return decode_own(&code, known);
    }
    let shown: String = code.chars().take(24).collect();
    tatham::decode(&code, known).unwrap_or_else(|| {
        Err(Error::Invalid(format!(
            "{shown:?} is not a board code: those begin with \"{PREFIX}{VERSION}:\", or with a \
             size such as \"30x16:\" if they are from Simon Tatham's Mines"
        )))
    })
}

/// Undoes what mail, chat and shells do to a line of text.
fn tidy(text: &str) -> String {
    let invisible = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{2060}\u{ad}".contains(c);
    let visible = text.replace(invisible, "");
    visible
        .trim_matches(|c| "\"'`“”„‘’‚«»".contains(c))
        .to_ascii_lowercase()
}

/// Taken over the text and not its meaning, so that it catches every changed character.
fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

fn damaged() -> Error {
    Error::Invalid("this board code is cut short or mistyped; copy all of it again".into())
}

fn decode_own(code: &str, known: Option<&Arc<Tiling>>) -> Result<Board> {
    let (body, sum) = code.rsplit_once(':').ok_or_else(damaged)?;
    let fields: Vec<&str> = body.splitn(5, ':').collect();
    let (&[_, name, size, payload], true) = (&fields[..], sum == checksum(body)) else {
        return Err(damaged());
    };
    let payload = BASE32_NOPAD
        .decode(payload.to_ascii_uppercase().as_bytes())
        .map_err(|_| damaged())?;
    let grid = grid_size(size).filter(|_| name == "grid");
    let (tiles, seed_bytes) = match grid {
        Some((width, height)) => ((width as usize).saturating_mul(height as usize), 0),
        None => (
            number(size).ok_or_else(damaged)?,
            SEED_BYTES * usize::from(Entry::named(name)?.seeded),
        ),
    };
    if payload.len() != START_BYTES + seed_bytes + tiles.div_ceil(8) {
        return Err(damaged());
    }
    let (start, rest) = payload.split_at(START_BYTES);
    let (seed, bits) = rest.split_at(seed_bytes);
    let little_endian = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (start, seed) = (little_endian(start), little_endian(seed));
    ensure!(
        start < tiles as u64,
        "this board code starts on tile {start}, but has only {tiles}"
    );
    let tiling = super::tiling(known, name, tiles, seed, grid)?;
    Board::new(tiling, &unpack_bits(bits, tiles), start as i64)
}
