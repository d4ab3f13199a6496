//! A zip of arrays, read and written a piece at a time. No claim of a header is trusted with memory
//! before it has been checked against the size of the file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom, Write};

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::npy::{self, Dtype, Header, tuple};
use crate::batch::rows::MAX_TEXT_VALUE_BYTES;

/// Compressed boards shrink 4 to 60 times; only a run of equal bytes nears deflate's 1,032.
const MAX_EXPANSION: u64 = 200;
const ALWAYS_UNPACKED_BYTES: u64 = 64 << 20;
const PIECE_BYTES: usize = 1 << 20;

/// NumPy's letters for the types that will do, and their name in a message.
pub type Kinds = (&'static str, &'static str);
pub const BITS: Kinds = ("biu", "booleans or whole numbers");
pub const WHOLE: Kinds = ("iu", "whole numbers");
pub const FLOATS: Kinds = ("f", "floats");
const TEXT: Kinds = ("U", "text");

fn damaged(cause: impl Display) -> Error {
    Error::Invalid(format!("this .npz file is damaged or cut short ({cause})"))
}

pub fn unwritable(cause: impl Display) -> Error {
    Error::Invalid(format!("the .npz file cannot be written ({cause})"))
}

pub struct Reader<R> {
    zip: ZipArchive<R>,
    /// Each array's place in the zip, and its header.
    arrays: BTreeMap<String, (usize, Header)>,
}

/// A zip ends in a record with a comment of limited length. Looking further would read it all.
fn checked_size(file: &mut (impl Read + Seek)) -> io::Result<u64> {
    let (size, mut tail) = (file.seek(SeekFrom::End(0))?, Vec::new());
    file.seek(SeekFrom::Start(
        size.saturating_sub(22 + u64::from(u16::MAX)),
    ))?;
    file.read_to_end(&mut tail)?;
    let has_end = tail.windows(4).any(|bytes| bytes == b"PK\x05\x06");
    has_end
        .then_some(size)
        .ok_or_else(|| io::Error::other("it is not a zip file"))
}

