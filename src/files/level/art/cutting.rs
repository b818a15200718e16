//! Finds each used tile in its tileset's picture.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::{IVec2, UVec2, Vec2};
use image::{GenericImageView, Rgba, RgbaImage};

use super::{
    MAX_FRAMES, MAX_TILE_PX,
    packing::{self, Cut},
};
use crate::{
    assets,
    files::{
        Folder, Kind,
        level::{
            limits::at_most,
            scan::{self, PictureFiles},
            tileset::sheet_name,
            tmx::{Conversion, UsedTile},
        },
        skin::MAX_BYTES,
        text::{check_size, quoted},
    },
    scene::picture::{self, MAX_PIXELS, is_hole},
    sim::{LevelArt, Picture, PictureFrame, Tile},
};

const MAX_PICTURE_FILES: usize = 2_000;

/// A picture's place among the opened ones, and the left, top, width and height of a part of it.
type Part = (usize, [u32; 4]);
/// The file that names a picture, how it does so, and the colour that is a hole.
type Naming = (PathBuf, String, Option<[u8; 3]>);

pub struct Cutter<'a> {
    map: &'a Conversion<'a>,
    files: &'a PictureFiles,
    folder: &'a dyn Folder,
    images: Vec<RgbaImage>,
    opened: BTreeMap<Naming, Option<usize>>,
    built_in: Option<usize>,
    pixels: u64,
    /// These two go by a tile's place among the used ones.
    differs: BTreeMap<u32, bool>,
    ids: BTreeMap<u32, Option<u32>>,
    pictures: Vec<Picture>,
    /// Each with the time at which it ends.
    frames: Vec<(Part, u32)>,
    /// For each picture, the most that it is shown at, as a share of its size.
    shares: Vec<f32>,
    pub warnings: Vec<String>,
}

impl<'a> Cutter<'a> {
    pub fn new(map: &'a Conversion<'a>, files: &'a PictureFiles, folder: &'a dyn Folder) -> Self {
        Self {
            map,
            files,
            folder,
            images: Vec::new(),
            opened: BTreeMap::new(),
            built_in: None,
            pixels: 0,
            differs: BTreeMap::new(),
            ids: BTreeMap::new(),
            pictures: vec![Picture::default()],
            frames: Vec::new(),
            shares: vec![0.0],
            warnings: Vec::new(),
        }
    }

    /// Only a tile of the mode's own sheet that was neither painted over nor animated does not.
    pub fn differs_from_original(&mut self, used: u32) -> bool {
        if let Some(&known) = self.differs.get(&used) {
            return known;
        }
        let UsedTile {
            tileset,
            id,
            matched,
        } = &self.map.used[used as usize];
        let is_animated = tileset
            .get_tile(*id)
            .is_some_and(|it| it.animation.is_some());
        let differs = is_animated
            || matched.original.is_none_or(|original| {
                let own = self.own_part(tileset, *id);
                let pair = own.and_then(|own| Some((own, self.built_in_part(original)?)));
                pair.is_some_and(|(own, built_in)| !self.colours(own).eq(self.colours(built_in)))
            });
        *self.differs.entry(used).or_insert(differs)
    }

