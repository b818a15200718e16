//! The stress test's figures, its graph of frame times and its list of keys.

use glam::{Vec2, vec2};

use super::StressApp;
use crate::{
    render::View,
    scene::{Align, Overlay, Rect, grouped_digits, palette},
    ui::prompt::Prompt,
};

const GRAPH_FRAMES: usize = 160;
const PANEL_WIDTH_PX: f32 = 356.0;
const LINE_PX: f32 = 21.0;
const GRAPH_PX: f32 = 52.0;

impl StressApp {
    pub(super) fn draw_overlay(&self, overlay: &mut Overlay) {
        let figures = self.test.trial.figures(GRAPH_FRAMES);
        let ms = |value: f32| format!("{value:.2} ms");
        let switch = |is_on: bool| if is_on { "on" } else { "off" };
        let (drawn, frame_ms) = (
            grouped_digits(figures.drawn as u64),
            figures.frame_ms.median,
        );
        let fps = 1000.0 / frame_ms.max(0.1);
        let gpu = figures.gpu_ms.map(|gpu| ms(gpu.median));
        let [lighting, vsync] = [self.test.options.view == View::Final, self.vsync].map(switch);
        let rows = [
            ("Boos", grouped_digits(figures.boos as u64)),
            ("Drawn", format!("{drawn} (cull {})", figures.cull)),
            ("Frame", format!("{}, {fps:.0} fps", ms(frame_ms))),
            ("  CPU", ms(figures.cpu_ms.mean)),
            ("    Simulation", ms(figures.sim_ms.mean)),
            ("    Culling", ms(figures.cull_ms.mean)),
            ("    Upload", ms(figures.upload_ms.mean)),
            ("  GPU", gpu.unwrap_or("no timestamps".to_owned())),
            ("Lighting, vsync", format!("{lighting}, {vsync}")),
        ];
        let ramp = self.test.ramp.as_ref().map(|ramp| {
            let [on, off] = [ramp.cull_on, ramp.cull_off].map(|boos| grouped_digits(boos as u64));
            format!(
                "Ramp, step {}: 60 fps holds at {on} culled, {off} not",
                ramp.steps.len()
            )
        });
        let notes = [
            Some(format!(
                "{}, {}",
                self.adapter.adapter, self.adapter.backend
            )),
            self.adapter
                .software
                .then(|| "A software adapter, not a GPU".to_owned()),
            ramp,
            self.failure_text().or(self.message.clone()),
        ];
        let notes: Vec<String> = notes
            .iter()
            .flatten()
            .flat_map(|note| overlay.wrap(note, PANEL_WIDTH_PX - 36.0))
            .collect();

        let height = (rows.len() + notes.len()) as f32 * LINE_PX + GRAPH_PX + 44.0;
        let frame = Rect::new(overlay.bounds.min + 8.0, vec2(PANEL_WIDTH_PX, height));
        overlay.panel(frame);
        let inside = frame.shrunk(18.0);
        let mut y = inside.min.y + 8.0;
        for (name, value) in &rows {
            overlay.label(name, vec2(inside.min.x, y), Align::Left, palette::DIM);
            overlay.label(value, vec2(inside.max.x, y), Align::Right, palette::TEXT);
            y += LINE_PX;
        }
        let graph = Rect::new(inside.min.with_y(y - 4.0), inside.size().with_y(GRAPH_PX));
        self.draw_graph(overlay, graph, figures.frame_ms.p99);
        let pen = inside.min.with_y(y + GRAPH_PX + 12.0);
        overlay.lines(&notes, pen, Align::Left, LINE_PX, palette::DIM);
    }

    /// A bar for each frame, and a line at 60 frames a second.
    fn draw_graph(&self, overlay: &mut Overlay, rect: Rect, slowest_ms: f32) {
        const BUDGET_MS: f32 = 1000.0 / 60.0;
        let level = |ms: f32| {
            rect.max.y - rect.size().y * (ms / (1.1 * slowest_ms.max(BUDGET_MS))).min(1.0)
        };
        let bar_px = rect.size().x / GRAPH_FRAMES as f32;
        overlay.fill(rect, palette::INK);
        for (index, timing) in self.test.trial.latest(GRAPH_FRAMES).enumerate() {
            let left = rect.min.x + index as f32 * bar_px;
            let (min, max) = (
                vec2(left, level(timing.frame)),
                rect.max.with_x(left + bar_px),
            );
            overlay.fill(Rect { min, max }, palette::DIM);
        }
        let budget = Rect::new(rect.min.with_y(level(BUDGET_MS)), rect.size().with_y(1.0));
        overlay.fill(budget, palette::ACCENT);
    }
}

pub fn draw_keys(overlay: &mut Overlay) {
    let keys = [
        ("WASD", "Walk"),
        ("Space", "Shine"),
        ("+", "Double"),
        ("-", "Halve"),
        ("C", "Culling"),
        ("L", "Lighting"),
        ("V", "Vsync"),
        ("Esc", "Quit"),
    ];
    let prompt = keys
        .into_iter()
        .fold(Prompt::default(), |prompt, (key, what)| {
            prompt.key(key).words(what).words("")
        });
    let centre = vec2(overlay.bounds.centre().x, overlay.bounds.max.y - 30.0);
    overlay.panel(Rect::around(
        centre,
        vec2(prompt.width(overlay) + 28.0, 48.0),
    ));
    prompt.draw(overlay, centre + Vec2::X * 4.0, Align::Centre);
}
