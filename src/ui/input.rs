//! What a platform tells an app.

use glam::Vec2;

use crate::files::{Bundle, Key};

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
    /// Text from the clipboard, or that an input method has finished.
    Inserted(String),
    /// What an input method has so far.
    Composing(String),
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
    /// Another tab has saved. That can reach this one after the focus does.
    #[allow(dead_code, reason = "only a page sends it")]
    SavedElsewhere,
    /// From now on, sound may start.
    SoundAllowed,
    /// All that was dropped or picked at once.
    Files(Box<Bundle>),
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
