//! Lets the compiler unroll a loop over the corners of a quadrilateral, the most common tile.

#[inline(always)]
pub fn unrolled<T>(corners: &[T], visit: impl FnOnce(&[T])) {
    match <&[T; 4]>::try_from(corners) {
        Ok(four) => visit(four),
        Err(_) => visit(corners),
    }
}
