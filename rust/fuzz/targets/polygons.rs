//! Random floats never touch, so corners lie on a small lattice, some of them slightly off it.

#![no_main]

use arbitrary::{Result, Unstructured};
use penrose_fuzz::check_graph;
use penrose_mines::Budget;
use penrose_tilings::{Polygon, Tiling};

const MOST_POLYGONS: usize = 12;
const TOLERANCES: [Option<f64>; 6] = [
    None,
    Some(0.0),
    Some(1e-6),
    Some(1e-3),
    Some(0.02),
    Some(0.2),
];
const NOISES: [f64; 8] = [0.0, 1e-16, 1e-10, 5e-10, 1e-7, 1e-4, 1e-3, 1e-2];
/// A scale and an offset.
const FRAMES: [(f64, f64); 6] = [
    (1.0, 0.0),
    (0.1, 7.0),
    (1.0, 1e9),
    (-3.0, 0.0),
    (1e-58, 0.0),
    (1e58, 0.0),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((polygons, tolerance)) = drawing(&mut Unstructured::new(bytes)) else {
        return;
    };
    let budget = &mut Budget::unlimited();
    let Ok(tiling) = Tiling::from_polygons(polygons.clone(), tolerance, budget) else {
        return;
    };
    let graph = tiling.graph();
    assert_eq!(graph.len(), polygons.len());
    check_graph(graph);
    assert!(
        tiling
            .centers(budget)
            .unwrap()
            .iter()
            .flatten()
            .all(|v| v.is_finite())
    );

    // Saves, pickles and batch files keep the welded polygons, and count on this.
    let again = Tiling::build(tiling.spec().clone(), budget);
    assert_eq!(
        again.as_ref().map(Tiling::spec),
        Ok(tiling.spec()),
        "{polygons:?}, {tolerance:?}"
    );

    // They are valid, so no tolerance may spoil them.
    for other in [None, tolerance, Some(f64::MAX)] {
        let welded =
            Tiling::from_polygons(tiling.mesh().unwrap().polygons().collect(), other, budget);
        assert_eq!(welded.err(), None, "{polygons:?}, {tolerance:?}, {other:?}");
    }
});

fn drawing(input: &mut Unstructured) -> Result<(Vec<Polygon>, Option<f64>)> {
    let (scale, offset) = *input.choose(&FRAMES)?;
    let tolerance = input.choose(&TOLERANCES)?.map(|it| it * scale.abs());
    let (sin, cos) = (f64::from(input.int_in_range(0..=3u8)?) * 0.3).sin_cos();
    let place =
        |[x, y]: [f64; 2]| [x * cos - y * sin, x * sin + y * cos].map(|v| v * scale + offset);
    let mut polygons = Vec::new();
    while !input.is_empty() && polygons.len() < MOST_POLYGONS {
        let count = input.int_in_range(3..=8)?;
        let corners = (0..count).map(|_| corner(input).map(place));
        polygons.push(corners.collect::<Result<_>>()?);
    }
    Ok((polygons, tolerance))
}

/// Three bytes: the place on the lattice, the size of the noise, and its direction.
fn corner(input: &mut Unstructured) -> Result<[f64; 2]> {
    let [place, noise, nudge]: [u8; 3] = input.arbitrary()?;
    if noise == u8::MAX {
        return input.arbitrary();
    }
    let noise = NOISES[usize::from(noise) % NOISES.len()];
    let along =
        |shift: u8| f64::from(place >> shift & 7) + noise * (f64::from(nudge >> shift & 15) - 8.0);
    Ok([along(4), along(0)])
}
