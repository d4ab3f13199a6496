//! Counts the layouts that fit some constraints. The `frontier` splits them into independent parts,
//! and the layouts of each part are the paths through a `diagram`.

pub mod diagram;
pub mod frontier;
pub mod layouts;
pub mod paths;
pub mod sampler;
pub mod weight;
