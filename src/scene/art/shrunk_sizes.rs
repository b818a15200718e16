//! The sizes at which there is a sheet of boos, for a camera that has pulled back.

use glam::{UVec2, uvec2};

pub const FULL_SIZE_PX: UVec2 = uvec2(28, 24);
pub const SHRUNK_WIDTHS_PX: [u32; 10] = [23, 19, 16, 13, 11, 9, 7, 6, 5, 4];

pub fn shrunk_cell(nth: u8) -> UVec2 {
    let width = SHRUNK_WIDTHS_PX[usize::from(nth)];
    uvec2(width, (width * FULL_SIZE_PX.y).div_ceil(FULL_SIZE_PX.x))
}
