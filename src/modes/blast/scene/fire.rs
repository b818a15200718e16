//! Bombs, flames and splinters, and the light that they throw.

use glam::{IVec2, Vec2, Vec3, vec2};

use super::BOOKS;
use crate::{
    modes::blast::{
        bomb::{Bomb, Flame},
        cellar::{TILE_PX, Tile, all_cells, centre_px},
        danger::Danger,
        game::Blast,
        rules::timer,
    },
    scene::{
        Rect, Scene, Sprite, flicker,
        palette::{self, Colour},
        place_hash,
    },
};

const RUST: Colour = [0xb4, 0x53, 0x2f, 0xff];

const SPLINTER: Colour = [0xbc, 0x9a, 0x72, 0xff];
/// Rust, orange, flame and its core, each with how many sizes smaller than the rim it is. The lower
/// the alpha the more it glows, and the rim glows least so that it keeps its colour.
const LAYERS: [(i32, Colour); 4] = [
    (0, [0xb4, 0x53, 0x2f, 120]),
    (1, [0xde, 0x81, 0x34, 84]),
    (2, [0xff, 0xb4, 0x3c, 52]),
    (4, [0xff, 0xf6, 0xc9, 10]),
];
const LARGEST_TONGUE: i32 = 5;
const TONGUES_PER_CELL: i32 = 3;
/// A flame reaches its full size in this many ticks, and dies down in this many.
const FLARE_TICKS: i32 = 4;
const EMBER_TICKS: i32 = 10;

const FIRE_LIGHT: Vec3 = Vec3::new(1.0, 0.55, 0.16);
const FUSE_LIGHT: Vec3 = Vec3::new(0.36, 0.2, 0.06);
/// What a new flame adds everywhere. Lamps are left out at the lowest quality, and this is not.
const FLASH_LIGHT: Vec3 = Vec3::new(0.22, 0.11, 0.02);
const FLASH_TICKS: f32 = 30.0;
/// For the last of its fuse, a bomb glows and the cells that it will burn are marked in red.
const ALARM_TICKS: u16 = 36;
const SPLINTERS: u32 = 9;
const SPLINTER_TICKS: u16 = 28;

pub fn draw_bombs(game: &Blast, tick: u32, scene: &mut Scene) {
    let danger = Danger::new(&game.round, &game.rules, game.round.bombs.iter().copied());
    for bomb in &game.round.bombs {
        // A chain can set it off before its own fuse does.
        let ticks_left = bomb.fuse_ticks.min(danger.at(bomb.cell).from);
        mark_cross(bomb, ticks_left <= ALARM_TICKS, game, scene);
        let pos = centre_px(bomb.cell);
        let age = timer(game.rules.bombs.fuse_s).saturating_sub(bomb.fuse_ticks);
        let is_swollen = age % 24 < 8;
        let frame = match is_swollen {
            _ if ticks_left <= ALARM_TICKS / 2 => BOOKS.hot_keg.nth(0),
            true => BOOKS.swollen_keg.nth(bomb.owner.into()),
            false => BOOKS.keg.nth(bomb.owner.into()),
        };
        let shiver = f32::from(u16::from(ticks_left <= ALARM_TICKS) * (age / 2 % 2));
        let (keg, spark) = (pos + vec2(shiver, -1.0), pos + vec2(3.0, -15.0));
        scene.add_shadow(BOOKS.shadow.nth(0), pos + Vec2::Y * 13.0);
        scene.add_actor(frame, keg);
        scene.add_actor(BOOKS.spark.looped(tick), spark);
        scene.add_lamp(
            spark,
            80.0,
            FUSE_LIGHT * (0.7 + 0.3 * flicker(tick, place_hash(bomb.cell) % 256, 5)),
        );
    }
}

/// A trail of powder shows how far the flame will reach.
fn mark_cross(bomb: &Bomb, is_due: bool, game: &Blast, scene: &mut Scene) {
    const GRAINS_PER_CELL: i32 = 4;
    let (colour, size) = match is_due {
        true => (palette::DANGER, 4.0),
        false => (RUST, 3.0),
    };
    for (way, length) in bomb.cross(&game.round.cellar).reaches() {
        for grain in 2..length * GRAINS_PER_CELL + 2 {
            let along = grain as f32 * TILE_PX / GRAINS_PER_CELL as f32;
            let pos = centre_px(bomb.cell) + way.as_vec2() * along;
            scene.props.push(scene.dot(pos, size, colour));
        }
    }
}

