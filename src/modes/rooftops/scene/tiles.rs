//! The level's tiles, as play has left them.

use glam::IVec2;

use super::{BOOKS, add_firelight, in_view};
use crate::{
    modes::rooftops::{
        TILE, bounds::Bounds, effects::Effects, terrain::Kind, things::Setting, world::World,
    },
    scene::{Origin, Scene, Sprite},
};

const LAMP_RADIUS_PX: i32 = 190;
/// Once he is behind a false wall, this much of it around him is seen through.
const SEES_THROUGH: IVec2 = IVec2::new(9 * TILE, 5 * TILE);

/// The tiles of this area that are in view, back to front.
fn tiles(
    world: &World,
    tick: u32,
    scene: &mut Scene,
) -> Vec<(IVec2, Kind, Origin, Option<Sprite>)> {
    let (course, tileset) = (&world.course, BOOKS.empty_block.nth(0).sheet);
    let layers = 0..course.level.layers.len();
    let all = layers.flat_map(|nth| scene.tiles(&course.level, nth, tileset, tick));
    let (first, last) = world.area.bounds.corner_cells();
    // Scenery may stand off the edge of the map.
    let on_map = |cell: IVec2| cell.clamp(IVec2::ZERO, course.grid.size - 1);
    all.filter(|shown| on_map(shown.cell).max(first).min(last) == on_map(shown.cell))
        .map(|shown| {
            (
                shown.cell,
                course.kind_of(shown.tile),
                shown.origin,
                shown.sprite,
            )
        })
        .collect()
}

/// Gives back the false walls, which go in front of everything.
pub fn draw(world: &World, effects: &Effects, tick: u32, scene: &mut Scene) -> Vec<Sprite> {
    let mario = world.mario.body.bounds();
    let is_behind = mario
        .cells()
        .any(|cell| world.terrain.kind(cell) == Kind::FalseWall);
    let mut false_walls = Vec::new();
    for (cell, kind, origin, sprite) in tiles(world, tick, scene) {
        let centre = world.course.level.centre_of(cell);
        let is_as_built = || world.terrain.kind(cell) == kind;
        let knocked = |sprite: Sprite| sprite.raised(effects.knock_px(centre));
        let sprite = match kind {
            Kind::Coin if is_as_built() && origin == Origin::BuiltIn => Some(scene.art.sprite(
                BOOKS.coin.looped(tick.wrapping_sub(3 * cell.x as u32)),
                centre,
            )),
            Kind::CoinBlock | Kind::PowerBlock if !is_as_built() => {
                Some(knocked(scene.art.sprite(BOOKS.empty_block.nth(0), centre)))
            }
            Kind::Coin | Kind::Brick | Kind::Gate if !is_as_built() => None,
            Kind::FalseWall => {
                let is_seen_through = is_behind && mario.grown(SEES_THROUGH).contains(cell * TILE);
                false_walls.extend(sprite.filter(|_| !is_seen_through));
                None
            }
            Kind::Brick => sprite.map(knocked),
            _ => sprite,
        };
        scene.scenery.extend(sprite);
    }
    if world.area.setting != Setting::Underground {
        light_lamps(world, tick, scene);
    }
    false_walls
}

fn light_lamps(world: &World, tick: u32, scene: &mut Scene) {
    let (level, near) = (&world.course.level, in_view(scene, LAMP_RADIUS_PX));
    let lit = Bounds {
        min: near.min.max(world.area.bounds.min),
        max: near.max.min(world.area.bounds.max),
    };
    for layer in &level.layers {
        let is_lamp =
            |&cell: &IVec2| world.course.kind_of(level.tile_at(layer, cell)) == Kind::Lamp;
        for cell in lit.cells().filter(is_lamp) {
            add_firelight(level.centre_of(cell), LAMP_RADIUS_PX as f32, tick, scene);
        }
    }
}
