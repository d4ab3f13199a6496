//! What is the same in every layout that fits some constraints, and perhaps the counter.
//!
//! Counting settles nearly every frontier at once. One that is too wide for that is untangled,
//! then probed, then counted with all the memory allowed, and last probed for as long as it takes.

use super::probe::{Patience, Probe, untangled};
use super::sat::Answer;
use crate::error::{Error, Result, if_in_reach};
use crate::graph::Tile;
use crate::solver::constraint::{Constraint, Counter};
use crate::solver::count::{Diagram, Diagrams, Frontier, Group, LayoutCount, Room, diagrams};
use crate::work::Budget;

pub const CLASH: &str = "the clues contradict each other or the mine count";

fn clash() -> Error {
    Error::Invalid(CLASH.into())
}

/// The verdicts that the caller is after. Unless that is all of them, others may be left out once
/// one is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    All,
    Any,
    AnySafe,
    Tile(Tile),
    /// No verdicts: only whether a short search finds that no layout fits.
    Nothing,
}

impl Sought {
    pub fn includes(self, tile: Tile, mine: bool) -> bool {
        match self {
            Self::All | Self::Any => true,
            Self::AnySafe => !mine,
            Self::Tile(wanted) => tile == wanted,
            Self::Nothing => false,
        }
    }

    pub fn is_met_by(self, verdicts: &[(Tile, bool)]) -> bool {
        self != Self::All
            && verdicts
                .iter()
                .any(|&(tile, mine)| self.includes(tile, mine))
    }
}

/// A verdict is `true` for a mine.
pub struct Forced {
    frontier: Frontier,
    on_frontier: Vec<(Tile, bool)>,
    interior: Option<bool>,
}

impl Forced {
    pub fn verdict(&self, tile: Tile) -> Option<bool> {
        match self.on_frontier.iter().find(|&&(forced, _)| forced == tile) {
            Some(&(_, mine)) => Some(mine),
            None => self.interior.filter(|_| !self.frontier.covers(tile)),
        }
    }

    /// Every verdict. `undecided` is read only if the counter decides the interior.
    pub fn verdicts(mut self, undecided: impl Iterator<Item = Tile>) -> Vec<(Tile, bool)> {
        if let Some(mine) = self.interior {
            let inside = undecided.filter(|&tile| !self.frontier.covers(tile));
            self.on_frontier.extend(inside.map(|tile| (tile, mine)));
        }
        self.on_frontier
    }
}

/// Fails if it finds that no layout fits.
pub fn forced(
    constraints: &[Constraint],
    counter: Option<Counter>,
    sought: Sought,
    budget: &mut Budget,
) -> Result<Forced> {
    let query = Query {
        constraints,
        kinds: &[],
        counter,
        sought,
    };
    settle(query, budget)
}

/// The same with totals by kind, each of which has a tile and shares none with another.
pub fn forced_with_kinds(
    constraints: &[Constraint],
    kinds: &[Constraint],
    mut counter: Option<Counter>,
    sought: Sought,
    budget: &mut Budget,
) -> Result<Forced> {
    if kinds.is_empty() {
        return forced(constraints, counter, sought, budget);
    }
    let by_clues = forced(constraints, None, sought, budget)?;
    if sought.is_met_by(&by_clues.on_frontier) {
        return Ok(by_clues);
    }
    counter.take_if(|it| it.tiles == kinds.iter().map(|kind| kind.tiles.len()).sum());
    // A kind decides nothing if its interior keeps a mine and a safe tile whatever the rest holds.
    let matters = |kind: &&Constraint| {
        let covered = kind
            .tiles
            .iter()
            .filter(|&&it| by_clues.frontier.covers(it));
        counter.is_some() || covered.count() >= kind.mines.min(kind.tiles.len() - kind.mines)
    };
    let kinds: Vec<Constraint> = kinds.iter().filter(matters).cloned().collect();
    if kinds.is_empty() {
        return Ok(by_clues);
    }
    let query = Query {
        constraints,
        kinds: &kinds,
        counter,
        sought,
    };
    settle(query, budget)
}

fn settle(query: Query, budget: &mut Budget) -> Result<Forced> {
    if let Some(found) = query.count(Room::Quick, budget)? {
        return Ok(found);
    }
    let loosened;
    let (sought, mut query) = (query.sought, query);
    if sought != Sought::Nothing {
        loosened = untangled(query.constraints, budget)?.ok_or_else(clash)?;
        query.constraints = &loosened;
        if let Some(found) = query.count(Room::Quick, budget)? {
            return Ok(found);
        }
    }
    let (found, is_final) = query.probe(Patience::Short, budget)?;
    if is_final || sought == Sought::Nothing {
        return Ok(found);
    }
    match query.count(Room::Full, budget)? {
        Some(found) => Ok(found),
        None => Ok(query.probe(Patience::Endless, budget)?.0),
    }
}

