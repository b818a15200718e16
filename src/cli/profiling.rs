//! `--trace` and `--capture`, for looking into a stress test with Perfetto and RenderDoc.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::{Context, Result};
use tracing::{Metadata, subscriber::DefaultGuard};
use tracing_chrome::{ChromeLayerBuilder, FlushGuard};
use tracing_subscriber::{filter::dynamic_filter_fn, layer, prelude::*};

use super::output;
use crate::{
    files::disk::{self, AtomicFile},
    render::Capturer,
    scene::grouped_digits,
};

/// Some 10,000 frames, in under 50 MB.
const MOST_SPANS: usize = 200_000;

#[derive(clap::Args)]
pub struct ProfilingArgs {
    /// Save where the CPU's time went, as a trace that ui.perfetto.dev opens
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save one more frame as a RenderDoc capture; run it under `renderdoccmd capture`
    #[arg(long, value_name = "FILE", conflicts_with = "sim_only")]
    pub capture: Option<PathBuf>,
}

impl ProfilingArgs {
    /// Traces this thread from now on. It fails at once if a capture cannot be made.
    pub fn start(&self) -> Result<Profiler> {
        const NO_RENDERDOC: &str = "--capture needs RenderDoc, on Linux or Windows; \
            run it as `renderdoccmd capture --wait-for-exit boo stress ...`";
        let capture = |path| Capturer::find().context(NO_RENDERDOC).map(|it| (it, path));
        let trace = |path| Trace::start(path, MOST_SPANS);
        Ok(Profiler {
            capture: self.capture.clone().map(capture).transpose()?,
            trace: self.trace.clone().map(trace).transpose()?,
        })
    }
}

pub struct Profiler {
    capture: Option<(Capturer, PathBuf)>,
    trace: Option<Trace>,
}

impl Profiler {
    /// With `--capture`, calls `draw` for one frame and saves that. Otherwise it does nothing.
    pub fn capture(&mut self, draw: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some((mut capturer, path)) = self.capture.take() else {
            return Ok(());
        };
        let mut output = AtomicFile::create(&path)?;
        capturer.capture(&mut output.file, draw)?;
        output.commit()
    }

    /// Saves the trace. Without this, its file is left as it was.
    pub fn finish(self) -> Result<()> {
        self.trace.map_or(Ok(()), Trace::finish)
    }
}

struct Trace {
    subscriber: DefaultGuard,
    writer: FlushGuard,
    output: AtomicFile,
    path: PathBuf,
    failure: Arc<OnceLock<io::Error>>,
    spans: Arc<AtomicUsize>,
    most_spans: usize,
}

impl Trace {
    fn start(path: PathBuf, most_spans: usize) -> Result<Self> {
        let output = AtomicFile::create(&path)?;
        let file = output.file.try_clone();
        let file = file.with_context(disk::cannot("write", &path))?;
        let (failure, spans) = (Arc::default(), Arc::<AtomicUsize>::default());
        let (chrome, writer) = ChromeLayerBuilder::new()
            .writer(QuietFile(file, Arc::clone(&failure)))
            .include_locations(false)
            .build();
        let counted = spans.clone();
        let is_wanted = move |metadata: &Metadata, _: &layer::Context<_>| {
            metadata.is_span() && counted.fetch_add(1, Ordering::Relaxed) < most_spans
        };
        let subscriber = tracing_subscriber::registry()
            .with(chrome.with_filter(dynamic_filter_fn(is_wanted)))
            .with(output::library_logs().ok().flatten());
        Ok(Self {
            subscriber: tracing::subscriber::set_default(subscriber),
            writer,
            output,
            path,
            failure,
            spans,
            most_spans,
        })
    }

    fn finish(self) -> Result<()> {
        drop((self.subscriber, self.writer));
        if let Some(error) = Arc::into_inner(self.failure).and_then(OnceLock::into_inner) {
            return Err(error).with_context(disk::cannot("write", &self.path));
        }
        if self.spans.load(Ordering::Relaxed) > self.most_spans {
            let most = grouped_digits(self.most_spans as u64);
            output::note(format_args!("The trace holds the first {most} spans."));
        }
        self.output.commit()
    }
}

/// Keeps its first error for later, since `tracing_chrome` would panic at it.
struct QuietFile(File, Arc<OnceLock<io::Error>>);

impl Write for QuietFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(error) = self.0.write_all(bytes) {
            self.1.get_or_init(|| error);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{
        files::rules,
        modes::STRESS,
        play::Game,
        render::{Offscreen, Quality, RenderOptions, span, tests::shared_gpu},
        scene::{Art, Moment, Scene, Viewport},
        sim::Command,
    };

    /// The name of each span after those around it, as in `draw/submit`.
    fn spans_in(path: &Path) -> Vec<String> {
        let file = std::fs::read(path).unwrap();
        let events: Vec<serde_json::Value> = serde_json::from_slice(&file).unwrap();
        let (mut open, mut spans) = (Vec::new(), Vec::new());
        for event in &events {
            let name = event["name"].as_str().unwrap();
            if event["ph"] == "B" {
                open.push(name);
                spans.push(open.join("/"));
            } else if event["ph"] == "E" {
                assert_eq!(open.pop(), Some(name));
            }
        }
        assert!(open.is_empty());
        spans
    }

    /// One test, since `tracing` decides for all threads at once which spans anybody wants.
    #[test]
    fn a_trace_has_each_part_of_a_frame_up_to_its_limit_and_is_saved_only_when_whole() {
        // No other test draws meanwhile.
        let (gpu, folder) = (shared_gpu(), tempfile::tempdir().unwrap());
        let (path, viewport) = (folder.path().join("trace.json"), Viewport::usual());
        let mut game = Game::start(rules::preset(STRESS, "stress", 1).unwrap()).unwrap();
        let mut offscreen = Offscreen::new(gpu.clone(), viewport.screen).unwrap();
        let mut play_frame = || {
            game.step(&[Command::default()]);
            let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
            game.draw(&mut scene);
            (offscreen.draw(&scene, &RenderOptions::at(Quality::Low))).unwrap();
        };
        play_frame();

        let trace = Trace::start(path.clone(), MOST_SPANS).unwrap();
        play_frame();
        trace.finish().unwrap();
        let spans = spans_in(&path);
        let parts = [
            "tick",
            "scene",
            "draw/shortcuts/culling",
            "draw/sprites",
            "draw/lighting",
            "draw/submit",
            "wait for the GPU",
        ];
        for part in parts {
            assert!(spans.iter().any(|span| span == part), "{part} in {spans:?}");
        }

        drop(Trace::start(path.clone(), MOST_SPANS).unwrap());
        assert_eq!(spans_in(&path), spans);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);

        let trace = Trace::start(path.clone(), 2).unwrap();
        {
            span!("frame");
            play_frame();
        }
        trace.finish().unwrap();
        assert_eq!(spans_in(&path), ["frame", "frame/tick"]);
    }

    #[test]
    fn a_capture_without_renderdoc_is_refused_before_any_work() {
        let args = ProfilingArgs {
            capture: Some("frame.rdc".into()),
            trace: None,
        };
        let error = args.start().err().unwrap();
        assert!(error.to_string().contains("renderdoccmd capture"));
    }
}
