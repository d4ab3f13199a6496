//! Tests and overlays of polygons that may cross themselves and each other.

pub mod contact;
pub mod overlay;
