//! The real game's start, cut off after so many frames.

use std::time::Duration;

use anyhow::Result;

use crate::{
    cli,
    platform::{GraphicsChoice, run_in_window},
    render::{Failure, FrameCost, Gpu, RenderOptions},
    scene::{Scene, Viewport},
    ui::{App, Input, Opening, Request, Shell, WindowState},
};

struct FirstFrames {
    shell: Shell,
    left: u32,
}

pub fn first_frames(count: u32) -> Result<()> {
    run_in_window(GraphicsChoice::default(), || {
        let shell = Shell::new(cli::desktop_host(), Opening::Title(None))?;
        Ok(Box::new(FirstFrames { shell, left: count }))
    })
}

impl App for FirstFrames {
    fn frame_drawn(&mut self, _: FrameCost) {
        self.left = self.left.saturating_sub(1);
    }

    fn window_state(&self) -> WindowState {
        WindowState {
            quit: self.left == 0,
            ..self.shell.window_state()
        }
    }

    fn input(&mut self, input: Input) -> bool {
        self.shell.input(input)
    }

    fn resize(&mut self, viewport: Viewport) {
        self.shell.resize(viewport);
    }

    fn advance(&mut self, elapsed: Duration) {
        self.shell.advance(elapsed);
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        self.shell.scene()
    }

    fn device_ready(&mut self, gpu: &Gpu, is_always_paced: bool) {
        self.shell.device_ready(gpu, is_always_paced);
    }

    fn device_failed(&mut self, _: &Failure) -> bool {
        false
    }

    fn take_requests(&mut self) -> Vec<Request> {
        self.shell.take_requests()
    }

    fn close(&mut self) -> Result<()> {
        self.shell.close()
    }
}
