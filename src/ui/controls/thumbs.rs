//! Playing by touch: a stick appears under the left thumb, and the right half is the light.

use glam::Vec2;

use crate::{
    scene::{Overlay, Rect, palette},
    ui::Phase,
};

/// In overlay pixels, as is everything here.
const STICK_RADIUS: f32 = 44.0;
const STICK_DEAD_ZONE: f32 = 6.0;
/// A thumb must slide this far before it aims, so that a plain press keeps the facing.
const AIM_DEAD_ZONE: f32 = 14.0;

#[derive(Clone, Copy)]
struct Thumb {
    finger: u64,
    origin: Vec2,
    pos: Vec2,
}

#[derive(Default)]
pub struct Thumbs {
    stick: Option<Thumb>,
    light: Option<Thumb>,
}

impl Thumbs {
    /// Says whether this touch pressed the light.
    pub fn touch(&mut self, finger: u64, phase: Phase, pos: Vec2, bounds: Rect) -> bool {
        if phase == Phase::Down {
            let is_light = pos.x >= bounds.centre().x;
            let slot = if is_light {
                &mut self.light
            } else {
                &mut self.stick
            };
            slot.get_or_insert(Thumb {
                finger,
                origin: pos,
                pos,
            });
            return is_light;
        }
        for slot in [&mut self.stick, &mut self.light] {
            slot.take_if(|thumb| thumb.finger == finger && phase != Phase::Moved);
            if let Some(thumb) = slot.as_mut().filter(|thumb| thumb.finger == finger) {
                // The base trails a thumb that overshoots, so reversing takes only a short slide.
                thumb.origin = pos - (pos - thumb.origin).clamp_length_max(STICK_RADIUS);
                thumb.pos = pos;
            }
        }
        false
    }

    pub fn movement(&self) -> Vec2 {
        let tilt = self
            .stick
            .map_or(Vec2::ZERO, |thumb| thumb.pos - thumb.origin);
        // Full speed comes well before the rim.
        let speed = ((tilt.length() - STICK_DEAD_ZONE) / (STICK_RADIUS * 0.45)).clamp(0.0, 1.0);
        tilt.normalize_or_zero() * speed
    }

    pub fn holds_light(&self) -> bool {
        self.light.is_some()
    }

    pub fn aim(&self) -> Option<Vec2> {
        let slide = self.light.map(|thumb| thumb.pos - thumb.origin)?;
        (slide.length() > AIM_DEAD_ZONE).then(|| slide.normalize())
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let knob = overlay.art.flipbooks.stick_knob.nth(0);
        for (thumb, colour) in [(self.stick, palette::TEXT), (self.light, palette::ACCENT)] {
            let Some(thumb) = thumb else { continue };
            for dot in 0..32 {
                let rim =
                    Vec2::from_angle(dot as f32 / 32.0 * std::f32::consts::TAU) * STICK_RADIUS;
                overlay.fill(
                    Rect::around(thumb.origin + rim, Vec2::splat(3.0)),
                    palette::faded(colour, 0.45),
                );
            }
            overlay.icon(knob, thumb.pos, palette::faded(colour, 0.7));
        }
    }
}
