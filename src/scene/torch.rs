//! How a torch looks in every mode: its gauge, the ring at Mario's feet, and its sputter.

use glam::{Vec2, vec2};

use super::{
    Overlay, Rect, Scene,
    palette::{self, Colour},
};
use crate::sim::{BatteryRules, Torch, scramble};

/// Below this level the beam sputters.
const LOW_BATTERY: f32 = 0.25;
const SPENT: Colour = [0x3a, 0x2e, 0x62, 0xff];
const RING_RADII_PX: Vec2 = Vec2::new(21.0, 9.0);
const RING_DOTS: u32 = 64;

/// Two and a half blinks a second, under the three that can harm.
pub fn blink(tick: u32) -> bool {
    tick % 24 < 12
}

/// Smooth noise from 0 to 1 that takes a new turn every `period` ticks.
pub fn flicker(tick: u32, salt: u32, period: u32) -> f32 {
    let level = |step: u32| (scramble(step ^ (salt << 24)) >> 16) as f32 / 65_535.0;
    let between = (tick % period) as f32 / period as f32;
    level(tick / period) * (1.0 - between) + level(tick / period + 1) * between
}

#[derive(Clone, Copy)]
pub struct TorchView<'a> {
    pub torch: &'a Torch,
    pub rules: &'a BatteryRules,
    pub tick: u32,
    /// Its owner's.
    pub colour: Colour,
}

impl TorchView<'_> {
    /// The colours of the battery's full and empty parts.
    fn colours(&self) -> (Colour, Colour) {
        if self.torch.refusal_ticks > 0 && blink(self.tick) {
            (palette::TEXT, palette::DIM)
        } else if self.torch.battery.is_flat() {
            (palette::DIM, SPENT)
        } else {
            (self.colour, SPENT)
        }
    }

    /// For [`super::Lighting::beam_brightness`].
    pub fn brightness(&self, is_calm: bool) -> f32 {
        let weakness = (1.0 - self.torch.battery.level() / LOW_BATTERY).max(0.0);
        let sputter = if is_calm {
            0.5
        } else {
            flicker(self.tick, 0, 16)
        };
        1.0 - 0.55 * weakness.sqrt() * sputter
    }

    /// It takes `width` + 34 by 26 px from `corner`.
    pub fn draw_gauge(&self, corner: Vec2, width: f32, overlay: &mut Overlay) {
        let (filled, empty) = self.colours();
        let bolt = overlay.art.flipbooks.bolt_icon.nth(0);
        overlay.icon(bolt, corner + vec2(8.0, 13.0), filled);
        let case = Rect::new(corner + vec2(22.0, 2.0), vec2(width + 8.0, 22.0));
        overlay.fill(case.shrunk(-2.0), palette::INK);
        overlay.fill(case, palette::DIM);
        let terminal = Rect::new(vec2(case.max.x, case.min.y + 6.0), vec2(4.0, 10.0));
        overlay.fill(terminal, palette::DIM);
        overlay.fill(case.shrunk(2.0), palette::INK);

        let inside = case.shrunk(4.0);
        let up_to = |level: f32| Rect::new(inside.min, inside.size() * vec2(level, 1.0));
        overlay.fill(inside, empty);
        overlay.fill(up_to(self.torch.battery.level()), filled);
        for tenth in 1..10 {
            let left = vec2(up_to(tenth as f32 / 10.0).max.x - 1.0, inside.min.y);
            overlay.fill(Rect::new(left, vec2(2.0, inside.size().y)), palette::INK);
        }
        if self.torch.battery.is_flat() {
            let restart = vec2(up_to(self.rules.restarts_at).max.x, case.centre().y);
            overlay.fill(Rect::around(restart, vec2(2.0, 28.0)), palette::ACCENT);
        }
    }

    /// The ring empties from the back, where his body hides it, toward the front.
    pub fn draw_ring(&self, centre: Vec2, scene: &mut Scene) {
        let (filled, empty) = self.colours();
        let is_filled = |dot: u32| {
            let from_front = dot.min(RING_DOTS - dot) as f32 / (RING_DOTS / 2) as f32;
            from_front <= self.torch.battery.level()
        };
        for (wanted, colour) in [(false, empty), (true, filled)] {
            for dot in (0..RING_DOTS).filter(|&dot| is_filled(dot) == wanted) {
                let turn = Vec2::from_angle(dot as f32 / RING_DOTS as f32 * std::f32::consts::TAU);
                let rect = Rect::around(centre + turn.perp() * RING_RADII_PX, Vec2::splat(2.0));
                scene
                    .actors
                    .push(scene.art.solid(rect).tinted(colour).glowing());
            }
        }
    }
}
