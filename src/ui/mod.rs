//! Screens and menus. An [`App`] takes input and time and gives back scenes and wishes, and knows
//! nothing of the window or page that it runs in.

mod auto_culling;
mod auto_quality;
mod coach;
mod controls;
mod legend;
mod menu;
mod notices;
mod online_boards;
mod plan;
mod profile;
mod prompt;
mod run;
mod screens;
mod shell;
mod stress;
mod suspension;
#[cfg(test)]
mod tests;
mod viewer;
mod visit;

use std::time::Duration;

use anyhow::Result;
use glam::Vec2;

pub use run::Launch;
pub use shell::{Host, Opening, Shell};
pub use stress::{Listener, StressApp};

use crate::{
    files::Key,
    render::{AdapterSummary, Failure, FrameCost, RenderOptions},
    scene::{Scene, Viewport},
};

const RESTFUL_POLL: Duration = Duration::from_millis(250);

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
    fn frame_drawn(&mut self, _cost: FrameCost) {}
    fn device_ready(&mut self, _adapter: &AdapterSummary) {}
    /// Says whether to go on with a new device.
    fn device_failed(&mut self, failure: &Failure) -> bool;
    fn window_state(&self) -> WindowState;
    fn take_requests(&mut self) -> Vec<Request>;
    /// The last call.
    fn close(&mut self) -> Result<()>;
}

#[derive(Debug)]
pub enum Input {
    /// A key went down, or repeats because it is held.
    Press {
        key: Key,
        is_repeat: bool,
    },
    Release(Key),
    /// The character that the last press typed.
    Typed(char),
    /// The whole text of the page's own text field.
    #[allow(dead_code, reason = "only a page sends it")]
    TextEdited(String),
    /// `id` tells the pads apart.
    Pad {
        id: usize,
        event: PadEvent,
    },
    Pointer(Pointer),
    Focus(bool),
    /// The window went into fullscreen or out of it.
    Fullscreen(bool),
    /// From now on, sound may start.
    SoundAllowed,
    /// A file was dropped or picked.
    File {
        name: String,
        bytes: Result<Vec<u8>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Plugged,
    Press(Key),
    Release(Key),
    /// Each is zero at rest and at most 1 long.
    Sticks {
        left: Vec2,
        right: Vec2,
    },
    Unplugged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Which finger, or `None` for the mouse.
    pub finger: Option<u64>,
    pub phase: Phase,
    /// In screen pixels.
    pub pos: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Moved,
    Up,
    Cancelled,
}

/// What the player used last, which is what the prompts speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pad,
    Touch,
}

/// When the next frame is wanted, if no input comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    EveryFrame,
    After(Duration),
    Idle,
}

/// How the app wants its window to be.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowState {
    pub pace: Pace,
    pub vsync: bool,
    pub show_cursor: bool,
    pub quit: bool,
    /// The screen's name and facts about the game, which a page shows as attributes.
    pub facts: Vec<(&'static str, String)>,
    /// The text being edited and what it is, if a phone should show its keyboard.
    pub text_field: Option<(String, &'static str)>,
}

/// Something for the platform to do once.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Fullscreen(bool),
    /// Only a page is asked for the rest.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    PickFiles,
    Copy(String),
    ShowReport(String),
}
