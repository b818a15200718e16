//! The stress test's figures, its graph of frame times and its list of keys.

use glam::{Vec2, vec2};

use super::{IS_PAGE, StressApp};
use crate::{
    play::stress::{Program, StressScene, Timing},
    render::View,
    scene::{Align, Overlay, Rect, grouped_digits, palette},
    ui::{charts::draw_frame_graph, prompt::Prompt, screens::capitalised},
};

const GRAPH_FRAMES: usize = 160;
const PANEL_WIDTH_PX: f32 = 356.0;
const LINE_PX: f32 = 21.0;
const GRAPH_PX: f32 = 52.0;

impl StressApp {
    pub(super) fn draw_overlay(&self, overlay: &mut Overlay) {
        let (latest, load) = (
            self.test.timings().latest(GRAPH_FRAMES),
            self.test.trial.load,
        );
        // Means, which even a coarse clock gets right.
        let mean = |part: fn(&Timing) -> Option<f32>| {
            let times = latest.clone().filter_map(part);
            let count = times.clone().count();
            (count > 0).then(|| times.sum::<f32>() / count as f32)
        };
        let ms = |part| mean(part).map_or("-".to_owned(), |ms| format!("{ms:.2} ms"));
        let switch = |is_on: bool| if is_on { "on" } else { "off" };
        let drawn = grouped_digits(latest.clone().last().map_or(0, |timing| timing.drawn) as u64);
        let frame = mean(|timing| Some(timing.frame));
        let frame = frame.map(|ms| format!("{ms:.2} ms, {:.0} fps", 1000.0 / ms.max(0.1)));
        let [lighting, vsync] = [
            self.test.options.view == View::Final,
            self.test.pacing.vsync,
        ]
        .map(switch);
        let (doing, progress) = self.test.activity();
        let mut rows = vec![
            (doing, capitalised(load.scene.name())),
            ("Boos", grouped_digits(load.boos as u64)),
            ("Drawn", format!("{drawn} (cull {})", switch(load.cull))),
            ("Frame", frame.unwrap_or("-".to_owned())),
            ("  CPU", ms(|timing| Some(timing.cpu))),
            ("    Simulation", ms(|timing| timing.sim)),
            ("    Culling", ms(|timing| Some(timing.cull))),
            ("    Upload", ms(|timing| Some(timing.upload))),
            ("  GPU", ms(|timing| timing.gpu)),
            ("Lighting, vsync", format!("{lighting}, {vsync}")),
        ];
        // These are for the swarm, and a scene's picture is better without them.
        if load.scene != StressScene::Swarm || self.test.options.program == Program::Suite {
            rows.retain(|(name, _)| {
                !name.starts_with("    ") && !["Drawn", "Lighting, vsync"].contains(name)
            });
        }
        let ramp = self.test.ramp.as_ref().map(|ramp| {
            let [on, off] = [ramp.cull_on, ramp.cull_off].map(|boos| grouped_digits(boos as u64));
            let (step, rate) = (ramp.steps.len(), ramp.frame_rate());
            format!("Ramp, step {step}: {rate} fps holds at {on} culled, {off} not")
        });
        let adapter = self
            .adapter
            .as_ref()
            .filter(|_| !self.test.options.sim_only);
        let notes = [
            adapter.map(ToString::to_string),
            adapter
                .filter(|adapter| adapter.software)
                .map(|_| "A software adapter, not a GPU".to_owned()),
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
        draw_frame_graph(
            overlay,
            graph,
            &Vec::from_iter(latest.map(|timing| timing.frame)),
            GRAPH_FRAMES,
        );
        let pen = inside.min.with_y(y + GRAPH_PX + 12.0);
        overlay.lines(&notes, pen, Align::Left, LINE_PX, palette::DIM);
        if let Some(share) = progress {
            let bar = Rect::new(
                frame.min.with_y(frame.max.y + 4.0),
                vec2(PANEL_WIDTH_PX, 10.0),
            );
            overlay.fill(bar, palette::SPENT);
            overlay.fill(bar.shrunk(2.0).left_part(share), palette::ACCENT);
        }
        if self.listener.is_none() {
            let button = stop_button(overlay.bounds);
            overlay.panel(button);
            overlay.centred("Stop", button.centre(), palette::TEXT);
        }
        if !IS_PAGE {
            self.draw_keys(overlay);
        }
    }

    fn draw_keys(&self, overlay: &mut Overlay) {
        let mut keys = Vec::new();
        if self.takes_keys() {
            let is_swarm = self.test.trial.load.scene == StressScene::Swarm;
            let for_swarm = [
                ("WASD", "Walk"),
                ("Space", "Shine"),
                ("C", "Culling"),
                ("Z", "Sea"),
                ("L", "Lighting"),
            ];
            keys.extend(for_swarm.into_iter().filter(|_| is_swarm));
            keys.extend([("+", "Double"), ("-", "Halve"), ("V", "Vsync")]);
        }
        keys.push(("Esc", "Stop"));
        let add = |prompt: Prompt, (key, what)| prompt.key(key).words(what).words("");
        let prompt = keys.into_iter().fold(Prompt::default(), add);
        let centre = vec2(overlay.bounds.centre().x, overlay.bounds.max.y - 30.0);
        overlay.panel(Rect::around(
            centre,
            vec2(prompt.width(overlay) + 28.0, 48.0),
        ));
        prompt.draw(overlay, centre + Vec2::X * 4.0, Align::Centre);
    }
}

/// Under the corner that a page keeps for its own button.
pub fn stop_button(bounds: Rect) -> Rect {
    Rect::new(
        vec2(bounds.max.x - 88.0, bounds.min.y + 72.0),
        vec2(80.0, 48.0),
    )
}
