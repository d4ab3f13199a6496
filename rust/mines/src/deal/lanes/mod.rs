//! Solves many boards at once, on any graph. Each board has a lane: one bit of every vector.

mod bits;
pub mod instructions;
mod pairs;
mod rules;

use std::array::from_fn;

use pulp::{Arch, Simd, WithSimd};

pub use self::bits::LANES;
use self::bits::{Bits, WORDS, keep_turns_apart, transpose};
use self::pairs::Pairs;
use self::rules::{Rules, Undecided};
use super::draft::Draft;
use super::request::{Method, Request};
use crate::graph::cache::CACHED_TILES;
use crate::graph::tile_set::{TileSet, ones};
use crate::graph::{Graph, Tile, select};
use crate::solver::Logic;
use crate::work::memory;

/// The rule for one clue is far cheaper than that for two. So it sweeps there and back up to so
/// often before them, for as long as more than so many lanes move. Where the pairs have over so many
/// rows for each neighbor of a clue, fewer lanes will do.
const MOST_ROUND_TRIPS: usize = 8;
const FEW_LANES: usize = LANES * 2 / 3;
const USUAL_ROWS: usize = 6;

/// The lanes with their drafts, and the list of pairs, take at most so much.
const BYTES_PER_TILE: usize = 4096;
const BYTES_PER_NEIGHBOR: usize = 512;
const MOST_BYTES: usize = 256 << 20;

pub struct Lanes<'g> {
    graph: &'g Graph,
    arch: Arch,
    /// Whether to look out for drafts that no logic can clear.
    spots_hopeless: bool,
    /// `None` where the logic is `single`.
    pairs: Option<Pairs>,
    /// The tiles, less those whose clues a twin's stands for.
    clues: Vec<Tile>,
    /// The others, each with such a twin.
    spare: Vec<(Tile, Tile)>,
    most_neighbors: usize,
    few_lanes: usize,
    /// These four have an entry for each tile, as `Rules` takes them.
    mines: Vec<[Bits; 64]>,
    undecided: Vec<[Bits; 64]>,
    open: Vec<[Bits; 64]>,
    lone: Vec<Undecided>,
}

impl<'g> Lanes<'g> {
    /// `None` if the graph is too dense, or so large that lanes would be no gain or would not fit.
    pub fn new(graph: &'g Graph, request: &Request, arch: Arch) -> Option<Self> {
        let (limit, spots_hopeless) = (request.limit(), request.method == Method::Uniform);
        if graph.len() > CACHED_TILES {
            return None;
        }
        let bytes = BYTES_PER_TILE * graph.len() + BYTES_PER_NEIGHBOR * graph.targets().len();
        memory::set_aside(bytes.min(MOST_BYTES)).ok()?;
        // Only a first click with no opening shows one twin's clue without the other's. The search
        // for hopeless drafts needs every pair.
        let with_lower_twin =
            |tile| Some((tile, graph.twins(tile).next().filter(|&it| it < tile)?));
        let tiles = graph.tiles().filter(|_| request.opening && !spots_hopeless);
        let spare: Vec<_> = tiles.filter_map(with_lower_twin).collect();
        let is_spare = TileSet::of(graph.len(), spare.iter().map(|it| it.0));
        let clues: Vec<_> = is_spare.outside(graph.len()).collect();
        let pairs = if limit >= Logic::Pair {
            Some(Pairs::new(graph, &is_spare)?)
        } else {
            None
        };
        let blocks = vec![[Bits::NONE; 64]; graph.len() / 64 + 1];
        let degrees = clues.iter().map(|&clue| graph.neighbors(clue).len());
        let usual_rows = USUAL_ROWS * degrees.clone().sum::<usize>();
        let rows = pairs.as_ref().map_or(0, Pairs::rows).max(usual_rows);
        Some(Self {
            graph,
            arch,
            spots_hopeless,
            pairs,
            most_neighbors: degrees.max().unwrap_or(0),
            few_lanes: FEW_LANES * usual_rows / rows.max(1),
            clues,
            spare,
            undecided: blocks.clone(),
            lone: vec![Undecided::default(); graph.len()],
            mines: blocks.clone(),
            open: blocks,
        })
    }

