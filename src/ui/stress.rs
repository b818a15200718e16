//! The stress test in a window or on a page: its keys and its overlay.

use std::time::Duration;

use glam::{UVec2, Vec2, vec2};
use web_time::Instant;

use super::{App, Input, Pace, Request, Wishes, coach::Prompt, controls::Controls};
use crate::{
    files::Settings,
    play::{
        TickClock,
        stress::{Figures, StressOptions, StressReport, StressTest},
    },
    render::{AdapterSummary, Failure, FrameCost, RenderOptions, View},
    scene::{Align, Art, Display, Moment, Overlay, Rect, Scene, Viewport, grouped_digits, palette},
    sim::{Command, TICKS_PER_SECOND},
};

/// The bot takes Mario back once the keys have been left alone for this long.
const HANDOVER_TICKS: u32 = 3 * TICKS_PER_SECOND;
const SIMULATION_SLICE: Duration = Duration::from_millis(200);
const GRAPH_FRAMES: usize = 160;
const PANEL_WIDTH_PX: f32 = 356.0;
const LINE_PX: f32 = 21.0;
const GRAPH_PX: f32 = 52.0;

/// Whoever started the test, and wants to hear from it.
pub trait Listener {
    fn step_done(&mut self, _step: &Figures) {}
    /// A reason to stop now, such as Ctrl-C.
    fn interruption(&self) -> Option<String> {
        None
    }
    fn finished(&mut self, _report: StressReport) -> Result<(), String> {
        Ok(())
    }
}

pub struct StressApp {
    test: StressTest,
    listener: Box<dyn Listener>,
    art: Art,
    settings: Settings,
    controls: Controls,
    clock: TickClock,
    takeover_ticks: u32,
    adapter: AdapterSummary,
    viewport: Viewport,
    /// The last frame's cost. Its time is known only when the next one begins.
    pending: Option<FrameCost>,
    vsync: bool,
    is_page: bool,
    message: Option<String>,
    failure: Option<String>,
    stopped: Option<String>,
    requests: Vec<Request>,
}

impl StressApp {
    pub fn new(options: StressOptions, listener: Box<dyn Listener>) -> Result<Self, String> {
        Ok(Self {
            art: options.art(),
            vsync: options.is_paced,
            is_page: options.is_paced,
            test: StressTest::start(options)?,
            listener,
            settings: Settings::default(),
            controls: Controls::default(),
            clock: TickClock::default(),
            takeover_ticks: 0,
            adapter: AdapterSummary::default(),
            viewport: Viewport::new(Display::plain(UVec2::new(1280, 720))),
            pending: None,
            message: None,
            failure: None,
            stopped: None,
            requests: Vec::new(),
        })
    }

    fn report(&self) -> StressReport {
        let report = self.test.report(Some(&self.adapter), self.viewport.screen);
        StressReport {
            vsync: self.vsync,
            stopped: self.failure.clone().or(self.stopped.clone()),
            ..report
        }
    }

    fn offer_report(&mut self) {
        if self.is_page {
            self.requests.push(Request::ShowReport(
                serde_json::to_string_pretty(&self.report()).unwrap_or_default(),
            ));
        }
    }

    fn finish(&mut self) {
        self.test.is_done = true;
        self.offer_report();
    }

    fn press(&mut self, key: &str) {
        let (boos, cull) = (self.test.trial.game.status().boos, self.test.trial.cull);
        match key {
            "Escape" if !self.is_page => return self.finish(),
            "KeyR" => return self.offer_report(),
            "F11" => return self.change_fullscreen(),
            // A ramp chooses its own settings.
            _ if self.test.ramp.is_some() || self.failure.is_some() => return,
            "Equal" | "NumpadAdd" | "PageUp" => self.resize_swarm((boos * 2).max(1)),
            "Minus" | "NumpadSubtract" | "PageDown" => self.resize_swarm((boos / 2).max(1)),
            "KeyC" => self.test.trial.cull = !cull,
            "KeyL" => {
                self.test.options.view = if self.test.options.view == View::Final {
                    View::Unlit
                } else {
                    View::Final
                }
            }
            "KeyV" if self.is_page => self.message = Some("A browser keeps vsync on".to_owned()),
            "KeyV" => self.vsync = !self.vsync,
            _ => return,
        }
        self.test.trial.measure_anew();
        (self.test.is_done, self.pending) = (false, None);
    }