pub fn draw_flames(game: &Blast, tick: u32, scene: &mut Scene) {
    let lasts = timer(game.rules.bombs.flame_s);
    // Each is a place and a size.
    let mut tongues: Vec<(Vec2, i32)> = Vec::new();
    let mut flash: f32 = 0.0;
    for flame in &game.round.flames {
        let age = lasts.saturating_sub(flame.ticks_left);
        let size = tongue_size(age, flame.ticks_left);
        let centre = centre_px(flame.cross.centre);
        tongues.push((centre, size));
        for (way, length) in flame.cross.reaches() {
            let last = length * TONGUES_PER_CELL;
            tongues.extend((1..=last).map(|nth| {
                let along = nth as f32 * TILE_PX / TONGUES_PER_CELL as f32;
                (
                    centre + way.as_vec2() * along,
                    size - i32::from(nth == last),
                )
            }));
        }
        light_flame(flame, age, tick, scene);
        flash = flash.max(1.0 - f32::from(age) / FLASH_TICKS);
    }
    if !scene.moment.calm {
        scene.lighting.flood += FLASH_LIGHT * flash;
    }
    for cell in all_cells() {
        if let Tile::Wreck { ticks_left, .. } = game.round.cellar[cell] {
            let age = lasts.saturating_sub(ticks_left);
            let size = tongue_size(age, ticks_left) - 3;
            let spots = [vec2(-9.0, 2.0), vec2(8.0, -4.0)];
            tongues.extend(spots.map(|spot| (centre_px(cell) + spot, size)));
            throw_splinters(cell, age, scene);
        }
    }

    // Layer by layer, so that the tongues of all flames run together.
    for (inward, colour) in LAYERS {
        for &(pos, size) in &tongues {
            // The heart of the fire gutters, and its rim, which shows what burns, stays put.
            let gutters = inward > 1
                && place_hash(pos.as_ivec2() + (tick / 7 % 1024) as i32).is_multiple_of(3);
            let size = size - inward - i32::from(gutters);
            if size >= 0 {
                scene
                    .actors
                    .push(tongue(pos, size, tick, scene).tinted(colour));
            }
        }
    }
}

fn tongue_size(age: u16, ticks_left: u16) -> i32 {
    let flaring = LARGEST_TONGUE - (FLARE_TICKS - i32::from(age)).max(0) / 2;
    flaring.min(1 + LARGEST_TONGUE * i32::from(ticks_left) / EMBER_TICKS)
}

fn tongue(pos: Vec2, size: i32, tick: u32, scene: &Scene) -> Sprite {
    let own_tick = tick.wrapping_add(place_hash(pos.as_ivec2()) % 64);
    let frame = BOOKS.tongue.looped(own_tick).facing(size as usize);
    scene.art.sprite(frame, pos - Vec2::Y * 5.0)
}

/// One lamp sways at the centre, and one runs out along each arm, so the shadows swing round.
fn light_flame(flame: &Flame, age: u16, tick: u32, scene: &mut Scene) {
    const SWAY_PX: f32 = 22.0;
    const RUN_TICKS: f32 = 26.0;
    let centre = centre_px(flame.cross.centre);
    let salt = place_hash(flame.cross.centre) % 128;
    let age = f32::from(age) + scene.moment.blend;
    let fading = (f32::from(flame.ticks_left) / 20.0).min(1.0);
    let strength = match scene.moment.calm {
        true => 0.6 * fading.min(age / 12.0),
        false => fading * (0.85 + 0.15 * flicker(tick, salt, 6)),
    };
    let sway = (vec2(flicker(tick, salt + 1, 7), flicker(tick, salt + 2, 9)) - 0.5) * SWAY_PX;
    scene.add_lamp(centre + sway, 330.0, FIRE_LIGHT * strength);
    let to_go = 1.0 - (age / RUN_TICKS).min(1.0);
    for (way, length) in flame.cross.reaches().filter(|&(_, length)| length > 0) {
        let along = length as f32 * TILE_PX * (1.0 - to_go * to_go);
        scene.add_lamp(
            centre + way.as_vec2() * along + sway,
            210.0,
            FIRE_LIGHT * strength * 0.5,
        );
    }
}

fn throw_splinters(cell: IVec2, age: u16, scene: &mut Scene) {
    if age >= SPLINTER_TICKS {
        return;
    }
    let flown = (f32::from(age) + scene.moment.blend) / f32::from(SPLINTER_TICKS);
    for nth in 0..SPLINTERS {
        let [turn, reach, height, _] = place_hash(cell * 16 + nth as i32)
            .to_le_bytes()
            .map(f32::from);
        let way = Vec2::from_angle(turn / 256.0 * std::f32::consts::TAU);
        let arc = 4.0 * flown * (1.0 - flown) * (14.0 + height / 10.0);
        let pos = centre_px(cell) + way * (16.0 + reach / 6.0) * flown - Vec2::Y * arc;
        let size = match (nth + u32::from(age) / 4) % 2 {
            0 => vec2(7.0, 2.0),
            _ => vec2(2.0, 6.0),
        };
        let splinter = scene.art.solid(Rect::around(pos, size));
        scene.actors.push(splinter.tinted(SPLINTER));
    }
}
