//! The sheets that sprites are drawn from, and the names of what is on them. A sheet is unpacked
//! only once it is used, so no mode waits for another's.

mod catalogue;
mod characters;
mod doubling;
mod dressing;
mod flipbook;
mod font;
mod material;
mod relief;
mod sheet;
mod shrinking;
mod shrunk_sizes;
mod skin;
mod sources;

use std::sync::{
    OnceLock,
    atomic::{AtomicU32, Ordering},
};

use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};
use serde::Deserialize;

use catalogue::Finish;
pub use catalogue::flipbooks;
pub(crate) use catalogue::mode_flipbooks;
pub use characters::{can_draw, compose};
pub use flipbook::{Cells, Flipbook, Frame};
pub use font::Font;
pub use material::FULL_GLOW;
pub use sheet::Sheet;
pub use skin::Skin;
pub use sources::SheetSources;

use super::{Rect, Sprite, palette};
use crate::{assets, sim::Flip};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtOptions {
    pub skin: Skin,
    pub high_contrast: bool,
    /// Stretches the boos to this size, at most [`Art::LARGEST_BOO_PX`] each way.
    pub boo_size: Option<UVec2>,
}

struct Slot {
    cell: UVec2,
    texels: OnceLock<RgbaImage>,
    /// Of a font's sheet: each glyph's place in it.
    glyphs: OnceLock<Vec<[i16; 4]>>,
}

#[derive(Deserialize)]
struct RoomFittings {
    candles_px: Vec<Vec2>,
}

pub struct Art {
    /// Differs between any two values, so a renderer can tell when to upload again.
    pub id: u32,
    pub flipbooks: flipbook::Flipbooks,
    /// The wicks of the candles in the room's picture.
    pub candles: Vec<Vec2>,
    /// By [`Sheet::index`].
    slots: Vec<Slot>,
    options: ArtOptions,
}

impl Art {
    pub const LARGEST_BOO_PX: u32 = 84;

    pub fn new(options: &ArtOptions) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let size_of = |sheet: Sheet| match (sheet, options.boo_size) {
            _ if sheet.finish() == Finish::Moonlight => UVec2::ZERO,
            _ if sheet.finish() == Finish::Dressing => Sheet::Room.built_in_size(),
            (Sheet::Boo, Some(cell)) => cell * sheet.grid(),
            _ => sheet.built_in_size(),
        };
        let slot = |sheet: Sheet| Slot {
            cell: size_of(sheet) / sheet.grid(),
            texels: OnceLock::new(),
            glyphs: OnceLock::new(),
        };
        let room = assets::file("sprites/room.toml").unwrap_or_default();
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            flipbooks: flipbooks("common"),
            candles: assets::toml::<RoomFittings>("room.toml", room).candles_px,
            slots: Sheet::in_order().map(slot).collect(),
            options: options.clone(),
        }
    }

    pub fn with_skin(skin: Skin) -> Self {
        Self::new(&ArtOptions {
            skin,
            ..Default::default()
        })
    }

    #[cfg(test)]
    pub fn built_in() -> &'static Self {
        static ART: OnceLock<Art> = OnceLock::new();
        ART.get_or_init(|| Self::new(&ArtOptions::default()))
    }

    /// Colours in sRGB, with the material in alpha.
    pub fn texels(&self, sheet: Sheet) -> &RgbaImage {
        let slot = &self.slots[sheet.index()];
        slot.texels.get_or_init(|| match (sheet, sheet.original()) {
            (Sheet::ShrunkBoo(nth), _) => shrinking::shrunk(self.texels(Sheet::Boo), nth),
            (_, Some(original)) => doubling::doubled(self.texels(original)),
            (_, None) => prepare(sheet, &self.options),
        })
    }

    fn glyphs(&self, sheet: Sheet) -> &[[i16; 4]] {
        let slot = &self.slots[sheet.index()];
        (slot.glyphs).get_or_init(|| font::measure(sheet, self.texels(sheet)))
    }

    /// For each texel, its normal in red and green, and its own alpha. Only the better qualities
    /// ask for them.
    pub fn normals(&self, sheet: Sheet) -> RgbaImage {
        let texels = self.texels(sheet);
        match sheet.finish() {
            Finish::Surface | Finish::Dressing => relief::normals(texels, None),
            Finish::Figure | Finish::Hero | Finish::Foe => {
                relief::normals(texels, Some(self.cell_size(sheet)))
            }
            Finish::Flat | Finish::Overlay | Finish::Moonlight => relief::flat(texels),
        }
    }

    pub fn boo_size(&self) -> UVec2 {
        self.cell_size(Sheet::Boo)
    }

    pub fn cell_size(&self, sheet: Sheet) -> UVec2 {
        self.slots[sheet.index()].cell
    }

    pub fn sheet_size(&self, sheet: Sheet) -> UVec2 {
        self.cell_size(sheet) * sheet.grid()
    }

    pub fn sprite(&self, frame: Frame, centre: Vec2) -> Sprite {
        let cell = self.cell_size(frame.sheet);
        let corner = UVec2::new(frame.column, frame.row) * cell;
        Sprite {
            sheet: Some(frame.sheet),
            source: [corner.x, corner.y, cell.x, cell.y].map(|value| value as i16),
            ..self.solid(Rect::around(centre, cell.as_vec2()))
        }
    }

    /// The part of a frame with this left, top, width and height, stretched over `rect`.
    pub fn piece(&self, frame: Frame, [x, y, width, height]: [i16; 4], rect: Rect) -> Sprite {
        let whole = self.sprite(frame, Vec2::ZERO);
        Sprite {
            place: rect.to_place(),
            source: [whole.source[0] + x, whole.source[1] + y, width, height],
            ..whole
        }
    }

    /// A white rectangle, to be tinted.
    pub fn solid(&self, rect: Rect) -> Sprite {
        Sprite {
            place: rect.to_place(),
            sheet: None,
            source: [1, 1, 2, 2],
            flip: Flip::default(),
            tint: palette::WHITE,
        }
    }
}

fn prepare(mut sheet: Sheet, options: &ArtOptions) -> RgbaImage {
    if sheet.finish() == Finish::Moonlight {
        return RgbaImage::new(0, 0);
    }
    let mut image = options.skin.image(sheet);
    if sheet.finish() == Finish::Dressing {
        sheet = Sheet::Room;
        image = dressing::dress(options.skin.image(sheet), &image);
    }
    if let (Sheet::Boo, Some(cell)) = (sheet, options.boo_size) {
        let size = cell * sheet.grid();
        image = imageops::resize(&image, size.x, size.y, imageops::FilterType::Nearest);
    }
    material::assign(sheet, &mut image);
    let cell = UVec2::from(image.dimensions()) / sheet.grid();
    if let Some(moonlight) = sheet.moonlight() {
        material::add_moonlight(&mut image, &options.skin.image(moonlight));
    }
    match sheet.finish() {
        Finish::Foe if options.high_contrast => material::outline(&mut image, cell, palette::TEXT),
        Finish::Hero if options.high_contrast => {
            material::outline(&mut image, cell, palette::ACCENT)
        }
        _ => {}
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sheet_is_whole_cells() {
        for sheet in Sheet::all() {
            let size = UVec2::from(Skin::default().image(sheet).dimensions());
            assert_eq!(size % sheet.grid(), UVec2::ZERO, "{}", sheet.name());
        }
    }
}