    fn colours(
        &self,
        (image, [x, y, width, height]): Part,
    ) -> impl Iterator<Item = Option<[u8; 3]>> {
        let places = (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)));
        let texels = places.map(move |place| self.images[image][place]);
        texels.map(|texel| (!is_hole(texel)).then_some([texel[0], texel[1], texel[2]]))
    }

    /// The id of a tile's picture. As scenery it is shown no larger than `longest_side_px`.
    pub fn picture(&mut self, used: u32, longest_side_px: Option<f32>) -> Result<Option<u32>> {
        let id = match self.ids.get(&used) {
            Some(&known) => known,
            None => {
                let id = self.add_picture(&self.map.used[used as usize])?;
                *self.ids.entry(used).or_insert(id)
            }
        };
        if let Some(id) = id {
            let natural = self.pictures[id as usize].size.max_element() as f32;
            let share = &mut self.shares[id as usize];
            *share = share.max(longest_side_px.map_or(1.0, |side| side / natural));
        }
        Ok(id)
    }

    fn add_picture(&mut self, used: &UsedTile) -> Result<Option<u32>> {
        let UsedTile {
            tileset,
            id,
            matched,
        } = used;
        let still = self.own_part(tileset, *id);
        let Some(still) = still.or_else(|| self.built_in_part(matched.original?)) else {
            return Ok(None);
        };
        let (first, mut ends_ms) = (self.frames.len(), 0u32);
        let tile = tileset.get_tile(*id);
        for frame in tile.iter().flat_map(|tile| tile.animation.iter().flatten()) {
            let original = self.map.tileset.original(tileset, frame.tile_id);
            let part = self.own_part(tileset, frame.tile_id);
            ends_ms = ends_ms.saturating_add(frame.duration);
            let part = part.or_else(|| self.built_in_part(original?));
            self.frames.push((part.unwrap_or(still), ends_ms));
        }
        if self.frames.len() == first {
            self.frames.push((still, 1));
        }
        at_most(self.frames.len(), MAX_FRAMES, "frames of pictures")?;
        at_most(
            self.pictures.len(),
            Tile::LAST_ID as usize,
            "different tiles",
        )?;

        let (scale, tile_px) = (self.map.scale(), self.map.info.tile_px as f32);
        let size = match (tileset.tile_render_size, &tileset.image) {
            (tiled::TileRenderSize::Grid, _) => Vec2::splat(tile_px),
            (_, Some(_)) => UVec2::new(tileset.tile_width, tileset.tile_height).as_vec2() * scale,
            (_, None) => UVec2::new(still.1[2], still.1[3]).as_vec2() * scale,
        };
        let offset = IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * scale;
        let most = MAX_TILE_PX as f32;
        self.shares.push(0.0);
        self.pictures.push(Picture {
            frames: first as u32..self.frames.len() as u32,
            size: (size * (most / size.max_element()).min(1.0))
                .round()
                .as_uvec2()
                .max(UVec2::ONE),
            offset: offset
                .round()
                .clamp(Vec2::splat(-most), Vec2::splat(most))
                .as_ivec2(),
        });
        Ok(Some(self.pictures.len() as u32 - 1))
    }

    fn own_part(&mut self, tileset: &tiled::Tileset, id: u32) -> Option<Part> {
        let tile = tileset.get_tile(id);
        let file = tileset
            .image
            .as_ref()
            .or(tile.as_ref().and_then(|it| it.image.as_ref()))?;
        let image = self.open(file)?;
        let (width, height) = self.images[image].dimensions();
        let place = if tileset.image.is_some() {
            let size = UVec2::new(tileset.tile_width, tileset.tile_height);
            let columns = tileset.columns.max(1);
            let steps = UVec2::new(id % columns, id / columns);
            let corner = steps
                .saturating_mul(size + tileset.spacing)
                .saturating_add(UVec2::splat(tileset.margin));
            [corner.x, corner.y, size.x, size.y]
        } else {
            // The size that Tiled saved is of the picture as it was then.
            let is_part =
                |it: &tiled::ImageRect| (it.width, it.height) != (file.width, file.height);
            let part = tile
                .as_ref()
                .and_then(|tile| tile.image_rect)
                .filter(is_part);
            part.map_or([0, 0, width, height], |it| {
                [it.x, it.y, it.width, it.height].map(|px| px as u32)
            })
        };
        let [x, y, across, down] = place;
        if across.min(down) == 0
            || x.saturating_add(across) > width
            || y.saturating_add(down) > height
        {
            let name = quoted(&scan::picture_name(file));
            self.warn(format!(
                "{name} is smaller than its tileset says; save the tileset again in Tiled"
            ));
            return None;
        }
        Some((image, place))
    }

    fn built_in_png(&self) -> Option<&'static [u8]> {
        assets::file(&format!(
            "sprites/{}",
            sheet_name(self.map.tileset.mode_name)
        ))
    }

    fn built_in_part(&mut self, id: u32) -> Option<Part> {
        if self.built_in.is_none() {
            self.images
                .push(picture::decode(self.built_in_png()?).ok()?);
            self.built_in = Some(self.images.len() - 1);
        }
        Some((self.built_in?, self.map.tileset.place_of(id)))
    }

    /// `None` also for the mode's own sheet, where that is lost or as it was.
    fn open(&mut self, file: &tiled::Image) -> Option<usize> {
        let (from, named) = self.files.of(file)?.clone();
        let hole = file
            .transparent_colour
            .map(|it| [it.red, it.green, it.blue]);
        let naming = (from, named, hole);
        if let Some(&known) = self.opened.get(&naming) {
            return known;
        }
        let name = scan::picture_name(file);
        let image = self.read(&naming, &name).unwrap_or_else(|why| {
            self.warn(format!("{why:#}"));
            None
        });
        let place = image.is_some().then_some(self.images.len());
        self.images.extend(image);
        *self.opened.entry(naming).or_insert(place)
    }

    fn read(&mut self, (from, named, hole): &Naming, name: &str) -> Result<Option<RgbaImage>> {
        at_most(self.opened.len() + 1, MAX_PICTURE_FILES, "picture files")?;
        let is_sheet = name.eq_ignore_ascii_case(&sheet_name(self.map.tileset.mode_name));
        let png = match self.folder.find(named, from, MAX_BYTES) {
            Some((_, png)) if Some(&*png) != self.built_in_png() || !is_sheet => png,
            _ if is_sheet => return Ok(None),
            _ => bail!(
                "the picture {} cannot be found; keep it beside the map, and open them together",
                quoted(name)
            ),
        };
        let mut decode = || {
            check_size(&png, MAX_BYTES)?;
            let kind = Kind::of("a.png", &png);
            ensure!(
                kind == Kind::Sheet,
                kind.misplaced("a tileset's picture must be a PNG")
            );
            let size = picture::size_of(&png)?;
            let pixels = self.pixels + u64::from(size.x) * u64::from(size.y);
            ensure!(
                pixels <= MAX_PIXELS,
                "a map's pictures can have {MAX_PIXELS} pixels in all"
            );
            self.pixels = pixels;
            picture::decode(&png)
        };
        let mut image = decode().with_context(|| quoted(name))?;
        for Rgba([red, green, blue, alpha]) in image.pixels_mut() {
            if Some([*red, *green, *blue]) == *hole {
                *alpha = 0;
            }
        }
        Ok(Some(image))
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Adds the sheet, or gives `None` if no picture is shown.
    pub fn finish(&mut self, art: LevelArt) -> Result<Option<LevelArt>> {
        if self.frames.is_empty() {
            return Ok(None);
        }
        let mut sizes = BTreeMap::<Part, UVec2>::new();
        for (picture, &share) in self.pictures.iter().zip(&self.shares) {
            for &(part, _) in
                &self.frames[picture.frames.start as usize..picture.frames.end as usize]
            {
                // Scenery that is enlarged needs no more pixels than its file has.
                let most = picture.size.max(UVec2::new(part.1[2], part.1[3]));
                let wanted = (picture.size.as_vec2() * share).round().as_uvec2();
                let size = sizes.entry(part).or_insert(UVec2::ONE);
                *size = wanted.min(most).max(*size);
            }
        }
        let cut = |(&(image, [x, y, width, height]), &size): (&Part, &UVec2)| Cut {
            pixels: self.images[image].view(x, y, width, height),
            size,
        };
        let packed = packing::pack(&sizes.iter().map(cut).collect::<Vec<_>>())?;
        if packed.share < 1.0 {
            let percent = (100.0 * packed.share).round();
            self.warn(format!(
                "its pictures fit the game's sheet only at {percent}% of their size"
            ));
        }
        let sources: BTreeMap<&Part, [u16; 4]> = sizes.keys().zip(packed.sources).collect();
        let frame = |(part, ends_ms): &(Part, u32)| PictureFrame {
            source: sources[part],
            ends_ms: *ends_ms,
        };
        Ok(Some(LevelArt {
            frames: self.frames.iter().map(frame).collect(),
            pictures: std::mem::take(&mut self.pictures),
            sheet: packed.png,
            sheet_size: packed.size,
            ..art
        }))
    }
}
