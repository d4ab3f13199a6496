//! Python's files and iterators, for work that runs without the GIL. When one raises, the work
//! sees an error or an early end, and the [`Caller`] has the exception.

use std::io::{self, Read, Seek, SeekFrom, Write};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::gil::Caller;

pub fn items<T>(
    caller: &Caller,
    iterator: &Py<PyIterator>,
    convert: impl Fn(Bound<'_, PyAny>) -> PyResult<T>,
) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        caller.call(|py| {
            iterator
                .bind(py)
                .clone()
                .next()
                .map(|item| convert(item?))
                .transpose()
        })?
    })
}

/// A buffered binary file.
pub struct File<'f>(pub &'f Caller, pub &'f Py<PyAny>);

impl File<'_> {
    fn call<T>(&self, action: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        self.0
            .call(|py| action(self.1.bind(py)))
            .ok_or_else(|| io::Error::other("the file failed"))
    }
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call(|file| {
            let piece = file.call_method1("read", (buffer.len(),))?;
            Ok(piece.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        })
    }
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call(|file| file.call_method1("write", (bytes,))?.extract())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call(|file| file.call_method0("flush").map(drop))
    }
}

impl Seek for File<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let (offset, whence) = match to {
            // A damaged file can name a place that the system would refuse to go to.
            SeekFrom::Start(offset) if offset >= 1 << 43 => {
                let size = self.seek(SeekFrom::End(0))?;
                (offset.min(size) as i64, 0)
            }
            SeekFrom::Start(offset) => (offset as i64, 0),
            SeekFrom::Current(offset) => (offset, 1),
            SeekFrom::End(offset) => (offset, 2),
        };
        self.call(|file| file.call_method1("seek", (offset, whence))?.extract())
    }
}
