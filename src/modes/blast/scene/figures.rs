//! The players, and the boos with the dark that they bring.

use glam::{IVec2, Vec2, vec2};

use super::{BOOKS, COLOURS};
use crate::{
    modes::blast::{
        SEATS,
        boos::Boo,
        cellar::{SIDE, STARTS, TILE_PX, all_cells, centre_px},
        game::{Blast, Phase},
        player::{News, Player},
    },
    scene::{Frame, Rect, Scene, blink, palette, place_hash},
    sim::{compass_index, ticks},
};

/// A figure stands a little up the picture from its place, as the blocks do.
const RISE: Vec2 = vec2(0.0, -7.0);
const FEET: Vec2 = vec2(0.0, 11.0);
const ROWS_PER_SEAT: usize = 3;
const STARTLED_TICKS: u16 = 18;
/// Then only the hat is left.
const FAINTED_TICKS: u16 = 80;
const BATTERY_BAR_PX: Vec2 = vec2(24.0, 2.0);
const BUBBLE_DOTS: u32 = 10;
/// As a tint's alpha, which makes a sprite glow the more the lower it is.
const BOO_GLOW: u8 = 72;

pub fn draw_players(game: &Blast, tick: u32, scene: &mut Scene) {
    let mut seats: [usize; SEATS] = std::array::from_fn(|seat| seat);
    // Figures pass through each other, and nobody should lose sight of their own.
    let own = scene.seating.own;
    let is_own = |seat: usize| own.map_or(seat < game.contest.people, |own| own == seat);
    seats.sort_by_key(|&seat| (is_own(seat), game.round.players[seat].body.place.y));
    for seat in seats {
        let (art, player) = (scene.art, &game.round.players[seat]);
        let lag = player.body.lag(scene.moment.blend) + scene.seating.smoothing_of(seat);
        let pos = (player.body.pos() + lag).round();
        let of_seat = |frame: Frame| frame.facing(seat * ROWS_PER_SEAT);
        let hurt_age = match player.news {
            Some((News::Hurt, age)) => age,
            _ => u16::MAX,
        };
        if !player.is_standing() && hurt_age >= FAINTED_TICKS {
            scene.add_prop(of_seat(BOOKS.hat.nth(0)), pos + RISE);
            continue;
        }
        scene.add_shadow(BOOKS.shadow.nth(0), pos + FEET);
        if player.is_standing() {
            let ring = art.sprite(BOOKS.ring.nth(0), pos + FEET);
            scene.props.push(ring.tinted(COLOURS[seat]).glowing());
        }

        let has_won = matches!(game.contest.phase, Phase::Result | Phase::Over);
        let (frame, across) = match hurt_age {
            ..STARTLED_TICKS => (BOOKS.startled.nth(0), false),
            age if !player.is_standing() => {
                (BOOKS.fainting.once((age - STARTLED_TICKS).into()), false)
            }
            _ if has_won => (BOOKS.cheering.looped(tick), false),
            _ => (walking_frame(player), player.body.facing == IVec2::NEG_X),
        };

        let mut sprite = art.sprite(of_seat(frame), pos + RISE).mirrored(across);
        let is_safe = player.is_standing() && player.safe_ticks > 0 && !has_won;
        if is_safe && blink(player.safe_ticks.into()) {
            sprite = sprite.tinted(palette::DIM);
        }
        scene.actors.push(sprite);
        if is_safe {
            draw_safety(pos, player, tick, scene);
        }
        if player.is_standing() && player.torch.battery.level() < 1.0 && !has_won {
            let bar = Rect::around(pos + Vec2::Y * 21.0, BATTERY_BAR_PX);
            scene.show_battery(player.torch.battery, bar);
        }
    }
}

fn walking_frame(player: &Player) -> Frame {
    let row = match player.body.facing {
        IVec2::Y => 1,
        IVec2::NEG_Y => 2,
        _ => 0,
    };
    match player.body.walked_ticks {
        0 => BOOKS.standing.nth(0).facing(row),
        walked => BOOKS.walking.looped(walked).facing(row),
    }
}

/// Sparks circle a player whom nothing can hurt, and go out one by one in the last second.
fn draw_safety(pos: Vec2, player: &Player, tick: u32, scene: &mut Scene) {
    for dot in 0..BUBBLE_DOTS.min(u32::from(player.safe_ticks).div_ceil(6)) {
        let turns = dot as f32 / BUBBLE_DOTS as f32 + (tick % 90) as f32 / 90.0;
        let at = pos + RISE + Vec2::from_angle(turns * std::f32::consts::TAU) * vec2(21.0, 25.0);
        for (size, colour) in [(5.0, palette::INK), (3.0, palette::SPIRIT)] {
            scene.actors.push(scene.dot(at, size, colour));
        }
    }
}

/// What the boos have passed is dark, and full of eyes.
pub fn draw_mist(game: &Blast, tick: u32, scene: &mut Scene) {
    const DARKENINGS: usize = 2;
    let boos = &game.round.boos;
    if !boos.have_come() {
        return;
    }
    for boo in boos.all() {
        let way = boo.way.as_vec2();
        let wall =
            centre_px(boo.way.perp().abs() * boo.lane - boo.way.min(IVec2::ZERO) * (SIDE - 1));
        let (back, aside) = (wall - way * TILE_PX / 2.0, way.perp() * TILE_PX / 2.0);
        let (a, b) = (back + aside, boo.pos - aside);
        let wake = Rect {
            min: a.min(b),
            max: a.max(b),
        };
        scene.shadows.extend([scene.art.solid(wake); DARKENINGS]);
    }
    for corner in STARTS.map(|start| start + (start - SIDE / 2).signum()) {
        let stone = Rect::around(centre_px(corner), Vec2::splat(TILE_PX));
        scene.shadows.extend([scene.art.solid(stone); DARKENINGS]);
    }
    for cell in all_cells() {
        let [x, y, phase, chance] = place_hash(cell).to_le_bytes();
        let pos = centre_px(cell) + (vec2(x.into(), y.into()) / 255.0 - 0.5) * 20.0;
        let is_open = (tick / 8).wrapping_add(phase.into()) % 32 > 2;
        if chance < 150 && is_open && boos.nearest(pos).1 < -0.75 * TILE_PX {
            scene.add_prop(BOOKS.eyes.nth(0), pos);
        }
    }
}

pub fn draw_boos(game: &Blast, tick: u32, scene: &mut Scene) {
    let (round, rules, books) = (&game.round, &game.rules.boos, &scene.art.flipbooks);
    if round.ticks == 0 || !round.boos.are_awake(round.ticks, rules) {
        return;
    }
    let warning = ticks(rules.warning_s);
    let waited = warning.saturating_sub(round.boos.come_at.saturating_sub(round.ticks));
    for boo in round.boos.front() {
        let Boo { way, lane, .. } = boo;
        let own_tick = tick.wrapping_add(place_hash(way * 32 + lane) % 256);
        let frame = match boo.is_lit {
            _ if !round.boos.have_come() => books.boo_appearing.part_way(waited, warning),
            true => books.boo_shy.looped(own_tick),
            false => (books.boo_chasing.looped(own_tick)).facing(compass_index(way.as_vec2())),
        };
        let bob = [0.0, -1.0, -2.0, -1.0, 0.0, 1.0, 2.0, 1.0][own_tick as usize / 7 % 8];
        let mut sprite = scene.art.sprite(frame, boo.pos + Vec2::Y * bob);
        sprite.tint[3] = BOO_GLOW;
        scene.actors.push(sprite);
    }
}
