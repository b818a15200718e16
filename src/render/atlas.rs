//! The atlas on the GPU. A sheet goes up in the first frame that uses it.

use std::borrow::Cow;

use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::{kit::Kit, region::Region};
use crate::scene::{Art, Sheet};

/// What an atlas holds for each texel.
#[derive(Clone, Copy)]
pub enum Contents {
    Colours,
    Normals,
}

pub struct Atlas {
    pub texture: wgpu::TextureView,
    /// The parts that have been filled, oldest first.
    pub filled: Vec<Region>,
    contents: Contents,
    sheets: Vec<Sheet>,
}

impl Atlas {
    pub fn new(kit: &Kit, art: &Art, contents: Contents) -> Self {
        let [colours, normals] = Art::white_square();
        let (label, square) = match contents {
            Contents::Colours => ("atlas", colours),
            Contents::Normals => ("atlas normals", normals),
        };
        let mut atlas = Self {
            texture: kit.image(label, art.atlas_size, wgpu::TextureFormat::Rgba8Unorm),
            filled: Vec::new(),
            contents,
            sheets: Vec::new(),
        };
        atlas.fill(kit, UVec2::ZERO, &square);
        atlas
    }

    pub fn add_new_sheets(&mut self, kit: &Kit, art: &Art) {
        let new: Vec<Sheet> = art
            .used_sheets()
            .filter(|sheet| !self.sheets.contains(sheet))
            .collect();
        let unpack = |&sheet: &Sheet| match self.contents {
            Contents::Colours => Cow::Borrowed(art.texels(sheet)),
            Contents::Normals => Cow::Owned(art.normals(sheet)),
        };
        let pictures: Vec<Cow<RgbaImage>> = new.par_iter().map(unpack).collect();
        for (&sheet, picture) in new.iter().zip(pictures) {
            self.fill(kit, art.origin(sheet), &picture);
        }
        self.sheets.extend(new);
    }

    fn fill(&mut self, kit: &Kit, origin: UVec2, picture: &RgbaImage) {
        let size = UVec2::from(picture.dimensions());
        kit.fill(&self.texture, origin, size, picture);
        self.filled.push(Region {
            min: origin.as_ivec2(),
            max: (origin + size).as_ivec2(),
        });
    }
}
