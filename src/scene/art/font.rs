//! A proportional pixel font. Each glyph's width is measured from its ink.

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::Sheet;
use crate::{
    scene::{Rect, Sprite, palette},
    sim::Flip,
};

/// The cell of the box that stands for a character that the font lacks.
const UNKNOWN: usize = 95;
/// These take the cells of Latin-1 signs that no name needs.
const SYMBOLS: [(char, u32); 5] = [('←', 164), ('↑', 166), ('→', 168), ('↓', 175), ('★', 172)];

/// Whether the font has a glyph for it. Any other character is drawn as a box.
#[allow(dead_code)]
pub fn can_draw(character: char) -> bool {
    cell_of(character).is_some()
}

fn cell_of(character: char) -> Option<usize> {
    let symbol = SYMBOLS.iter().find(|(symbol, _)| *symbol == character);
    let code = symbol.map_or(u32::from(character), |&(_, code)| code);
    let is_replaced = symbol.is_none() && SYMBOLS.iter().any(|&(_, taken)| taken == code);
    match code {
        32..=126 => Some(code as usize - 32),
        160..=255 if !is_replaced => Some(code as usize - 64),
        _ => None,
    }
}

pub struct Font {
    sheet: Sheet,
    /// Each glyph's place in the sheet. A blank one has no width.
    glyphs: Vec<[i16; 4]>,
    spacing: f32,
    space_width: f32,
    /// From the top of a cell to the middle of a capital.
    midline: f32,
}

impl Font {
    pub fn measure(sheet: Sheet, image: &RgbaImage) -> Self {
        let grid = sheet.grid();
        let cell = UVec2::from(image.dimensions()) / grid;
        let glyph = |index: u32| {
            let corner = UVec2::new(index % grid.x, index / grid.x) * cell;
            let has_ink =
                |x: &u32| (0..cell.y).any(|y| image.get_pixel(corner.x + x, corner.y + y)[3] != 0);
            let left = (0..cell.x).find(has_ink).unwrap_or(0);
            let right = (0..cell.x).rfind(has_ink).map_or(0, |x| x + 1);
            [corner.x + left, corner.y, right - left, cell.y].map(|value| value as i16)
        };
        Self {
            sheet,
            glyphs: (0..grid.x * grid.y).map(glyph).collect(),
            spacing: (cell.y as f32 / 16.0).round(),
            space_width: (cell.x as f32 * 0.36).round(),
            midline: (cell.y as f32 * 0.47).round(),
        }
    }

    fn glyph(&self, character: char) -> [i16; 4] {
        let index = cell_of(character).unwrap_or(UNKNOWN);
        *self.glyphs.get(index).unwrap_or(&self.glyphs[UNKNOWN])
    }

    fn advance(&self, glyph: [i16; 4]) -> f32 {
        match glyph[2] {
            0 => self.space_width,
            width => f32::from(width) + self.spacing,
        }
    }

    pub fn width(&self, text: &str) -> f32 {
        let advances = text
            .chars()
            .map(|character| self.advance(self.glyph(character)));
        (advances.sum::<f32>() - self.spacing).max(0.0)
    }

    pub fn lay_out(&self, text: &str, start: Vec2) -> impl Iterator<Item = Sprite> {
        let mut pen = start - Vec2::Y * self.midline;
        text.chars().map(move |character| {
            let [u, v, width, height] = self.glyph(character);
            // A blank column on each side gives the scaling an edge to smooth.
            let size = Vec2::new(f32::from(width + 2), f32::from(height));
            let place = Rect::new(pen - Vec2::X, size).to_place();
            pen.x += self.advance([u, v, width, height]);
            Sprite {
                place,
                sheet: Some(self.sheet),
                source: [u - 1, v, width + 2, height],
                flip: Flip::default(),
                tint: palette::WHITE,
            }
        })
    }
}
