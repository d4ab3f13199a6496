//! The arrays of a batch, in the order in which they are written and checked.

use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::sync::Arc;

use penrose_mines::{Budget, Error, Minefield, Result, ensure};
use penrose_tilings::Tiling;
use zip::ZipWriter;

use super::archive::{BITS, Reader, WHOLE, Writer, unwritable};
use super::npy::tuple;
use super::output::{Ending, Output};
use super::tiling_arrays;
use crate::batch::rows::{Batch, Provenance, Rows, VERSION};
use crate::bits::{pack_bits, unpack_bits};
use crate::json;
use crate::version::check_version;

const FORMAT: &str = "penrose-boards";
const START_BYTES: usize = 8;

/// `count` boards, of which only one chunk is in memory at a time.
pub struct Contents<'c, Chunks, Spool> {
    pub tiling: &'c Tiling,
    pub provenance: &'c Provenance,
    pub count: usize,
    pub chunks: Chunks,
    /// An empty file. A zip takes one array at a time, so the boards wait here for the later ones.
    pub spool: Spool,
}

/// The disk space that writing takes at least, the spool's included.
pub fn least_bytes(tiles: usize, count: u64) -> u64 {
    count.saturating_mul((2 * tiles + tiles.div_ceil(8) + 2 * START_BYTES) as u64)
}

pub fn write(
    file: impl Write + Seek,
    contents: Contents<impl Iterator<Item = Rows>, impl Read + Write + Seek>,
    budget: &mut Budget,
) -> Result<()> {
    let ending = &Ending::default();
    write_zip(
        ZipWriter::new(Output::new(file, ending)),
        ending,
        contents,
        budget,
    )
}

/// For a pipe, in which sizes can only follow their data.
pub fn write_to_stream(
    stream: impl Write,
    contents: Contents<impl Iterator<Item = Rows>, impl Read + Write + Seek>,
    budget: &mut Budget,
) -> Result<()> {
    let ending = &Ending::default();
    let zip = ZipWriter::new_stream(Output::new(stream, ending));
    write_zip(zip, ending, contents, budget)
}

fn write_zip(
    mut zip: ZipWriter<impl Write + Seek>,
    ending: &Ending,
    contents: Contents<impl Iterator<Item = Rows>, impl Read + Write + Seek>,
    budget: &mut Budget,
) -> Result<()> {
    if let Err(error) = write_arrays(&mut Writer(&mut zip), contents, budget) {
        // Dropping it would try to finish the archive, and print the failure.
        std::mem::forget(zip);
        return Err(error);
    }
    ending.has_begun.set(true);
    let flushed = zip.finish().map_err(unwritable)?.flush();
    ending
        .failure
        .take()
        .map_or(flushed, Err)
        .map_err(unwritable)
}

fn write_arrays(
    out: &mut Writer<impl Write + Seek>,
    contents: Contents<impl Iterator<Item = Rows>, impl Read + Write + Seek>,
    budget: &mut Budget,
) -> Result<()> {
    let Contents {
        tiling,
        provenance,
        count,
        chunks,
        mut spool,
    } = contents;
    out.texts("format", &[], &[FORMAT])?;
    out.number("version", "<i8", provenance.version(tiling.spec()))?;
    for (name, number) in [("seed", provenance.seed), ("first", provenance.first)] {
        number.map_or(Ok(()), |number| out.number(name, "<u8", number))?;
    }
    if let Some(dealing) = &provenance.dealing {
        out.texts("dealing", &[], &[&dealing.to_string()])?;
    }
    tiling_arrays::write(out, tiling, budget)?;

    let (graph, tiles, mut written) = (tiling.graph(), tiling.graph().len(), 0);
    out.begin("mines", "|b1", &[count, tiles])?;
    let mut spooling = BufWriter::with_capacity(1 << 20, &mut spool);
    for Rows { mines, starts } in chunks {
        budget.spend(mines.len())?;
        out.bytes(&mines.iter().map(|&mine| u8::from(mine)).collect::<Vec<_>>())?;
        for (mask, start) in mines.chunks(tiles).zip(&starts) {
            let record: Vec<u8> = start
                .to_le_bytes()
                .into_iter()
                .chain(pack_bits(mask))
                .collect();
            spooling.write_all(&record).map_err(unwritable)?;
        }
        written += starts.len();
    }
    spooling.into_inner().map_err(unwritable)?;
    ensure!(
        written == count,
        "there were {written} boards to write, not {count}"
    );

    let mut replay = |out: &mut Writer<_>, entries_of: &dyn Fn(&[u8], &mut Vec<u8>)| {
        spool.rewind().map_err(unwritable)?;
        let mut spooled = BufReader::with_capacity(1 << 20, &mut spool);
        let (mut record, mut entries) = (vec![0; START_BYTES + tiles.div_ceil(8)], Vec::new());
        for row in 1..=count {
            spooled.read_exact(&mut record).map_err(unwritable)?;
            entries_of(&record, &mut entries);
            if entries.len() >= 1 << 20 || row == count {
                budget.check()?;
                out.bytes(&entries)?;
                entries.clear();
            }
        }
        Ok(())
    };
    out.begin("clues", "|u1", &[count, tiles])?;
    replay(out, &|record, entries| {
        entries.extend(Minefield::new(graph, &unpack_bits(&record[START_BYTES..], tiles)).clues());
    })?;
    out.begin("starts", "<i8", &[count])?;
    replay(out, &|record, entries| {
        entries.extend(&record[..START_BYTES])
    })
}

