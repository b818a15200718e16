//! `boo stress`.

mod args;
mod chart;
mod csv;

use std::{path::PathBuf, time::Instant};

use anyhow::{Result, ensure};

pub use self::args::Args;
use super::{Usage, machine, output, output_paths, picture::save_png};
use crate::{
    files::disk,
    platform::{GraphicsChoice, interrupt, run_in_window},
    play::stress::{Figures, Pacing, Program, StressReport, StressScene, StressTest},
    render::{FrameCost, Gpu, Offscreen},
    scene::{Art, Display, Moment, Scene, Viewport},
    ui::{Listener, StressApp},
};

/// Prints and saves what the test finds.
struct Reporter {
    json: bool,
    csv: Option<PathBuf>,
    chart: Option<PathBuf>,
}

impl Listener for Reporter {
    fn step_done(&mut self, step: &Figures) {
        output::note(step);
    }

    fn interruption(&self) -> Option<String> {
        interrupt::is_requested().then(|| "interrupted".to_owned())
    }

    fn finished(&mut self, mut report: StressReport) -> Result<()> {
        report.stopped = self.interruption().or(report.stopped);
        match self.json {
            true => output::print_json(&report)?,
            false => output::print(&report)?,
        }
        if let Some(path) = &self.csv {
            disk::write(path, csv::table(&report).as_bytes())?;
        }
        if let Some(path) = &self.chart {
            disk::write(path, chart::svg(&report)?.as_bytes())?;
        }
        explain_failed_checks(&report)
    }
}

/// Saves a picture of each one's difference, in the working folder.
fn explain_failed_checks(report: &StressReport) -> Result<()> {
    let mut failures = Vec::new();
    for check in report.failed_checks() {
        let path = PathBuf::from(format!("boo-verify-{}.png", check.name));
        let saved = check
            .difference
            .as_ref()
            .map(|picture| match save_png(picture, &path) {
                Ok(()) => format!("; {} shows where", path.display()),
                Err(error) => format!("; {error:#}"),
            });
        failures.push(format!(
            "the check `{}` failed: {}{}",
            check.name,
            check.detail,
            saved.unwrap_or_default()
        ));
    }
    ensure!(failures.is_empty(), failures.join("\nboo: "));
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let options = args.options().map_err(Usage)?;
    if let (Program::Scene(StressScene::Swarm), Some(boos)) = (options.program, options.boos) {
        machine::check_room_for(boos, !options.sim_only && (options.plain || !options.cull))?;
    }
    let outputs = [
        ("--csv", &args.csv),
        ("--chart", &args.chart),
        ("--png", &args.picture.png),
        ("--trace", &args.profiling.trace),
        ("--capture", &args.profiling.capture),
    ];
    output_paths::check([], &outputs, args.json)?;
    let mut profiler = args.profiling.start()?;
    let graphics = args.graphics(&options);
    let mut reporter = Reporter {
        json: args.json,
        csv: args.csv.clone(),
        chart: args.chart.clone(),
    };
    interrupt::on_request(|| output::note("Stopping after this frame."));

    if !args.is_headless() {
        let ran = run_in_window(graphics, || {
            let mut app = StressApp::new(options, Some(Box::new(reporter)))?;
            app.set_fullscreen(args.is_fullscreen());
            Ok(Box::new(app))
        });
        return ran.and(profiler.finish());
    }
    let screen = (!options.sim_only).then(|| open_offscreen(&graphics, &args));
    let (gpu, screen) = screen.transpose()?.unzip();
    let mut test = StressTest::start(options, Pacing::new(Pacing::clock_step(), false))?;
    test.use_gpu(gpu.as_ref());
    let mut driver = Driver {
        art: test.options.art(),
        viewport: Viewport::new(Display::plain(args.picture.size())),
        screen,
    };
    let measured = driver.measure(&mut test, &mut reporter);
    let measured = measured.map_err(|failure| test.explain_failure(&failure));

    let stopped = measured.as_ref().err().map(|error| format!("{error:#}"));
    let reported = reporter.finished(test.report(false, stopped));
    measured?;
    if let Some((screen, path)) = driver.screen.as_ref().zip(args.picture.png) {
        save_png(&screen.read()?, &path)?;
    }
    profiler.capture(|| driver.frame(&mut test).map(drop))?;
    reported.and(profiler.finish())
}

fn open_offscreen(graphics: &GraphicsChoice, args: &Args) -> Result<(Gpu, Offscreen)> {
    let instance = graphics.headless_instance();
    let gpu = pollster::block_on(Gpu::open(&instance, None, graphics.adapter.as_deref()))?;
    Ok((gpu.clone(), Offscreen::new(gpu, args.picture.size())?))
}

/// Runs a test with no window.
struct Driver {
    art: Art,
    viewport: Viewport,
    /// `None` for the simulation alone.
    screen: Option<Offscreen>,
}

impl Driver {
    fn measure(&mut self, test: &mut StressTest, reporter: &mut Reporter) -> Result<()> {
        while !test.is_done() && reporter.interruption().is_none() {
            let start = Instant::now();
            let cost = self.frame(test)?;
            if let Some(step) = test.frame_done(start.elapsed(), cost)? {
                reporter.step_done(&step);
            }
        }
        Ok(())
    }

    /// One tick and one picture, until the GPU has finished it.
    fn frame(&mut self, test: &mut StressTest) -> Result<FrameCost> {
        test.tick(None);
        let Some(screen) = &mut self.screen else {
            return Ok(FrameCost::default());
        };
        let start = Instant::now();
        let mut scene = Scene::new(&self.art, self.viewport, Moment::LATEST_TICK);
        test.draw(&mut scene);
        Ok(FrameCost {
            scene: start.elapsed(),
            ..screen.draw(&scene, &test.render_options())?
        })
    }
}
