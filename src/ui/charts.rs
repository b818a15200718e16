//! The benchmark's small charts.

use glam::{Vec2, vec2};

use crate::{
    play::stress::Ramp,
    scene::{
        Align, Overlay, Rect,
        palette::{self, Colour},
    },
};

const BUDGET_MS: f32 = 1000.0 / 60.0;
pub const CULLED: Colour = palette::ACCENT;
pub const UNCULLED: Colour = palette::SPIRIT;

/// How far `value` is from `low` to `high` on a logarithmic scale, from 0 to 1.
pub fn log_share(value: f32, [low, high]: [f32; 2]) -> f32 {
    (libm::logf(value.max(low) / low) / libm::logf(high / low)).min(1.0)
}

/// With room for so many frames, and a line at 60 frames a second. A bar is the worst of its frames.
pub fn draw_frame_graph(overlay: &mut Overlay, rect: Rect, frames_ms: &[f32], room: usize) {
    let per_bar = room.div_ceil(rect.size().x as usize / 2).max(1);
    let top_ms = 1.1 * frames_ms.iter().copied().fold(BUDGET_MS, f32::max);
    let level = |ms: f32| rect.max.y - rect.size().y * ms / top_ms;
    let bar_px = rect.size().x / room.div_ceil(per_bar).max(1) as f32;
    overlay.fill(rect, palette::INK);
    for (index, frames) in frames_ms.chunks(per_bar).enumerate() {
        let left = rect.min.x + index as f32 * bar_px;
        let min = vec2(left, level(frames.iter().copied().fold(0.0, f32::max)));
        overlay.fill(
            Rect {
                min,
                max: rect.max.with_x(left + bar_px),
            },
            palette::DIM,
        );
    }
    let budget = Rect::new(rect.min.with_y(level(BUDGET_MS)), rect.size().with_y(1.0));
    overlay.fill(budget, palette::ACCENT);
}

/// Each step's frame against its boos, both on logarithmic scales.
pub fn draw_ramp(overlay: &mut Overlay, rect: Rect, ramp: &Ramp) {
    let points = ramp
        .steps
        .iter()
        .map(|step| vec2(step.boos as f32, step.frame_ms.median.max(0.01)));
    let budget = vec2(1000.0, ramp.budget_ms);
    let (low, high) = (
        points.clone().fold(budget, Vec2::min) / 1.5,
        points.clone().fold(budget, Vec2::max) * 1.5,
    );
    let place = |point: Vec2| {
        let share = vec2(
            log_share(point.x, [low.x, high.x]),
            1.0 - log_share(point.y, [low.y, high.y]),
        );
        rect.min + share * rect.size()
    };
    overlay.fill(rect, palette::INK);
    let line = Rect::new(rect.min.with_y(place(budget).y), rect.size().with_y(1.0));
    overlay.fill(line, palette::DIM);
    overlay.label(
        &format!("{} fps", ramp.frame_rate()),
        line.min + vec2(6.0, -11.0),
        Align::Left,
        palette::DIM,
    );
    for (step, point) in ramp.steps.iter().zip(points) {
        let colour = if step.cull == "on" { CULLED } else { UNCULLED };
        overlay.fill(Rect::around(place(point), Vec2::splat(5.0)), colour);
    }
    for (words, colour, x, align) in [
        ("Culled", CULLED, rect.min.x, Align::Left),
        (
            "Frame time by boos",
            palette::DIM,
            rect.centre().x,
            Align::Centre,
        ),
        ("All drawn", UNCULLED, rect.max.x, Align::Right),
    ] {
        overlay.label(words, vec2(x, rect.max.y + 12.0), align, colour);
    }
}
