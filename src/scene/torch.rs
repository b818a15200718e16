//! How a torch looks in every mode: its gauge, the ring at Mario's feet, and its sputter.

use glam::{Vec2, Vec3, vec2};

use super::{
    Overlay, Rect, Scene,
    palette::{self, Colour},
};
use crate::sim::{Battery, BatteryRules, Torch, scramble};

/// Below this level the beam sputters.
const LOW_BATTERY: f32 = 0.25;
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

/// The light of a flame, which wavers a little under its full `colour`.
pub fn candlelight(colour: Vec3, tick: u32, salt: u32) -> Vec3 {
    colour * (0.8 + 0.2 * flicker(tick, salt, 9))
}

#[derive(Clone, Copy)]
pub struct TorchView<'a> {
    pub torch: &'a Torch,
    pub rules: &'a BatteryRules,
    pub tick: u32,
    /// Its owner's.
    pub colour: Colour,
}

impl<'a> TorchView<'a> {
    /// In the colour of a player who is alone.
    pub fn new(torch: &'a Torch, rules: &'a BatteryRules, tick: u32) -> Self {
        Self {
            torch,
            rules,
            tick,
            colour: palette::ACCENT,
        }
    }

    /// The colours of the battery's full and empty parts.
    fn colours(&self) -> (Colour, Colour) {
        if self.torch.refusal_ticks > 0 && blink(self.tick) {
            (palette::TEXT, palette::DIM)
        } else if self.torch.battery.is_flat() {
            (palette::DIM, palette::SPENT)
        } else {
            (self.colour, palette::SPENT)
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
        overlay.meter(inside, self.torch.battery.level(), filled, empty);
        if self.torch.battery.is_flat() {
            let enough = inside.left_part(self.rules.restarts_at);
            let restart = vec2(enough.max.x, case.centre().y);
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
                scene.add_glow(rect, colour);
            }
        }
    }
}

impl Scene<'_> {
    /// A small gauge by a player, who is looking there and not at the large one.
    pub fn show_battery(&mut self, battery: Battery, bar: Rect) {
        let colour = match battery.is_flat() {
            true => palette::DIM,
            false => palette::ACCENT,
        };
        self.add_glow(bar.shrunk(-1.0), palette::INK);
        self.add_glow(bar.left_part(battery.level()), colour);
    }
}
