//! What a shape looks like before the page's edge cuts it.

use penrose_tilings::custom::outline::perimeter;
use penrose_tilings::plane::{Point, signed_area};

use crate::figure::Color;
use crate::geometry::measures::is_circle;

#[derive(Clone, Copy)]
pub struct Look {
    /// The same for copies, however they are turned.
    pub form: (usize, [i32; 2]),
    pub is_circle: bool,
    pub fill: Option<Color>,
}

impl Look {
    pub fn of(ring: &[Point], fill: Option<Color>) -> Self {
        let sizes = [signed_area(ring), perimeter(ring)].map(|size| (200.0 * size.ln()) as i32);
        Self {
            form: (ring.len(), sizes),
            is_circle: is_circle(ring),
            fill,
        }
    }
}
