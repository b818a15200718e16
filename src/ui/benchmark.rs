//! The benchmark from the title screen: it takes the window over from the shell, and gives it back.

use std::time::Duration;

use anyhow::Result;

use super::{App, Input, Request, Shell, StressApp, WindowState};
use crate::{
    render::{Failure, FrameCost, Gpu, RenderOptions},
    scene::{Scene, Viewport},
};

pub struct ShellAndBenchmark {
    shell: Shell,
    running: Option<StressApp>,
    /// As the platform last told them, for a benchmark that starts later.
    viewport: Viewport,
    device: Option<(Gpu, bool)>,
}

impl ShellAndBenchmark {
    pub fn new(shell: Shell) -> Self {
        Self {
            shell,
            running: None,
            viewport: Viewport::usual(),
            device: None,
        }
    }

    fn front(&self) -> &dyn App {
        self.running.as_ref().map_or(&self.shell, |running| running)
    }

    /// Lets the one in front act, and then hands over if that is due.
    fn with_front<Answer>(&mut self, act: impl FnOnce(&mut dyn App) -> Answer) -> Answer {
        let answer = match &mut self.running {
            Some(running) => act(running),
            None => act(&mut self.shell),
        };
        if let Some(ended) = self.running.take_if(|running| running.has_ended()) {
            self.shell.end_benchmark(Ok(ended.report()));
        }
        match self
            .shell
            .begin_benchmark()
            .map(|options| StressApp::new(options, None))
        {
            Some(Ok(mut started)) => {
                if let Some((gpu, is_always_paced)) = &self.device {
                    started.device_ready(gpu, *is_always_paced);
                }
                started.resize(self.viewport);
                self.running = Some(started);
            }
            Some(Err(error)) => self.shell.end_benchmark(Err(error)),
            None => {}
        }
        answer
    }
}

impl App for ShellAndBenchmark {
    fn input(&mut self, input: Input) -> bool {
        if let (Some(_), &Input::Fullscreen(is_on)) = (&self.running, &input) {
            self.shell.input(Input::Fullscreen(is_on));
        }
        self.with_front(|app| app.input(input))
    }

    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.shell.resize(viewport);
        self.running
            .iter_mut()
            .for_each(|running| running.resize(viewport));
    }

    fn advance(&mut self, elapsed: Duration) {
        self.with_front(|app| app.advance(elapsed));
    }

    fn poll_interval(&self) -> Duration {
        self.front().poll_interval()
    }

    fn poll(&mut self) -> bool {
        self.with_front(|app| app.poll())
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        self.front().scene()
    }

    fn out_of_sight(&mut self) {
        self.with_front(|app| app.out_of_sight());
    }

    fn frame_drawn(&mut self, cost: FrameCost) {
        self.with_front(|app| app.frame_drawn(cost));
    }

    fn device_ready(&mut self, gpu: &Gpu, is_always_paced: bool) {
        self.device = Some((gpu.clone(), is_always_paced));
        self.shell.device_ready(gpu, is_always_paced);
        self.running
            .iter_mut()
            .for_each(|running| running.device_ready(gpu, is_always_paced));
    }

    fn device_gone(&mut self) {
        self.device = None;
        self.shell.device_gone();
        self.running.iter_mut().for_each(StressApp::device_gone);
    }

    fn device_failed(&mut self, failure: &Failure) -> bool {
        self.with_front(|app| app.device_failed(failure))
    }

    fn window_state(&self) -> WindowState {
        self.front().window_state()
    }

    fn take_requests(&mut self) -> Vec<Request> {
        self.with_front(|app| app.take_requests())
    }

    fn close(&mut self) -> Result<()> {
        self.shell.close()
    }
}
