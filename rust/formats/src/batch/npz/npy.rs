//! The header of one array: a Python literal such as
//! `{'descr': '<i8', 'fortran_order': False, 'shape': (2, 30), }`.

use std::io::{self, Read};

const MAGIC: &[u8; 6] = b"\x93NUMPY";
const ALIGNMENT: usize = 64;
const MAX_HEADER_BYTES: usize = 10_000;

/// The type of an array's entries.
#[derive(Debug, Clone, Copy)]
pub struct Dtype {
    /// NumPy's letter for it, such as `i` or `U`.
    pub kind: char,
    /// In bytes.
    pub size: usize,
    pub is_big_endian: bool,
}

impl Dtype {
    fn parse(descr: &str) -> Option<Self> {
        let mut signs = descr.chars();
        let (order, kind) = (signs.next()?, signs.next()?);
        let count: usize = if kind == 'O' {
            8
        } else {
            signs.as_str().parse().ok()?
        };
        let size = count.checked_mul(if kind == 'U' { 4 } else { 1 })?;
        let is_known = match kind {
            'b' => size == 1,
            'i' | 'u' => [1, 2, 4, 8].contains(&size),
            'f' => [4, 8].contains(&size),
            _ => "UOS".contains(kind),
        };
        is_known.then_some(Self {
            kind,
            size,
            is_big_endian: order == '>',
        })
    }

    pub fn name(self) -> String {
        match self.kind {
            'b' => "bool".into(),
            'i' => format!("int{}", 8 * self.size),
            'u' => format!("uint{}", 8 * self.size),
            'f' => format!("float{}", 8 * self.size),
            'U' => "text".into(),
            _ => "bytes".into(),
        }
    }

    /// The bits of an entry, or of one character of a text.
    #[inline]
    pub fn bits(self, entry: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian {
            entry.iter().fold(0, append)
        } else {
            entry.iter().rfold(0, append)
        }
    }

    #[inline]
    pub fn whole(self, entry: &[u8]) -> i128 {
        let (bits, unused) = (self.bits(entry), 64 - 8 * self.size);
        if self.kind == 'i' {
            ((bits << unused) as i64 >> unused).into()
        } else {
            bits.into()
        }
    }

    pub fn float(self, entry: &[u8]) -> f64 {
        let bits = self.bits(entry);
        if self.size == 4 {
            f32::from_bits(bits as u32).into()
        } else {
            f64::from_bits(bits)
        }
    }
}

#[derive(Debug, Clone)]
pub struct Header {
    /// `None` for a type that no array of ours can have.
    pub dtype: Option<Dtype>,
    pub shape: Vec<usize>,
    pub is_by_column: bool,
    /// Where the entries begin.
    pub length: usize,
}

impl Header {
    pub fn read(member: &mut impl Read) -> io::Result<Self> {
        let unreadable = || io::Error::other("an array's header cannot be read");
        let (mut opening, mut length) = ([0; 8], [0; 4]);
        member.read_exact(&mut opening)?;
        let length_bytes = if opening[6] == 1 { 2 } else { 4 };
        member.read_exact(&mut length[..length_bytes])?;
        let length = u32::from_le_bytes(length) as usize;
        if !opening.starts_with(MAGIC) || length > MAX_HEADER_BYTES {
            return Err(unreadable());
        }
        let mut text = vec![0; length];
        member.read_exact(&mut text)?;
        let text = String::from_utf8_lossy(&text)
            .replace(' ', "")
            .replace('"', "'");
        Self::parse(&text, opening.len() + length_bytes + length).ok_or_else(unreadable)
    }

    fn parse(text: &str, length: usize) -> Option<Self> {
        let after = |key: &str| Some(text.rsplit_once(key)?.1);
        let sides = after("'shape':(")?.split_once(')')?.0.split_terminator(',');
        let descr = after("'descr':")?.strip_prefix('\'');
        Some(Self {
            dtype: descr.and_then(|rest| Dtype::parse(rest.split_once('\'')?.0)),
            shape: sides.map(|side| side.parse().ok()).collect::<Option<_>>()?,
            is_by_column: after("'fortran_order':")?.starts_with("True"),
            length,
        })
    }
}

/// A shape as Python writes it.
pub fn tuple(shape: &[usize]) -> String {
    let sides: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!(
        "({}{})",
        sides.join(", "),
        if sides.len() == 1 { "," } else { "" }
    )
}

pub fn header(descr: &str, shape: &[usize]) -> Vec<u8> {
    let text = format!(
        "{{'descr': '{descr}', 'fortran_order': False, 'shape': {}, }}",
        tuple(shape)
    );
    let opening = MAGIC.len() + 4;
    let length = (opening + text.len() + 1).next_multiple_of(ALIGNMENT) - opening;
    let padded = format!("{text:width$}\n", width = length - 1);
    [
        MAGIC,
        &[1, 0][..],
        &(length as u16).to_le_bytes(),
        padded.as_bytes(),
    ]
    .concat()
}