/// The boards may take up to `memory` bytes.
pub fn read(file: impl Read + Seek, memory: usize, budget: &mut Budget) -> Result<Batch> {
    let file = &mut Reader::new(file, budget)?;
    ensure!(
        file.has("format") && file.text("format", budget)? == FORMAT,
        "this is not a file of boards: its \"format\" is not \"{FORMAT}\""
    );
    let version = file.number("version", budget)?.max(0) as u64;
    check_version("file of boards", version, VERSION)?;
    let shape = &file.header("mines")?.shape;
    let shape @ [count, tiles] = shape[..].try_into().map_err(|_| {
        Error::Invalid(format!(
            "mines must have shape (boards, tiles), not {}",
            tuple(shape)
        ))
    })?;
    file.require("mines", BITS, &shape)?;
    file.require("clues", WHOLE, &shape)?;
    file.require("starts", WHOLE, &[count])?;
    let provenance = read_provenance(file, budget)?;
    let spec = tiling_arrays::read_spec(file, tiles, budget)?;
    let rows = read_rows(file, shape, memory, budget)?;

    // A large tiling takes many seconds to build, so all that can do without it comes first.
    let tiling = Arc::new(Tiling::build(spec, budget)?);
    ensure!(
        tiling_arrays::has_edges_of(file, tiling.graph(), budget)?,
        "edge_index is not that of the {} tiling with {tiles} tiles",
        tiling.spec().name()
    );
    file.rows("clues", WHOLE, shape, budget, |row, clues| {
        let minefield = Minefield::new(tiling.graph(), &rows.mines[row * tiles..][..tiles]);
        ensure!(
            clues == minefield.clues(),
            "board {row}: clues do not agree with the mines"
        );
        Ok(())
    })?;
    Ok(Batch {
        tiling,
        rows,
        provenance,
    })
}

fn read_provenance(file: &mut Reader<impl Read + Seek>, budget: &mut Budget) -> Result<Provenance> {
    let dealing = file
        .has("dealing")
        .then(|| file.text("dealing", budget))
        .transpose()?;
    if let Some(text) = &dealing {
        json::check(text, budget).map_err(|error| error.at("dealing"))?;
    }
    let mut number = |name| {
        file.has(name)
            .then(|| Ok(file.number(name, budget)?.to_string()))
            .transpose()
    };
    let (seed, first): (Result<_>, Result<_>) = (number("seed"), number("first"));
    Provenance::stored(seed?.as_deref(), first?.as_deref(), dealing.as_deref())
}

fn read_rows(
    file: &mut Reader<impl Read + Seek>,
    shape @ [count, tiles]: [usize; 2],
    memory: usize,
    budget: &mut Budget,
) -> Result<Rows> {
    let mut rows = Rows::default();
    rows.reserve(count, tiles, memory)?;
    rows.starts = file.list("starts", count, budget)?;
    file.rows("mines", BITS, shape, budget, |row, mask| {
        let under_start = usize::try_from(rows.starts[row])
            .ok()
            .and_then(|start| mask.get(start));
        ensure!(
            under_start.is_some(),
            "board {row}: start must be from 0 to {}",
            tiles - 1
        );
        ensure!(
            mask.iter().max() <= Some(&1),
            "board {row}: mines must be 0 or 1"
        );
        ensure!(
            under_start == Some(&0),
            "board {row}: a mine is under the start"
        );
        rows.mines.extend(mask.iter().map(|&mine| mine == 1));
        Ok(())
    })?;
    Ok(rows)
}
