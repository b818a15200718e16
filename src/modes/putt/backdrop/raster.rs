//! A level's shapes can be anything, and the renderer draws only rectangles. So the shapes are
//! rasterised once into a map of what covers each pixel, which is then cut into as few rectangles
//! as will do, each a piece of a repeating texture.

use glam::{IVec2, Vec2, ivec2};

use crate::modes::putt::hole::{Curve, Outline, Style, Surface};

/// The textures repeat after this far.
pub const REPEAT_PX: i32 = 64;
/// A long line is drawn in pieces, so that the box around it stays near it.
const STROKE_PIECE_PX: f32 = 24.0;
pub const LIGHTEST: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Bare,
    /// Lawn that the map has pictures of its own for.
    Painted,
    Ground(Surface),
    WallTop(Style),
    WallFace(Style),
    Ink,
    Foam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub texture: Texture,
    /// From 0 to [`LIGHTEST`].
    pub tone: u8,
}

/// A rectangle of equal pixels, within one repeat of its texture.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub corner: IVec2,
    pub size: IVec2,
    pub pixel: Pixel,
}

pub struct Raster {
    size: IVec2,
    pixels: Vec<Pixel>,
}

impl Raster {
    pub fn new(size: IVec2) -> Self {
        let bare = Pixel {
            texture: Texture::Bare,
            tone: 0,
        };
        let pixels = vec![bare; size.element_product() as usize];
        Self { size, pixels }
    }

    /// The part of a row that is on the raster, with each pixel's centre.
    fn row(&mut self, y: i32, from: f32, to: f32) -> impl Iterator<Item = (Vec2, &mut Pixel)> {
        let [from, to] = [from, to].map(|x| (x.round() as i32).clamp(0, self.size.x));
        let row = self.pixels.chunks_mut(self.size.x as usize).nth(y as usize);
        let row = row.map(|row| &mut row[from as usize..to.max(from) as usize]);
        let centres = (from..).map(move |x| ivec2(x, y).as_vec2() + 0.5);
        centres.zip(row.unwrap_or_default())
    }

    fn rows(&self, top: f32, bottom: f32) -> std::ops::Range<i32> {
        (top as i32).max(0)..(bottom as i32 + 1).min(self.size.y)
    }

    /// Shades what is inside an odd number of the outlines.
    pub fn fill(&mut self, outlines: &[&Outline], offset: Vec2, shade: impl Fn(Vec2, &mut Pixel)) {
        let mut edges = Vec::new();
        for y in 0..self.size.y {
            let level = y as f32 + 0.5 - offset.y;
            let crossed = outlines.iter().filter(|outline| {
                outline.is_closed && (outline.bounds.min.y..=outline.bounds.max.y).contains(&level)
            });
            edges.clear();
            edges.extend(crossed.flat_map(|outline| outline.crossings(level)));
            edges.sort_by(f32::total_cmp);
            for span in edges.chunks_exact(2) {
                let row = self.row(y, span[0] + offset.x, span[1] + offset.x);
                row.for_each(|(pos, pixel)| shade(pos, pixel));
            }
        }
    }

    /// Shades what is within `radius` of the outline, some of it more than once.
    pub fn stroke(
        &mut self,
        outline: &Outline,
        offset: Vec2,
        radius: f32,
        shade: impl Fn(Vec2, &mut Pixel),
    ) {
        for [start, end] in outline.steps() {
            let pieces = (start.distance(end) / STROKE_PIECE_PX).ceil();
            for piece in 0..pieces as u32 {
                let [from, to] =
                    [piece, piece + 1].map(|nth| start.lerp(end, nth as f32 / pieces) + offset);
                let (min, max) = (from.min(to) - radius, from.max(to) + radius);
                let is_near = |pos: Vec2| {
                    Curve::Line { from, to }.nearest(pos).distance_squared(pos) <= radius * radius
                };
                for y in self.rows(min.y, max.y) {
                    let row = self.row(y, min.x, max.x).filter(|&(pos, _)| is_near(pos));
                    row.for_each(|(pos, pixel)| shade(pos, pixel));
                }
            }
        }
    }

    /// Runs of equal pixels along each row, joined to the same run in the row above.
    pub fn into_quads(self) -> Vec<Quad> {
        let mut quads: Vec<Quad> = Vec::new();
        let (mut above, mut here): (Vec<usize>, Vec<usize>) = Default::default();
        for left in (0..self.size.x).step_by(REPEAT_PX as usize) {
            for (y, row) in (0..).zip(self.pixels.chunks(self.size.x as usize)) {
                let row = &row[left as usize..(left + REPEAT_PX).min(self.size.x) as usize];
                let mut x = left;
                for run in row.chunk_by(|a, b| a == b) {
                    let (pixel, width) = (run[0], run.len() as i32);
                    let continues = |&nth: &usize| {
                        let quad = quads[nth];
                        y % REPEAT_PX != 0
                            && (quad.corner.x, quad.size.x, quad.pixel) == (x, width, pixel)
                    };
                    if let Some(nth) = above.iter().copied().find(continues) {
                        quads[nth].size.y += 1;
                        here.push(nth);
                    } else if !matches!(pixel.texture, Texture::Bare | Texture::Painted) {
                        here.push(quads.len());
                        let (corner, size) = (ivec2(x, y), ivec2(width, 1));
                        quads.push(Quad {
                            corner,
                            size,
                            pixel,
                        });
                    }
                    x += width;
                }
                std::mem::swap(&mut above, &mut here);
                here.clear();
            }
        }
        quads
    }
}
