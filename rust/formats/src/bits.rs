//! Masks as bytes.

/// One bit per tile, most significant first, padded with zeros.
pub fn pack_bits(mask: &[bool]) -> impl Iterator<Item = u8> {
    let pack = |bits: &[bool]| {
        (0..)
            .zip(bits)
            .fold(0, |byte, (at, &bit)| byte | u8::from(bit) << (7 - at))
    };
    mask.chunks(8).map(pack)
}

pub fn unpack_bits(bytes: &[u8], tiles: usize) -> Vec<bool> {
    (0..tiles)
        .map(|tile| bytes[tile / 8] & 0x80 >> (tile % 8) != 0)
        .collect()
}
