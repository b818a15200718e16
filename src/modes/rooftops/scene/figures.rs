//! Mario, his enemies and the items: each one's state chooses its animation.

use glam::{Vec2, vec2};

use super::{BOOKS, add_firelight, add_spirit_light, in_view, standing, sunk};
use crate::{
    modes::rooftops::{
        TILE,
        boss::{Act, Boss, CRUMBLE_TICKS},
        cues,
        effects::Effects,
        foe::{Doing, Foe, Species},
        mario::{Mario, Power},
        world::{PIPE_TICKS, Phase, SPROUT_TICKS, World},
    },
    scene::{Frame, Scene, blink, palette},
    sim::{Flip, compass_index, ticks},
};

const GROW_TICKS: u32 = 30;
const THROW_TICKS: u32 = 9;
/// He hangs in the air for a moment, leaps, and drops out of the picture.
const DYING_PAUSE_TICKS: u32 = 16;
const CHEER_TICKS: u32 = 40;

pub fn draw(world: &World, effects: &Effects, tick: u32, scene: &mut Scene) {
    let (art, blend, view) = (scene.art, scene.moment.blend, in_view(scene, TILE));
    for item in &world.items {
        let book = if item.gives == Power::Fire {
            BOOKS.flower
        } else {
            BOOKS.mushroom
        };
        let depth = SPROUT_TICKS.saturating_sub(item.ticks) * TILE as u32 / SPROUT_TICKS;
        let feet = item.body.drawn_feet(blend);
        scene.actors.push(sunk(art, book.looped(tick), feet, depth));
        match item.gives {
            Power::Fire => add_firelight(item.body.centre(), 70.0, tick, scene),
            _ => add_spirit_light(item.body.centre(), 60.0, scene),
        }
    }
    for foe in world.foes.iter().filter(|foe| view.contains(foe.body.feet)) {
        let own_tick = tick.wrapping_add(u32::from(foe.thing) * 7);
        draw_foe(foe, world, own_tick, scene);
    }
    if let Some(boss) = world.boss.as_ref().filter(|boss| view.overlaps(boss.arena)) {
        draw_boss(boss, world, tick, scene);
    }
    draw_mario(world, effects, tick, scene);
    for ball in &world.fireballs {
        let centre = ball.drawn_feet(blend) - Vec2::Y * 5.0;
        scene.actors.push(
            art.sprite(BOOKS.fireball.looped(tick), centre)
                .mirrored(ball.velocity.x <= -1.0),
        );
        add_firelight(centre, 170.0, tick, scene);
        // Low quality has no lamps, and a fireball must still light the way.
        scene.lighting.halos.push(centre);
    }
}

fn mario_frame(mario: &Mario, effects: &Effects, tick: u32) -> Frame {
    let speed = mario.body.velocity;
    let age_of = |cue, within: u32| effects.age_of(cue).filter(|&age| age < within);
    let frame = if mario.is_ducking {
        BOOKS.duck.nth(0)
    } else if let Some(age) = age_of(cues::GREW, GROW_TICKS).filter(|_| mario.power > Power::Small)
    {
        BOOKS.grow.looped(age)
    } else if age_of(cues::THREW, THROW_TICKS).is_some() {
        BOOKS.throw.nth(0)
    } else if !mario.is_standing() && speed.y < 0.0 {
        BOOKS.jump.nth(0)
    } else if !mario.is_standing() {
        BOOKS.fall.nth(0)
    } else if mario.is_skidding {
        BOOKS.skid.nth(0)
    } else if speed.x != 0.0 {
        BOOKS.run.looped(mario.walked_px)
    } else if mario.held.down {
        BOOKS.duck.nth(0)
    } else if tick % 200 >= 192 {
        BOOKS.blink.nth(0)
    } else {
        BOOKS.idle.looped(tick)
    };
    Frame {
        row: mario.power as u32,
        ..frame
    }
}

fn draw_mario(world: &World, effects: &Effects, tick: u32, scene: &mut Scene) {
    let (art, mario, age) = (scene.art, &world.mario, world.phase_ticks);
    let feet = mario.body.drawn_feet(scene.moment.blend);
    let frame = mario_frame(mario, effects, tick);
    let pipe_depth = |ticks: u32| ticks * art.cell_size(frame.sheet).y / PIPE_TICKS;
    let sprite = match world.phase {
        Phase::Entering(_) => sunk(art, frame, feet, pipe_depth(age)),
        Phase::Emerging if mario.is_standing() => {
            sunk(art, frame, feet, pipe_depth(PIPE_TICKS.saturating_sub(age)))
        }
        Phase::Dying => {
            let time = (age as f32 + scene.moment.blend - DYING_PAUSE_TICKS as f32).max(0.0);
            standing(
                art,
                BOOKS.dying.looped(age),
                feet + Vec2::Y * time * (0.22 * time - 8.0),
            )
        }
        Phase::OutOfLives => return,
        Phase::Finishing if age < CHEER_TICKS && mario.is_standing() => {
            let hop = (age % 20 * (20 - age % 20)) as f32 / 8.0;
            standing(
                art,
                Frame {
                    row: frame.row,
                    ..BOOKS.jump.nth(0)
                },
                feet - Vec2::Y * hop,
            )
        }
        Phase::Running if mario.safe_ticks > 0 && blink(mario.safe_ticks) => {
            standing(art, frame, feet).tinted(palette::DIM)
        }
        _ => standing(art, frame, feet),
    };
    scene.actors.push(sprite.mirrored(mario.facing < 0));
}

