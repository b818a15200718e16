//! Normals, worked out from the pictures themselves so that a skin gets them too. A figure is a
//! cushion that falls away toward its outline, and on any surface the darker marks are grooves.

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;

/// The slope that a step from black to white makes.
const GROOVE_DEPTH: f32 = 2.6;
/// How far inside its outline a figure begins to curve.
const CUSHION_PX: i32 = 7;

/// The x and y of a normal, each from -1 at 0 to 1 at 255.
pub type Normal = [u8; 2];
pub const FLAT: Normal = [128, 128];

/// A normal for each texel, row by row. `figure_cell` is the cell size of a sheet of figures.
pub fn normals(image: &RgbaImage, figure_cell: Option<UVec2>) -> Vec<Normal> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let brightness: Vec<f32> = image
        .pixels()
        .map(|texel| f32::from(texel[1]) / 255.0)
        .collect();
    let mut normals = Vec::with_capacity(width * height);
    for y in 0..height {
        let [above, row, below] = [y.saturating_sub(1), y, (y + 1).min(height - 1)]
            .map(|y| &brightness[y * width..][..width]);
        for x in 0..width {
            let fall_x = row[x.saturating_sub(1)] - row[(x + 1).min(width - 1)];
            let grooves = Vec2::new(fall_x, above[x] - below[x]) * GROOVE_DEPTH;
            let lean = match figure_cell {
                Some(cell) => cushion(image, UVec2::new(x as u32, y as u32), cell) + grooves / 8.0,
                None => grooves,
            };
            normals.push([lean.x, lean.y].map(|axis| (axis * 127.0 + 128.0) as u8));
        }
    }
    normals
}

/// Leans toward the nearer edge along each axis.
fn cushion(image: &RgbaImage, texel: UVec2, cell: UVec2) -> Vec2 {
    let cell_corner = texel / cell * cell;
    let is_solid = |at: IVec2| {
        let within = (at - cell_corner.as_ivec2()).as_uvec2();
        within.cmplt(cell).all() && image.get_pixel(at.x as u32, at.y as u32)[3] != 0
    };
    let depth = |step: IVec2| {
        let run = (0..CUSHION_PX).take_while(|&far| is_solid(texel.as_ivec2() + step * far));
        run.count() as f32 / CUSHION_PX as f32
    };
    Vec2::new(
        depth(-IVec2::X) - depth(IVec2::X),
        depth(-IVec2::Y) - depth(IVec2::Y),
    )
}