    /// Solves each draft some way further, and lists those that the rules take no further.
    pub fn advance(&mut self, drafts: &mut [Draft], at_rest: &mut Vec<usize>) {
        struct Advance<'a, 'g>(&'a mut Lanes<'g>, &'a mut [Draft], &'a mut Vec<usize>);

        impl WithSimd for Advance<'_, '_> {
            type Output = ();

            // All that this calls is inlined, and so compiled once for each instruction set.
            #[inline(always)]
            fn with_simd<S: Simd>(self, _: S) {
                let Self(lanes, drafts, at_rest) = self;
                lanes.load(drafts);
                let (moved, hopeless) =
                    lanes.sweep(Bits::of(drafts.iter().map(|it| it.is_held_to_singles)));
                lanes.store(drafts);
                for (lane, draft) in drafts.iter_mut().enumerate() {
                    draft.is_hopeless = hopeless.has(lane);
                    if draft.is_hopeless || !lanes.goes_on(draft, moved.has(lane)) {
                        at_rest.push(lane);
                    }
                }
            }
        }
        at_rest.clear();
        self.arch.dispatch(Advance(self, drafts, at_rest));
    }

    #[inline(always)]
    fn load(&mut self, drafts: &[Draft]) {
        put(&mut self.mines, drafts, |draft| &draft.mines);
        put(&mut self.undecided, drafts, |draft| &draft.undecided);
        for block in self.mines.iter_mut().chain(&mut self.undecided) {
            transpose(block);
        }
        // The padding tile after the last counts as a mine, so it shows no clue.
        self.mines.as_flattened_mut()[self.graph.len()] = !Bits::NONE;
    }

    /// Returns the lanes that the last sweep still moved, and those that are hopeless.
    #[inline(always)]
    fn sweep(&mut self, held_to_singles: Bits) -> (Bits, Bits) {
        let graph = self.graph;
        let mut rules = Rules {
            graph,
            mines: self.mines.as_flattened(),
            undecided: self.undecided.as_flattened_mut(),
            open: self.open.as_flattened_mut(),
            lone: &mut self.lone,
        };
        // The first click may be on the spare twin. It is a zero, so it opens the other.
        for &(tile, twin) in &self.spare {
            rules.undecided[twin as usize] =
                rules.undecided[twin as usize] & rules.undecided[tile as usize];
        }
        // The sweep for pairs goes forward, so these begin and end by going back.
        for trip in 0..=MOST_ROUND_TRIPS {
            if trip > 0 {
                rules.singles(self.clues.iter().copied());
            }
            if rules.singles(self.clues.iter().copied().rev()).count() <= self.few_lanes {
                break;
            }
        }
        let moved = rules.pairs(&self.clues, self.pairs.as_ref(), held_to_singles);
        for &(tile, twin) in &self.spare {
            rules.open[tile as usize] = rules.open[twin as usize];
        }
        match &self.pairs {
            Some(pairs) if self.spots_hopeless => (moved, rules.coin_tosses(pairs)),
            _ => (moved, Bits::NONE),
        }
    }

    #[inline(always)]
    fn store(&mut self, drafts: &mut [Draft]) {
        self.open.as_flattened_mut()[self.graph.len()..].fill(Bits::NONE);
        for block in self.open.iter_mut().chain(&mut self.undecided) {
            transpose(block);
        }
        take(&self.undecided, drafts, |draft| &mut draft.undecided);
        take(&self.open, drafts, |draft| &mut draft.open);
    }

