//! A board that is a user's graph and nothing more. Its tiles are called nodes, as users know them.

use penrose_mines::graph::{Flaw, MAX_NEIGHBORS};
use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Graph, Result, Tile, ensure};

use crate::geometry::mesh::MAX_TILES;

/// About how many links the search for a central node may follow, over all its rounds.
const CENTER_EFFORT: usize = 1 << 26;
const LEAST_CENTER_ROUNDS: usize = 3;

/// Each edge may come in one direction or both, and more than once. Errors call a node `name(node)`.
pub fn checked_graph(
    nodes: usize,
    edges: impl Iterator<Item = [Tile; 2]> + Clone,
    name: impl Fn(Tile) -> String,
    budget: &mut Budget,
) -> Result<Graph> {
    ensure!(
        (2..=MAX_TILES).contains(&nodes),
        "a graph must have from 2 to {} nodes, not {}",
        with_commas(MAX_TILES),
        with_commas(nodes)
    );
    let describe = |flaw| {
        Error::Invalid(match flaw {
            Flaw::NoSuchTile(node) => {
                format!("an edge ends at node {node}, but there are only {nodes} nodes")
            }
            Flaw::Loop(node) => format!(
                "node {} has a loop, but no node can be its own neighbor",
                name(node)
            ),
            Flaw::Crowded(node, count) => format!(
                "node {} has {} neighbors, and at most {MAX_NEIGHBORS} are allowed",
                name(node),
                with_commas(count)
            ),
            Flaw::Apart(node) => format!(
                "node {} is not connected to node {}, but a graph must be in one piece",
                name(node),
                name(0)
            ),
            other => other.to_string(),
        })
    };
    Graph::from_pairs(nodes, edges, describe, budget)
}

/// Each edge once, the lower node first.
pub fn edges_of(graph: &Graph) -> Vec<[Tile; 2]> {
    let links = graph.sources().zip(graph.targets());
    let upward = links.filter(|(from, to)| from < to);
    upward.map(|(from, &to)| [from, to]).collect()
}

/// A node whose farthest node is as near as can be, or the best that a fixed effort finds.
///
/// A node's distance from any other is a floor under that, so each round tries the node with the
/// lowest floor, and raises all floors by their distances from the node farthest from it.
pub fn central_node(graph: &Graph, budget: &mut Budget) -> Result<Tile> {
    let (mut floors, mut best) = (vec![0; graph.len()], (u32::MAX, 0));
    for _ in 0..LEAST_CENTER_ROUNDS.max(CENTER_EFFORT / (2 * graph.targets().len())) {
        let floor = |node: &Tile| floors[*node as usize];
        let lowest = graph.tiles().min_by_key(floor);
        let Some(node) = lowest.filter(|node| floor(node) < best.0) else {
            break;
        };
        let (from_node, farthest) = distances(graph, node, budget)?;
        let reach = from_node[farthest as usize];
        best = best.min((reach, node));
        let (from_farthest, _) = distances(graph, farthest, budget)?;
        for ((floor, near), far) in floors.iter_mut().zip(from_node).zip(from_farthest) {
            *floor = near.max(far).max(*floor);
        }
        floors[node as usize] = reach;
    }
    Ok(best.1)
}

/// The steps to each node, and a node that takes the most.
fn distances(graph: &Graph, start: Tile, budget: &mut Budget) -> Result<(Vec<u32>, Tile)> {
    let (mut steps, mut queue, mut done) = (vec![u32::MAX; graph.len()], vec![start], 0);
    steps[start as usize] = 0;
    while let Some(&node) = queue.get(done) {
        budget.spend(graph.neighbors(node).len())?;
        for &near in graph.neighbors(node) {
            if steps[near as usize] == u32::MAX {
                steps[near as usize] = steps[node as usize] + 1;
                queue.push(near);
            }
        }
        done += 1;
    }
    Ok((steps, queue[done - 1]))
}