struct Query<'c> {
    constraints: &'c [Constraint],
    kinds: &'c [Constraint],
    counter: Option<Counter>,
    sought: Sought,
}

fn spelled_out<'f>(groups: impl Iterator<Item = (Group<'f>, bool)>) -> Vec<(Tile, bool)> {
    groups
        .flat_map(|(group, mine)| group.tiles.iter().map(move |&tile| (tile, mine)))
        .collect()
}

/// Whether the counter decides nothing: whatever the frontier holds, the interior is left with both
/// a mine and a safe tile.
fn is_slack(counter: Counter, diagrams: &Diagrams) -> bool {
    let [least, most] = diagrams.extremes();
    most < counter.mines && diagrams.covered() - least < counter.safe()
}

impl Query<'_> {
    /// `None` if the answer may depend on a part that is too large for the room.
    fn count(&self, room: Room, budget: &mut Budget) -> Result<Option<Forced>> {
        let (frontier, constraints) = Frontier::with_kinds(self.constraints, self.kinds)?;
        let diagrams = diagrams(&frontier, &constraints, room, budget)?.ok_or_else(clash)?;
        let by_clues = diagrams.parts.iter().flat_map(Diagram::forced);
        let (mut on_frontier, mut interior) = (spelled_out(by_clues), None);
        if !self.sought.is_met_by(&on_frontier) {
            if !diagrams.is_complete {
                return Ok(None);
            }
            if let Some(counter) = self
                .counter
                .filter(|&counter| !is_slack(counter, &diagrams))
            {
                let count = LayoutCount::<bool>::new(&diagrams, counter, budget);
                let Some(count) = if_in_reach(count)? else {
                    return Ok(None);
                };
                let odds = count.ok_or_else(clash)?.odds(budget)?;
                let groups = diagrams.groups().zip(odds.groups);
                let certain = groups.filter_map(|(group, odds)| Some((group, odds.certainty()?)));
                (on_frontier, interior) = (spelled_out(certain), odds.interior.certainty());
            }
        }
        Ok(Some(Forced {
            on_frontier,
            interior,
            frontier,
        }))
    }

    /// Asks the SAT solver. Also tells whether the answer is final, so that a longer search is
    /// needless.
    fn probe(&self, patience: Patience, budget: &mut Budget) -> Result<(Forced, bool)> {
        let (frontier, constraints) = Frontier::with_kinds(self.constraints, self.kinds)?;
        let mut probe = Probe::new(&frontier, &constraints, self.counter, patience);
        let (mut on_frontier, mut interior) = (Vec::new(), None);
        let layout = probe.has_layout(budget)?;
        if layout == Answer::No {
            return Err(clash());
        }
        let (mut is_sure, mut is_met) = (layout == Answer::Yes, false);
        // A tile is certain if it cannot be the other way.
        'asking: for mine in [false, true] {
            let covers_it = matches!(self.sought, Sought::Tile(tile) if frontier.covers(tile));
            let wanted = matches!(self.sought, Sought::Tile(_)) || self.sought.includes(0, mine);
            if let Some(question) = probe
                .any_in_interior(!mine)
                .filter(|_| wanted && !covers_it)
            {
                let answer = probe.ask(question, budget)?;
                is_sure &= answer != Answer::Unknown;
                if answer == Answer::No {
                    (interior, is_met) = (Some(mine), self.sought != Sought::All);
                }
            }
            for index in 0..probe.groups.len() {
                let tiles = probe.groups[index].tiles;
                if is_met && patience == Patience::Endless {
                    break 'asking;
                }
                if tiles.iter().any(|&tile| self.sought.includes(tile, mine)) {
                    let answer = probe.ask(probe.any_in_group(index, !mine), budget)?;
                    is_sure &= answer != Answer::Unknown;
                    if answer == Answer::No {
                        on_frontier.extend(tiles.iter().map(|&tile| (tile, mine)));
                        is_met = self.sought != Sought::All;
                    }
                }
            }
        }
        Ok((
            Forced {
                on_frontier,
                interior,
                frontier,
            },
            is_sure || is_met,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::solver::decide::listing::SmallFrontier;
    use crate::testing::{SIZE_CLASSES, random_graph};

    /// Clues scattered over a random graph. Some are off by one, and so may fit no layout.
    fn scattered(number: u64) -> (Vec<Constraint>, Counter, Vec<Tile>) {
        let (graph, mut rng) = (random_graph(&SIZE_CLASSES[0], number), Rng::new(number, 1));
        let (density, shown) = (10 + rng.below(40), 20 + rng.below(70));
        let mines: Vec<bool> = graph.tiles().map(|_| rng.below(100) < density).collect();
        let is_hidden: Vec<bool> = mines
            .iter()
            .map(|&mine| mine || rng.below(100) >= shown)
            .collect();
        let hidden = |tiles: &[Tile]| -> Vec<Tile> {
            tiles
                .iter()
                .copied()
                .filter(|&tile| is_hidden[tile as usize])
                .collect()
        };
        let mut count = |tiles: &[Tile], odds| {
            let mined = tiles.iter().filter(|&&tile| mines[tile as usize]).count();
            mined - usize::from(mined > 0 && rng.below(odds) == 0)
        };
        let clues = graph.tiles().filter(|&tile| !is_hidden[tile as usize]);
        let covered = clues
            .map(|clue| hidden(graph.neighbors(clue)))
            .filter(|tiles| !tiles.is_empty());
        let constraints = covered
            .map(|tiles| Constraint {
                mines: count(&tiles, 150),
                tiles,
            })
            .collect();
        let all = hidden(&graph.tiles().collect::<Vec<_>>());
        (
            constraints,
            Counter {
                mines: count(&all, 4),
                tiles: all.len(),
            },
            all,
        )
    }

    #[test]
    fn probing_and_untangling_agree_with_counting() {
        let budget = &mut Budget::unlimited();
        let (mut clashes, mut by_counter) = (0, 0);
        for number in 0..1500 {
            let (constraints, counter, hidden) = scattered(number);
            let sorted = |found: Result<Forced>| {
                let mut verdicts = found.ok()?.verdicts(hidden.iter().copied());
                verdicts.sort_unstable();
                Some(verdicts)
            };
            let [without, with] = [None, Some(counter)].map(|counter| {
                let query = Query {
                    constraints: &constraints,
                    kinds: &[],
                    counter,
                    sought: Sought::All,
                };
                let counted = sorted(query.count(Room::Full, budget).map(Option::unwrap));
                let probed = sorted(query.probe(Patience::Endless, budget).map(|it| it.0));
                assert_eq!(probed, counted, "case {number}");
                let loosened = untangled(&constraints, budget)
                    .unwrap()
                    .and_then(|constraints| {
                        let query = Query {
                            constraints: &constraints,
                            ..query
                        };
                        sorted(query.count(Room::Full, budget).map(Option::unwrap))
                    });
                assert_eq!(loosened, counted, "case {number}");
                counted
            });
            clashes += usize::from(with.is_none());
            by_counter += usize::from(with.is_some() && with != without);
        }
        assert!(clashes > 100 && by_counter > 50, "{clashes}, {by_counter}");
    }

    #[test]
    fn listing_agrees_with_counting() {
        let budget = &mut Budget::unlimited();
        let (mut compared, mut by_counter) = (0, 0);
        for number in 0..3000 {
            let (constraints, counter, hidden) = scattered(number);
            let mut small = SmallFrontier::new();
            let add = |each: &Constraint| small.add(each.mines, each.tiles.iter().copied());
            let fits = constraints.iter().try_for_each(add);
            let Some(listing) = fits.and_then(|()| small.list()) else {
                continue;
            };
            let sorted = |mut verdicts: Vec<_>| {
                verdicts.sort_unstable();
                verdicts
            };
            let [without, with] = [None, Some(counter)].map(|counter| {
                let found = forced(&constraints, counter, Sought::All, budget).ok()?;
                Some(sorted(found.verdicts(hidden.iter().copied())))
            });
            assert_eq!(Some(sorted(listing.by_clues())), without, "case {number}");
            let listed = listing.with_counter(counter, hidden.iter().copied());
            assert_eq!(listed.map(sorted), with, "case {number}");
            compared += 1;
            by_counter += usize::from(with.is_some() && with != without);
        }
        assert!(
            compared > 1000 && by_counter > 50,
            "{compared}, {by_counter}"
        );
    }

    #[test]
    fn hundreds_of_half_counted_constraints_fit_if_they_leave_few_layouts() {
        let spoke = |tile| Constraint {
            mines: 1,
            tiles: vec![0, 1, tile],
        };
        let constraints: Vec<_> = (2..300).map(spoke).collect();
        let counter = Some(Counter {
            mines: 1,
            tiles: 300,
        });
        let query = Query {
            constraints: &constraints,
            kinds: &[],
            counter,
            sought: Sought::All,
        };
        let budget = &mut Budget::unlimited();
        assert!(query.count(Room::Quick, budget).unwrap().is_none());
        let found = query.count(Room::Full, budget).unwrap().unwrap();
        assert_eq!(
            [0, 2, 299].map(|tile| found.verdict(tile)),
            [None, Some(false), Some(false)]
        );
    }
}
