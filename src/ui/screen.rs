//! A screen owns its state, takes [`Event`]s, and says what should happen [`Next`]. The shell
//! keeps a stack of them, and only the top one is drawn or hears anything.

use anyhow::Result;
use glam::Vec2;

use super::{Phase, context::Context, menu::Nav};
use crate::{
    files::{Action, Board, Key, KeySet, Replay, Score, Suspended},
    play::{Game, Launch, Room, Run},
    scene::{Overlay, Rect, looks::Looks},
};

const SLIDE_PX: f32 = 14.0;

pub trait Screen {
    fn id(&self) -> ScreenId;
    /// An error becomes a notice, and the screen stays.
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<Next>;
    /// `remaining` is how much of its entrance the screen has yet to make, from 1 to 0.
    fn draw(&self, overlay: &mut Overlay, remaining: f32, cx: &Context);
    fn needs(&self, _cx: &Context) -> Needs {
        Needs::default()
    }
    /// A game of its own to show behind it, in place of the session's.
    fn backdrop(&self) -> Option<(&Game, Looks)> {
        None
    }
    /// Where its buttons are, which notices keep clear of.
    fn buttons(&self, _cx: &Context) -> Option<Rect> {
        None
    }
    #[cfg(test)]
    fn menu(&self, _cx: &Context) -> Option<super::menu::Menu<()>> {
        None
    }
}

/// All that it takes to open a screen, so that no screen need know another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScreenId {
    Title,
    Modes,
    /// The page of the mode with this name.
    Mode(&'static str),
    /// Its daily challenge, for so many players.
    Daily(&'static str, usize),
    Medals(&'static str),
    Looks,
    /// The suspended games of this mode, or of all.
    Suspended(Option<&'static str>),
    /// The wait for one of them, with its mode.
    Resuming(&'static str, Suspended),
    /// The ways into a room of this mode.
    Online(&'static str),
    Lobby,
    Playing,
    Paused,
    /// The question before a run is thrown away.
    GivingUp(Afterwards),
    Over,
    /// The wait while the end of the run is made into a GIF.
    Gif,
    TextEntry(Field),
    Scores(Board),
    /// One of the player's own.
    Score(Score),
    Replay,
    Options(Section),
    Benchmark,
    BenchmarkResult,
    /// Waiting for the key to bind.
    Rebinding(KeySet, Action),
}

impl ScreenId {
    /// Whether a game started from here returns here. Other screens close when it starts.
    pub fn is_home(&self) -> bool {
        matches!(
            self,
            Self::Title | Self::Modes | Self::Mode(_) | Self::Online(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    All,
    Sound,
    Picture,
    Comfort,
    Controls,
    /// With the number of its tab.
    Keys(usize),
}

/// What follows a run that is left before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterwards {
    Retry,
    Home,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    ScoreName(Score),
    /// The same, and then the score goes to the server.
    SenderName(Score),
    PlayerName,
    /// Each with the mode for a room that is new.
    RoomCode(&'static str),
    Server(&'static str),
}

pub enum Event {
    /// With what it means in a menu, if anything.
    Key(Key, Option<Nav>),
    Stick(Nav),
    Pointer(PointerEvent),
    Typed(char),
    /// Text from the clipboard, or that an input method has finished.
    Inserted(String),
    /// What an input method has so far.
    Composing(String),
    /// The whole text of the page's own text field.
    TextEdited(String),
    /// Move to this row of the menu.
    Select(usize),
    /// The player has gone: to another window, or for a pad that has come unplugged.
    Interrupted,
    /// Once a frame, after the session's ticks.
    Frame,
    /// Time to look for an answer from the network, whether or not frames are drawn.
    Poll,
    /// The game is about to quit.
    Closing,
}

impl Event {
    pub fn nav(&self) -> Option<Nav> {
        match *self {
            Self::Key(_, nav) => nav,
            Self::Stick(nav) => Some(nav),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct PointerEvent {
    /// In overlay pixels.
    pub pos: Vec2,
    pub phase: Phase,
    pub is_finger: bool,
    /// It went down on this screen, and is no leftover from the one before.
    pub is_held: bool,
}

impl PointerEvent {
    pub fn is_click(self) -> bool {
        self.is_held && self.phase == Phase::Up
    }
}

pub enum Next {
    Stay,
    /// Stay, with a picture that has changed though no key was pressed.
    Redraw,
    /// Stay, and make the screen's entrance now.
    Reveal,
    Select(usize),
    Push(ScreenId),
    Pop,
    /// With the first row selected, which is what Enter should do next.
    PopAndReset,
    Play(Box<Launch>),
    /// A suspended run has caught up.
    Resume(Box<Run>),
    Retry,
    Suspend(Afterwards),
    Watch(Box<Replay>),
    Join(Box<Room>),
    /// Leaves the run or the room, for the menu that it was started from.
    Home,
    Quit,
}

/// What the top screen needs of the shell for now.
#[derive(Default)]
pub struct Needs {
    /// The session's ticks run. A room's game goes on without being asked.
    pub ticks: bool,
    /// It is not drawn yet and takes no click, so that the end of a game can be seen.
    pub hiding: bool,
    pub every_frame: bool,
    pub quick_polls: bool,
    /// The text being edited and what it is, for the system's keyboard and input method.
    pub text_field: Option<(String, &'static str)>,
}

impl Needs {
    pub fn hiding_if(hiding: bool) -> Self {
        Self {
            hiding,
            ..Self::ticks_if(hiding)
        }
    }

    pub fn ticks_if(ticks: bool) -> Self {
        Self {
            ticks,
            ..Self::default()
        }
    }
}

/// Draws a panel on its way into place.
pub fn slide_in(overlay: &mut Overlay, remaining: f32, draw: impl FnOnce(&mut Overlay)) {
    let first = overlay.sprites.len();
    draw(overlay);
    for sprite in &mut overlay.sprites[first..] {
        sprite.place[1] += (remaining * remaining * SLIDE_PX) as i16;
    }
    overlay.fade(first, 1.0 - remaining * remaining * 0.7);
}
