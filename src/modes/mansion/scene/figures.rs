//! Whatever moves: players, ghosts, the giant, and what lies about to be picked up.

use glam::{Vec2, Vec3, vec2};

use super::{BOOKS, PLAYER_COLOURS, torch_view};
use crate::{
    modes::{
        Outcome,
        mansion::game::{
            Mansion,
            ghosts::{Doing, Ghost, Kind},
            giant::{self, Giant, Stance},
            wisps::Gift,
        },
    },
    scene::{
        FEET, Frame, Rect, Scene, blink,
        palette::{self, Colour},
    },
    sim::{compass_index, ticks},
};

const BIG_WISP: u32 = 3;
const GHOST_LIGHT: Vec3 = Vec3::new(0.10, 0.16, 0.30);
const GIANT_LIGHT: Vec3 = Vec3::new(0.22, 0.20, 0.50);
const ORB_LIGHT: Vec3 = Vec3::new(0.40, 0.04, 0.08);
const LANTERN_LIGHT: Vec3 = Vec3::new(0.5, 0.36, 0.14);
/// Nothing drawn is larger than twice this.
const LARGEST_PX: f32 = 80.0;
const GIANT_FADES_TICKS: u32 = 24;

/// Dots that march from one place to another.
fn dotted(from: Vec2, to: Vec2, colour: Colour, tick: u32, scene: &mut Scene) {
    const APART_PX: u32 = 14;
    for along in (tick % APART_PX..from.distance(to) as u32).step_by(APART_PX as usize) {
        let dot = Rect::around(from.move_towards(to, along as f32), Vec2::splat(4.0));
        // The dark rim keeps it plain on a lit floor.
        scene
            .actors
            .push(scene.art.solid(dot.shrunk(-1.0)).tinted(palette::INK));
        scene.add_glow(dot, colour);
    }
}

/// Both edges of the lane that a dash will sweep.
fn warn_of_dash(
    from: Vec2,
    way: Vec2,
    [length_px, reach_px]: [f32; 2],
    tick: u32,
    scene: &mut Scene,
) {
    for side in [-1.0, 1.0].map(|side| from + way.perp() * side * reach_px) {
        let end = side + way * length_px;
        dotted(side, end, palette::DANGER, tick * 2, scene);
    }
}

fn bar(centre: Vec2, width: f32, share: f32, colour: Colour, scene: &mut Scene) {
    let whole = Rect::around(centre, vec2(width, 3.0));
    let filled = whole.left_part(share.clamp(0.0, 1.0));
    scene
        .actors
        .push(scene.art.solid(whole.shrunk(-1.0)).tinted(palette::INK));
    scene.add_glow(filled, colour);
}

pub fn draw_pickups(game: &Mansion, tick: u32, scene: &mut Scene) {
    let near = scene.view().shrunk(-LARGEST_PX);
    let pickups = game.wisps.pickups.iter();
    for pickup in pickups.filter(|pickup| near.contains(pickup.pos)) {
        let book = match pickup.gift {
            Gift::Wisps(count) if count < BIG_WISP => BOOKS.wisp,
            Gift::Wisps(_) => BOOKS.big_wisp,
            Gift::Heart => BOOKS.heart_pickup,
        };
        let pos = pickup.pos + pickup.last_step * (scene.moment.blend - 1.0);
        scene.add_prop(book.looped(tick.wrapping_add(pickup.pos.x as u32)), pos);
    }
    for lantern in &game.lights.lanterns {
        scene.add_prop(BOOKS.lantern.looped(tick), lantern.pos);
        scene.add_lamp(lantern.pos, 70.0, LANTERN_LIGHT);
    }
}

