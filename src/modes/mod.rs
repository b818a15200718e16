//! The game's modes. Only the list here names one; the rest of the game sees a [`Mode`].

mod blast;
mod controls;
mod flood;
mod info;
mod limit;
mod mansion;
mod map;
mod maze;
mod mind;
mod putt;
mod report;
mod rooftops;
mod setup;
mod shared;
mod survival;

use anyhow::{Context, Result};

pub use controls::{Control, ControlScheme, Pointing, Steering};
pub use info::{LevelInfo, ModeInfo, Sequence};
pub use limit::Limit;
use limit::rule_tables;
pub use map::{MapSegment, MapView};
pub use mind::Mind;
pub use report::{
    BooReport, Observable, Outcome, PlayerReport, Report, Status, Summary, state_hash,
};
use setup::presets;
pub use setup::{Preset, Setup};
pub use shared::Shared;

use dyn_clone::DynClone;
use glam::IVec2;

use crate::{
    scene::{Rect, Scene, Viewport},
    sim::{Command, Scratch},
};

/// Programs rely on this order, so a new mode goes last.
pub const MODES: &[&ModeInfo] = &[
    &survival::INFO,
    &mansion::INFO,
    &maze::INFO,
    &rooftops::INFO,
    &putt::INFO,
    &blast::INFO,
    &flood::INFO,
];
/// What Enter on the title screen starts.
pub const MAIN_MODE: &ModeInfo = MODES[0];
/// The title screen's second entry.
pub const FEATURED_MODE: &ModeInfo = &flood::INFO;
/// What online rooms play, the usual one first. Each is [`Shared`].
pub const ROOM_MODES: &[&ModeInfo] = &[&blast::INFO, &mansion::INFO];
/// The swarm of `boo stress`. It is no game, so no menu lists it.
pub const STRESS: &ModeInfo = &survival::stress::INFO;
/// Where its `lights` scene finds walls.
pub const STRESS_WALLS: &ModeInfo = &mansion::INFO;

/// Every mode, with the title screen's two first.
pub fn in_menu_order() -> impl Iterator<Item = &'static ModeInfo> {
    let first = [MAIN_MODE, FEATURED_MODE];
    let is_later = move |mode: &&ModeInfo| first.iter().all(|it| it.name != mode.name);
    first
        .into_iter()
        .chain(MODES.iter().copied().filter(is_later))
}

pub fn find(name: &str) -> Result<&'static ModeInfo> {
    find_among(MODES, name, "there is no mode")
}

pub fn find_for_room(name: &str) -> Result<&'static ModeInfo> {
    find_among(ROOM_MODES, name, "rooms do not play")
}

fn find_among(modes: &[&'static ModeInfo], name: &str, refusal: &str) -> Result<&'static ModeInfo> {
    let is_it = |mode: &&ModeInfo| mode.name.eq_ignore_ascii_case(name.trim());
    modes.iter().copied().find(is_it).with_context(|| {
        let names: Vec<&str> = modes.iter().map(|mode| mode.name).collect();
        format!("{refusal} {name:?}; choose from: {}", names.join(", "))
    })
}

/// A game in progress: a plain value that only `step` changes.
pub trait Mode: Observable + DynClone + Send {
    /// Runs one tick, with one command per seat.
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch);
    fn scene<'a>(&'a self, scene: &mut Scene<'a>);
    /// The world position of the top left corner of a seat's picture, at the latest tick. Only
    /// [in a room](Shared::in_room) do the seats have different ones.
    fn camera(&self, seat: usize, viewport: &Viewport) -> IVec2;
    /// World pixels to a pixel of the picture. The scene and the events are in the picture's.
    fn zoom(&self) -> f32 {
        1.0
    }
    /// While the game waits for an answer: the places on the overlay that a click or a tap can
    /// choose, each with the command that does so. Enter then sends `ACTION`.
    fn answers(&self, _bounds: Rect) -> Vec<(Rect, Command)> {
        Vec::new()
    }
    /// Whether a stroke has been begun, which letting go or the next press would play.
    fn is_mid_stroke(&self) -> bool {
        false
    }
    /// What a bot would press, going only by what a player can see.
    fn bot(&self, player: usize, mind: &mut Mind) -> Command;
    /// A hash of the whole state.
    fn hash(&self) -> String;
    /// For the modes that rooms play.
    fn shared(&self) -> Option<&dyn Shared> {
        None
    }
}

dyn_clone::clone_trait_object!(Mode);
