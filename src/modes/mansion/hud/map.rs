//! The small map of what has been explored.

use glam::{IVec2, Vec2, vec2};

use crate::{
    modes::mansion::{
        game::Mansion,
        scene::{BOOKS, PLAYER_COLOURS},
    },
    scene::{
        Align, Overlay, Rect,
        palette::{self, Colour},
    },
};

const CELL_PX: f32 = 2.0;
/// It shows this many cells around the camera, so a larger floor costs no more.
const CELLS: IVec2 = IVec2::new(84, 52);
const CELLS_WHEN_CRAMPED: IVec2 = IVec2::new(60, 38);
const EXPLORED: Colour = [0x55, 0x4b, 0x80, 0xd0];
const SAFE: Colour = [0xbc, 0x9a, 0x72, 0xe0];
/// The shell has the corner above.
const FROM_TOP_RIGHT: Vec2 = Vec2::new(-14.0, 66.0);

pub fn draw(game: &Mansion, own: Option<usize>, overlay: &mut Overlay) {
    let level = &game.floor.level;
    let is_cramped = overlay.bounds.size().cmplt(vec2(640.0, 560.0)).any();
    let cells = if is_cramped {
        CELLS_WHEN_CRAMPED
    } else {
        CELLS
    }
    .min(level.size.as_ivec2());
    let first = (level.cell_at(game.camera_of(own).focus) - cells / 2)
        .clamp(IVec2::ZERO, level.size.as_ivec2() - cells);
    let size = cells.as_vec2() * CELL_PX;
    let frame = Rect::new(
        vec2(overlay.bounds.max.x - size.x, overlay.bounds.min.y) + FROM_TOP_RIGHT,
        size,
    );
    overlay.fill(frame.shrunk(-3.0), palette::faded(palette::INK, 0.8));
    let Rect { min, max } = frame.shrunk(-4.0);
    for (min, max) in [
        (min, max.with_y(min.y + 1.0)),
        (min, max.with_x(min.x + 1.0)),
        (min.with_y(max.y - 1.0), max),
        (min.with_x(max.x - 1.0), max),
    ] {
        overlay.fill(Rect { min, max }, palette::faded(palette::DIM, 0.35));
    }

    let is_explored = |cell: IVec2| {
        level
            .index_of(cell)
            .is_some_and(|index| game.explored[index])
    };
    let colour_of = |cell: IVec2| {
        let is_safe = || game.candles.is_safe_at(level.centre_of(cell));
        is_explored(cell).then(|| if is_safe() { SAFE } else { EXPLORED })
    };
    for y in 0..cells.y {
        let row: Vec<Option<Colour>> = (0..cells.x)
            .map(|x| colour_of(first + IVec2::new(x, y)))
            .collect();
        let mut corner = frame.min + Vec2::Y * y as f32 * CELL_PX;
        for run in row.chunk_by(|a, b| a == b) {
            let size = vec2(run.len() as f32, 1.0) * CELL_PX;
            run[0]
                .into_iter()
                .for_each(|colour| overlay.fill(Rect::new(corner, size), colour));
            corner.x += size.x;
        }
    }

    let mut mark = |pos: Vec2, size: f32, colour: Colour| {
        let at = frame.min + (pos / level.tile_px as f32 - first.as_vec2()) * CELL_PX;
        if frame.contains(at) {
            overlay.fill(Rect::around(at, Vec2::splat(size + 2.0)), palette::INK);
            overlay.fill(Rect::around(at, Vec2::splat(size)), colour);
        }
    };
    let candles = game.placed_candles();
    for (pos, candle) in candles.filter(|&(pos, _)| is_explored(level.cell_at(pos))) {
        let is_lit = candle.burns();
        mark(pos, 2.0, if is_lit { palette::FLAME } else { palette::DIM });
    }
    game.giant
        .iter()
        .for_each(|giant| mark(giant.pos, 6.0, palette::DANGER));
    for (player, colour) in game.players.iter().zip(PLAYER_COLOURS) {
        mark(player.body.pos, 4.0, colour);
    }
    let seat = own.unwrap_or_else(|| game.nearest_player(game.camera.focus));
    draw_room_name(game, seat, vec2(frame.max.x, frame.max.y + 16.0), overlay);
}

/// The room that he is in, with a candle for each that it has.
fn draw_room_name(game: &Mansion, seat: usize, right: Vec2, overlay: &mut Overlay) {
    let pos = game.players[seat].body.pos;
    let Some(room) = game
        .floor
        .room_at(pos)
        .map(|index| &game.floor.rooms[index])
    else {
        return;
    };
    overlay.label(&room.name, right, Align::Right, palette::DIM);
    for (nth, &candle) in room.candles.iter().take(8).enumerate() {
        let tint = if game.candles.all[candle].burns() {
            palette::WHITE
        } else {
            EXPLORED
        };
        overlay.icon(
            BOOKS.candle_icon.nth(0),
            right + vec2(-8.0 - 16.0 * nth as f32, 22.0),
            tint,
        );
    }
}
