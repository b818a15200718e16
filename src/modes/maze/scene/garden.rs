//! The ground, the hedges, the dots, and the garden round the board.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::BOOKS;
use crate::{
    modes::maze::{
        board::Treat,
        game::Maze,
        grid::{Grid, Ground, TILE_PX, Way, centre_px},
        tileset,
    },
    scene::{Origin, Rect, Scene, candlelight, place_hash},
    sim::{Flip, Tile, cells_in},
};

const LANTERN_LIGHT: Vec3 = Vec3::new(0.5, 0.26, 0.08);
const PELLET_GLOW: Vec3 = Vec3::new(0.06, 0.3, 0.26);
/// The house's floor stops this far short at a door.
const DOORSTEP_PX: f32 = 10.0;
const GROUND_VARIANTS: u32 = 4;
const FLOWERS_ONE_IN: u32 = 4;

/// The garden has an ornament in most plots of this size.
const PLOT_PX: Vec2 = vec2(66.0, 74.0);
/// How much room an ornament takes.
const ORNAMENT_PX: Vec2 = vec2(64.0, 96.0);
/// Trees are commoner than stones.
const ORNAMENTS: [u32; 8] = [0, 0, 0, 1, 2, 2, 3, 4];
/// From the board's side to its row of lamp posts, and from one of them to the next.
const LAMP_POSTS_PX: Vec2 = vec2(26.0, 240.0);

pub fn draw(game: &Maze, tick: u32, scene: &mut Scene) {
    draw_ground(game.grid(), scene);
    draw_ornaments(game.grid(), scene);
    draw_lamp_posts(game.grid(), tick, scene);
    draw_house(game.grid(), scene);
    for nth in 0..game.board.level.layers.len() {
        draw_layer(game, nth, tick, scene);
    }
}

fn draw_layer(game: &Maze, nth: usize, tick: u32, scene: &mut Scene) {
    let level = &game.board.level;
    for shown in scene.tiles(level, nth, BOOKS.tiles.nth(0).sheet, tick) {
        let (class, centre) = (level.class_of(shown.tile), centre_px(shown.cell));
        let treat =
            matches!(class, "dot" | "pellet").then(|| game.treats[game.grid().index(shown.cell)]);
        if treat == Some(Some(Treat::Pellet)) {
            scene.add_lamp(centre, 54.0, PELLET_GLOW);
        }
        if shown.tile.id() == Some(tileset::LANTERN) && class.is_empty() {
            light_lantern(centre, 56.0, tick, scene);
        }
        match (treat, shown.origin, class) {
            (Some(None), ..) => {}
            (_, Origin::Own | Origin::Scenery, _) => scene.scenery.extend(shown.sprite),
            (Some(Some(Treat::Dot)), ..) => show(tileset::tile(tileset::DOT), centre, scene),
            (Some(Some(Treat::Pellet)), ..) => scene.add_prop(BOOKS.pellet.looped(tick), centre),
            (.., "wall") => draw_hedge(game.grid(), shown.tile, shown.cell, scene),
            (.., "") => scene.props.extend(shown.sprite),
            _ => {}
        }
    }
}

/// The squares of a lattice that touch a rectangle, row by row.
fn squares(rect: Rect, size: Vec2) -> impl Iterator<Item = IVec2> {
    let [first, last] = [rect.min, rect.max].map(|corner| (corner / size).floor().as_ivec2());
    cells_in(first, last)
}

fn show(tile: Tile, centre: Vec2, scene: &mut Scene) {
    let sprite = scene.tile(BOOKS.tiles.nth(0).sheet, tile, centre);
    scene.scenery.extend(sprite);
}

fn draw_ground(grid: &Grid, scene: &mut Scene) {
    for cell in squares(scene.view(), Vec2::splat(TILE_PX as f32)) {
        let book = match grid.at(cell) {
            Ground::Path | Ground::House => BOOKS.gravel,
            Ground::Hedge | Ground::Lawn => BOOKS.lawn,
        };
        let frame = book.nth(place_hash(cell) % GROUND_VARIANTS);
        scene.ground.push(scene.art.sprite(frame, centre_px(cell)));
    }
}

fn draw_ornaments(grid: &Grid, scene: &mut Scene) {
    let clearing = Rect::around(
        grid.size_px() / 2.0,
        grid.size_px() + ORNAMENT_PX + vec2(3.0 * LAMP_POSTS_PX.x, 0.0),
    );
    for plot in squares(scene.view().shrunk(-ORNAMENT_PX.y), PLOT_PX) {
        let [x, y, kind, chance] = place_hash(plot).to_le_bytes();
        let nudge = vec2(x.into(), y.into()) / 512.0;
        let centre = (plot.as_vec2() + nudge) * PLOT_PX;
        if chance < 170 && !clearing.contains(centre) {
            let frame = BOOKS
                .ornaments
                .nth(ORNAMENTS[usize::from(kind) % ORNAMENTS.len()]);
            scene.add_scenery(frame, centre);
        }
    }
}

fn draw_lamp_posts(grid: &Grid, tick: u32, scene: &mut Scene) {
    let size = grid.size_px();
    let posts = (size.y / LAMP_POSTS_PX.y).ceil();
    for post in 0..posts as u32 {
        for x in [-LAMP_POSTS_PX.x, size.x + LAMP_POSTS_PX.x] {
            let pos = vec2(x, size.y * (post as f32 + 0.3) / posts);
            scene.add_scenery(BOOKS.lamp_post.nth(0), pos);
            light_lantern(pos, 110.0, tick, scene);
        }
    }
}

fn light_lantern(pos: Vec2, radius_px: f32, tick: u32, scene: &mut Scene) {
    if scene.view().shrunk(-radius_px).contains(pos) {
        let salt = place_hash(pos.as_ivec2());
        scene.add_lamp(pos, radius_px, candlelight(LANTERN_LIGHT, tick, salt));
    }
}

/// Its floor reaches under the hedges, so it is drawn before any of them.
fn draw_house(grid: &Grid, scene: &mut Scene) {
    let cells = squares(scene.view(), Vec2::splat(TILE_PX as f32));
    for cell in cells.filter(|&cell| grid.at(cell) == Ground::House) {
        let doors = grid.exits(cell);
        let outward: IVec2 = doors.iter().map(Way::step).sum();
        let floor = centre_px(cell) - outward.as_vec2() * DOORSTEP_PX;
        scene.add_scenery(BOOKS.flagstones.nth(0), floor);
        for way in doors.iter() {
            let flip = Flip {
                diagonal: way.crosses(Way::North),
                ..Flip::default()
            };
            let pos = centre_px(cell) + way.step().as_vec2() * 2.0;
            let gate = scene.art.sprite(BOOKS.gate.nth(0), pos);
            scene.props.push(gate.flipped(flip));
        }
    }
}

fn draw_hedge(grid: &Grid, painted: Tile, cell: IVec2, scene: &mut Scene) {
    let foliage = tileset::foliage_of(painted);
    let is_hedge_at = |offset| grid.at(cell + offset) == Ground::Hedge;
    show(tileset::hedge(foliage, is_hedge_at), centre_px(cell), scene);

    // Flowers grow where four hedge cells meet, which is never at an edge.
    let is_thick = [ivec2(-1, 0), ivec2(0, -1), ivec2(-1, -1)].map(is_hedge_at) == [true; 3];
    if is_thick && place_hash(cell).is_multiple_of(FLOWERS_ONE_IN) {
        let corner = (cell * TILE_PX as i32).as_vec2();
        show(tileset::flower(foliage), corner - Vec2::Y * 2.0, scene);
    }
}
