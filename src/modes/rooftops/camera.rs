//! The camera. It is part of the state, because enemies wake as it nears them.

use glam::{IVec2, UVec2, Vec2, ivec2};
use serde::Serialize;

use super::{bounds::Bounds, mario::Mario, rules::CameraRules};

/// The picture that the rules go by. A phone shows a part of it.
pub const PICTURE: IVec2 = ivec2(1280, 720);
/// The middle of the picture is this far above the floor that he stands on.
const ABOVE_FLOOR_PX: f32 = 50.0;
/// While he falls below his last floor, it looks this many seconds ahead of him.
const LOOKS_DOWN_S: f32 = 0.25;
const MOST_ARENA_LEAD_PX: f32 = 400.0;
const PAN_PX_PER_TICK: f32 = 4.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Camera {
    /// The middle of the dead zone.
    anchor_x: i32,
    lead_px: f32,
    /// The height that it frames: a jump leaves it alone, and a landing sets it.
    floor_y: i32,
    eased_y: f32,
    /// What it looked at a tick ago.
    before: IVec2,
}

impl Camera {
    pub fn on(feet: IVec2, rules: &CameraRules) -> Self {
        let mut camera = Self {
            anchor_x: feet.x,
            lead_px: rules.look_ahead_px,
            floor_y: feet.y,
            eased_y: feet.y as f32,
            before: feet,
        };
        camera.hold();
        camera
    }

    fn focus(&self) -> IVec2 {
        ivec2(
            self.anchor_x + self.lead_px as i32,
            (self.eased_y - ABOVE_FLOOR_PX).round() as i32,
        )
    }

    /// Starts a tick.
    pub fn hold(&mut self) {
        self.before = self.focus();
    }

    /// During a fight it looks at the middle of the `arena` instead of ahead.
    pub fn follow(&mut self, mario: &Mario, arena: Option<Bounds>, rules: &CameraRules) {
        let feet = mario.body.feet;
        let off_centre = feet.x - self.anchor_x;
        let push = off_centre - off_centre.clamp(-rules.dead_zone_px, rules.dead_zone_px);
        self.anchor_x += push;
        let swing = push as f32 * rules.turn_share;
        let (wanted, most) = match arena {
            Some(arena) => ((arena.feet().x - self.anchor_x) as f32, MOST_ARENA_LEAD_PX),
            None => (self.lead_px + swing, rules.look_ahead_px),
        };
        let pan = PAN_PX_PER_TICK + swing.abs();
        self.lead_px += (wanted.clamp(-most, most) - self.lead_px).clamp(-pan, pan);

        let is_dropping = feet.y > self.floor_y && !mario.is_standing();
        self.floor_y = match mario.is_standing() {
            true => feet.y,
            false => self.floor_y.clamp(feet.y, feet.y + rules.rise_px),
        };
        let look_down = if is_dropping {
            mario.body.velocity.y * LOOKS_DOWN_S
        } else {
            0.0
        };
        self.eased_y += (self.floor_y as f32 + look_down - self.eased_y) * rules.ease;
    }

    /// What the full picture shows.
    pub fn view(&self, area: Bounds) -> Bounds {
        let min = corner_for(self.focus(), PICTURE, area);
        Bounds {
            min,
            max: min + PICTURE,
        }
    }

    /// The top left corner of a picture of any size, between two ticks. A narrow one looks less
    /// far ahead, so that he stays in it.
    pub fn corner(&self, blend: f32, mario: Vec2, picture: UVec2, area: Bounds) -> IVec2 {
        let focus = self
            .before
            .as_vec2()
            .lerp(self.focus().as_vec2(), blend)
            .round();
        let share = picture.as_vec2() / PICTURE.as_vec2();
        corner_for(
            (mario + (focus - mario) * share).round().as_ivec2(),
            picture.as_ivec2(),
            area,
        )
    }
}

/// An area too small to fill the picture sits in the middle of its bottom edge.
fn corner_for(focus: IVec2, picture: IVec2, area: Bounds) -> IVec2 {
    let spare = (picture - area.size()).max(IVec2::ZERO);
    let first = area.min - ivec2(spare.x / 2, spare.y);
    (focus - picture / 2).clamp(first, first + area.size() + spare - picture)
}
