//! The atlas: one texture with all the sheets in use, so that one draw can take sprites from any.
//!
//! A sheet is given room in the first frame that uses it. When there is none left, the atlas
//! starts over with only the sheets of that frame.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};
use image::RgbaImage;
use rayon::prelude::*;

use super::{bindings::Bindings, region::Region, span, textures};
use crate::{
    scene::{Scene, Sheet, SheetSources, Sprite, palette},
    sim::LevelArt,
};

/// Within the 2048 that WebGL2 promises. Rows of a power of two would share cache lines.
pub const SIZE: UVec2 = UVec2::new(1968, 2048);
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The corner holds a white square, for sprites with no sheet.
const WHITE_PX: u32 = 4;
const FLAT_NORMAL: [u8; 4] = [128, 128, 255, 255];
/// Clear texels around each sheet.
const MARGIN_PX: i32 = 1;

/// A sprite as the vertex shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Quad {
    pub place: [i16; 4],
    /// Left, top, width and height in the atlas. The top bits of the first, third and fourth
    /// flip it diagonally, across and down.
    pub source: [u16; 4],
    pub tint: palette::Colour,
}

pub struct Atlas {
    pub colours: wgpu::TextureView,
    /// For bind group 1.
    pub reads_colours: wgpu::BindGroup,
    /// Every part that is taken, oldest first.
    pub filled: Vec<Region>,
    /// Low quality never asks for these.
    pub normals: Option<Normals>,
    origins: BTreeMap<Sheet, UVec2>,
    art_id: Option<u32>,
    level_art: Option<Arc<LevelArt>>,
}

/// A second texture, with each sheet's normals in the same place.
pub struct Normals {
    texture: wgpu::TextureView,
    pub reads_alone: wgpu::BindGroup,
    pub reads_both: wgpu::BindGroup,
    sheets: BTreeSet<Sheet>,
}

impl Atlas {
    pub fn new(bindings: &Bindings, size: UVec2) -> Self {
        let colours = create_texture(bindings, "atlas", size, palette::WHITE);
        Self {
            reads_colours: bindings.textures("atlas", &[&colours]),
            filled: vec![Region::whole(UVec2::splat(WHITE_PX))],
            normals: None,
            origins: BTreeMap::new(),
            art_id: None,
            level_art: None,
            colours,
        }
    }

    pub fn hold_sheets_of(&mut self, scene: &Scene, with_normals: bool, bindings: &Bindings) {
        span!("atlas");
        let (art, size) = (
            scene.sheet_sources(),
            textures::size_of_texture(&self.colours),
        );
        let mut sheets: Vec<Sheet> = scene.sheets().into_iter().collect();
        sheets.sort_by_key(|&sheet| std::cmp::Reverse(art.size(sheet).y));
        let levels = self.level_art.as_ref().zip(scene.level_art.as_ref());
        let is_same_art = self.art_id.is_none_or(|id| id == scene.art.id)
            && levels.is_none_or(|(held, wanted)| Arc::ptr_eq(held, wanted));
        if !(is_same_art && self.add(&sheets, art, bindings)) {
            *self = Self::new(bindings, size);
            self.add(&sheets, art, bindings);
        }
        self.art_id = Some(scene.art.id);
        self.level_art = scene.level_art.clone().or(self.level_art.take());
        if with_normals {
            self.add_normals(&sheets, art, bindings);
        }
    }

    /// Of the sheet, or of the white square for a sheet that found no room.
    pub fn origin(&self, sheet: Sheet) -> UVec2 {
        self.origins.get(&sheet).copied().unwrap_or_default()
    }

    pub fn quads(&self, sprites: impl IntoIterator<Item = Sprite>) -> Vec<Quad> {
        let quads = sprites.into_iter().map(|sprite| self.quad(sprite));
        quads.collect()
    }