fn ghost_frame(ghost: &Ghost, tick: u32) -> Frame {
    let is_held = ghost.is_lit || ghost.doing == Doing::Stunned;
    let book = match (ghost.kind, ghost.doing, is_held) {
        (Kind::Lurker, _, true) => BOOKS.lurker_lit,
        (Kind::Lurker, Doing::Hunting, _) => BOOKS.lurker_creeping,
        (Kind::Lurker, ..) => BOOKS.lurker_frozen,
        (Kind::Glutton, _, true) => BOOKS.glutton_lit,
        (Kind::Glutton, ..) => BOOKS.glutton_drifting,
        (Kind::Morsel, _, true) => BOOKS.morsel_lit,
        (Kind::Morsel, ..) => BOOKS.morsel_drifting,
        (Kind::Dasher, Doing::Dizzy | Doing::Stunned, _) => BOOKS.dasher_dizzy,
        (Kind::Dasher, Doing::Aiming, _) => BOOKS.dasher_aiming,
        (Kind::Dasher, Doing::Dashing, _) => BOOKS.dasher_dashing,
        (Kind::Dasher, ..) => BOOKS.dasher_prowling,
        (Kind::Mirror, _, true) => BOOKS.mirror_lit,
        (Kind::Mirror, ..) => {
            return BOOKS
                .mirror_walking
                .looped(tick)
                .facing(compass_index(ghost.facing));
        }
        (Kind::Leech, _, true) => BOOKS.leech_lit,
        (Kind::Leech, Doing::Draining, _) => BOOKS.leech_draining,
        (Kind::Leech, ..) => BOOKS.leech_drifting,
        (Kind::Snuffer, _, true) => BOOKS.snuffer_lit,
        (Kind::Snuffer, Doing::Snuffing, _) => BOOKS.snuffer_snuffing,
        (Kind::Snuffer, ..) => BOOKS.snuffer_walking,
    };
    book.looped(tick)
}

pub fn draw_ghosts(game: &Mansion, tick: u32, scene: &mut Scene) {
    let mut ghosts: Vec<&Ghost> = game
        .ghosts
        .iter()
        .filter(|_| game.outcome != Outcome::Won)
        .collect();
    ghosts.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    for ghost in ghosts {
        let pos = ghost.pos + ghost.last_step * (scene.moment.blend - 1.0);
        match ghost.doing {
            Doing::Aiming => {
                let lane_px = [game.rules.dasher.dash_px, 14.0];
                warn_of_dash(pos, ghost.facing, lane_px, tick, scene);
            }
            Doing::Draining => {
                let victim = game.players[game.nearest_player(pos)].body.pos;
                dotted(victim, pos, palette::FLAME, tick, scene);
            }
            _ => {}
        }
        match scene.view().shrunk(-LARGEST_PX / 2.0).contains(pos) {
            true => draw_ghost(ghost, pos, tick.wrapping_add(ghost.persona), scene),
            false => scene.mark_at_the_edge(pos),
        }
    }
    if let Some(giant) = &game.giant {
        let since_beaten = game.dawn.map_or(0, |dawn| dawn.age) + scene.moment.overtime;
        draw_giant(giant, since_beaten, tick, scene);
    }
}

fn draw_ghost(ghost: &Ghost, pos: Vec2, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    scene.add_lamp(pos, 64.0, GHOST_LIGHT);
    let frame = ghost_frame(ghost, tick);
    let mut sprite = art.sprite(frame, pos);
    if ghost.kind != Kind::Mirror {
        sprite = sprite.mirrored(ghost.facing.x < 0.0);
    }
    if ghost.doing == Doing::Appearing {
        // It rises out of the floor.
        let hidden = (ghost.ticks_left as u16).min(sprite.place[3] as u16 - 1);
        sprite.place[1] = sprite.place[1].wrapping_add_unsigned(hidden);
        sprite.place[3] -= hidden as i16;
        sprite.source[3] -= hidden as i16;
        scene.add_actor(art.flipbooks.sparkle.looped(tick), pos + FEET);
    }
    let half_height = art.cell_size(frame.sheet).y as f32 / 2.0;
    scene.add_shadow(
        art.flipbooks.boo_shadow.nth(0),
        pos + Vec2::Y * (half_height - 2.0),
    );
    scene.actors.push(sprite);
    if ghost.health < 1.0 {
        let above = pos - Vec2::Y * (half_height + 3.0);
        bar(above, 26.0, ghost.health, palette::DIM, scene);
    }
}

