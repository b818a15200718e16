//! The stress test in a window or on a page, and its keys.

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
        stress::{Figures, StressOptions, StressReport, StressTest},
    },
    render::{AdapterSummary, Failure, FrameCost, RenderOptions, View},
    scene::{Art, Display, Moment, Scene, Viewport, grouped_digits},
    sim::{Command, TICKS_PER_SECOND},
};

/// The bot takes Mario back once the keys have been left alone for this long.
const HANDOVER_TICKS: u32 = 3 * TICKS_PER_SECOND;
const SIMULATION_SLICE: Duration = Duration::from_millis(200);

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
    listener: Box<dyn Listener>,
    art: Art,
    settings: Settings,
    controls: Controls,
    clock: TickClock,
    takeover_ticks: u32,
    is_key_repeating: bool,
    adapter: AdapterSummary,
    viewport: Viewport,
    /// The last frame's cost. Its time is known only when the next one begins.
    pending: Option<FrameCost>,
    vsync: bool,
    is_page: bool,
    message: Option<String>,
    failure: Option<anyhow::Error>,
    stopped: Option<String>,
    requests: Vec<Request>,
}

impl StressApp {
    pub fn new(options: StressOptions, listener: Box<dyn Listener>) -> Result<Self> {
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
            is_key_repeating: false,
            adapter: AdapterSummary::default(),
            viewport: Viewport::usual(),
            pending: None,
            message: None,
            failure: None,
            stopped: None,
            requests: Vec::new(),
        })
    }

    fn failure_text(&self) -> Option<String> {
        self.failure.as_ref().map(|error| format!("{error:#}"))
    }

    fn report(&self) -> StressReport {
        let report = self.test.report(Some(&self.adapter), self.viewport.screen);
        StressReport {
            vsync: self.vsync,
            stopped: self.failure_text().or(self.stopped.clone()),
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

    fn stop_early(&mut self) {
        if self.ticks_every_frame() && !self.test.is_done {
            self.stopped = Some("closed before the end".to_owned());
        }
        self.finish();
    }

    fn finish(&mut self) {
        self.test.is_done = true;
        self.offer_report();
    }

    fn press(&mut self, key: &str) {
        let (boos, cull) = (self.test.trial.game.status().boos, self.test.trial.cull);
        match key {
            "Escape" if !self.is_page => return self.stop_early(),
            "KeyR" => return self.offer_report(),
            "F11" => return self.change_fullscreen(),
            // A ramp chooses its own settings.
            _ if self.test.ramp.is_some() || self.failure.is_some() => return,
            "+" | "=" | "PageUp" => self.resize_swarm((boos * 2).max(1)),
            "-" | "PageDown" => self.resize_swarm((boos / 2).max(1)),
            "KeyC" if self.test.options.plain => {
                self.message = Some("A plain test never culls".to_owned())
            }
            "KeyC" if cull && boos > self.test.options.most_boos => self.name_the_limit(),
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
        if boos > self.test.options.most_boos {
            return self.name_the_limit();
        }
        let restarted = self.test.restart(boos, self.test.trial.cull);
        self.message = restarted.err().map(|error| format!("{error:#}"));
    }

    fn name_the_limit(&mut self) {
        let most = grouped_digits(self.test.options.most_boos as u64);
        self.message = Some(format!("The limit here is {most} boos"));
    }

    fn tick(&mut self) {
        let command = self.controls.take_commands(&self.settings, Vec2::ZERO)[0];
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
}

impl App for StressApp {
    fn input(&mut self, input: Input) -> bool {
        self.controls.input(&input, &self.settings, &self.viewport);
        match input {
            Input::Press { key, is_repeat } => {
                self.is_key_repeating = is_repeat;
                if !is_repeat {
                    self.press(key.name());
                }
            }
            // Signs go by what they type, since every layout has them somewhere else.
            Input::Typed(sign) if !self.is_key_repeating => self.press(&sign.to_string()),
            _ => {}
        }
        true
    }

    fn resize(&mut self, viewport: Viewport) {
        // Always the whole field, or a phone would be measured on less of the swarm.
        let whole = Viewport::new(Display::plain(viewport.screen));
        let viewport = Viewport {
            picture: whole.picture,
            picture_scale: whole.picture_scale,
            picture_origin: whole.picture_origin,
            ..viewport
        };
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
        if self.clock.ticks_due(elapsed, 1.0) > 0 || self.ticks_every_frame() {
            self.tick();
        }
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        let mut scene = Scene::new(&self.art, self.viewport, Moment::LATEST_TICK);
        if !self.ticks_every_frame() {
            scene.moment.blend = self.clock.blend();
        }
        if !self.test.options.sim_only {
            self.test.trial.game.draw(&mut scene);
        }
        self.draw_overlay(&mut scene.overlay);
        self.controls.draw(&mut scene.overlay, false);
        if !self.is_page {
            overlay::draw_keys(&mut scene.overlay);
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
        self.failure = Some(self.test.explain_failure(&failure.clone().into()));
        self.finish();
        false
    }

    fn window_state(&self) -> WindowState {
        let (status, is_done) = (self.test.trial.game.status(), self.test.is_done);
        let facts = || {
            let mario = self.test.trial.game.mode().player(0);
            let mario = mario.map_or(Vec2::ZERO, |player| player.pos);
            let screen = if is_done { "over" } else { "playing" };
            vec![
                ("screen", screen.to_owned()),
                ("boos", status.boos.to_string()),
                ("pos", format!("{:.1},{:.1}", mario.x, mario.y)),
            ]
        };
        WindowState {
            redraw: if is_done {
                RedrawMode::Idle
            } else {
                RedrawMode::EveryFrame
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

    fn close(&mut self) -> Result<()> {
        // With no device there was no test, and the platform says why.
        if self.adapter.backend.is_empty() {
            return Ok(());
        }
        self.stop_early();
        let report = self.report();
        self.listener.finished(report)?;
        self.failure.take().map_or(Ok(()), Err)
    }
}
