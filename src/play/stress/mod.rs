//! The stress test, the same with a window, on a page or with neither. Whoever drives it calls
//! `tick` and `draw`, and hands the frame's time to `frame_done`. `docs/benchmark.md` is its manual.

mod lights;
pub mod machine;
mod options;
mod pacing;
mod ramp;
mod report;
mod report_text;
mod rounds;
mod scenes;
mod series;
mod sizing;
mod summary;
#[cfg(test)]
pub mod tests;
mod timeline;
mod timings;
mod trial;
mod watch;

use std::time::Duration;

use anyhow::{Result, anyhow};
use glam::UVec2;

pub use self::{
    options::{Program, StressOptions},
    pacing::Pacing,
    ramp::Ramp,
    report::StressReport,
    report_text::short_number,
    scenes::StressScene,
    series::Spread,
    summary::{Outcome, Summary},
    timeline::{Second, Timeline},
    timings::{Figures, Limit, Timing, Timings},
    trial::{Load, Trial},
};
use self::{
    rounds::{Rounds, Step},
    watch::Watch,
};
use crate::{
    render::{FrameCost, Gpu, Quality, RenderOptions, Shortcuts},
    scene::Scene,
    sim::Command,
};

const RAMP_STEP_FRAMES: usize = 60;
/// A slow step ends early, once it has taken this long and has three frames.
const RAMP_STEP_TIME: Duration = Duration::from_millis(1500);

pub struct StressTest {
    pub options: StressOptions,
    pub trial: Trial,
    pub pacing: Pacing,
    /// A ramp has one entry, for its step.
    rounds: Rounds,
    pub ramp: Option<Ramp>,
    watch: Watch,
    /// The size that the figures are for.
    picture: UVec2,
    /// That of the screen changed during a run that could not start over.
    was_resized: bool,
    is_measured: bool,
}

impl StressTest {
    pub fn start(options: StressOptions, pacing: Pacing) -> Result<Self> {
        let (rounds, ramp) = Self::plan(&options, &pacing);
        Ok(Self {
            trial: Trial::start(rounds.current().load, options.seed)?,
            picture: options.picture.unwrap_or(StressOptions::DEFAULT_PICTURE),
            rounds,
            ramp,
            watch: Watch::default(),
            was_resized: false,
            is_measured: false,
            options,
            pacing,
        })
    }

    fn plan(options: &StressOptions, pacing: &Pacing) -> (Rounds, Option<Ramp>) {
        if options.program != Program::Ramp {
            return (Rounds::new(options), None);
        }
        let ramp = Ramp::new(pacing.budget_ms(), options.most_boos, !options.plain);
        let (boos, cull) = ramp.next().unwrap_or_default();
        let first_step = StressOptions {
            program: Program::Scene(StressScene::Swarm),
            boos: Some(boos),
            cull,
            ..options.clone()
        };
        (Rounds::new(&first_step), Some(ramp))
    }

    /// Without one, there is no adapter to name and no picture to check.
    pub fn use_gpu(&mut self, gpu: Option<&Gpu>) {
        self.watch.use_gpu(gpu.filter(|_| !self.options.sim_only));
    }

    pub fn is_done(&self) -> bool {
        self.is_measured && !self.watch.is_checking()
    }

    pub fn timings(&self) -> &Timings {
        &self.rounds.current().timings
    }

    /// The next few frames are not counted.
    pub fn warm_up(&mut self) {
        self.rounds.current_mut().timings.warm_up();
    }

    /// While it waits for something else, frames are drawn and not counted.
    fn is_waiting(&self) -> bool {
        self.watch.is_checking() || self.is_probing()
    }

    fn is_probing(&self) -> bool {
        self.pacing.is_probing() && !self.options.sim_only
    }

    /// What it is doing, and how much of that is done, where it knows.
    pub fn activity(&self) -> (&'static str, Option<f32>) {
        let ((done, all), (frames, time)) = (self.rounds.progress(), self.timings().progress());
        let of_repeat = match (self.options.frames, self.options.duration) {
            (Some(wanted), _) => frames as f32 / wanted as f32,
            (_, wanted) => wanted.map_or(0.0, |wanted| time.div_duration_f32(wanted)),
        };
        let has_an_end = self.ramp.is_none() && !self.options.is_free_play();
        let share = has_an_end.then(|| ((done as f32 + of_repeat) / all as f32).min(1.0));
        let doing = match self.rounds.current().is_sizing() {
            _ if self.watch.is_checking() => "Checking the picture",
            _ if self.is_probing() => "Timing the display",
            true => "Finding the load",
            false => "Measuring",
        };
        (doing, share)
    }

    /// Measures anew at this load, or at none if there is no room for it. Free play keeps its swarm if it can.
    pub fn change_load(&mut self, boos: usize, cull: bool) -> Result<()> {
        let load = Load::new(self.trial.load.scene, boos, cull);
        (self.options.boos, self.options.cull, self.is_measured) = (Some(boos), cull, false);
        self.rounds.current_mut().take_load(load);
        if self.options.is_free_play() && load.boos == self.trial.load.boos {
            self.trial.load = load;
            return Ok(());
        }
        self.new_trial()
            .inspect_err(|_| self.rounds.current_mut().take_load(self.trial.load))
    }