    /// The counter differs from lane to lane, and seldom matters, so its rules take one at a time.
    /// Tells whether the clues have something to go on with.
    #[inline(always)]
    fn goes_on(&self, draft: &mut Draft, has_moved: bool) -> bool {
        let mines = draft.undecided.len_in_common(&draft.mines);
        let safe = draft.undecided.len() - mines;
        if mines.min(safe) == 0 {
            draft.undecided.clear();
            return false;
        } else if has_moved
            || self.pairs.is_none()
            || draft.is_held_to_singles
            || mines.min(safe) > self.most_neighbors
        {
            return has_moved;
        }
        // A clue that holds all of one kind touches its first tile and its last.
        let ends_of = |kind: u64| {
            let words = draft.undecided.words.iter().zip(&draft.mines.words);
            let tiles = ones(words.map(|(undecided, mines)| undecided & (mines ^ kind)));
            Some([tiles.clone().next()?, tiles.last()?].map(|it| self.graph.neighbors(it)))
        };
        let ends = [(mines, 0), (safe, u64::MAX)]
            .map(|(count, kind)| (count <= self.most_neighbors).then(|| ends_of(kind))?);
        let clues = ends.into_iter().flatten().flat_map(|[first, last]| {
            let may_meet = first.last() >= last.first();
            let first = if may_meet { first } else { &[] };
            select(first, draft.open.tester()).filter(|clue| last.contains(clue))
        });
        for clue in clues {
            let around = self.graph.neighbors(clue);
            let left = select(around, |tile| draft.undecided.contains(tile));
            let (mut its_mines, mut its_safe) = (0, 0);
            for tile in left.clone() {
                its_mines += usize::from(draft.mines.contains(tile));
                its_safe += usize::from(!draft.mines.contains(tile));
            }
            if (its_mines == mines) != (its_safe == safe) {
                draft.undecided.clear();
                left.for_each(|tile| _ = draft.undecided.insert(tile));
                return true;
            }
        }
        false
    }
}

/// Copies a set of each draft into the blocks, and empties the other lanes. It goes by whole rows,
/// since the rows of one lane all compete for the same place in the cache.
#[inline(always)]
fn put(blocks: &mut [[Bits; 64]], drafts: &[Draft], set: impl Fn(&Draft) -> &TileSet) {
    let (whole, rest) = drafts.as_chunks::<WORDS>();
    for (row, drafts) in whole.iter().enumerate() {
        let len = set(&drafts[0]).words.len();
        let sets: [_; WORDS] = from_fn(|lane| &set(&drafts[lane]).words[..len]);
        for (at, block) in blocks[..len].iter_mut().enumerate() {
            keep_turns_apart();
            block[row] = Bits(from_fn(|lane| sets[lane][at]));
        }
    }
    for (at, block) in blocks.iter_mut().enumerate() {
        block[whole.len()..].fill(Bits::NONE);
        for (lane, draft) in rest.iter().enumerate() {
            block[whole.len()].0[lane] = set(draft).words.get(at).copied().unwrap_or(0);
        }
    }
}

/// The reverse of `put`.
#[inline(always)]
fn take(blocks: &[[Bits; 64]], drafts: &mut [Draft], set: impl Fn(&mut Draft) -> &mut TileSet) {
    let (whole, rest) = drafts.as_chunks_mut::<WORDS>();
    for (row, drafts) in whole.iter_mut().enumerate() {
        let len = set(&mut drafts[0]).words.len();
        let mut sets = drafts.each_mut().map(|draft| &mut set(draft).words[..len]);
        for (at, block) in blocks[..len].iter().enumerate() {
            keep_turns_apart();
            for (words, word) in sets.iter_mut().zip(block[row].0) {
                words[at] = word;
            }
        }
    }
    for (lane, draft) in rest.iter_mut().enumerate() {
        for (block, word) in blocks.iter().zip(&mut set(draft).words) {
            *word = block[whole.len()].0[lane];
        }
    }
}
