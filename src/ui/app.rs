//! What a platform runs, and what that may ask of it.

use std::time::Duration;

use anyhow::Result;

use super::{Input, graphics::GraphicsWishes};
use crate::{
    render::{Failure, FrameCost, Gpu, RenderOptions},
    scene::{Scene, Viewport},
};

pub const RESTFUL_POLL: Duration = Duration::from_millis(250);

pub trait App {
    /// Says whether the picture may have changed.
    fn input(&mut self, input: Input) -> bool;
    fn resize(&mut self, viewport: Viewport);
    /// Called before each frame, with the time since the last.
    fn advance(&mut self, elapsed: Duration);
    /// How often to call [`App::poll`].
    fn poll_interval(&self) -> Duration {
        RESTFUL_POLL
    }
    /// Called whether or not frames are drawn. Says whether the picture may have changed.
    fn poll(&mut self) -> bool {
        false
    }
    fn scene(&self) -> (Scene<'_>, RenderOptions);
    /// The window is hidden or minimised, so the wait for the next frame says nothing of its cost.
    fn out_of_sight(&mut self) {}
    fn frame_drawn(&mut self, _cost: FrameCost) {}
    /// `is_always_paced` if the display's wait cannot be turned off, whatever is asked.
    fn device_ready(&mut self, _gpu: &Gpu, _is_always_paced: bool) {}
    /// Nothing may outlive its context or its display, so the app must let go of it now.
    fn device_gone(&mut self) {}
    /// Says whether to go on with a new device.
    fn device_failed(&mut self, failure: &Failure) -> bool;
    fn window_state(&self) -> WindowState;
    fn take_requests(&mut self) -> Vec<Request>;
    /// The last call.
    fn close(&mut self) -> Result<()>;
}

/// When the next frame is wanted, if no input comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedrawMode {
    EveryFrame,
    After(Duration),
    Idle,
}

/// How the app wants its window to be.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowState {
    pub redraw: RedrawMode,
    pub vsync: bool,
    /// `None` leaves the adapter as it is and the frames unlimited, as a benchmark and a page do.
    pub graphics: Option<GraphicsWishes>,
    pub show_cursor: bool,
    pub quit: bool,
    /// The screen's name and facts about the game, which a page shows as attributes.
    pub facts: Vec<(&'static str, String)>,
    /// The text being edited and what it is, which calls up a phone's keyboard or an input method.
    pub text_field: Option<(String, &'static str)>,
}

/// Something for the platform to do once.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Fullscreen(bool),
    PickFiles,
    PickFolder,
    /// Only a page is asked for the rest.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    Copy(String),
    /// A link to this page, with this query.
    CopyLink(String),
    /// Unless it `opens` the report, it only keeps one that is open up to date.
    ShowReport {
        json: String,
        opens: bool,
    },
}
