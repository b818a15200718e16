//! The floor, the stone, the crates and the gifts, and the stores beyond the walls.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::BOOKS;
use crate::{
    modes::blast::{
        cellar::{Gift, SIDE, TILE_PX, Tile, all_cells, centre_px, is_inside},
        game::Blast,
    },
    scene::{Frame, Rect, Scene, candlelight, place_hash},
    sim::cells_in,
};

const CANDLE_LIGHT: Vec3 = Vec3::new(0.42, 0.22, 0.07);
const GIFT_LIGHT: Vec3 = Vec3::new(0.04, 0.2, 0.17);
/// Along each wall.
const CANDLE_CELLS: [i32; 2] = [4, 12];
/// Every block darkens the floor this far below and beside it.
const BLOCK_SHADOW_PX: Vec2 = vec2(3.0, 6.0);
const MOSSY_ONE_IN: u32 = 4;
/// The stores repeat after this many rows: two of racks, one of casks and one of bare brick.
const STORE_ROWS: i32 = 4;
/// As a tint's alpha, which makes a sprite glow the more the lower it is.
const SEEN_THROUGH_GLOW: u8 = 50;
const CRATE_GLOW: u8 = 76;

pub fn draw(game: &Blast, tick: u32, scene: &mut Scene) {
    let view = scene.view();
    let [first, last] = [view.min, view.max].map(|corner| (corner / TILE_PX).floor().as_ivec2());
    for cell in cells_in(first, last) {
        let frame = ground(cell, game.round.cellar.get(cell));
        scene.ground.push(scene.art.sprite(frame, centre_px(cell)));
    }
    for cell in all_cells() {
        let tile = game.round.cellar[cell];
        if tile.is_solid() {
            cast_shadow(cell, game, scene);
        }
        match tile {
            Tile::Crate { holds, shown_ticks } => draw_crate(cell, holds, shown_ticks > 0, scene),
            Tile::Wreck { .. } => scene.add_prop(BOOKS.wreck.nth(0), centre_px(cell)),
            Tile::Gift(gift) => draw_gift(cell, gift, tick, scene),
            Tile::Floor | Tile::Stone => {}
        }
    }
    for along in CANDLE_CELLS {
        for cell in [0, SIDE - 1].map(|side| [ivec2(side, along), ivec2(along, side)]) {
            cell.into_iter().for_each(|it| draw_candle(it, tick, scene));
        }
    }
}

/// A crate is scenery, which the boos' dark covers as it does the floor.
fn stand(frame: Frame, pos: Vec2, scene: &mut Scene) {
    let mut sprite = scene.art.sprite(frame, pos);
    sprite.tint[3] = CRATE_GLOW;
    scene.scenery.push(sprite);
}

fn ground(cell: IVec2, tile: Option<Tile>) -> Frame {
    let hash = place_hash(cell);
    match tile {
        Some(Tile::Stone) if is_inside(cell) => {
            BOOKS.pillar.nth(hash.is_multiple_of(MOSSY_ONE_IN).into())
        }
        Some(Tile::Stone) if cell.y == SIDE - 1 || is_inside(cell + IVec2::Y) => {
            BOOKS.wall_face.nth(0)
        }
        Some(Tile::Stone) => BOOKS.wall_top.nth(0),
        Some(_) => BOOKS.floor.nth(hash % 8),
        None if (-1..=SIDE).contains(&cell.x) => BOOKS.bricks.nth(hash % 2),
        None => match cell.y.rem_euclid(STORE_ROWS) {
            0 => BOOKS.bricks.nth(hash % 2),
            3 => BOOKS.stores.nth(3 + hash % 2),
            _ => BOOKS.stores.nth(hash % 3),
        },
    }
}

fn cast_shadow(cell: IVec2, game: &Blast, scene: &mut Scene) {
    for way in [IVec2::X, IVec2::Y] {
        let next = cell + way;
        if is_inside(next) && !game.round.cellar[next].is_solid() {
            let size = Vec2::select(way.cmpeq(IVec2::ONE), BLOCK_SHADOW_PX, Vec2::splat(TILE_PX));
            let strip = Rect::new(next.as_vec2() * TILE_PX, size);
            scene.shadows.push(scene.art.solid(strip));
        }
    }
}

fn draw_crate(cell: IVec2, holds: Option<Gift>, is_shown: bool, scene: &mut Scene) {
    let pos = centre_px(cell);
    if !is_shown {
        return stand(BOOKS.crates.nth(place_hash(cell) % 2), pos, scene);
    }
    stand(BOOKS.open_crate.nth(0), pos, scene);
    let inside = holds.map_or(BOOKS.cobweb.nth(0), |gift| BOOKS.bare_gift.nth(gift as u32));
    let mut sprite = scene.art.sprite(inside, pos + vec2(0.0, 1.0));
    sprite.tint[3] = SEEN_THROUGH_GLOW;
    scene.props.push(sprite);
}

fn draw_gift(cell: IVec2, gift: Gift, tick: u32, scene: &mut Scene) {
    let pos = centre_px(cell);
    let bob = [0.0, 1.0, 2.0, 2.0, 1.0, 0.0][(tick / 8 + place_hash(cell) % 6) as usize % 6];
    scene.add_shadow(BOOKS.shadow.nth(0), pos + Vec2::Y * 13.0);
    scene.add_prop(BOOKS.gift.nth(gift as u32), pos - Vec2::Y * (bob + 1.0));
    scene.add_lamp(pos, 56.0, GIFT_LIGHT);
}

fn draw_candle(cell: IVec2, tick: u32, scene: &mut Scene) {
    let (pos, salt) = (centre_px(cell), place_hash(cell) % 256);
    scene.add_prop(BOOKS.sconce.nth(0), pos);
    let flame = scene.art.flipbooks.flame.looped(tick.wrapping_add(salt));
    scene.add_prop(flame, pos - Vec2::Y * 8.0);
    scene.add_lamp(pos, 130.0, candlelight(CANDLE_LIGHT, tick, salt));
}
