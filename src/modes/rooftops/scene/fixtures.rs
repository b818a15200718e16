//! What stands in a level and is neither a tile nor an enemy, and the platforms.

use glam::{IVec2, Vec2, vec2};

use super::{BOOKS, add_firelight, add_spirit_light, in_view, standing};
use crate::{
    modes::rooftops::{
        TILE,
        platform::{Platform, THICKNESS_PX},
        things::What,
        world::{Phase, World},
    },
    scene::{Rect, Scene, palette::Colour},
};

/// Half of the largest picture here, which is the castle's.
const REACH_PX: i32 = 8 * TILE;
const TRACK: Colour = [0x73, 0x6a, 0xa0, 0xff];
const TRACK_DOT_EVERY_PX: f32 = 16.0;

pub fn draw_castles(world: &World, tick: u32, scene: &mut Scene) {
    for (_, thing) in world.course.things_in(in_view(scene, REACH_PX)) {
        if matches!(thing.what, What::Goal) && thing.bounds.overlaps(world.area.bounds) {
            let feet = thing.bounds.feet().as_vec2();
            scene
                .scenery
                .push(standing(scene.art, BOOKS.castle.nth(0), feet));
            add_firelight(thing.bounds.centre(), 170.0, tick, scene);
        }
    }
}

pub fn draw(world: &World, tick: u32, scene: &mut Scene) {
    let bob = Vec2::Y * (3.0 * libm::sinf((tick % 6000) as f32 * 0.08)).round();
    for (index, thing) in world.course.things_in(in_view(scene, 3 * TILE)) {
        let (feet, is_used) = (thing.bounds.feet(), world.used.has(index));
        if world.course.area_at(feet) != world.area {
            continue;
        }
        let is_near = (world.mario.body.feet - feet)
            .abs()
            .cmplt(IVec2::splat(4 * TILE))
            .all();
        let feet = feet.as_vec2();
        let (frame, feet) = match &thing.what {
            What::Checkpoint if is_used => {
                add_firelight(feet - Vec2::Y * 58.0, 150.0, tick, scene);
                (BOOKS.lamp_lit.looped(tick), feet)
            }
            What::Checkpoint => (BOOKS.lamp_dark.nth(0), feet),
            What::Moonstone if !is_used => {
                add_spirit_light(thing.bounds.centre(), 90.0, scene);
                (BOOKS.moonstone.looped(tick), feet + bob)
            }
            What::Sign(_) => (BOOKS.sign.nth(0), feet),
            What::Pipe(_) if is_near && world.phase == Phase::Running => {
                (BOOKS.arrow.nth(0), feet - Vec2::Y * 54.0 + bob)
            }
            What::Princess => {
                add_firelight(thing.bounds.centre(), 150.0, tick, scene);
                let book = match world.phase {
                    Phase::Finishing | Phase::Finished => BOOKS.princess_free,
                    _ => BOOKS.princess_caged,
                };
                (book.looped(tick), feet)
            }
            _ => continue,
        };
        scene.props.push(standing(scene.art, frame, feet));
    }
    for platform in &world.platforms {
        if let What::Lift(route, _) = &world.course.thing(platform.thing).what {
            draw_track(&route.corners, scene);
        }
        draw_platform(platform, tick, scene);
    }
}

/// It shows where a lift will go, so that no jump is a guess.
fn draw_track(corners: &[Vec2], scene: &mut Scene) {
    let view = scene.view();
    for leg in corners.windows(2) {
        let dots = (leg[0].distance(leg[1]) / TRACK_DOT_EVERY_PX).max(1.0) as u32;
        for dot in 0..=dots {
            let pos = leg[0].lerp(leg[1], dot as f32 / dots as f32) + Vec2::Y * 6.0;
            let size = if dot == 0 || dot == dots { 6.0 } else { 2.0 };
            if view.contains(pos) {
                let sprite = scene.art.solid(Rect::around(pos, Vec2::splat(size)));
                scene.scenery.push(sprite.tinted(TRACK));
            }
        }
    }
}

fn draw_platform(platform: &Platform, tick: u32, scene: &mut Scene) {
    let top = platform.body.drawn_feet(scene.moment.blend) - Vec2::Y * THICKNESS_PX as f32;
    let pieces = platform.body.size.x / TILE;
    for piece in 0..pieces {
        let frame = match (platform.is_ghostly, platform.is_solid()) {
            (true, true) => BOOKS.ghost_firm.looped(tick),
            (true, false) => BOOKS.ghost_faint.looped(tick),
            (false, _) => BOOKS
                .lift
                .nth(u32::from(piece > 0) + u32::from(piece > 0 && piece + 1 == pieces)),
        };
        let across = (2 * piece + 1 - pieces) * TILE / 2;
        scene.add_prop(frame, top + vec2(across as f32, 0.0));
    }
    if platform.is_ghostly && platform.is_solid() {
        add_spirit_light(
            top - Vec2::Y * 8.0,
            platform.body.size.x.min(4 * TILE) as f32,
            scene,
        );
    }
}
