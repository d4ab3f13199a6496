//! The arrays that only the tilings of some maps and drawings have.

use std::io::{Read, Seek, Write};

use penrose_mines::{Budget, Result, Tile, ensure};
use penrose_tilings::{Extras, MAX_POINTS};

use super::archive::{FLOATS, Reader, WHOLE, Writer};

const SOURCES: &str = "sources";
const NEIGHBORS: &str = "neighbor_pairs";
/// For each corner of a visible part, its tile and its ring.
const OWNERS: &str = "visible_owners";
const CORNERS: &str = "visible_corners";

pub fn write(
    out: &mut Writer<impl Write + Seek>,
    extras: &Extras,
    budget: &mut Budget,
) -> Result<()> {
    let mut whole = |name, shape: &[usize], numbers: &[u32]| {
        let entries = numbers.iter().map(|&it| i64::from(it).to_le_bytes());
        out.array(name, "<i8", shape, entries, budget)
    };
    if let Some(sources) = &extras.sources {
        whole(SOURCES, &[sources.len()], sources)?;
    }
    if let Some(pairs) = &extras.neighbors {
        whole(NEIGHBORS, &[pairs.len(), 2], pairs.as_flattened())?;
    }
    if extras.visible.is_empty() {
        return Ok(());
    }
    let rings = extras.visible.iter().zip(0..);
    let owners: Vec<_> = rings
        .flat_map(|((tile, ring), number)| vec![[*tile, number]; ring.len()])
        .collect();
    whole(OWNERS, &[owners.len(), 2], owners.as_flattened())?;
    let values = extras
        .visible
        .iter()
        .flat_map(|(_, ring)| ring.as_flattened());
    out.array(
        CORNERS,
        "<f8",
        &[owners.len(), 2],
        values.map(|it| it.to_le_bytes()),
        budget,
    )
}

/// Building the tiling checks that they fit it.
pub fn read(
    file: &mut Reader<impl Read + Seek>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Extras> {
    let [has_sources, has_neighbors, has_rings] =
        [SOURCES, NEIGHBORS, CORNERS].map(|name| file.names().any(|it| it == name));
    let mut extras = Extras::default();
    if has_sources {
        extras.sources = Some(numbers(file, SOURCES, &[tiles], budget)?);
    }
    if has_neighbors {
        extras.neighbors = Some(pairs(file, NEIGHBORS, budget)?);
    }
    if has_rings {
        let owners = pairs(file, OWNERS, budget)?;
        let mut corners = vec![[0.0; 2]; owners.len()];
        file.entries(
            CORNERS,
            FLOATS,
            &[owners.len(), 2],
            budget,
            |at, dtype, entry| {
                corners[at / 2][at % 2] = dtype.float(entry);
            },
        )?;
        let mut corners = corners.into_iter();
        let ring =
            |owners: &[[Tile; 2]]| (owners[0][0], corners.by_ref().take(owners.len()).collect());
        extras.visible = owners.chunk_by(|a, b| a == b).map(ring).collect();
    }
    Ok(extras)
}

fn pairs(
    file: &mut Reader<impl Read + Seek>,
    name: &str,
    budget: &mut Budget,
) -> Result<Vec<[u32; 2]>> {
    let count = file.side(name, 0)?;
    ensure!(count <= MAX_POINTS, "{name} is too long");
    Ok(numbers(file, name, &[count, 2], budget)?
        .as_chunks()
        .0
        .into())
}

fn numbers(
    file: &mut Reader<impl Read + Seek>,
    name: &str,
    shape: &[usize],
    budget: &mut Budget,
) -> Result<Vec<u32>> {
    file.require(name, WHOLE, shape)?;
    let (mut numbers, mut all_fit) = (vec![0; shape.iter().product()], true);
    file.entries(
        name,
        WHOLE,
        shape,
        budget,
        |at, dtype, entry| match u32::try_from(dtype.whole(entry)) {
            Ok(number) => numbers[at] = number,
            Err(_) => all_fit = false,
        },
    )?;
    ensure!(all_fit, "{name} holds a number that is out of range");
    Ok(numbers)
}