    fn quad(&self, sprite: Sprite) -> Quad {
        let ([u, v, width, height], flip) = (sprite.source, sprite.flip);
        let origin = sprite.sheet.map_or(UVec2::ZERO, |sheet| self.origin(sheet));
        let pack = |value: i16, is_flipped: bool| value as u16 | u16::from(is_flipped) << 15;
        Quad {
            place: sprite.place,
            source: [
                pack(origin.x as i16 + u, flip.diagonal),
                pack(origin.y as i16 + v, false),
                pack(width, flip.across),
                pack(height, flip.down),
            ],
            tint: sprite.tint,
        }
    }

    /// Says whether all of them found room.
    fn add(&mut self, sheets: &[Sheet], art: SheetSources, bindings: &Bindings) -> bool {
        let is_new = |sheet: &Sheet| !self.origins.contains_key(sheet);
        let new: Vec<Sheet> = sheets.iter().copied().filter(is_new).collect();
        let pictures: Vec<_> = new.par_iter().map(|&sheet| art.texels(sheet)).collect();
        let size = textures::size_of_texture(&self.colours);
        for (sheet, picture) in new.into_iter().zip(pictures) {
            let with_margin = UVec2::from(picture.dimensions()).as_ivec2() + 2 * MARGIN_PX;
            if let Some(room) = find_room(&self.filled, with_margin, size) {
                let origin = (room.min + MARGIN_PX).as_uvec2();
                write(bindings, &self.colours, origin, &picture);
                self.origins.insert(sheet, origin);
                self.filled.push(room);
            }
        }
        sheets.iter().all(|sheet| self.origins.contains_key(sheet))
    }

    fn add_normals(&mut self, sheets: &[Sheet], art: SheetSources, bindings: &Bindings) {
        let normals = self.normals.get_or_insert_with(|| {
            let size = textures::size_of_texture(&self.colours);
            let texture = create_texture(bindings, "atlas normals", size, FLAT_NORMAL);
            Normals {
                reads_alone: bindings.textures("atlas normals", &[&texture]),
                reads_both: bindings.textures("atlas and normals", &[&self.colours, &texture]),
                sheets: BTreeSet::new(),
                texture,
            }
        });
        let mut new = sheets.to_vec();
        new.retain(|sheet| self.origins.contains_key(sheet) && normals.sheets.insert(*sheet));
        let pictures: Vec<RgbaImage> = new.par_iter().map(|&sheet| art.normals(sheet)).collect();
        for (sheet, picture) in new.iter().zip(pictures) {
            write(bindings, &normals.texture, self.origins[sheet], &picture);
        }
    }
}

fn create_texture(
    bindings: &Bindings,
    label: &str,
    size: UVec2,
    corner: [u8; 4],
) -> wgpu::TextureView {
    let texture = textures::image(&bindings.gpu, label, size, FORMAT);
    let square = RgbaImage::from_pixel(WHITE_PX, WHITE_PX, corner.into());
    write(bindings, &texture, UVec2::ZERO, &square);
    texture
}

fn write(bindings: &Bindings, texture: &wgpu::TextureView, origin: UVec2, picture: &RgbaImage) {
    let size = picture.dimensions().into();
    textures::write(&bindings.gpu, texture, origin, size, picture);
}

/// The highest free place of that size, against the edges of what is `taken`.
fn find_room(taken: &[Region], size: IVec2, atlas: UVec2) -> Option<Region> {
    let edges =
        |axis: usize| BTreeSet::from_iter(taken.iter().map(|part| part.max[axis]).chain([0]));
    let (lefts, tops) = (edges(0), edges(1));
    let corners = tops
        .iter()
        .flat_map(|&y| lefts.iter().map(move |&x| IVec2::new(x, y)));
    let is_free = |room| taken.iter().all(|part| part.within(room).is_empty());
    let mut rooms = corners.map(|corner| Region::new(corner, size));
    rooms.find(|&room| Region::whole(atlas).holds(room) && is_free(room))
}
