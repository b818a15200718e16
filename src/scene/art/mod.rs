//! The one atlas that every sprite is drawn from, and the names of what is in it.

mod catalogue;
mod flipbook;
mod font;
mod material;
mod packing;
mod relief;
mod sheet;

use std::sync::atomic::{AtomicU32, Ordering};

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

#[derive(Clone, Copy, Default)]
struct Placement {
    origin: UVec2,
    cell: UVec2,
}

#[derive(Deserialize)]
struct RoomFittings {
    candles_px: Vec<Vec2>,
}

pub struct Art {
    /// Differs between any two values, so a renderer can tell when to upload again.
    pub id: u32,
    /// Colours in sRGB, with the material in alpha.
    pub texels: RgbaImage,
    pub flipbooks: flipbook::Flipbooks,
    pub font: Font,
    pub large_font: Font,
    /// The wicks of the candles in the room's picture.
    pub candles: Vec<Vec2>,
    /// By [`Sheet::index`].
    placements: Vec<Placement>,
}

impl Art {
    pub const LARGEST_BOO_PX: u32 = 84;

    pub fn new(options: &ArtOptions) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let images: Vec<RgbaImage> = Sheet::all().map(|sheet| prepare(sheet, options)).collect();
        let size_of = |image: &RgbaImage| UVec2::from(image.dimensions());
        let sizes: Vec<UVec2> = images
            .iter()
            .map(|image| size_of(image) + GUTTER_PX)
            .collect();
        let margin = UVec2::new(WHITE_PX + GUTTER_PX, 0);
        let (corners, height) = packing::pack(&sizes, ATLAS_WIDTH - margin.x);

        let mut texels = RgbaImage::new(ATLAS_WIDTH, height);
        let white = RgbaImage::from_pixel(WHITE_PX, WHITE_PX, palette::WHITE.into());
        imageops::replace(&mut texels, &white, 0, 0);
        let mut placements = Vec::new();
        for ((sheet, image), corner) in Sheet::all().zip(&images).zip(corners) {
            let (origin, cell) = (corner + margin, size_of(image) / sheet.grid());
            imageops::replace(&mut texels, image, origin.x.into(), origin.y.into());
            placements.push(Placement { origin, cell });
        }

        let font = |sheet: Sheet| {
            Font::measure(
                sheet,
                &images[sheet.index()],
                placements[sheet.index()].origin,
            )
        };
        let room: RoomFittings = assets::toml(
            "room.toml",
            assets::file("sprites/room.toml").unwrap_or_default(),
        );
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            texels,
            flipbooks: flipbooks("common"),
            font: font(Sheet::Font),
            large_font: font(Sheet::FontLarge),
            candles: room.candles_px,
            placements,
        }
    }

    #[cfg(test)]
    pub fn built_in() -> &'static Self {
        static ART: std::sync::OnceLock<Art> = std::sync::OnceLock::new();
        ART.get_or_init(|| Self::new(&ArtOptions::default()))
    }

    /// For each texel of the atlas, its normal in red and green, and its own alpha. Only the
    /// better qualities ask for them.
    pub fn normals(&self) -> Vec<[u8; 4]> {
        let mut normals = vec![relief::FLAT; self.texels.pixels().len()];
        for sheet in Sheet::all() {
            let is_figure = match sheet.finish() {
                Finish::Surface => false,
                Finish::Figure | Finish::Hero | Finish::Foe => true,
                Finish::Flat | Finish::Overlay | Finish::Moonlight => continue,
            };
            let Placement { origin, cell } = self.placements[sheet.index()];
            let size = cell * sheet.grid();
            let image = imageops::crop_imm(&self.texels, origin.x, origin.y, size.x, size.y);
            let relief = relief::normals(&image.to_image(), is_figure.then_some(cell));
            for (y, row) in (origin.y..).zip(relief.chunks(size.x as usize)) {
                normals[(y * ATLAS_WIDTH + origin.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let texels = normals.into_iter().zip(self.texels.pixels());
        texels.map(|([x, y], texel)| [x, y, 0, texel[3]]).collect()
    }

    pub fn boo_size(&self) -> UVec2 {
        self.cell_size(Sheet::Boo)
    }

    pub fn cell_size(&self, sheet: Sheet) -> UVec2 {
        self.placements[sheet.index()].cell
    }

    /// A frame's left, top, width and height in the atlas.
    pub fn source(&self, frame: Frame) -> [u16; 4] {
        let Placement { origin, cell } = self.placements[frame.sheet.index()];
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
        assert!(Art::built_in().texels.height() <= 2048);
    }
}
