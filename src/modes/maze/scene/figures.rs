//! Mario and the ghosts.

use glam::{IVec2, Vec2, Vec3, vec2};

use super::BOOKS;
use crate::{
    modes::maze::{
        game::{Maze, Phase},
        ghost::{Doing, Ghost},
        grid::{Grid, Way},
    },
    scene::{Art, Rect, Scene, Sprite},
};

/// A figure stands a little up the picture from its place, as the hedges do.
const MARIO_RISE: Vec2 = vec2(0.0, -5.0);
const GHOST_RISE: Vec2 = vec2(0.0, -3.0);
const FEET: Vec2 = vec2(0.0, 8.0);
const CHASER_LIGHT: Vec3 = Vec3::new(0.6, 0.06, 0.12);
/// As a tint's alpha, which makes a sprite glow the more the lower it is.
const SCARED_GLOW: u8 = 50;
const CHASER_GLOW: u8 = 84;
const BATTERY_BAR_PX: Vec2 = vec2(20.0, 2.0);

pub fn draw(game: &Maze, tick: u32, blend: f32, scene: &mut Scene) {
    if game.phase != Phase::Cleared {
        for ghost in &game.ghosts {
            let pos = ghost.mover.pos(game.grid()) + ghost.mover.lag(blend);
            draw_ghost(game, ghost, pos, tick, scene);
        }
    }
    draw_mario(game, game.mario_pos() + game.mario.mover.lag(blend), scene);
}

fn draw_mario(game: &Maze, pos: Vec2, scene: &mut Scene) {
    let (art, mario) = (scene.art, &game.mario);
    let frame = match game.phase {
        Phase::Caught => BOOKS.caught.once(game.phase_ticks + scene.moment.overtime),
        Phase::Cleared => BOOKS.standing.nth(0).facing(Way::South as usize),
        _ if mario.ran_ticks > 0 && scene.moment.overtime == 0 => {
            let frame = BOOKS.running.looped(mario.ran_ticks);
            frame.facing(mario.facing as usize)
        }
        _ => BOOKS.standing.nth(0).facing(mario.facing as usize),
    };
    let shadow = art.sprite(BOOKS.shadow.nth(0), pos + FEET);
    scene.shadows.extend(wrapped(shadow, game.grid()));
    let sprite = art.sprite(frame, pos + MARIO_RISE);
    scene.actors.extend(wrapped(sprite, game.grid()));

    let battery = game.torch.battery;
    if battery.level() < 1.0 && game.phase == Phase::Playing {
        let bar = Rect::around(pos.round() + FEET * 1.5, BATTERY_BAR_PX);
        scene.show_battery(battery, bar);
    }
}

/// Its body and its face, or the wisp that is left of it.
fn ghost_sprites(
    game: &Maze,
    ghost: &Ghost,
    pos: Vec2,
    tick: u32,
    art: &Art,
) -> impl Iterator<Item = Sprite> + use<> {
    let habit = ghost.habit as usize;
    let tick = tick.wrapping_add(11 * habit as u32);
    if ghost.doing == Doing::GoingHome {
        let wisp = art.sprite(BOOKS.wisp.looped(tick), pos);
        return [Some(wisp), None].into_iter().flatten();
    }
    let is_held = ghost.held_ticks > 0;
    let sway = match is_held {
        true => vec2((tick / 3 % 2) as f32, 0.0),
        false => vec2(0.0, [0.0, -1.0, -1.0, 0.0, 1.0, 1.0][tick as usize / 7 % 6]),
    };
    let pos = pos.round() + sway;

    let body = match game.looks_scared(ghost) {
        true => BOOKS.scared_ghost.looped(tick),
        false => BOOKS.ghost.looped(if is_held { 0 } else { tick }),
    };
    let face = match ghost {
        _ if ghost.is_scared => BOOKS.scared_face.nth(0),
        _ if is_held => BOOKS.held_face.nth(0),
        _ => BOOKS.eyes.nth(habit as u32),
    };
    let is_westward = ghost.mover.way == Way::West;
    let gaze = ghost.mover.way.step().as_vec2() * vec2(3.0, 2.0);
    let body = art.sprite(body.facing(habit), pos).mirrored(is_westward);
    [Some(body), Some(art.sprite(face, pos + gaze))]
        .into_iter()
        .flatten()
}

fn draw_ghost(game: &Maze, ghost: &Ghost, pos: Vec2, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    let is_chasing = ghost.seen_ticks > 0;
    for mut sprite in ghost_sprites(game, ghost, pos + GHOST_RISE, tick, art) {
        if ghost.is_scared {
            sprite.tint[3] = SCARED_GLOW;
        } else if is_chasing || ghost.held_ticks > 0 {
            sprite.tint[3] = CHASER_GLOW;
        }
        scene.actors.extend(wrapped(sprite, game.grid()));
    }
    if is_chasing && game.phase == Phase::Playing {
        let leap = 10_u32.saturating_sub(ghost.seen_ticks) as f32;
        scene.add_actor(BOOKS.alert.nth(0), pos - Vec2::Y * (26.0 - leap));
        scene.add_lamp(pos, 70.0, CHASER_LIGHT);
    }
    if ghost.is_dangerous() {
        scene.mark_at_the_edge(pos);
    }
}

/// What of a sprite hangs over the board's edge comes in at the opposite one.
fn wrapped(sprite: Sprite, grid: &Grid) -> impl Iterator<Item = Sprite> + use<> {
    let board = grid.size_px().as_ivec2();
    let [left, top, width, height] = sprite.place.map(i32::from);
    let (corner, size) = (IVec2::new(left, top), IVec2::new(width, height));
    let offsets = Way::ALL.map(|way| way.step() * board);
    offsets
        .into_iter()
        .chain([IVec2::ZERO])
        .filter_map(move |offset| {
            let min = (corner + offset).max(IVec2::ZERO);
            let max = (corner + offset + size).min(board);
            max.cmpgt(min).all().then(|| {
                let piece = Rect::new(min.as_vec2(), (max - min).as_vec2());
                let (before, after) = (min - corner - offset, corner + offset + size - max);
                cropped(sprite, piece, before, after)
            })
        })
}

/// Without the texels `before` its top left and `after` its bottom right.
fn cropped(sprite: Sprite, place: Rect, before: IVec2, after: IVec2) -> Sprite {
    let [u, v, width, height] = sprite.source;
    let skipped = if sprite.flip.across {
        after.x
    } else {
        before.x
    };
    let lost = before + after;
    Sprite {
        place: place.to_place(),
        source: [
            u + skipped as i16,
            v + before.y as i16,
            width - lost.x as i16,
            height - lost.y as i16,
        ],
        ..sprite
    }
}