    fn new_trial(&mut self) -> Result<()> {
        let (load, seed) = (self.rounds.current().load, self.options.seed);
        // The old swarm goes first, so that the two never need memory together.
        self.trial = Trial::start(Load { boos: 0, ..load }, seed)?;
        self.trial = Trial::start(load, seed)?;
        Ok(())
    }

    /// Forgets what was measured, since something has changed that makes it no longer true.
    fn measure_anew(&mut self) -> Result<()> {
        if self.options.is_free_play() && !self.rounds.current().is_sizing() {
            self.rounds.current_mut().take_load(self.trial.load);
            return Ok(());
        }
        (self.rounds, self.ramp) = Self::plan(&self.options, &self.pacing);
        self.new_trial()
    }

    /// Times are only ever reported with the size that they were measured at.
    pub fn resize(&mut self, screen: UVec2) -> Result<()> {
        if self.is_measured || self.options.picture.unwrap_or(screen) == self.picture {
            return Ok(());
        }
        // A window settles in its first moments. After those, a long run keeps its start.
        if self.options.duration.is_some() && self.timings().timeline.elapsed().as_secs() > 1 {
            self.was_resized = true;
            return Ok(());
        }
        self.picture = screen;
        self.measure_anew()
    }

    /// With the bot at the controls, unless there is a `command`.
    pub fn tick(&mut self, command: Option<Command>) {
        if !self.is_waiting() {
            self.trial.tick(command);
        }
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        match self.options.sim_only || self.is_probing() {
            true => scene.has_world = false,
            false => self.trial.draw(scene, self.picture),
        }
        if self.options.sea {
            scene.show_swarm_as_sea();
        }
    }

    fn quality(&self, scene: StressScene) -> Quality {
        match scene {
            StressScene::Lights => self.options.quality.max(Quality::Medium),
            _ => self.options.quality,
        }
    }

    pub fn render_options(&self) -> RenderOptions {
        RenderOptions {
            quality: self.quality(self.trial.load.scene),
            view: self.options.view,
            shortcuts: match self.options.plain {
                true => Shortcuts::NONE,
                false => Shortcuts::ALL.with(Shortcuts::CULLING, self.trial.load.cull),
            },
            is_timed: true,
        }
    }

    /// Counts a frame. Where that ends a step, a repeat or a minute, it returns the figures so far.
    pub fn frame_done(&mut self, frame: Duration, cost: FrameCost) -> Result<Option<Figures>> {
        let (sim, is_probing) = (self.trial.take_tick_time(), self.is_probing());
        let timings = &mut self.rounds.current_mut().timings;
        if self.watch.is_checking() {
            timings.warm_up();
            return self.watch.poll().map(|()| None);
        }
        if is_probing {
            self.pacing.probe(frame);
            self.ramp
                .iter_mut()
                .for_each(|ramp| ramp.budget_ms = self.pacing.budget_ms());
            return Ok(None);
        }
        let minutes = |timings: &Timings| timings.timeline.elapsed().as_secs() / 60;
        let minutes_before = minutes(timings);
        timings.record(frame, sim, cost, &self.pacing);
        let ends_minute = self.options.duration.is_some() && minutes(timings) > minutes_before;
        let news = match self.ramp {
            Some(_) => self.climb()?,
            None => self.go_round()?,
        };
        if ends_minute || (self.is_measured && self.options.verify) {
            self.watch.begin_check();
        }
        Ok(news.or_else(|| ends_minute.then(|| self.figures())))
    }

    fn go_round(&mut self) -> Result<Option<Figures>> {
        let (done_before, all) = self.rounds.progress();
        let step = self.rounds.after_frame(&self.options);
        let ended = (all > 1 && self.rounds.progress().0 > done_before).then(|| {
            self.figures_of(&self.rounds.entries[done_before % self.rounds.entries.len()])
        });
        match step {
            Step::GoOn => {}
            Step::NewTrial => self.new_trial()?,
            Step::Done => self.is_measured = true,
        }
        Ok(ended)
    }

    fn climb(&mut self) -> Result<Option<Figures>> {
        let (frames, time) = self.timings().progress();
        if frames < self.options.frames.unwrap_or(RAMP_STEP_FRAMES)
            && (time < RAMP_STEP_TIME || frames < 3)
        {
            return Ok(None);
        }
        let step = self.figures();
        let next = self.ramp.as_mut().and_then(|ramp| {
            ramp.record(step.clone());
            ramp.next()
        });
        match next {
            Some((boos, cull)) => self.change_load(boos, cull)?,
            None => self.is_measured = true,
        }
        Ok(Some(step))
    }

    fn figures(&self) -> Figures {
        self.figures_of(self.rounds.current())
    }

    fn figures_of(&self, entry: &rounds::Entry) -> Figures {
        entry
            .timings
            .figures(entry.load, self.picture, &self.pacing)
    }

    /// Names the load that the device failed on.
    pub fn explain_failure(&self, failure: &anyhow::Error) -> anyhow::Error {
        let Figures {
            scene, boos, cull, ..
        } = self.figures();
        match scene {
            StressScene::Swarm => anyhow!("at {boos} boos with culling {cull}, {failure:#}"),
            _ => anyhow!("at {boos} boos in the scene {}, {failure:#}", scene.name()),
        }
    }
}
