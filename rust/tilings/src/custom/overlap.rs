//! Finds tiles that overlap. After welding, tiles that touch share their corners exactly, so two
//! overlap only if edges cross, or one has an edge inside the other or along it the same way.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTreeObject};

use super::effort::Effort;
use super::spatial::SpatialIndex;
use crate::mesh::Mesh;
use crate::plane::{Point, Polygon, contains, edges, edges_cross};
use penrose_mines::{Result, ensure};

pub fn check(mesh: &Mesh, tolerance: f64, effort: &mut Effort) -> Result<()> {
    let shapes: Vec<Polygon> = mesh.polygons().collect();
    let boxed =
        |(index, shape)| GeomWithData::new(Rectangle::from_aabb(AABB::from_points(shape)), index);
    let boxes: Vec<_> = shapes.iter().enumerate().map(boxed).collect();
    let tree = SpatialIndex::new(boxes.clone(), effort.budget)?;
    for (index, shape) in shapes.iter().enumerate() {
        let near = tree.meeting(boxes[index].envelope());
        for earlier in near.map(|other| other.data).filter(|&other| other < index) {
            let other = &shapes[earlier];
            effort.spend(index, shape.len() * other.len())?;
            ensure!(
                !intrudes(shape, other) && !intrudes(other, shape),
                "polygon {index} overlaps polygon {earlier} by more than the tolerance of {tolerance:.3e}"
            );
        }
    }
    Ok(())
}

fn intrudes(outline: &[Point], other: &[Point]) -> bool {
    edges(outline).any(|(a, b)| {
        let is_border = edges(other).any(|edge| edge == (b, a));
        let middle = [0, 1].map(|axis| a[axis].midpoint(b[axis]));
        !is_border
            && (contains(other, middle)
                || edges(other).any(|edge| edge == (a, b) || edges_cross((a, b), edge)))
    })
}
