//! Tests, overlays and measures of polygons that may cross themselves and each other.

pub mod contact;
pub mod measures;
pub mod overlay;
