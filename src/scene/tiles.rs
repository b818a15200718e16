//! A level's tiles and walls in a scene. Only what is in view is touched, however large the level.

use glam::{IVec2, Vec2, Vec2Swizzles, vec2};

use super::{Frame, Rect, Scene, Sheet, Sprite};
use crate::sim::{Level, LevelArt, Tile, Walls, cells_in, scramble};

/// Shake moves the camera by up to this much after the scene is made.
const SHAKE_ROOM_PX: f32 = 8.0;
/// A light this far outside the picture still gets all its shadows.
const LONGEST_LIGHT_PX: f32 = 480.0;

/// A level's own pictures may cover the picture this many times over.
const MOST_OWN_COVERINGS: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The mode's tileset.
    BuiltIn,
    /// One of the map's.
    Own,
    /// A tile that was placed as an object.
    Scenery,
}

pub struct ShownTile {
    pub cell: IVec2,
    /// What it is in play, which is nothing for a map's own picture that has no class.
    pub tile: Tile,
    pub sprite: Option<Sprite>,
    pub origin: Origin,
}

/// The same bits for the same place, every frame.
pub fn place_hash(place: IVec2) -> u32 {
    scramble(place.x.wrapping_mul(7919).wrapping_add(place.y) as u32)
}

impl Scene<'_> {
    /// The part of the world that the picture can show. Set the camera first.
    pub fn view(&self) -> Rect {
        Rect::new(self.camera.as_vec2(), self.viewport.picture.as_vec2()).shrunk(-SHAKE_ROOM_PX)
    }

    /// `None` for no tile, and for one that the sheet lacks.
    pub fn tile(&self, sheet: Sheet, tile: Tile, centre: Vec2) -> Option<Sprite> {
        let frame = Frame::nth(sheet, tile.id()?)?;
        Some(self.art.sprite(frame, centre).flipped(tile.flip()))
    }

    /// What is in view of one layer, back to front, with the scenery that lies on it.
    pub fn tiles(
        &mut self,
        level: &Level,
        nth: usize,
        tileset: Sheet,
        tick: u32,
    ) -> Vec<ShownTile> {
        self.level_art.clone_from(&level.art);
        let art = level.art.as_deref();
        let mut shown = Vec::new();
        if nth == 0 {
            self.add_scenery_over(0, level, tick, &mut shown);
        }
        let overhang_px = art.map_or(0, |art| art.overhang_px(level.tile_px));
        let near = self.view().shrunk(-(overhang_px as f32));
        let first = level.cell_at(near.min).max(IVec2::ZERO);
        let last = level.cell_at(near.max).min(level.size.as_ivec2() - 1);
        for cell in cells_in(first, last) {
            let (tile, own) = (
                level.tile_at(&level.layers[nth], cell),
                level.own_tile_at(nth, cell),
            );
            let centre = level.centre_of(cell);
            let (sprite, origin) = match art.and_then(|art| Some((art, art.picture(own)?))) {
                Some((art, picture)) => {
                    let size = picture.size.as_vec2();
                    let size = if own.flip().diagonal { size.yx() } else { size };
                    let foot = centre + vec2(-0.5, 0.5) * level.tile_px as f32;
                    let corner = foot + picture.offset.as_vec2() - Vec2::Y * size.y;
                    let sprite = self.own_sprite(art, own, Rect::new(corner, size), tick);
                    (sprite, Origin::Own)
                }
                None if tile == Tile::NONE => continue,
                None => (self.tile(tileset, tile, centre), Origin::BuiltIn),
            };
            shown.push(ShownTile {
                cell,
                tile,
                sprite,
                origin,
            });
        }
        self.add_scenery_over(nth + 1, level, tick, &mut shown);
        shown
    }

    fn add_scenery_over(
        &mut self,
        layers: usize,
        level: &Level,
        tick: u32,
        shown: &mut Vec<ShownTile>,
    ) {
        let Some(art) = &level.art else { return };
        for thing in art
            .scenery
            .iter()
            .filter(|it| usize::from(it.layers_below) == layers)
        {
            let rect = Rect::around(thing.centre, thing.size);
            shown.extend(
                self.own_sprite(art, thing.tile, rect, tick)
                    .map(|sprite| ShownTile {
                        cell: level.cell_at(thing.centre),
                        tile: Tile::NONE,
                        sprite: Some(sprite),
                        origin: Origin::Scenery,
                    }),
            );
        }
    }

    fn own_sprite(&mut self, art: &LevelArt, tile: Tile, rect: Rect, tick: u32) -> Option<Sprite> {
        let view = self.view();
        let has_room = self.level_art_px < MOST_OWN_COVERINGS * view.size().element_product();
        let picture = art
            .picture(tile)
            .filter(|_| has_room && view.overlaps(rect))?;
        let frame = art.frame_at(picture, tick)?;
        self.level_art_px += rect.size().min(view.size()).element_product();
        Some(Sprite {
            sheet: Some(Sheet::Level),
            source: frame.source.map(|px| px as i16),
            flip: tile.flip(),
            ..self.art.solid(rect)
        })
    }

    /// Makes these walls cast shadows from the beams, the halos and the lamps.
    pub fn show_walls(&mut self, walls: &Walls) {
        let near = self.view().shrunk(-LONGEST_LIGHT_PX);
        self.lighting.walls.extend(walls.within(near.min, near.max));
    }
}
