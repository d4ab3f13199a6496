//! A tiling as named arrays, and back.

use std::io::{Read, Seek, Write};

use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Graph, Result, Tile, ensure};
use penrose_tilings::{MAX_TILES, Mesh, Point, Tiling, TilingSpec};
use serde_json::Value;

use super::archive::{BITS, FLOATS, Reader, WHOLE, Writer};
use super::extras;
use crate::spec_json::{NamedValues, fields_from, named_values};

/// The array for a field of the spec has this before its name. Only `grid` goes without.
const PREFIX: &str = "tiling_";
const MAX_FIELD_LENGTH: usize = 16;

pub fn write(
    out: &mut Writer<impl Write + Seek>,
    tiling: &Tiling,
    budget: &mut Budget,
) -> Result<()> {
    let graph = tiling.graph();
    out.texts("tiling", &[], &[tiling.spec().name()])?;
    let edges = graph
        .sources()
        .chain(graph.targets().iter().copied())
        .map(|tile| i64::from(tile).to_le_bytes());
    out.array(
        "edge_index",
        "<i8",
        &[2, graph.targets().len()],
        edges,
        budget,
    )?;
    if tiling.spec().has_geometry() {
        write_geometry(out, tiling, budget)?;
    }
    for (field, value) in named_values(tiling.spec()) {
        let name = match field.as_str() {
            "name" | "tiles" => continue,
            "grid" => field,
            _ => format!("{PREFIX}{field}"),
        };
        let number = |value: &Value| value.as_u64().expect("a spec's options are whole numbers");
        match value {
            Value::Array(list) => out.array(
                &name,
                "<i8",
                &[list.len()],
                list.iter().map(|it| number(it).to_le_bytes()),
                budget,
            )?,
            Value::Bool(is_on) => {
                out.array(&name, "|b1", &[], [[is_on.into()]].into_iter(), budget)?
            }
            _ => out.number(&name, "<u8", number(&value))?,
        }
    }
    Ok(())
}

fn write_geometry(
    out: &mut Writer<impl Write + Seek>,
    tiling: &Tiling,
    budget: &mut Budget,
) -> Result<()> {
    let (mesh, kind_names) = (tiling.mesh()?, tiling.kind_names()?);
    write_points(out, "vertices", &mesh.vertices, budget)?;
    for (name, numbers) in [
        ("corner_indptr", &mesh.offsets),
        ("corner_indices", &mesh.corners),
    ] {
        out.array(
            name,
            "<i4",
            &[numbers.len()],
            numbers.iter().map(|it| it.to_le_bytes()),
            budget,
        )?;
    }
    extras::write(out, &mesh.extras, budget)?;
    write_points(out, "centers", tiling.centers(budget)?, budget)?;
    out.array(
        "kinds",
        "|u1",
        &[mesh.kinds.len()],
        mesh.kinds.iter().map(|&kind| [kind]),
        budget,
    )?;
    out.texts("kind_names", &[kind_names.len()], kind_names)
}

fn write_points(
    out: &mut Writer<impl Write + Seek>,
    name: &str,
    points: &[Point],
    budget: &mut Budget,
) -> Result<()> {
    let entries = points
        .as_flattened()
        .iter()
        .map(|value| value.to_le_bytes());
    out.array(name, "<f8", &[points.len(), 2], entries, budget)
}

