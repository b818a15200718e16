//! The atlas on the GPU. A sheet goes up in the first frame that uses it.

use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::{Quality, kit::Kit, region::Region};
use crate::scene::{Art, Sheet};

pub struct Atlas {
    pub colours: wgpu::TextureView,
    /// Low quality has none.
    pub normals: Option<wgpu::TextureView>,
    /// The parts that have been filled, oldest first.
    pub filled: Vec<Region>,
    sheets: Vec<Sheet>,
}

impl Atlas {
    pub fn new(kit: &Kit, art: &Art, quality: Quality) -> Self {
        let texture = |label| kit.image(label, art.atlas_size, wgpu::TextureFormat::Rgba8Unorm);
        let mut atlas = Self {
            colours: texture("atlas"),
            normals: (quality > Quality::Low).then(|| texture("atlas normals")),
            filled: Vec::new(),
            sheets: Vec::new(),
        };
        let [colours, normals] = Art::white_square();
        atlas.fill(kit, UVec2::ZERO, &colours, Some(normals));
        atlas
    }

    pub fn add_new_sheets(&mut self, kit: &Kit, art: &Art) {
        let new: Vec<Sheet> = art
            .used_sheets()
            .filter(|sheet| !self.sheets.contains(sheet))
            .collect();
        let has_normals = self.normals.is_some();
        let unpack = |&sheet: &Sheet| (art.texels(sheet), has_normals.then(|| art.normals(sheet)));
        let pictures: Vec<_> = new.par_iter().map(unpack).collect();
        for (&sheet, (colours, normals)) in new.iter().zip(pictures) {
            self.fill(kit, art.origin(sheet), colours, normals);
        }
        self.sheets.extend(new);
    }

    fn fill(&mut self, kit: &Kit, origin: UVec2, colours: &RgbaImage, normals: Option<RgbaImage>) {
        let size = UVec2::from(colours.dimensions());
        kit.fill(&self.colours, origin, size, colours);
        if let (Some(texture), Some(normals)) = (&self.normals, normals) {
            kit.fill(texture, origin, size, &normals);
        }
        self.filled.push(Region {
            min: origin.as_ivec2(),
            max: (origin + size).as_ivec2(),
        });
    }
}