    fn change_fullscreen(&mut self) {
        self.settings.picture.fullscreen ^= true;
        self.requests
            .push(Request::Fullscreen(self.settings.picture.fullscreen));
    }

    fn resize_swarm(&mut self, boos: usize) {
        let most = self.test.options.most_boos;
        self.message = match boos > most {
            true => Some(format!(
                "The limit here is {} boos",
                grouped_digits(most as u64)
            )),
            false => self.test.restart(boos, self.test.trial.cull).err(),
        };
    }

    fn tick(&mut self) {
        let command = self.controls.take_command(&self.settings, Vec2::ZERO);
        self.takeover_ticks = if command == Command::default() {
            self.takeover_ticks.saturating_sub(1)
        } else {
            HANDOVER_TICKS
        };
        self.test
            .trial
            .tick((self.takeover_ticks > 0).then_some(command));
    }

    /// With no swarm to draw, a frame of the test is a tick, and many fit in one of the page's.
    fn simulate_for_a_while(&mut self) {
        let start = Instant::now();
        while !self.test.is_done && start.elapsed() < SIMULATION_SLICE {
            let tick = Instant::now();
            self.test.trial.tick(None);
            self.failure = self
                .test
                .frame_done(tick.elapsed(), FrameCost::default())
                .err();
        }
        if self.test.is_done {
            self.finish();
        }
    }

    /// A run of a set length ticks once a frame, as the headless one does.
    fn ticks_every_frame(&self) -> bool {
        self.test.options.frames.is_some() || self.test.ramp.is_some()
    }

    fn draw_overlay(&self, overlay: &mut Overlay) {
        let figures = self.test.trial.figures(GRAPH_FRAMES);
        let ms = |value: f32| format!("{value:.2} ms");
        let switch = |is_on: bool| if is_on { "on" } else { "off" };
        let rows = [
            ("Boos", grouped_digits(figures.boos as u64)),
            (
                "Drawn",
                format!(
                    "{} (cull {})",
                    grouped_digits(figures.drawn as u64),
                    figures.cull
                ),
            ),
            (
                "Frame",
                format!(
                    "{}, {:.0} fps",
                    ms(figures.frame_ms.median),
                    1000.0 / figures.frame_ms.median.max(0.1)
                ),
            ),
            ("  Simulation", ms(figures.sim_ms.median)),
            ("  Culling", ms(figures.cull_ms.median)),
            ("  Upload", ms(figures.upload_ms.median)),
            (
                "  GPU",
                figures
                    .gpu_ms
                    .map_or("no timestamps".to_owned(), |gpu| ms(gpu.median)),
            ),
            (
                "Lighting, vsync",
                format!(
                    "{}, {}",
                    switch(self.test.options.view == View::Final),
                    switch(self.vsync)
                ),
            ),
        ];
        let AdapterSummary {
            adapter,
            backend,
            software,
            ..
        } = &self.adapter;
        let ramp = self.test.ramp.as_ref().map(|ramp| {
            let [on, off] = [ramp.cull_on, ramp.cull_off].map(|boos| grouped_digits(boos as u64));
            format!(
                "Ramp, step {}: 60 fps holds at {on} culled, {off} not",
                ramp.steps.len()
            )
        });
        let notes = [
            Some(format!("{adapter}, {backend}")),
            software.then(|| "A software adapter, not a GPU".to_owned()),
            ramp,
            self.failure.clone().or(self.message.clone()),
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
        self.draw_graph(
            overlay,
            Rect::new(vec2(inside.min.x, y - 4.0), vec2(inside.size().x, GRAPH_PX)),
            figures.frame_ms.p99,
        );
        for (index, note) in notes.iter().enumerate() {
            overlay.label(
                note,
                vec2(inside.min.x, y + GRAPH_PX + 12.0 + index as f32 * LINE_PX),
                Align::Left,
                palette::DIM,
            );
        }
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
            overlay.fill(
                Rect {
                    min: vec2(left, level(timing.frame)),
                    max: vec2(left + bar_px, rect.max.y),
                },
                palette::DIM,
            );
        }
        overlay.fill(
            Rect::new(vec2(rect.min.x, level(BUDGET_MS)), vec2(rect.size().x, 1.0)),
            palette::ACCENT,
        );
    }
}