fn draw_foe(foe: &Foe, world: &World, tick: u32, scene: &mut Scene) {
    let (art, feet) = (scene.art, foe.body.drawn_feet(scene.moment.blend));
    let frame = match (foe.species, foe.doing) {
        (Species::Boo, _) => return draw_boo(foe, world, tick, scene),
        (Species::Rat, Doing::Squashed) => BOOKS.rat_squashed.nth(0),
        (Species::Imp, Doing::Squashed) => BOOKS.imp_squashed.nth(0),
        (Species::Snail, Doing::Hiding) => BOOKS.shell.nth(0),
        (Species::Snail, Doing::Sliding | Doing::Knocked) => BOOKS.shell.looped(tick),
        (Species::Snail, _) => BOOKS.snail.looped(tick),
        (Species::Rat, _) => BOOKS.rat.looped(tick),
        (Species::Bat, _) => BOOKS.bat.looped(tick),
        (Species::Imp, _) => BOOKS.imp.looped(tick),
    };
    let sprite = match (foe.species, foe.doing) {
        (_, Doing::Knocked) => standing(art, frame, feet + Vec2::Y * 14.0).flipped(Flip {
            down: true,
            ..Flip::default()
        }),
        (Species::Imp, Doing::Roaming) if foe.body.size.y == 0 => {
            if foe.is_about_to_rise(ticks(world.rules.enemies.imp_every_s)) {
                for (side, lag) in [(-6.0, 0), (0.0, 9), (6.0, 20)] {
                    let flame = art
                        .flipbooks
                        .flame
                        .looped(tick.wrapping_mul(2).wrapping_add(lag));
                    scene.add_actor(flame, feet + vec2(side, -5.0));
                }
            }
            return;
        }
        (Species::Imp, Doing::Roaming) => sunk(
            art,
            frame,
            feet,
            (Species::Imp.size().y - foe.body.size.y) as u32,
        ),
        _ => standing(art, frame, feet),
    };
    scene.actors.push(sprite.mirrored(foe.heading < 0));
}

fn draw_boo(boo: &Foe, world: &World, tick: u32, scene: &mut Scene) {
    let (art, books) = (scene.art, &scene.art.flipbooks);
    let centre = boo.body.drawn_feet(scene.moment.blend) - Vec2::Y * boo.body.size.y as f32 / 2.0;
    let sprite = match boo.doing {
        Doing::Frozen => art.sprite(books.boo_shy.looped(tick), centre),
        _ => {
            // The rows that face north show its back, so it looks ahead or down, and never up.
            let gaze = world.mario.body.centre() - centre;
            let frame = books
                .boo_chasing
                .looped(tick)
                .facing(compass_index(gaze.with_y(gaze.y.max(0.0))));
            art.sprite(
                frame,
                centre + Vec2::Y * 2.0 * libm::sinf((tick % 6000) as f32 * 0.09),
            )
        }
    };
    scene.actors.push(sprite);
    add_spirit_light(centre, 46.0, scene);
}

fn draw_boss(boss: &Boss, world: &World, tick: u32, scene: &mut Scene) {
    let (art, blend) = (scene.art, scene.moment.blend);
    let is_stirring = boss.act == Act::Stone && boss.ticks + 45 > ticks(world.rules.boss.stone_s);
    let frame = match boss.act {
        Act::Asleep | Act::Stone => BOOKS.boss_stone.nth(0),
        Act::Waking | Act::Crouching => BOOKS.boss_roaring.nth(0),
        Act::Reeling if boss.stomps_left < world.rules.boss.stomps && boss.ticks < 20 => {
            BOOKS.boss_cracked.nth(0)
        }
        Act::Swooping => BOOKS.boss_swooping.nth(0),
        Act::Crumbling => BOOKS.boss_cracked.nth(0),
        Act::Hovering | Act::Withdrawing | Act::Reeling => BOOKS.boss_flying.looped(tick),
    };
    let trembles = is_stirring
        || boss.lit_ticks > 0
        || matches!(boss.act, Act::Waking | Act::Crouching | Act::Crumbling);
    let tremor = (tick / 2 % 3) as f32 - 1.0;
    let feet = boss.body.drawn_feet(blend) + Vec2::X * if trembles { tremor } else { 0.0 };
    let depth = match boss.act {
        Act::Crumbling => boss.ticks * art.cell_size(frame.sheet).y / CRUMBLE_TICKS,
        _ => 0,
    };
    scene
        .actors
        .push(sunk(art, frame, feet, depth).mirrored(boss.heading < 0));
    if boss.act == Act::Stone && !is_stirring {
        scene.add_actor(
            BOOKS.arrow.nth(0),
            feet - Vec2::Y * (88 + tick / 8 % 2 * 3) as f32,
        );
    }
    for ember in &boss.embers {
        let centre = ember.drawn_feet(blend) - Vec2::Y * 5.0;
        scene.add_actor(BOOKS.ember.looped(tick), centre);
        add_firelight(centre, 80.0, tick, scene);
    }
}
