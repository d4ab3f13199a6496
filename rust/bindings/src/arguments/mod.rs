//! Checks callers' arrays, graphs and polygons, and converts them for the core.

pub mod graphs;
pub mod numbers;
pub mod polygons;
pub mod shown;
