//! Where a scene's sheets come from: the game's art, and the pictures that its level brought.

use std::borrow::Cow;

use glam::UVec2;
use image::RgbaImage;

use super::{Art, Sheet, material, relief};
use crate::{scene::picture, sim::LevelArt};

#[derive(Clone, Copy)]
pub struct SheetSources<'a> {
    pub art: &'a Art,
    pub level: Option<&'a LevelArt>,
}

impl<'a> SheetSources<'a> {
    pub fn size(self, sheet: Sheet) -> UVec2 {
        match sheet {
            Sheet::Level => self.level.map_or(UVec2::ZERO, |level| level.sheet_size),
            _ => self.art.sheet_size(sheet),
        }
    }

    pub fn texels(self, sheet: Sheet) -> Cow<'a, RgbaImage> {
        if sheet != Sheet::Level {
            return Cow::Borrowed(self.art.texels(sheet));
        }
        // A level is checked as it is read, so this cannot fail.
        let decoded = self.level.and_then(|art| picture::decode(&art.sheet).ok());
        let mut texels = decoded.unwrap_or_default();
        material::assign(sheet, &mut texels);
        Cow::Owned(texels)
    }

    pub fn normals(self, sheet: Sheet) -> RgbaImage {
        match sheet {
            Sheet::Level => relief::normals(&self.texels(sheet), None),
            _ => self.art.normals(sheet),
        }
    }
}