impl<R: Read + Seek> Reader<R> {
    pub fn new(mut file: R, budget: &mut Budget) -> Result<Self> {
        let size = checked_size(&mut file).map_err(damaged)?;
        let mut zip = ZipArchive::new(file).map_err(damaged)?;
        let (mut arrays, mut unpacked) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            budget.check()?;
            let mut member = zip.by_index(index).map_err(damaged)?;
            let file_name = String::from_utf8_lossy(member.name_raw()).into_owned();
            unpacked = unpacked.saturating_add(member.size());
            ensure!(
                unpacked <= ALWAYS_UNPACKED_BYTES.max(size.saturating_mul(MAX_EXPANSION)),
                "its {} bytes claim to unpack to {} or more, and the limit is {MAX_EXPANSION} times a file's size",
                with_commas(size as usize),
                with_commas(unpacked as usize)
            );
            let Some(name) = file_name.strip_suffix(".npy") else {
                continue;
            };
            let header = Header::read(&mut member).map_err(damaged)?;
            if let Some(dtype) = header.dtype {
                ensure!(
                    dtype.kind != 'O',
                    "{file_name} holds pickled objects, which are never loaded"
                );
                let bytes = header
                    .shape
                    .iter()
                    .fold(dtype.size, |bytes, &side| bytes.saturating_mul(side));
                let claimed = bytes.saturating_add(header.length) as u64;
                ensure!(
                    claimed == member.size()
                        && (member.compression() != CompressionMethod::Stored || claimed <= size),
                    "{file_name} claims shape {}, which it does not hold",
                    tuple(&header.shape)
                );
            }
            arrays.insert(name.into(), (index, header));
        }
        Ok(Self { zip, arrays })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.arrays.keys().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.arrays.contains_key(name)
    }

    pub fn header(&self, name: &str) -> Result<&Header> {
        let found = self.arrays.get(name).map(|(_, header)| header);
        found.ok_or_else(|| Error::Invalid(format!("the array '{name}' is missing")))
    }

    /// The length of an array along one axis, or 0 if it has no such axis.
    pub fn side(&self, name: &str, axis: usize) -> Result<usize> {
        Ok(self.header(name)?.shape.get(axis).copied().unwrap_or(0))
    }

    pub fn require(&self, name: &str, (letters, wanted): Kinds, shape: &[usize]) -> Result<Dtype> {
        let header = self.header(name)?;
        ensure!(
            header.shape == shape,
            "{name} must have shape {}, not {}",
            tuple(shape),
            tuple(&header.shape)
        );
        header
            .dtype
            .filter(|dtype| letters.contains(dtype.kind))
            .ok_or_else(|| {
                let held = header.dtype.map_or("another type".into(), Dtype::name);
                Error::Invalid(format!("{name} must hold {wanted}, not {held}"))
            })
    }

    /// Hands over an array's bytes in pieces that are multiples of `unit`.
    fn pieces(
        &mut self,
        name: &str,
        unit: usize,
        budget: &mut Budget,
        mut take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (index, header) = &self.arrays[name];
        let mut member = self.zip.by_index(*index).map_err(damaged)?;
        Header::read(&mut member).map_err(damaged)?;
        let mut left = member.size() as usize - header.length;
        let mut buffer = vec![0; left.min(PIECE_BYTES.next_multiple_of(unit.max(1)))];
        while left > 0 {
            let length = left.min(buffer.len());
            member.read_exact(&mut buffer[..length]).map_err(damaged)?;
            budget.spend(length)?;
            take(&buffer[..length])?;
            left -= length;
        }
        // Only a read at the end compares the checksum.
        member.read(&mut [0]).map(drop).map_err(damaged)
    }

    /// Gives each entry of an array of up to two axes, with its index in row-major order.
    pub fn entries(
        &mut self,
        name: &str,
        kinds: Kinds,
        shape: &[usize],
        budget: &mut Budget,
        mut take: impl FnMut(usize, Dtype, &[u8]),
    ) -> Result<()> {
        let dtype = self.require(name, kinds, shape)?;
        let (is_by_column, mut at) = (self.header(name)?.is_by_column, 0);
        self.pieces(name, dtype.size, budget, |piece| {
            for entry in piece.chunks(dtype.size) {
                match *shape {
                    [rows, columns] if is_by_column => {
                        take(at % rows * columns + at / rows, dtype, entry)
                    }
                    _ => take(at, dtype, entry),
                }
                at += 1;
            }
            Ok(())
        })
    }

    /// Numbers too large for the result become its largest.
    pub fn list(&mut self, name: &str, length: usize, budget: &mut Budget) -> Result<Vec<i64>> {
        let mut numbers = Vec::new();
        self.entries(name, WHOLE, &[length], budget, |_, dtype, entry| {
            numbers.push(dtype.whole(entry).try_into().unwrap_or(i64::MAX));
        })?;
        Ok(numbers)
    }

    pub fn number(&mut self, name: &str, budget: &mut Budget) -> Result<i128> {
        let mut number = 0;
        self.entries(name, WHOLE, &[], budget, |_, dtype, entry| {
            number = dtype.whole(entry)
        })?;
        Ok(number)
    }

    pub fn text(&mut self, name: &str, budget: &mut Budget) -> Result<String> {
        ensure!(
            self.require(name, TEXT, &[])?.size <= MAX_TEXT_VALUE_BYTES,
            "{name} is longer than the limit of {} bytes",
            with_commas(MAX_TEXT_VALUE_BYTES)
        );
        let mut text = String::new();
        self.entries(name, TEXT, &[], budget, |_, dtype, entry| {
            let sign = |bytes| char::from_u32(dtype.bits(bytes) as u32).unwrap_or('\u{fffd}');
            text.extend(entry.chunks(4).map(sign));
        })?;
        Ok(text.trim_end_matches('\0').into())
    }

    /// Gives each row of a table of small numbers, with its index. Any that is not small becomes
    /// 128 or more.
    pub fn rows(
        &mut self,
        name: &str,
        kinds: Kinds,
        shape: [usize; 2],
        budget: &mut Budget,
        mut take: impl FnMut(usize, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let dtype = self.require(name, kinds, &shape)?;
        ensure!(
            !self.header(name)?.is_by_column,
            "{name} must be stored row by row, not in Fortran order"
        );
        let (row_bytes, mut narrowed, mut index) = (shape[1] * dtype.size, Vec::new(), 0);
        self.pieces(name, row_bytes, budget, |piece| {
            for row in piece.chunks(row_bytes) {
                if dtype.size > 1 {
                    let narrow = |entry| u8::try_from(dtype.whole(entry)).unwrap_or(u8::MAX);
                    narrowed = row.chunks(dtype.size).map(narrow).collect();
                }
                take(index, if dtype.size > 1 { &narrowed } else { row })?;
                index += 1;
            }
            Ok(())
        })
    }
}

pub struct Writer<'z, W: Write + Seek>(pub &'z mut ZipWriter<W>);

impl<W: Write + Seek> Writer<'_, W> {
    /// Begins an array, whose entries must then follow.
    pub fn begin(&mut self, name: &str, descr: &str, shape: &[usize]) -> Result<()> {
        // The date is fixed, so that equal boards give equal files.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .large_file(true);
        self.0
            .start_file(format!("{name}.npy"), options)
            .map_err(unwritable)?;
        self.bytes(&npy::header(descr, shape))
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes).map_err(unwritable)
    }

    pub fn array<const SIZE: usize>(
        &mut self,
        name: &str,
        descr: &str,
        shape: &[usize],
        mut entries: impl Iterator<Item = [u8; SIZE]>,
        budget: &mut Budget,
    ) -> Result<()> {
        self.begin(name, descr, shape)?;
        loop {
            let piece: Vec<_> = entries.by_ref().take(PIECE_BYTES / SIZE).collect();
            if piece.is_empty() {
                return Ok(());
            }
            budget.spend(piece.len())?;
            self.bytes(piece.as_flattened())?;
        }
    }

    pub fn number(&mut self, name: &str, descr: &str, number: u64) -> Result<()> {
        self.begin(name, descr, &[])?;
        self.bytes(&number.to_le_bytes())
    }

    pub fn texts(&mut self, name: &str, shape: &[usize], texts: &[&str]) -> Result<()> {
        let width = texts
            .iter()
            .map(|text| text.chars().count())
            .max()
            .unwrap_or(1);
        self.begin(name, &format!("<U{width}"), shape)?;
        let padded = texts
            .iter()
            .flat_map(|text| text.chars().chain(std::iter::repeat('\0')).take(width));
        self.bytes(
            &padded
                .flat_map(|sign| u32::from(sign).to_le_bytes())
                .collect::<Vec<_>>(),
        )
    }
}
