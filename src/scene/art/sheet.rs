//! The sprite sheets, built in or from a player's skin.

use std::{collections::BTreeMap, io::Cursor};

use glam::{UVec2, uvec2};
use image::{ImageDecoder, RgbaImage, codecs::png::PngDecoder};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Sheet {
    Boo,
    Room,
    Mario,
    Effects,
    Font,
    FontLarge,
    Logo,
    Ui,
    /// Not a picture but a grey map of the room: how much moonlight falls where.
    RoomMoonlight,
}

macro_rules! embedded {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../../assets/sprites/", $name)),
        )
    };
}

impl Sheet {
    pub const ALL: [Self; 9] = [
        Self::Boo,
        Self::Room,
        Self::Mario,
        Self::Effects,
        Self::Font,
        Self::FontLarge,
        Self::Logo,
        Self::Ui,
        Self::RoomMoonlight,
    ];

    /// Its file name, and the built-in PNG.
    pub fn file(self) -> (&'static str, &'static [u8]) {
        match self {
            Self::Boo => embedded!("boo.png"),
            Self::Room => embedded!("room.png"),
            Self::Mario => embedded!("mario.png"),
            Self::Effects => embedded!("effects.png"),
            Self::Font => embedded!("font.png"),
            Self::FontLarge => embedded!("font-large.png"),
            Self::Logo => embedded!("logo.png"),
            Self::Ui => embedded!("ui.png"),
            Self::RoomMoonlight => embedded!("room-moonlight.png"),
        }
    }

    pub fn from_file_name(name: &str) -> Option<Self> {
        let mut sheets = Self::ALL.into_iter();
        sheets.find(|sheet| sheet.file().0.eq_ignore_ascii_case(name))
    }

    /// Columns and rows of cells.
    pub const fn grid(self) -> UVec2 {
        match self {
            Self::Boo => uvec2(8, 12),
            Self::Mario => uvec2(10, 9),
            Self::Effects => uvec2(8, 6),
            Self::Font => uvec2(16, 12),
            Self::FontLarge => uvec2(16, 6),
            Self::Ui => uvec2(8, 1),
            Self::Room | Self::RoomMoonlight | Self::Logo => UVec2::ONE,
        }
    }

    fn built_in(self) -> RgbaImage {
        let image = image::load_from_memory(self.file().1);
        image.expect("the built-in sheets are valid").into_rgba8()
    }

    fn built_in_size(self) -> UVec2 {
        let decoder = PngDecoder::new(Cursor::new(self.file().1));
        UVec2::from(decoder.expect("the built-in sheets are valid").dimensions())
    }
}

/// A player's own pictures for some of the sheets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin(BTreeMap<Sheet, RgbaImage>);

impl Skin {
    /// Replaces one sheet, or says why `png` cannot.
    pub fn replace(&mut self, sheet: Sheet, png: &[u8]) -> Result<(), String> {
        let unreadable = |error| format!("not a readable PNG ({error}); save it as PNG again");
        let decoder = PngDecoder::new(Cursor::new(png)).map_err(unreadable)?;
        // The header alone settles the size, so a huge picture is never unpacked.
        let (size, expected) = (UVec2::from(decoder.dimensions()), sheet.built_in_size());
        if size != expected {
            let (grid, cell) = (sheet.grid(), expected / sheet.grid());
            let cells = match grid {
                UVec2::ONE => String::new(),
                _ => format!(" ({} by {} cells of {}x{})", grid.x, grid.y, cell.x, cell.y),
            };
            return Err(format!(
                "the picture is {}x{}, but must be {}x{}{cells}",
                size.x, size.y, expected.x, expected.y
            ));
        }
        let has_alpha = decoder.color_type().has_alpha();
        let image = image::DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        let mut image = image.into_rgba8();
        if !has_alpha && !matches!(sheet, Sheet::Room | Sheet::RoomMoonlight) {
            clear_backdrop(&mut image);
        }
        self.0.insert(sheet, image);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn image(&self, sheet: Sheet) -> RgbaImage {
        self.0
            .get(&sheet)
            .cloned()
            .unwrap_or_else(|| sheet.built_in())
    }
}

/// A sheet saved without transparency has a backdrop: the colour of its top left pixel. A sheet
/// of that one colour alone is meant as it is.
fn clear_backdrop(image: &mut RgbaImage) {
    let backdrop = *image.get_pixel(0, 0);
    if image.pixels().any(|&pixel| pixel != backdrop) {
        for pixel in image.pixels_mut().filter(|pixel| **pixel == backdrop) {
            pixel[3] = 0;
        }
    }
}
