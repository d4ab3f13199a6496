//! The check that every format makes first.

use penrose_mines::{Error, Result, ensure};

/// Refuses any version but 1 to `newest`.
pub fn check_version(what: &str, version: u64, newest: u64) -> Result<()> {
    ensure!(
        version >= 1,
        "this {what} has version 0, which does not exist"
    );
    if version > newest {
        return Err(Error::NewerFormat(format!(
            "this {what} has format version {version}, which is newer than version {newest}, \
             the last that this program reads; upgrade penrose-minesweeper"
        )));
    }
    Ok(())
}
