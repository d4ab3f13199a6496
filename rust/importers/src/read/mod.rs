//! One reader for each kind of file. They report what the file holds, and judge no tiles.

pub mod geojson;
mod json;
pub mod polygon_list;
pub mod svg;
