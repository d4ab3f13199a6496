//! How near points must be to be joined.

use penrose_mines::{Result, ensure};

use super::outline::{NOISE, Outline, perimeter, radius};
use crate::geometry::plane::{distance, edges};

#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The one asked for or the default, and never less than `blur`.
    pub full: f64,
    /// Points this near differ only by the rounding of floats.
    pub blur: f64,
    pub smallest_radius: f64,
}

impl Tolerance {
    pub fn new(outlines: &[Outline], asked: Option<f64>) -> Result<Self> {
        let mut radii: Vec<(f64, usize)> = outlines.iter().map(|it| radius(it)).zip(0..).collect();
        radii.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((smallest_radius, its_index), (median, _)) = (radii[0], radii[radii.len() / 2]);
        let lengths = outlines.iter().flat_map(|outline| {
            let noise = NOISE * perimeter(outline);
            let lengths = edges(outline).map(|(a, b)| distance(a, b));
            lengths.filter(move |&length| length > noise)
        });
        let default = || (median / 100.0).min(lengths.fold(smallest_radius, f64::min) / 4.0);
        let values = outlines.iter().flat_map(|outline| outline.as_flattened());
        let farthest = values.fold(0.0, |most, value| value.abs().max(most));
        let blur = (NOISE * smallest_radius).max(4.0 * f64::EPSILON * farthest);
        ensure!(
            blur < smallest_radius,
            "polygon {its_index} is too thin for coordinates as large as {farthest:.3e}: its radius is {smallest_radius:.3e}"
        );
        Ok(Self {
            full: asked.unwrap_or_else(default).max(blur),
            blur,
            smallest_radius,
        })
    }
}
