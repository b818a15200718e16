//! A level's tiles and walls in a scene. Only what is in view is touched, however large the level.

use glam::{IVec2, Vec2};

use super::{Frame, Rect, Scene, Sheet, Sprite};
use crate::sim::{Level, Tile, TileLayer, Walls, cells_in, scramble};

/// Shake moves the camera by up to this much after the scene is made.
const SHAKE_ROOM_PX: f32 = 8.0;
/// A light this far outside the picture still gets all its shadows.
const LONGEST_LIGHT_PX: f32 = 480.0;

/// The same bits for the same place, every frame.
pub fn place_hash(place: IVec2) -> u32 {
    scramble(place.x.wrapping_mul(7919).wrapping_add(place.y) as u32)
}

impl Scene<'_> {
    /// The part of the world that the picture can show. Set the camera first.
    pub fn view(&self) -> Rect {
        Rect::new(self.camera.as_vec2(), self.viewport.picture.as_vec2()).shrunk(-SHAKE_ROOM_PX)
    }

    /// The level's cells in view, row by row.
    pub fn cells_in_view(&self, level: &Level) -> impl Iterator<Item = IVec2> + use<> {
        let first = level.cell_at(self.view().min).max(IVec2::ZERO);
        let last = level
            .cell_at(self.view().max)
            .min(level.size.as_ivec2() - 1);
        cells_in(first, last)
    }

    /// `None` for no tile, and for one that the sheet lacks.
    pub fn tile(&self, sheet: Sheet, tile: Tile, centre: Vec2) -> Option<Sprite> {
        let frame = Frame::nth(sheet, tile.id()?)?;
        Some(self.art.sprite(frame, centre).flipped(tile.flip()))
    }

    /// Adds a layer to the scenery, drawn from the mode's tileset.
    pub fn show_tiles(&mut self, level: &Level, layer: &TileLayer, tileset: Sheet) {
        for cell in self.cells_in_view(level) {
            let sprite = self.tile(tileset, level.tile_at(layer, cell), level.centre_of(cell));
            self.scenery.extend(sprite);
        }
    }

    /// Makes these walls cast shadows from the beams, the halos and the lamps.
    pub fn show_walls(&mut self, walls: &Walls) {
        let near = self.view().shrunk(-LONGEST_LIGHT_PX);
        self.lighting.walls.extend(walls.within(near.min, near.max));
    }
}
