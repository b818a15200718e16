//! The stress test in a window or on a page.

mod keys;
mod overlay;

use std::time::Duration;

use anyhow::Result;
use glam::Vec2;
use web_time::Instant;

use super::{App, Input, RedrawMode, Request, WindowState, controls::Controls};
use crate::{
    files::Settings,
    play::{
        TickClock,
        stress::{Figures, Pacing, StressOptions, StressReport, StressTest},
    },
    render::{AdapterSummary, Failure, FrameCost, Gpu, RenderOptions},
    scene::{Art, Display, Moment, Scene, Viewport},
    sim::{Command, TICKS_PER_SECOND},
};

/// The bot takes Mario back once the keys have been left alone for this long.
const HANDOVER_TICKS: u32 = 3 * TICKS_PER_SECOND;
const SIMULATION_SLICE: Duration = Duration::from_millis(200);
const FRAMES_PER_REPORT: u32 = 30;
const IS_PAGE: bool = cfg!(target_arch = "wasm32");

/// Whoever started the test, and wants to hear from it.
pub trait Listener {
    fn step_done(&mut self, _step: &Figures) {}
    /// A reason to stop now, such as Ctrl-C.
    fn interruption(&self) -> Option<String> {
        None
    }
    fn finished(&mut self, _report: StressReport) -> Result<()> {
        Ok(())
    }
}

pub struct StressApp {
    test: StressTest,
    /// `None` for a test that the game's menus have started, and that ends in them.
    listener: Option<Box<dyn Listener>>,
    art: Art,
    settings: Settings,
    controls: Controls,
    clock: TickClock,
    takeover_ticks: u32,
    is_key_repeating: bool,
    adapter: Option<AdapterSummary>,
    viewport: Viewport,
    /// The last frame's cost. Its time is known only when the next one begins.
    pending: Option<FrameCost>,
    wants_vsync: bool,
    is_always_paced: bool,
    is_fullscreen: bool,
    /// Frames until the page's report is next brought up to date, once it has been opened.
    report_due_in: Option<u32>,
    /// In this frame, which that has made longer.
    has_made_report: bool,
    message: Option<String>,
    failure: Option<anyhow::Error>,
    stopped: Option<String>,
    has_ended: bool,
    requests: Vec<Request>,
}

impl StressApp {
    pub fn new(options: StressOptions, listener: Option<Box<dyn Listener>>) -> Result<Self> {
        Ok(Self {
            art: options.art(),
            test: StressTest::start(options, Pacing::new(Pacing::clock_step(), false))?,
            listener,
            settings: Settings::default(),
            controls: Controls::default(),
            clock: TickClock::default(),
            takeover_ticks: 0,
            is_key_repeating: false,
            adapter: None,
            viewport: Viewport::usual(),
            pending: None,
            wants_vsync: false,
            is_always_paced: false,
            is_fullscreen: false,
            report_due_in: None,
            has_made_report: false,
            message: None,
            failure: None,
            stopped: None,
            has_ended: false,
            requests: Vec::new(),
        })
    }

    pub fn set_fullscreen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_on) != is_on {
            self.requests.push(Request::Fullscreen(is_on));
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn failure_text(&self) -> Option<String> {
        self.failure.as_ref().map(|error| format!("{error:#}"))
    }

    pub fn report(&self) -> StressReport {
        self.test
            .report(true, self.failure_text().or(self.stopped.clone()))
    }

    /// On a page. One that is open follows the test, so that it never holds old figures.
    fn show_report(&mut self, opens: bool) {
        if IS_PAGE && (opens || self.report_due_in.is_some()) {
            self.report_due_in = Some(FRAMES_PER_REPORT);
            let json = serde_json::to_string_pretty(&self.report()).unwrap_or_default();
            self.requests.push(Request::ShowReport { json, opens });
        }
    }

    fn stop_early(&mut self) {
        if !self.test.options.is_free_play() && !self.has_ended {
            self.stopped = Some("closed before the end".to_owned());
        }
        self.finish();
    }

    fn finish(&mut self) {
        self.has_ended = true;
        self.show_report(self.listener.is_some());
    }

    /// After anything that changes what is measured.
    fn note_change(&mut self, outcome: Result<()>) {
        self.message = outcome.err().map(|error| format!("{error:#}"));
        self.show_report(false);
    }

    fn tick(&mut self) {
        let command = self.controls.take_commands(&self.settings, Vec2::ZERO)[0];
        self.takeover_ticks = match command == Command::default() || !self.takes_keys() {
            true => self.takeover_ticks.saturating_sub(1),
            false => HANDOVER_TICKS,
        };
        self.test.tick((self.takeover_ticks > 0).then_some(command));
    }

    fn frame_done(&mut self, frame: Duration, cost: FrameCost) {
        match (self.test.frame_done(frame, cost), &mut self.listener) {
            (Ok(Some(step)), Some(listener)) => listener.step_done(&step),
            (Err(error), _) => self.failure = Some(error),
            _ => {}
        }
    }

    /// With no swarm to draw, a frame of the test is a tick, and many fit in one of the page's.
    fn simulate_for_a_while(&mut self) {
        let start = Instant::now();
        // From one reading of the clock to the next, so that a coarse one loses no time between.
        let mut before = Duration::ZERO;
        while !self.test.is_done() && before < SIMULATION_SLICE {
            self.test.tick(None);
            let now = start.elapsed();
            self.frame_done(
                now - std::mem::replace(&mut before, now),
                FrameCost::default(),
            );
        }
    }
}