/// Also finds the damage that shows without building the tiling.
pub fn read_spec(
    file: &mut Reader<impl Read + Seek>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<TilingSpec> {
    ensure!(
        (2..=MAX_TILES).contains(&tiles),
        "tiles must be from 2 to {}, not {tiles}",
        with_commas(MAX_TILES)
    );
    let (edges, mut has_neighbor, mut in_range) =
        (file.side("edge_index", 1)?, vec![false; tiles], true);
    ensure!(
        edges <= tiles * MAX_NEIGHBORS,
        "edge_index is too long for a tiling of {} tiles",
        with_commas(tiles)
    );
    file.entries(
        "edge_index",
        WHOLE,
        &[2, edges],
        budget,
        |_, dtype, entry| match usize::try_from(dtype.whole(entry))
            .ok()
            .and_then(|tile| has_neighbor.get_mut(tile))
        {
            Some(has) => *has = true,
            None => in_range = false,
        },
    )?;
    ensure!(
        in_range && !has_neighbor.contains(&false),
        "edge_index is not that of a tiling of {} tiles",
        with_commas(tiles)
    );

    let mut values = NamedValues::new();
    values.insert("name".into(), file.text("tiling", budget)?.into());
    values.insert("tiles".into(), tiles.into());
    let names: Vec<String> = file.names().map(Into::into).collect();
    for name in &names {
        let Some(field) = name
            .strip_prefix(PREFIX)
            .or((name == "grid").then_some(name))
        else {
            continue;
        };
        let value = match file.header(name)?.shape[..] {
            [length @ ..=MAX_FIELD_LENGTH] => file.list(name, length, budget)?.into(),
            [] if field == "wrap" => read_switch(file, name, budget)?.into(),
            _ => u64::try_from(file.number(name, budget)?).ok().into(),
        };
        values.entry(field).or_insert(value);
    }
    let mut fields = fields_from(values)?;
    if fields.needs_seed()? {
        file.header(&format!("{PREFIX}seed"))?;
    }
    if fields.needs_polygons() {
        fields.polygons = Some(read_mesh(file, tiles, budget)?.into());
        fields.extras = Some(extras::read(file, tiles, budget)?);
    }
    if fields.needs_edges() {
        fields.edges = Some(read_edges(file, edges, budget)?);
    } else {
        file.require("kinds", WHOLE, &[tiles])?;
    }
    TilingSpec::from_fields(fields, budget)
}

fn read_switch(
    file: &mut Reader<impl Read + Seek>,
    name: &str,
    budget: &mut Budget,
) -> Result<bool> {
    let mut is_on = false;
    file.entries(name, BITS, &[], budget, |_, dtype, entry| {
        is_on = dtype.whole(entry) != 0;
    })?;
    Ok(is_on)
}

/// The entries must be known to be tiles.
fn read_edges(
    file: &mut Reader<impl Read + Seek>,
    count: usize,
    budget: &mut Budget,
) -> Result<Vec<[Tile; 2]>> {
    let mut edges = vec![[0; 2]; count];
    file.entries(
        "edge_index",
        WHOLE,
        &[2, count],
        budget,
        |at, dtype, entry| {
            edges[at % count][at / count] = dtype.whole(entry) as Tile;
        },
    )?;
    Ok(edges)
}

fn read_mesh(
    file: &mut Reader<impl Read + Seek>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Mesh> {
    let offsets = file.list("corner_indptr", tiles + 1, budget)?;
    let corners = file.list("corner_indices", file.side("corner_indices", 0)?, budget)?;
    let shape = [file.side("vertices", 0)?, 2];
    file.require("vertices", FLOATS, &shape)?;
    let mut vertices = vec![[0.0; 2]; shape[0]];
    file.entries("vertices", FLOATS, &shape, budget, |at, dtype, entry| {
        vertices[at / 2][at % 2] = dtype.float(entry);
    })?;
    Mesh::from_arrays(vertices, &offsets, &corners)
}

/// Whether the stored `edge_index` is that of the graph.
pub fn has_edges_of(
    file: &mut Reader<impl Read + Seek>,
    graph: &Graph,
    budget: &mut Budget,
) -> Result<bool> {
    let (targets, mut sources) = (graph.targets(), graph.sources());
    let mut agrees = true;
    file.entries(
        "edge_index",
        WHOLE,
        &[2, targets.len()],
        budget,
        |at, dtype, entry| {
            let expected = match at.checked_sub(targets.len()) {
                Some(edge) => Some(targets[edge]),
                None => sources.next(),
            };
            agrees &= expected.map(i128::from) == Some(dtype.whole(entry));
        },
    )?;
    Ok(agrees)
}
