//! Counts the layouts that fit some constraints. The `frontier` splits them into independent parts,
//! and the layouts of each part are the paths through a `diagram`.

mod diagram;
mod frontier;
mod layouts;
mod paths;
mod sampler;
mod weight;

pub use diagram::{Diagram, Diagrams, Room, diagrams};
pub use frontier::{Frontier, Group};
pub use layouts::{LayoutCount, interior_weights};
pub use paths::{Paths, Series};
pub use sampler::Sampler;
pub use weight::{MAX_TILES_FOR_FLOAT, Magnitude, Weight, Wide, add_scaled, binomial, dot};