impl App for StressApp {
    fn input(&mut self, input: Input) -> bool {
        self.controls.input(&input, &self.settings, &self.viewport);
        self.handle(input);
        true
    }

    fn resize(&mut self, viewport: Viewport) {
        // Always the whole field, or a phone would be measured on less of the swarm.
        let whole = Viewport::new(Display::plain(viewport.screen));
        self.viewport = Viewport {
            picture: whole.picture,
            picture_scale: whole.picture_scale,
            picture_origin: whole.picture_origin,
            ..viewport
        };
        if !self.has_ended {
            let resized = self.test.resize(viewport.screen);
            self.note_change(resized);
        }
    }

    fn advance(&mut self, elapsed: Duration) {
        if self.has_ended {
            return;
        }
        if let Some(cost) = self.pending.take() {
            self.frame_done(elapsed, cost);
        }
        if self.test.options.sim_only {
            self.simulate_for_a_while();
        }
        self.stopped = self
            .listener
            .as_ref()
            .and_then(|listener| listener.interruption());
        if self.test.is_done() || self.failure.is_some() || self.stopped.is_some() {
            return self.finish();
        }
        self.report_due_in = self.report_due_in.map(|frames| frames.saturating_sub(1));
        if self.report_due_in == Some(0) && self.test.options.is_free_play() {
            self.has_made_report = true;
            self.show_report(false);
        }
        // A run with an end ticks once a frame, as a headless one does. Free play keeps to the game's pace.
        let is_due = self.clock.ticks_due(elapsed, 1.0) > 0 || !self.test.options.is_free_play();
        if is_due && !self.test.options.sim_only {
            self.tick();
        }
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        let mut scene = Scene::new(&self.art, self.viewport, Moment::LATEST_TICK);
        if self.test.options.is_free_play() {
            scene.moment.blend = self.clock.blend();
        }
        self.test.draw(&mut scene);
        self.draw_overlay(&mut scene.overlay);
        self.controls.draw(&mut scene.overlay, false);
        (scene, self.test.render_options())
    }

    fn out_of_sight(&mut self) {
        self.test.warm_up();
    }

    fn frame_drawn(&mut self, cost: FrameCost) {
        let is_spoilt = std::mem::take(&mut self.has_made_report);
        self.pending = (!self.test.options.sim_only && !is_spoilt).then_some(cost);
    }

    fn device_ready(&mut self, gpu: &Gpu, is_always_paced: bool) {
        (self.adapter, self.is_always_paced) = (Some(gpu.summary.clone()), is_always_paced);
        self.test.use_gpu(Some(gpu));
        self.test.pacing.vsync = is_always_paced && !self.test.options.sim_only;
    }

    fn device_gone(&mut self) {
        self.test.use_gpu(None);
    }

    /// Trying the same load again would only hang the driver again.
    fn device_failed(&mut self, failure: &Failure) -> bool {
        self.failure = Some(self.test.explain_failure(&failure.clone().into()));
        self.finish();
        self.listener.is_none()
    }

    fn window_state(&self) -> WindowState {
        let facts = || {
            let mario = self.test.trial.game.mode().player(0);
            let mario = mario.map_or(Vec2::ZERO, |player| player.pos);
            let screen = if self.has_ended { "over" } else { "playing" };
            let mut facts = vec![
                ("screen", screen.to_owned()),
                ("scene", self.test.trial.load.scene.name().to_owned()),
                ("boos", self.test.trial.load.boos.to_string()),
                ("pos", format!("{:.1},{:.1}", mario.x, mario.y)),
            ];
            let has_buttons = self.takes_keys() || self.listener.is_some();
            facts.extend(has_buttons.then(|| ("buttons", "yes".to_owned())));
            facts
        };
        WindowState {
            redraw: match self.has_ended {
                true => RedrawMode::Idle,
                false => RedrawMode::EveryFrame,
            },
            vsync: self.wants_vsync,
            graphics: None,
            show_cursor: true,
            quit: self.has_ended && !IS_PAGE && self.listener.is_some(),
            facts: if IS_PAGE { facts() } else { Vec::new() },
            text_field: None,
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn close(&mut self) -> Result<()> {
        // With no device there was no test, and the platform says why.
        if self.adapter.is_none() {
            return Ok(());
        }
        self.stop_early();
        let report = self.report();
        let told = self
            .listener
            .as_mut()
            .map(|listener| listener.finished(report));
        self.failure.take().map_or(told.unwrap_or(Ok(())), Err)
    }
}
