//! The one atlas that every sprite is drawn from, and the names of what is in it. Every sheet has
//! its place from the start, but is unpacked only once it is used, so no mode waits for another's.

mod catalogue;
mod flipbook;
mod font;
mod material;
mod packing;
mod relief;
mod sheet;

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicU32, Ordering},
};

use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};
use serde::Deserialize;

use catalogue::Finish;
pub use catalogue::flipbooks;
pub use flipbook::{Flipbook, Frame};
pub use font::Font;
pub use material::FULL_GLOW;
pub use sheet::{Sheet, Skin};

use super::{Rect, Sprite, palette};
use crate::assets;

/// Within the 2048 that WebGL2 promises, but no power of two: that would put every row of a
/// sprite in the same few lines of a software rasteriser's cache.
const ATLAS_WIDTH: u32 = 1968;
/// The atlas has a white square of this size in its margin, for plain fills.
const WHITE_PX: u32 = 4;
const GUTTER_PX: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtOptions {
    pub skin: Skin,
    pub high_contrast: bool,
    /// Stretches the boos to this size, at most [`Art::LARGEST_BOO_PX`] each way.
    pub boo_size: Option<UVec2>,
}

struct Slot {
    origin: UVec2,
    cell: UVec2,
    is_used: AtomicBool,
    texels: OnceLock<RgbaImage>,
}

#[derive(Deserialize)]
struct RoomFittings {
    candles_px: Vec<Vec2>,
}

pub struct Art {
    /// Differs between any two values, so a renderer can tell when to upload again.
    pub id: u32,
    pub atlas_size: UVec2,
    pub flipbooks: flipbook::Flipbooks,
    pub font: Font,
    pub large_font: Font,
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
            (Sheet::Boo, Some(cell)) => cell * sheet.grid(),
            _ => sheet.built_in_size(),
        };
        let sizes: Vec<UVec2> = Sheet::all()
            .map(|sheet| size_of(sheet) + GUTTER_PX)
            .collect();
        let margin = UVec2::new(WHITE_PX + GUTTER_PX, 0);
        let (corners, height) = packing::pack(&sizes, ATLAS_WIDTH - margin.x);
        let slot = |(sheet, (corner, size)): (Sheet, (UVec2, UVec2))| Slot {
            origin: corner + margin,
            cell: (size - GUTTER_PX) / sheet.grid(),
            // Text and the swarm's shadows do not go through `source` in time.
            is_used: matches!(sheet, Sheet::Font | Sheet::FontLarge | Sheet::Effects).into(),
            texels: OnceLock::new(),
        };
        let slots: Vec<Slot> = Sheet::all()
            .zip(corners.into_iter().zip(sizes))
            .map(slot)
            .collect();

        let font = |sheet: Sheet| {
            let slot = &slots[sheet.index()];
            Font::measure(
                sheet,
                slot.texels.get_or_init(|| prepare(sheet, options)),
                slot.origin,
            )
        };
        let room: RoomFittings = assets::toml(
            "room.toml",
            assets::file("sprites/room.toml").unwrap_or_default(),
        );
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            atlas_size: UVec2::new(ATLAS_WIDTH, height),
            flipbooks: flipbooks("common"),
            font: font(Sheet::Font),
            large_font: font(Sheet::FontLarge),
            candles: room.candles_px,
            slots,
            options: options.clone(),
        }
    }

    #[cfg(test)]
    pub fn built_in() -> &'static Self {
        static ART: OnceLock<Art> = OnceLock::new();
        ART.get_or_init(|| Self::new(&ArtOptions::default()))
    }

    /// Those that a sprite has been made from.
    pub fn used_sheets(&self) -> impl Iterator<Item = Sheet> {
        let slots = Sheet::all().zip(&self.slots);
        slots.filter_map(|(sheet, slot)| slot.is_used.load(Ordering::Relaxed).then_some(sheet))
    }

    /// Of the sheet, in the atlas.
    pub fn origin(&self, sheet: Sheet) -> UVec2 {
        self.slots[sheet.index()].origin
    }

    /// Colours in sRGB, with the material in alpha.
    pub fn texels(&self, sheet: Sheet) -> &RgbaImage {
        self.slots[sheet.index()]
            .texels
            .get_or_init(|| prepare(sheet, &self.options))
    }

    /// For each texel, its normal in red and green, and its own alpha. Only the better qualities
    /// ask for them.
    pub fn normals(&self, sheet: Sheet) -> RgbaImage {
        let texels = self.texels(sheet);
        match sheet.finish() {
            Finish::Surface => relief::normals(texels, None),
            Finish::Figure | Finish::Hero | Finish::Foe => {
                relief::normals(texels, Some(self.cell_size(sheet)))
            }
            Finish::Flat | Finish::Overlay | Finish::Moonlight => relief::flat(texels),
        }
    }

    /// The colours and the normals of the square at the atlas's corner, for [`Art::solid`].
    pub fn white_square() -> [RgbaImage; 2] {
        let white = RgbaImage::from_pixel(WHITE_PX, WHITE_PX, palette::WHITE.into());
        let normals = relief::flat(&white);
        [white, normals]
    }

    pub fn boo_size(&self) -> UVec2 {
        self.cell_size(Sheet::Boo)
    }

    pub fn cell_size(&self, sheet: Sheet) -> UVec2 {
        self.slots[sheet.index()].cell
    }

    /// A frame's left, top, width and height in the atlas.
    pub fn source(&self, frame: Frame) -> [u16; 4] {
        let Slot {
            origin,
            cell,
            is_used,
            ..
        } = &self.slots[frame.sheet.index()];
        is_used.store(true, Ordering::Relaxed);
        let corner = origin + UVec2::new(frame.column, frame.row) * cell;
        [corner.x, corner.y, cell.x, cell.y].map(|value| value as u16)
    }

    pub fn sprite(&self, frame: Frame, centre: Vec2) -> Sprite {
        Sprite {
            place: Rect::around(centre, self.cell_size(frame.sheet).as_vec2()).to_place(),
            source: self.source(frame),
            tint: palette::WHITE,
        }
    }

    /// A white rectangle, to be tinted.
    pub fn solid(&self, rect: Rect) -> Sprite {
        Sprite {
            place: rect.to_place(),
            source: [1, 1, 2, 2],
            tint: palette::WHITE,
        }
    }
}

fn prepare(sheet: Sheet, options: &ArtOptions) -> RgbaImage {
    if sheet.finish() == Finish::Moonlight {
        return RgbaImage::new(0, 0);
    }
    let mut image = options.skin.image(sheet);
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
    fn every_sheet_is_whole_cells_and_the_atlas_fits_the_least_that_webgl2_promises() {
        for sheet in Sheet::all() {
            let size = UVec2::from(Skin::default().image(sheet).dimensions());
            assert_eq!(size % sheet.grid(), UVec2::ZERO, "{}", sheet.name());
        }
        assert!(Art::built_in().atlas_size.y <= 2048);
    }
}
