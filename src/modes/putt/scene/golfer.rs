//! Mario, his putter, the dotted line and the sweet.

use glam::Vec2;

use super::{BOOKS, PLAYER_COLOURS, fittings::ring, light_of};
use crate::{
    modes::putt::{
        game::Putt,
        guide::Guide,
        hole::BALL_RADIUS_PX,
        putter::Grip,
        turn::{Phase, SINKING_TICKS},
    },
    scene::{FEET, Scene, palette},
};

const DOT_SPACING_PX: f32 = 13.0;
/// The line shows a stroke of this power until the player sets one.
const USUAL_POWER: f32 = 0.7;
const BACKSWING_PX: f32 = 10.0;
const FOLLOW_THROUGH_TICKS: u32 = 24;
const SWALLOW_TICKS: u32 = 6;
const ROLL_PX_PER_FRAME: f32 = 7.0;
const HOP_PX: f32 = 9.0;

/// Returns where he is in this frame.
pub fn draw_mario(game: &Putt, tick: u32, scene: &mut Scene) -> Vec2 {
    let (art, turn) = (scene.art, &game.turn);
    let pos = turn.mario.pos + turn.mario.lag(scene.moment.blend);
    let age = turn.phase_ticks;
    let frame = match turn.phase {
        Phase::Raging => art.flipbooks.mario_caught.once(age),
        _ => art.mario(&turn.mario, tick),
    };
    let is_jumping = turn.phase == Phase::Gulping && age < 60;
    let jump = if is_jumping {
        (age % 20 * (20 - age % 20)) as f32 / 12.0
    } else {
        0.0
    };
    scene.add_shadow(art.flipbooks.mario_shadow.nth(0), pos + FEET);
    scene.add_actor(frame, pos - Vec2::Y * jump);
    pos
}

/// All that goes on top of everything else. Returns where the sweet shines, if it does.
pub fn draw_stroke(game: &Putt, tick: u32, scene: &mut Scene) -> Option<Vec2> {
    let (art, turn) = (scene.art, &game.turn);
    let (ball, colour) = (&turn.green.ball, PLAYER_COLOURS[usize::from(game.player)]);
    let mut pos = game.ball_in_sight() + ball.last_step * (scene.moment.blend - 1.0);
    let age = turn.phase_ticks;
    let mut frame = BOOKS
        .sweet
        .nth((ball.rolled_px / ROLL_PX_PER_FRAME) as u32 % 8);
    match turn.phase {
        Phase::Aiming => {
            draw_guide(game, tick, scene);
            draw_putter(
                game,
                -BALL_RADIUS_PX - 3.0 - BACKSWING_PX * turn.putter.power,
                scene,
            );
        }
        Phase::Rolling if turn.green.tunnel.is_some() => frame = BOOKS.wisp.looped(tick),
        Phase::Rolling => {
            if age < FOLLOW_THROUGH_TICKS {
                draw_putter(game, (age as f32 * 3.0 - BALL_RADIUS_PX).min(6.0), scene);
            }
            for (nth, size) in [(1.0, 5.0), (2.0, 4.0), (3.0, 2.0)] {
                let behind = pos - ball.last_step * nth * (age as f32 / 3.0).min(1.0);
                scene.actors.push(scene.dot(behind, size, colour));
            }
            let over_mouth =
                pos.distance(game.hole().mouth) / (2.0 * game.rules.ball.mouth_radius_px);
            let hop = (1.0 - over_mouth * over_mouth).max(0.0);
            pos.y -= HOP_PX * hop * (ball.velocity.length() / 5.0).min(1.0);
        }
        Phase::Sinking => frame = BOOKS.splash.part_way(age, SINKING_TICKS),
        Phase::Gulping if age < SWALLOW_TICKS => {
            pos = pos.lerp(game.hole().mouth, age as f32 / SWALLOW_TICKS as f32);
        }
        Phase::Gulping => return None,
        Phase::Raging => {}
    }
    let tint = if turn.phase == Phase::Sinking {
        palette::WHITE
    } else {
        colour
    };
    scene
        .actors
        .push(art.sprite(frame, pos).tinted(tint).glowing());
    scene.add_lamp(pos, 60.0, light_of(colour));
    Some(pos)
}

/// `reach_px` is how far along the aim its head is from where the ball lies.
fn draw_putter(game: &Putt, reach_px: f32, scene: &mut Scene) {
    let (turn, aim) = (&game.turn, game.turn.putter.aim);
    let hand = turn.mario.pos + turn.mario.lag(scene.moment.blend) + aim * 9.0 + Vec2::Y * 7.0;
    let head = turn.address() + aim * reach_px + turn.mario.pos - turn.stance();
    let [heel, toe] = [7.0, -7.0].map(|side| head + aim.perp() * side);
    for (from, to, size, colour) in [
        (heel, toe, 5.0, palette::INK),
        (hand, heel, 2.0, palette::DIM),
        (heel, toe, 3.0, palette::TEXT),
    ] {
        for step in 0..=16 {
            scene
                .actors
                .push(scene.dot(from.lerp(to, step as f32 / 16.0), size, colour));
        }
    }
}

/// The place of rest is marked only if the rules or the hole say so.
fn draw_guide(game: &Putt, tick: u32, scene: &mut Scene) {
    let (hole, putter) = (game.hole(), game.turn.putter);
    let has_power = putter.grip != Grip::Loose && putter.power > 0.0;
    let power = if has_power { putter.power } else { USUAL_POWER };
    let Guide { path, bounce, rest } =
        Guide::new(game.turn.green, putter.aim, power, hole, &game.rules);

    let colour = PLAYER_COLOURS[usize::from(game.player)];
    let mut to_next_dot = DOT_SPACING_PX + (tick / 3 % DOT_SPACING_PX as u32) as f32;
    for leg in path.windows(2) {
        let (along, length) = (leg[1] - leg[0]).normalize_and_length();
        while to_next_dot < length {
            let dot = leg[0] + along * to_next_dot;
            scene.props.push(scene.dot(dot, 5.0, palette::INK));
            scene.props.push(scene.dot(dot, 3.0, colour));
            to_next_dot += DOT_SPACING_PX;
        }
        to_next_dot -= length;
    }
    for dot in bounce
        .into_iter()
        .flat_map(|end| ring(end, BALL_RADIUS_PX, 24, 0.0))
    {
        scene.actors.push(scene.dot(dot, 2.0, colour));
    }
    let marks_rest = has_power && (game.rules.putter.marks_rest || hole.script.marks_rest);
    if let Some(rest) = rest.filter(|_| marks_rest) {
        for dot in (0..6).flat_map(|step| ring(rest, 2.0 * step as f32, 4, 0.125)) {
            scene.actors.push(scene.dot(dot, 3.0, palette::TEXT));
        }
    }
}
