//! The level's tiles, as play has left them.

use glam::{IVec2, Vec2};

use super::{BOOKS, add_firelight, in_view};
use crate::{
    modes::rooftops::{
        TILE, bounds::Bounds, effects::Effects, terrain::Kind, things::Setting, world::World,
    },
    scene::Scene,
    sim::Tile,
};

const LAMP_RADIUS_PX: i32 = 190;
/// Once he is behind a false wall, this much of it around him is seen through.
const SEES_THROUGH: IVec2 = IVec2::new(9 * TILE, 5 * TILE);

/// Calls `show` for each tile of this area within `bounds`, back to front.
fn for_each_tile(world: &World, bounds: Bounds, mut show: impl FnMut(IVec2, Tile, Kind)) {
    let (course, area) = (&world.course, world.area.bounds);
    let visible = Bounds {
        min: bounds.min.max(area.min),
        max: bounds.max.min(area.max),
    };
    for layer in &course.level.layers {
        for cell in visible.cells() {
            let tile = course.level.tile_at(layer, cell);
            if let Some(id) = tile.id() {
                let kind = course.tile_kinds.get(id as usize);
                show(cell, tile, kind.copied().unwrap_or_default());
            }
        }
    }
}

pub fn draw(world: &World, effects: &Effects, tick: u32, scene: &mut Scene) {
    let (level, tileset) = (&world.course.level, BOOKS.empty_block.nth(0).sheet);
    for_each_tile(world, in_view(scene, 0), |cell, tile, kind| {
        let centre = level.centre_of(cell);
        let is_as_built = || world.terrain.kind(cell) == kind;
        let knocked = || centre - Vec2::Y * effects.knock_px(centre);
        let sprite = match kind {
            Kind::Coin if is_as_built() => Some(scene.art.sprite(
                BOOKS.coin.looped(tick.wrapping_sub(3 * cell.x as u32)),
                centre,
            )),
            Kind::CoinBlock | Kind::PowerBlock if !is_as_built() => {
                Some(scene.art.sprite(BOOKS.empty_block.nth(0), knocked()))
            }
            Kind::Coin | Kind::Brick | Kind::Gate if !is_as_built() => None,
            Kind::FalseWall => None,
            Kind::Brick => scene.tile(tileset, tile, knocked()),
            _ => scene.tile(tileset, tile, centre),
        };
        scene.scenery.extend(sprite);
    });
    if world.area.setting != Setting::Underground {
        for_each_tile(world, in_view(scene, LAMP_RADIUS_PX), |cell, _, kind| {
            if kind == Kind::Lamp {
                add_firelight(level.centre_of(cell), LAMP_RADIUS_PX as f32, tick, scene);
            }
        });
    }
}

/// These go in front of everything.
pub fn draw_false_walls(world: &World, scene: &mut Scene) {
    let (level, tileset) = (&world.course.level, BOOKS.empty_block.nth(0).sheet);
    let mario = world.mario.body.bounds();
    let is_behind = mario
        .cells()
        .any(|cell| world.terrain.kind(cell) == Kind::FalseWall);
    for_each_tile(world, in_view(scene, 0), |cell, tile, kind| {
        if kind == Kind::FalseWall
            && !(is_behind && mario.grown(SEES_THROUGH).contains(cell * TILE))
        {
            let sprite = scene.tile(tileset, tile, level.centre_of(cell));
            scene.actors.extend(sprite);
        }
    });
}
