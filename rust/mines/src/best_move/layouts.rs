//! Lists the layouts of a position that has few.

use itertools::Itertools;

use super::part::{MAX_WEIGHTS, product};
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::Constraint;
use crate::solver::count::{Frontier, Paths, Room, Series, diagrams};
use crate::work::Budget;

/// Every way to lay `mines` mines on `tiles` that meets the constraints, each as its mined tiles.
/// No layout is begun that cannot be finished, so the time goes by how many there are.
pub fn layouts(
    tiles: &[Tile],
    constraints: &[Constraint],
    mines: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Tile>>> {
    let frontier = Frontier::new(constraints)?;
    let diagrams = diagrams(&frontier, constraints, Room::Full, budget)?;
    let diagrams = diagrams
        .expect("the position has a layout")
        .complete()?
        .parts;
    let to_sink = |diagram| Paths::to_sink(diagram, &mut { MAX_WEIGHTS }, budget);
    let paths: Vec<Paths<f64>> = diagrams.iter().map(to_sink).try_collect()?;
    let interior = tiles.iter().copied().filter(|&tile| !frontier.covers(tile));
    let interior = interior.collect_vec();

    // For each part, the numbers of mines that the later parts and the interior can take.
    let (mut laters, mut least, mut ways) = (Vec::new(), 0, vec![1.0; interior.len() + 1]);
    for own in paths.iter().rev().map(Paths::totals) {
        let with_it = product(own.ways, &ways);
        laters.push((least, std::mem::replace(&mut ways, with_it)));
        least += own.least;
    }

    let mut begun = vec![(0, Vec::with_capacity(mines))];
    for ((diagram, paths), (least, ways)) in diagrams.iter().zip(&paths).zip(laters.iter().rev()) {
        let later = Series {
            least: *least,
            ways,
        };
        let can_finish = |node: u32, laid: usize| {
            let own = paths.at(node);
            let mut totals = (laid + own.least..=mines).zip(own.ways);
            totals.any(|(total, &ways)| ways > 0.0 && later.at(mines - total) > 0.0)
        };
        begun.iter_mut().for_each(|(node, _)| *node = 0);
        for (group, (_, layer)) in diagram.groups.iter().zip(diagram.layers()) {
            budget.spend(begun.len())?;
            let choices = |mines: u32| group.tiles.iter().copied().combinations(mines as usize);
            let mut longer = Vec::with_capacity(begun.len());
            for (node, mut laid) in begun {
                let before = laid.len();
                let mut ways = layer[layer.partition_point(|edge| edge.from < node)..]
                    .iter()
                    .take_while(|edge| edge.from == node)
                    .filter(|edge| can_finish(edge.to, before + edge.mines as usize))
                    .flat_map(|edge| choices(edge.mines).map(|added| (edge.to, added)))
                    .peekable();
                while let Some((to, added)) = ways.next() {
                    let mut own = match ways.peek() {
                        Some(_) => laid.clone(),
                        None => std::mem::take(&mut laid),
                    };
                    own.extend(added);
                    longer.push((to, own));
                }
            }
            begun = longer;
        }
    }
    let mut all = Vec::new();
    for (_, laid) in &begun {
        let rests = interior.iter().copied().combinations(mines - laid.len());
        all.extend(rests.map(|rest| [&laid[..], &rest].concat()));
    }
    Ok(all)
}
