//! `boo stress`.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use glam::UVec2;

use super::{
    chart,
    game::{parse_boos, parse_seed, parse_threads},
    machine, output, output_paths,
    picture::{PictureArgs, save_png},
};
use crate::{
    files::disk,
    platform::{GraphicsChoice, interrupt, run_in_window},
    play::{
        Headless,
        stress::{Figures, StressOptions, StressReport, StressTest},
    },
    render::{FrameCost, Quality},
    ui::{Listener, StressApp},
    words,
};

const HEADLESS_FRAMES: usize = 300;
const BACKENDS: [(&str, wgpu::Backends); 4] = [
    ("vulkan", wgpu::Backends::VULKAN),
    ("metal", wgpu::Backends::METAL),
    ("dx12", wgpu::Backends::DX12),
    ("gl", wgpu::Backends::GL),
];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "N", default_value_t = StressOptions::DEFAULT_BOOS, value_parser = parse_boos, allow_negative_numbers = true)]
    boos: usize,
    /// Frames to measure, after the warm-up [default: 300 with no window; a window stays open]
    #[arg(long, value_name = "N", value_parser = |typed: &str| words::count(typed, 1, StressOptions::MOST_FRAMES))]
    frames: Option<u64>,
    /// Find the largest swarm that holds 60 frames a second; it chooses --boos and --cull itself
    #[arg(long, conflicts_with = "sim_only")]
    ramp: bool,
    /// With on, boos that others hide are not drawn; with off, every boo goes to the GPU
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = words::switch, action = clap::ArgAction::Set)]
    cull: bool,
    /// Run only the simulation, with no window and no GPU
    #[arg(long, conflicts_with = "png")]
    sim_only: bool,
    /// Threads for the simulation and the culling [default: one per core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = StressOptions::DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    /// Draw with no window and no overlay; --png implies this
    #[arg(long)]
    headless: bool,
    /// Part of an adapter's name, as `boo info` lists them
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// vulkan, metal, dx12 or gl
    #[arg(long, value_parser = |typed: &str| words::one_of(typed, &BACKENDS))]
    backend: Option<wgpu::Backends>,
    /// A boo's size in pixels [default: 28x24]
    #[arg(long, value_name = "WxH", value_parser = StressOptions::parse_sprite_size)]
    sprite_size: Option<UVec2>,
    /// Save the measurements as CSV, a row for each step of a ramp
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save the ramp as an SVG chart
    #[arg(long, value_name = "FILE", requires = "ramp")]
    chart: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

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
            disk::write(path, chart::csv(&report).as_bytes())?;
        }
        if let Some(path) = &self.chart {
            disk::write(path, chart::svg(&report)?.as_bytes())?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let is_unculled = !args.sim_only && (args.picture.plain || !args.cull);
    machine::check_room_for(args.boos, is_unculled)?;
    let outputs = [
        ("--csv", &args.csv),
        ("--chart", &args.chart),
        ("--png", &args.picture.png),
    ];
    output_paths::check([], &outputs, args.json)?;
    let is_headless = args.headless || args.sim_only || args.picture.png.is_some();
    let usual_frames = (is_headless && !args.ramp).then_some(HEADLESS_FRAMES);
    let options = StressOptions {
        boos: args.boos,
        frames: args.frames.map(|frames| frames as usize).or(usual_frames),
        ramp: args.ramp,
        sim_only: args.sim_only,
        cull: args.cull,
        plain: args.picture.plain,
        seed: args.seed,
        quality: args.picture.quality.unwrap_or(Quality::Low),
        view: args.picture.view,
        sprite_size: args.sprite_size,
        most_boos: machine::most_boos(!args.sim_only),
        is_paced: false,
    };
    let choice = GraphicsChoice {
        backends: args.backend,
        adapter: args.adapter,
        window_size: args.picture.size,
    };
    let mut reporter = Reporter {
        json: args.json,
        csv: args.csv,
        chart: args.chart,
    };
    interrupt::on_request(|| output::note("Stopping after this frame."));

    if !is_headless {
        return run_in_window(choice, || {
            Ok(Box::new(StressApp::new(options, Box::new(reporter))?))
        });
    }
    let mut headless = (!args.sim_only)
        .then(|| Headless::open(&choice, args.picture.size(), options.art()))
        .transpose()?;
    let mut test = StressTest::start(options)?;
    let measured = measure(&mut test, headless.as_mut(), &mut reporter)
        .map_err(|failure| test.explain_failure(&failure));

    let adapter = headless.as_ref().map(|headless| &headless.adapter);
    let report = test.report(adapter, args.picture.size());
    let stopped = measured.as_ref().err().map(|error| format!("{error:#}"));
    reporter.finished(StressReport { stopped, ..report })?;
    measured?;
    headless
        .zip(args.picture.png)
        .map_or(Ok(()), |(headless, path)| save_png(&headless, &path))
}

/// A frame is one tick and one picture, until the GPU has finished it.
fn measure(
    test: &mut StressTest,
    mut headless: Option<&mut Headless>,
    reporter: &mut Reporter,
) -> Result<()> {
    while !test.is_done && reporter.interruption().is_none() {
        let start = Instant::now();
        test.trial.tick(None);
        let cost = match &mut headless {
            Some(headless) => headless.draw(&test.trial.game, &test.render_options())?,
            None => FrameCost::default(),
        };
        if let Some(step) = test.frame_done(start.elapsed(), cost)? {
            reporter.step_done(&step);
        }
    }
    Ok(())
}
