//! A proportional pixel font. Each glyph's width is measured from its ink.

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::{
    Art, Sheet,
    characters::{Cell, cells},
};
use crate::{
    scene::{Rect, Sprite, palette},
    sim::Flip,
};

/// A sheet, and the left, top, width and height in it. A blank glyph has no width.
type Glyph = (Sheet, [i16; 4]);

/// One size of it. A sheet is unpacked only once a text needs it.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    art: &'a Art,
    /// For ASCII, for the rest of Latin-1, and for all else.
    sheets: [Sheet; 3],
    spacing: f32,
    space_width: f32,
    /// From the top of a cell to the middle of a capital.
    midline: f32,
}

/// Each cell of a sheet, less the blank columns at its sides.
pub fn measure(sheet: Sheet, image: &RgbaImage) -> Vec<[i16; 4]> {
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
    (0..grid.x * grid.y).map(glyph).collect()
}

impl<'a> Font<'a> {
    pub fn small(art: &'a Art) -> Self {
        Self::new(art, [Sheet::Font, Sheet::Font, Sheet::FontExtra])
    }

    pub fn large(art: &'a Art) -> Self {
        let sheets = [
            Sheet::FontLarge,
            Sheet::FontDoubled,
            Sheet::FontExtraDoubled,
        ];
        Self::new(art, sheets)
    }

    fn new(art: &'a Art, sheets: [Sheet; 3]) -> Self {
        let cell = art.cell_size(sheets[0]).as_vec2();
        Self {
            art,
            sheets,
            spacing: (cell.y / 16.0).round(),
            space_width: (cell.x * 0.36).round(),
            midline: (cell.y * 0.47).round(),
        }
    }

    fn glyph(self, cell: Cell) -> Glyph {
        let [ascii, latin_1, extra] = self.sheets;
        let (sheet, index) = match cell {
            Cell::Main(index @ ..96) => (ascii, index),
            Cell::Main(index) => (latin_1, index),
            Cell::Extra(index) => (extra, index),
        };
        (sheet, self.art.glyphs(sheet)[index])
    }

    fn advance(self, (_, [_, _, width, _]): Glyph) -> f32 {
        match width {
            0 => self.space_width,
            width => f32::from(width) + self.spacing,
        }
    }

    pub fn width(self, text: &str) -> f32 {
        let advances = cells(text).map(|cell| self.advance(self.glyph(cell)));
        (advances.sum::<f32>() - self.spacing).max(0.0)
    }

    pub fn lay_out(self, text: &str, start: Vec2) -> impl Iterator<Item = Sprite> {
        let mut pen = start - Vec2::Y * self.midline;
        cells(text).map(move |cell| {
            let glyph @ (sheet, [u, v, width, height]) = self.glyph(cell);
            // A blank column on each side gives the scaling an edge to smooth.
            let size = Vec2::new(f32::from(width + 2), f32::from(height));
            let place = Rect::new(pen - Vec2::X, size).to_place();
            pen.x += self.advance(glyph);
            Sprite {
                place,
                sheet: Some(sheet),
                source: [u - 1, v, width + 2, height],
                flip: Flip::default(),
                tint: palette::WHITE,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;
    use crate::scene::{ArtOptions, can_draw};

    fn fonts() -> [Font<'static>; 2] {
        [Font::small, Font::large].map(|font| font(Art::built_in()))
    }

    /// The texels of each glyph.
    fn drawn(font: Font, text: &str) -> Vec<RgbaImage> {
        let picture = |cell| {
            let (sheet, place) = font.glyph(cell);
            let [x, y, width, height] = place.map(|value| value as u32);
            imageops::crop_imm(font.art.texels(sheet), x, y, width, height).to_image()
        };
        cells(text).map(picture).collect()
    }

    #[test]
    fn latin_greek_cyrillic_and_punctuation_have_glyphs_at_both_sizes() {
        let greek = ('Ά'..='ώ').filter(|letter| letter.is_alphabetic());
        let letters = ('¡'..='ſ').chain(greek).chain('Ѐ'..='џ');
        for character in letters.chain("ȘșȚțҐґʼ‘’‚“”„‹›–—…•€№™←★".chars())
        {
            assert!(can_draw(character), "{character}");
            for font in fonts() {
                let glyphs = drawn(font, &format!("{character}猫"));
                assert!(
                    glyphs[0].width() > 0 && glyphs[0] != glyphs[1],
                    "{character}"
                );
            }
        }
        assert!(!"猫👻\n\u{202e}".chars().any(can_draw));
    }

    #[test]
    fn the_cells_are_in_step_with_the_list_of_characters() {
        for font in fonts() {
            assert!(drawn(font, "ĐΑοАеј−") == drawn(font, "ÐAoAej–"));
        }
    }

    #[test]
    fn a_letter_and_its_combining_marks_draw_as_one() {
        let apart = "e\u{301}Z\u{30c}и\u{306}ι\u{308}\u{301}s\u{326} q\u{301}";
        assert!(apart.chars().all(can_draw));
        for font in fonts() {
            assert!(drawn(font, apart) == drawn(font, "éŽйΐș q"));
            assert_eq!(font.width(apart), font.width("éŽйΐș q"));
        }
    }

    #[test]
    fn doubling_gives_the_letters_of_the_large_sheet() {
        let [_, large] = fonts();
        let doubled = Font::new(large.art, [Sheet::FontDoubled; 3]);
        let differs = |text: &String| drawn(doubled, text) != drawn(large, text);
        let unlike: String = ('!'..='~').map(String::from).filter(differs).collect();
        // Its pixels that touch only at a corner can be joined up in two ways.
        assert_eq!(unlike, "@");
    }

    #[test]
    fn plain_text_unpacks_no_more_than_the_two_main_sheets() {
        let art = Art::new(&ArtOptions::default());
        assert!(Font::small(&art).width("← Café") < Font::large(&art).width("Game over"));
        let is_unpacked = |sheet: &Sheet| art.slots[sheet.index()].texels.get().is_some();
        let unpacked: Vec<Sheet> = Sheet::in_order().filter(is_unpacked).collect();
        assert_eq!(unpacked, [Sheet::Font, Sheet::FontLarge]);
    }
}