fn draw_keys(overlay: &mut Overlay) {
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

impl App for StressApp {
    fn input(&mut self, input: Input) -> bool {
        self.controls.input(&input, &self.settings, &self.viewport);
        if let Input::Press {
            key,
            is_repeat: false,
        } = input
        {
            self.press(key.name());
        }
        true
    }

    fn resize(&mut self, viewport: Viewport) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport && !self.test.is_done {
            self.test.trial.measure_anew();
        }
    }

    fn advance(&mut self, elapsed: Duration) {
        if self.test.is_done {
            return;
        }
        match self
            .pending
            .take()
            .map(|cost| self.test.frame_done(elapsed, cost))
        {
            Some(Ok(Some(step))) => self.listener.step_done(&step),
            Some(Err(error)) => self.failure = Some(error),
            _ => {}
        }
        self.stopped = self.listener.interruption();
        if self.test.is_done || self.failure.is_some() || self.stopped.is_some() {
            return self.finish();
        }
        if self.test.options.sim_only {
            return self.simulate_for_a_while();
        }
        // At most one tick a frame, and no faster than the game, so that it can be watched.
        self.clock.advance(elapsed, 1.0);
        if self.clock.take_tick() || self.ticks_every_frame() {
            self.tick();
        }
        self.clock.drop_backlog();
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        let blend = if self.ticks_every_frame() {
            1.0
        } else {
            self.clock.blend()
        };
        let mut scene = Scene::new(
            &self.art,
            self.viewport,
            Moment {
                blend,
                ..Moment::LATEST_TICK
            },
        );
        if !self.test.options.sim_only {
            self.test.trial.game.draw(&mut scene);
        }
        self.draw_overlay(&mut scene.overlay);
        self.controls.draw(&mut scene.overlay);
        if !self.is_page {
            draw_keys(&mut scene.overlay);
        }
        (scene, self.test.render_options())
    }

    fn frame_drawn(&mut self, cost: FrameCost) {
        self.pending = (!self.test.options.sim_only).then_some(cost);
    }

    fn device_ready(&mut self, adapter: &AdapterSummary) {
        self.adapter = adapter.clone();
    }

    /// Trying the same swarm again would only hang the driver again.
    fn device_failed(&mut self, failure: &Failure) -> bool {
        self.failure = Some(self.test.explain_failure(&failure.to_string()));
        self.finish();
        false
    }

    fn wishes(&self) -> Wishes {
        let (status, is_done) = (self.test.trial.game.status(), self.test.is_done);
        let mario = || self.test.trial.game.mode().ambience().listener;
        let facts = || {
            vec![
                (
                    "screen",
                    if is_done { "over" } else { "playing" }.to_owned(),
                ),
                ("boos", status.boos.to_string()),
                ("pos", format!("{:.1},{:.1}", mario().x, mario().y)),
            ]
        };
        Wishes {
            pace: if is_done {
                Pace::Idle
            } else {
                Pace::EveryFrame
            },
            vsync: self.vsync,
            show_cursor: true,
            quit: is_done && !self.is_page,
            facts: if self.is_page { facts() } else { Vec::new() },
            text_field: None,
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn close(&mut self) -> Result<(), String> {
        let report = self.report();
        self.listener.finished(report)?;
        self.failure.take().map_or(Ok(()), Err)
    }
}
