//! Normals, worked out from the pictures themselves so that a skin gets them too. A figure is a
//! cushion that falls away toward its outline, and on any surface the darker marks are grooves.
//!
//! A normal's x and y are in red and green, each from -1 at 0 to 1 at 255. Alpha is the picture's.

use glam::{UVec2, Vec2};
use image::RgbaImage;

/// The slope that a step from black to white makes.
const GROOVE_DEPTH: f32 = 2.6;
/// How far inside its outline a figure begins to curve.
const CUSHION_PX: usize = 7;

pub fn flat(image: &RgbaImage) -> RgbaImage {
    leaning(image, |_, _| Vec2::ZERO)
}

/// `figure_cell` is the cell size of a sheet of figures.
pub fn normals(image: &RgbaImage, figure_cell: Option<UVec2>) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texels = image.as_chunks::<4>().0;
    let grooves = |x: usize, y: usize| {
        let brightness = |x: usize, y: usize| f32::from(texels[y * width + x][1]);
        let fall_x = brightness(x.saturating_sub(1), y) - brightness((x + 1).min(width - 1), y);
        let fall_y = brightness(x, y.saturating_sub(1)) - brightness(x, (y + 1).min(height - 1));
        Vec2::new(fall_x, fall_y) * (GROOVE_DEPTH / 255.0)
    };
    let Some(cell) = figure_cell else {
        return leaning(image, grooves);
    };
    // Toward the nearer edge along one axis, on which the texel is `place` into a cell of `length`.
    let cushion = |index: usize, stride: usize, place: usize, length: u32| {
        let place = place % length as usize;
        let (before, after) = (place + 1, length as usize - place);
        let depth = |room: usize, index_at: &dyn Fn(usize) -> usize| {
            (0..room.min(CUSHION_PX))
                .take_while(|&far| texels[index_at(far)][3] != 0)
                .count() as f32
        };
        (depth(before, &|far| index - far * stride) - depth(after, &|far| index + far * stride))
            / CUSHION_PX as f32
    };
    leaning(image, |x, y| {
        let index = y * width + x;
        let across = cushion(index, 1, x, cell.x);
        let down = cushion(index, width, y, cell.y);
        Vec2::new(across, down) + grooves(x, y) / 8.0
    })
}

fn leaning(image: &RgbaImage, lean_at: impl Fn(usize, usize) -> Vec2) -> RgbaImage {
    let mut normals = image.clone();
    let width = image.width().max(1) as usize;
    let (texels, _) = normals.as_chunks_mut::<4>();
    for (y, row) in texels.chunks_mut(width).enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            if texel[3] != 0 {
                let lean = lean_at(x, y) * 127.0 + 128.0;
                [texel[0], texel[1]] = [lean.x as u8, lean.y as u8];
            }
        }
    }
    normals
}
