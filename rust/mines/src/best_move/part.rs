//! One connected part of the frontier, counted once for every number of mines that it can hold.
//! It can then be weighed against any rest of the board without being counted again.

use crate::graph::Tile;
use crate::solver::count::diagram::Diagram;
use crate::solver::count::layouts::binomial;

/// The most weights that the nodes of one part may take.
const MAX_WEIGHTS: usize = 1 << 22;

/// Numbers of layouts by their number of mines, from `least` up.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub least: usize,
    pub ways: &'a [f64],
}

impl Series<'_> {
    pub fn at(self, mines: usize) -> f64 {
        let found = self.ways.get(mines.wrapping_sub(self.least));
        found.copied().unwrap_or(0.0)
    }
}

/// Adds `factor` times the product of two series to `sums`.
pub fn add_product(sums: &mut [f64], left: &[f64], right: &[f64], factor: f64) {
    for (shift, &ways) in left.iter().enumerate() {
        for (sum, &other) in sums[shift..].iter_mut().zip(right) {
            *sum += factor * ways * other;
        }
    }
}

pub fn product(left: &[f64], right: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; left.len() + right.len() - 1];
    add_product(&mut sums, left, right, 1.0);
    sums
}

/// An edge of a diagram, with the number of ways to place its mines in its group.
#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    mines: usize,
    group: usize,
    ways: f64,
}

fn links(diagram: &Diagram) -> Vec<Link> {
    let mut links = Vec::with_capacity(diagram.edges.len());
    for (index, group) in diagram.groups.iter().enumerate() {
        links.extend(diagram.layer(index).iter().map(|edge| Link {
            from: edge.from as usize,
            to: edge.to as usize,
            mines: edge.mines.into(),
            group: index,
            ways: binomial(group.tiles.len(), edge.mines.into()),
        }));
    }
    links
}

#[derive(Clone, Copy)]
struct Span {
    least: usize,
    beyond: usize,
    start: usize,
}

/// For each node of a diagram, the series of the paths between it and one end.
pub struct Paths {
    spans: Vec<Span>,
    ways: Vec<f64>,
}

impl Paths {
    pub fn to_sink(diagram: &Diagram) -> Option<Self> {
        Self::against(&links(diagram), diagram.nodes)
    }

    fn against(links: &[Link], nodes: usize) -> Option<Self> {
        let turned = |link: &Link| Link {
            from: link.to,
            to: link.from,
            ..*link
        };
        Self::along(links.iter().rev().map(turned), nodes - 1, nodes)
    }

    fn along(links: impl Iterator<Item = Link> + Clone, end: usize, nodes: usize) -> Option<Self> {
        let unreached = Span {
            least: usize::MAX,
            beyond: 0,
            start: 0,
        };
        let mut spans = vec![unreached; nodes];
        (spans[end].least, spans[end].beyond) = (0, 1);
        for link in links.clone() {
            let (from, to) = (spans[link.from], &mut spans[link.to]);
            to.least = to.least.min(from.least + link.mines);
            to.beyond = to.beyond.max(from.beyond + link.mines);
        }
        let mut size = 0;
        for span in &mut spans {
            span.start = size;
            size += span.beyond.saturating_sub(span.least);
        }
        let mut ways = (size <= MAX_WEIGHTS).then(|| vec![0.0; size])?;
        ways[spans[end].start] = 1.0;
        for link in links {
            let (from, to) = (spans[link.from], spans[link.to]);
            let target = to.start + from.least + link.mines - to.least;
            for at in 0..from.beyond - from.least {
                ways[target + at] += ways[from.start + at] * link.ways;
            }
        }
        Some(Self { spans, ways })
    }

    pub fn at(&self, node: usize) -> Series<'_> {
        let span = self.spans[node];
        Series {
            least: span.least,
            ways: &self.ways[span.start..][..span.beyond - span.least],
        }
    }
}

pub struct CountedPart {
    /// Group after group.
    pub tiles: Vec<Tile>,
    sizes: Vec<usize>,
    pub least: usize,
    /// Its layouts by their number of mines, from `least` up.
    pub totals: Vec<f64>,
    /// A row like `totals` for each group: the layouts in which a given tile of it is a mine.
    mined: Vec<f64>,
    /// The steps that counting it took.
    pub cost: usize,
}

impl CountedPart {
    /// The diagram must have a layout. `None` if it is too large.
    pub fn new(diagram: &Diagram) -> Option<Self> {
        let links = links(diagram);
        let before = Paths::along(links.iter().copied(), 0, diagram.nodes)?;
        let after = Paths::against(&links, diagram.nodes)?;
        let Series { least, ways } = after.at(0);
        let cost = links.len() * ways.len();
        if cost > MAX_WEIGHTS {
            return None;
        }
        let groups = || diagram.groups.iter().map(|group| group.tiles);
        let sizes: Vec<usize> = groups().map(<[_]>::len).collect();
        let mut mined = vec![0.0; sizes.len() * ways.len()];
        for link in links.iter().filter(|link| link.mines > 0) {
            let (left, right) = (before.at(link.from), after.at(link.to));
            let start = link.group * ways.len() + left.least + link.mines + right.least - least;
            let factor = link.ways * link.mines as f64 / sizes[link.group] as f64;
            add_product(&mut mined[start..], left.ways, right.ways, factor);
        }
        Some(Self {
            tiles: groups().flatten().copied().collect(),
            sizes,
            least,
            totals: ways.to_vec(),
            mined,
            cost,
        })
    }

    /// Writes its tiles' risks, where `outside` is the share of all layouts that goes with one of
    /// its own, by its number of mines.
    pub fn write_risks(&self, outside: &[f64], risks: &mut [f64]) {
        let mut tiles = self.tiles.iter();
        for (row, &size) in self.mined.chunks(self.totals.len()).zip(&self.sizes) {
            let risk = dot(row, outside);
            for &tile in tiles.by_ref().take(size) {
                risks[tile as usize] = risk;
            }
        }
    }
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}
