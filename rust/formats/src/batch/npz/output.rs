//! The file under a `ZipWriter`. When `finish` fails, the writer tries again as it is dropped and
//! prints that failure, so it must not hear of one while it finishes.

use std::cell::Cell;
use std::io::{self, Seek, SeekFrom, Write};

#[derive(Default)]
pub struct Ending {
    pub has_begun: Cell<bool>,
    pub failure: Cell<Option<io::Error>>,
}

/// It counts its own place, which neither a failed file nor a device can tell.
pub struct Output<'e, W> {
    /// `None` once a failure has been kept back.
    file: Option<W>,
    ending: &'e Ending,
    place: u64,
    size: u64,
}

impl<'e, W> Output<'e, W> {
    /// The file must be empty.
    pub fn new(file: W, ending: &'e Ending) -> Self {
        Self {
            file: Some(file),
            ending,
            place: 0,
            size: 0,
        }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match self.file.as_mut().map_or(Ok(()), action) {
            Err(error) if self.ending.has_begun.get() => {
                self.file = None;
                self.ending.failure.set(Some(error));
                Ok(())
            }
            outcome => outcome,
        }
    }
}

impl<W: Write> Write for Output<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|file| file.write_all(bytes))?;
        self.place += bytes.len() as u64;
        self.size = self.size.max(self.place);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}

impl<W: Seek> Seek for Output<'_, W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => place,
            SeekFrom::Current(offset) => self.place.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.size.saturating_add_signed(offset),
        };
        if place != self.place {
            self.attempt(|file| file.seek(SeekFrom::Start(place)).map(drop))?;
            self.place = place;
        }
        Ok(place)
    }
}
