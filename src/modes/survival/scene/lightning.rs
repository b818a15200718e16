//! What announces a shape: a bolt at each place that it comes from, and arrows along its way.
//! And the shadows that lightning casts in a blackout.

use glam::{Vec2, Vec3, vec2};

use super::room::BOOKS;
use crate::{
    modes::survival::{
        FIELD,
        game::Survival,
        surges::{Shape, Strike},
    },
    scene::{Rect, Scene, Sprite, palette},
    sim::{Flip, Random, compass_index, ticks},
};

const BOLT_TICKS: u32 = 40;
const BOLT_CORE: palette::Colour = palette::WHITE;
const BOLT_RIM: palette::Colour = [0x6c, 0x8c, 0xff, 0xff];
const BOLT_LIGHT: Vec3 = Vec3::new(0.45, 0.6, 1.0);
/// The arrows stay this long after the shape has begun to move.
const ARROWS_LINGER_TICKS: u32 = 40;
const ARROW_SPACING_PX: f32 = 40.0;
const ARROWS_IN_A_LANE: u32 = 32;
/// With more boos than this, their shadows would only dim the whole floor.
const MOST_LONG_SHADOWS: usize = 1500;

pub fn draw(game: &Survival, tick: u32, scene: &mut Scene) {
    let is_lit_up = game.blackout.is_some_and(|it| it.is_lit_up(tick));
    if is_lit_up && game.swarm.len() <= MOST_LONG_SHADOWS {
        draw_long_shadows(game, scene);
    }
    let warning = game.rules.shapes().map_or(0, |it| ticks(it.warning_s));
    for wave in game.waves() {
        let age = tick.wrapping_sub(wave.began_at);
        for (nth, strike) in (0..).zip(wave.layout.strikes()) {
            if age < BOLT_TICKS {
                let mut random = Random::new(u64::from(wave.began_at) * 4 + nth);
                draw_bolt(strike.pos, age, &mut random, scene);
            }
            if wave.layout.shape == Shape::Stampede && wave.is_arriving() {
                draw_arrows(strike, ARROWS_IN_A_LANE, age, scene);
            } else if age < warning + ARROWS_LINGER_TICKS && strike.way != Vec2::ZERO {
                draw_arrows(strike, 3, age, scene);
            }
        }
    }
}

/// Lightning comes in low through the windows of the top wall.
fn draw_long_shadows(game: &Survival, scene: &mut Scene) {
    let (art, size) = (scene.art, scene.art.boo_size().as_vec2());
    let upside_down = Flip {
        down: true,
        ..Flip::default()
    };
    for boo in game.swarm.iter().filter(|boo| !boo.mood.is_appearing()) {
        let length = size.y * (1.8 + 3.0 * boo.pos.y / FIELD.y);
        let rect = Rect::new(boo.pos + vec2(-size.x / 2.0, 8.0), size.with_y(length));
        let shadow = art.sprite(art.flipbooks.boo_chasing.nth(0), boo.pos);
        let place = rect.to_place();
        scene
            .shadows
            .push(Sprite { place, ..shadow }.flipped(upside_down));
    }
}

/// It keeps its shape and only thins, so it never flickers.
fn draw_bolt(ground: Vec2, age: u32, random: &mut Random, scene: &mut Scene) {
    let left = 1.0 - age as f32 / BOLT_TICKS as f32;
    let strength = if scene.moment.calm { 0.4 * left } else { left };
    let mut points = Vec::new();
    // It slants in from over the room, or one at a wall would be half out of the picture.
    let slant = random
        .between(50.0, 170.0)
        .copysign(FIELD.x / 2.0 - ground.x);
    let sky = vec2(ground.x + slant, -20.0);
    let width = 1.0 + 4.0 * strength;
    jag(sky, ground, width, random, &mut points);
    for _ in 0..3 {
        let (from, _) = points[random.below(points.len() as u32) as usize];
        let to = from + random.point_in(vec2(-70.0, 30.0), vec2(70.0, 80.0));
        jag(from, to, width / 2.5, random, &mut points);
    }
    // It spreads over the floor where it lands.
    for fork in 0..7 {
        let way = Vec2::from_angle(fork as f32 * 0.9 + random.unit() * 0.5) * vec2(1.0, 0.7);
        let to = ground + way * random.between(45.0, 85.0);
        jag(ground, to, width / 2.0, random, &mut points);
    }
    for (colour, extra_px) in [(BOLT_RIM, 1.5), (BOLT_CORE, -0.5)] {
        for &(pos, width) in &points {
            if width + extra_px >= 1.0 {
                scene
                    .actors
                    .push(scene.dot(pos, (width + extra_px).round(), colour));
            }
        }
    }
    scene.add_lamp(ground, 230.0, BOLT_LIGHT * strength);
}

/// Adds the points of a crooked line, two px apart, each with its width.
fn jag(from: Vec2, to: Vec2, width: f32, random: &mut Random, points: &mut Vec<(Vec2, f32)>) {
    let kinks = (from.distance(to) / 24.0).ceil().max(3.0) as u32;
    let aside = (to - from).normalize_or_zero().perp();
    let mut corner = from;
    for kink in 1..=kinks {
        let stray = if kink == kinks {
            0.0
        } else {
            random.between(-13.0, 13.0)
        };
        let next = from.lerp(to, kink as f32 / kinks as f32) + aside * stray;
        let steps = (corner.distance(next) / 2.0).ceil().max(1.0) as u32;
        points
            .extend((0..steps).map(|step| (corner.lerp(next, step as f32 / steps as f32), width)));
        corner = next;
    }
}

fn draw_arrows(strike: Strike, arrows: u32, age: u32, scene: &mut Scene) {
    let frame = BOOKS.chevron.nth(compass_index(strike.way) as u32);
    let crept = (age as f32 * 1.2) % ARROW_SPACING_PX;
    for nth in 0..arrows.min(age) {
        let pos = strike.pos + strike.way * (50.0 + crept + ARROW_SPACING_PX * nth as f32);
        scene.add_prop(frame, pos);
    }
}