fn draw_giant(giant: &Giant, since_beaten: u32, tick: u32, scene: &mut Scene) {
    let (art, rewind) = (scene.art, scene.moment.blend - 1.0);
    let pos = giant.pos + giant.last_step * rewind;
    if giant.phase == giant::PHASES && since_beaten >= GIANT_FADES_TICKS / 2 {
        let age = since_beaten - GIANT_FADES_TICKS / 2;
        for nth in (0..24).filter(|_| age < GIANT_FADES_TICKS) {
            let spread =
                Vec2::from_angle(nth as f32 * 2.4) * (nth as f32).sqrt() * (12.0 + age as f32);
            scene.actors.push(
                art.sprite(art.flipbooks.puff.once(age), pos + spread)
                    .glowing(),
            );
        }
        return;
    }
    if giant.stance == Stance::WindingUp {
        let lane_px = [giant::CHARGE_PX, giant::REACH_PX];
        warn_of_dash(pos, giant.facing, lane_px, tick, scene);
    }
    let book = match (giant.stance, giant.phase) {
        (Stance::Roaring | Stance::WindingUp, _) => BOOKS.giant_roaring,
        (Stance::Stalking, _) if giant.is_lit => BOOKS.giant_lit,
        (_, 0) => BOOKS.giant_calm,
        (_, 1) => BOOKS.giant_angry,
        _ => BOOKS.giant_furious,
    };
    let bob = libm::sinf(tick as f32 / 20.0) * 3.0;
    scene.actors.push(
        art.sprite(book.looped(tick), pos + Vec2::Y * bob)
            .mirrored(giant.facing.x < 0.0),
    );
    scene.add_lamp(pos, 220.0, GIANT_LIGHT);
    scene.mark_at_the_edge(pos);
    for orb in &giant.orbs {
        let pos = orb.pos + orb.step * rewind;
        scene.add_actor(BOOKS.orb.looped(tick), pos);
        scene.add_lamp(pos, 48.0, ORB_LIGHT);
    }
}

pub fn draw_players(game: &Mansion, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    let mut order: Vec<_> = game.players.iter().enumerate().collect();
    order.sort_by(|a, b| a.1.body.pos.y.total_cmp(&b.1.body.pos.y));
    for (index, player) in order {
        let pos = player.body.pos
            + player.body.lag(scene.moment.blend)
            + scene.seating.smoothing_of(index);
        scene.add_shadow(art.flipbooks.mario_shadow.nth(0), pos + FEET);
        if player.is_standing() {
            torch_view(game, index).draw_ring(pos.round() + FEET, scene);
            let sprite = art.sprite(art.mario(&player.body, tick), pos);
            let blinks = player.safe_ticks > 0 && blink(player.safe_ticks);
            let sprite = if blinks { sprite.glowing() } else { sprite };
            scene.actors.push(sprite);
        } else {
            let frame = art
                .flipbooks
                .mario_caught
                .once(player.fallen_ticks + scene.moment.overtime);
            scene.add_actor(frame, pos);
        }
        if game.players.len() > 1 && player.is_standing() {
            for (row, width) in [7.0, 5.0, 3.0, 1.0].into_iter().enumerate() {
                let line =
                    Rect::around(pos.round() + vec2(0.5, row as f32 - 29.5), vec2(width, 1.0));
                scene.add_glow(line, PLAYER_COLOURS[index]);
            }
        } else if !player.is_standing() && game.outcome == Outcome::Playing {
            let needed = ticks(game.rules.mario.revived_after_s).max(1);
            let above = pos - Vec2::Y * 26.0;
            let share = player.revival_ticks as f32 / needed as f32;
            bar(above, 34.0, share, PLAYER_COLOURS[index], scene);
        }
    }
}
