//! The things on a hole that do something: the tee, bumpers, gates, graves and a lesson's ring.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{BOOKS, FAINT_GLOW, light_of};
use crate::{
    modes::putt::{
        game::Putt,
        hole::{BUMPER_RADIUS_PX, GRAVE_RADIUS_PX},
        turn::Phase,
    },
    scene::{
        Scene,
        palette::{self, Colour},
    },
};

const BUMPER_FLASH_TICKS: u32 = 12;
const BUMPER_LIGHT: Vec3 = Vec3::new(0.4, 0.18, 0.04);
/// Each pair of graves has a colour, and as many wisps as its number.
pub const GRAVE_COLOURS: [Colour; 4] = [
    palette::SPIRIT,
    palette::FLAME,
    [0xd0, 0x9c, 0xff, 0xff],
    palette::TEXT,
];
const BAR_SPACING_PX: f32 = 7.0;
/// From a bar's foot to the middle of its picture.
const BAR_MIDDLE: Vec2 = Vec2::new(0.0, -8.0);
const BRASS: Colour = [0xde, 0x81, 0x34, 60];

pub fn draw(game: &Putt, tick: u32, scene: &mut Scene) {
    let hole = game.hole();
    scene.add_prop(BOOKS.tee.nth(0), hole.tee);
    draw_bumpers(game, scene);
    for gate in game.turn.green.gates() {
        draw_gate(gate.rail.curve.ends(), scene);
    }
    for (wisps, (pair, colour)) in (1..).zip(hole.graves.iter().zip(GRAVE_COLOURS)) {
        pair.iter()
            .for_each(|grave| draw_grave(grave.pos, colour, wisps, tick, scene));
    }
    let lesson = hole.script.lessons.get(game.turn.lesson as usize);
    if let Some((centre, radius)) = lesson.and_then(|lesson| lesson.ring) {
        for dot in ring(centre, radius, (radius * 0.6) as u32, tick as f32 / 600.0) {
            scene.props.push(scene.dot(dot, 3.0, palette::SPIRIT));
        }
    }
}

/// `turned` is in whole turns.
pub fn ring(centre: Vec2, radius: f32, count: u32, turned: f32) -> impl Iterator<Item = Vec2> {
    let angles = (0..count).map(move |nth| (turned + nth as f32 / count as f32) * TAU);
    angles.map(move |angle| centre + Vec2::from_angle(angle) * radius)
}

fn draw_bumpers(game: &Putt, scene: &mut Scene) {
    let turn = &game.turn;
    let is_fresh = |&(_, at): &(Vec2, u32)| {
        turn.phase == Phase::Rolling && turn.phase_ticks - at < BUMPER_FLASH_TICKS
    };
    let struck = turn.bumped.filter(is_fresh).map(|(pos, _)| pos);
    for &pos in &game.hole().bumpers {
        let is_hit = struck == Some(pos);
        let book = if is_hit {
            BOOKS.bumper_hit
        } else {
            BOOKS.bumper
        };
        scene
            .actors
            .push(scene.art.sprite(book.nth(0), pos).tinted(FAINT_GLOW));
        let shadow = scene.art.flipbooks.mario_shadow.nth(0);
        scene.add_shadow(shadow, pos + Vec2::Y * BUMPER_RADIUS_PX);
        scene.add_lamp(
            pos,
            if is_hit { 110.0 } else { 64.0 },
            BUMPER_LIGHT * if is_hit { 2.0 } else { 1.0 },
        );
    }
}

fn draw_gate([hinge, tip]: [Vec2; 2], scene: &mut Scene) {
    let along = |spacing_px: f32| {
        let gaps = (hinge.distance(tip) / spacing_px).round().max(1.0);
        (0..=gaps as u32).map(move |nth| hinge.lerp(tip, nth as f32 / gaps))
    };
    for pos in along(2.0) {
        // The lower rail is as wide as the gate is to the ball, so that it shows from end on.
        for (height, size_px) in [(0.0, 7.0), (11.0, 2.0)] {
            let rail = scene.dot(pos - Vec2::Y * height, size_px, BRASS);
            scene.props.push(rail.tinted(BRASS));
        }
    }
    let bars = along(BAR_SPACING_PX).map(|pos| (BOOKS.gate_bar, pos));
    for (book, pos) in bars.chain([hinge, tip].map(|pos| (BOOKS.gate_post, pos))) {
        scene.add_actor(book.nth(0), pos + BAR_MIDDLE);
    }
}

fn draw_grave(pos: Vec2, colour: Colour, wisps: u32, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    scene
        .props
        .push(art.sprite(BOOKS.grave.nth(0), pos).tinted(FAINT_GLOW));
    // A whirl that drains inward.
    for arm in 1..=3 {
        let radius = GRAVE_RADIUS_PX * arm as f32 / 4.0;
        for dot in ring(
            pos,
            radius,
            3 * arm,
            (tick % 720) as f32 / (60 * arm) as f32,
        ) {
            scene.props.push(scene.dot(dot, 2.0, colour));
        }
    }
    for spot in ring(
        pos,
        GRAVE_RADIUS_PX + 5.0,
        wisps,
        (tick % 300) as f32 / 300.0,
    ) {
        let wisp = art.sprite(BOOKS.wisp.looped(tick), spot - Vec2::Y * 6.0);
        scene.actors.push(wisp.tinted(colour).glowing());
    }
    scene.add_lamp(pos, 90.0, light_of(colour));
}
