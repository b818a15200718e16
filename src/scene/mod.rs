//! A frame as plain data. Modes and menus fill a [`Scene`] in, and the renderer draws it.

mod art;
mod draw;
mod far_swarm;
mod light;
pub mod looks;
pub mod medal;
mod overlay;
pub mod palette;
mod parade;
pub mod picture;
mod rect;
mod swarm_view;
mod tiles;
pub mod to_beat;
mod torch;
mod viewport;
mod walker;

use std::{collections::BTreeSet, sync::Arc};

use glam::{IVec2, Vec2};

pub use art::can_draw;
pub(crate) use art::mode_flipbooks;
pub use art::{
    Art, ArtOptions, Cells, Flipbook, Font, Frame, Sheet, SheetSources, Skin, compose, flipbooks,
};
pub use far_swarm::{FarLook, FarSwarm, Specks};
pub use light::{Lamp, Lighting};
pub use overlay::{Align, Overlay, Size, clock_text, counted, grouped_digits};
pub use parade::{Drawing, Parade};
pub use rect::Rect;
pub use swarm_view::{Pose, PoseRules, Poser, SwarmView};
pub use tiles::{Origin, place_hash};
pub use torch::{TorchView, blink, candlelight, flicker};
pub use viewport::{Display, Viewport};
pub use walker::FEET;

use crate::sim::{Flip, LevelArt};
use looks::Looks;
use palette::Colour;
use to_beat::ToBeat;

/// A rectangle of a sheet, and where it goes.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Left, top, width and height, in world or overlay pixels. The corner wraps around, so a
    /// world can be of any size.
    pub place: [i16; 4],
    /// Without one, the sprite is plain white.
    pub sheet: Option<Sheet>,
    /// Left, top, width and height in the sheet, which has a clear margin of one texel.
    pub source: [i16; 4],
    pub flip: Flip,
    pub tint: Colour,
}

impl Sprite {
    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    /// For sprites in the world, other than the ground.
    pub fn flipped(mut self, flip: Flip) -> Self {
        self.flip.across ^= flip.across;
        self.flip.down ^= flip.down;
        self.flip.diagonal ^= flip.diagonal;
        self
    }

    pub fn raised(mut self, px: f32) -> Self {
        self.place[1] = self.place[1].wrapping_sub(px.round() as i16);
        self
    }

    /// Left to right, if `across`.
    pub fn mirrored(mut self, across: bool) -> Self {
        self.flip.across ^= across;
        self
    }

    /// Makes a sprite in the world shine in its own colours, whatever light falls on it.
    pub fn glowing(mut self) -> Self {
        self.tint[3] = art::FULL_GLOW;
        self
    }
}

/// Where between and after the ticks a frame falls, and what it should leave out.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// From 0 at the tick before the latest to 1 at the latest.
    pub blend: f32,
    /// Ticks' worth of time since the game ended.
    pub overtime: u32,
    pub hud: bool,
    /// The player asked for no flashes.
    pub calm: bool,
}

impl Moment {
    pub const LATEST_TICK: Self = Self {
        blend: 1.0,
        overtime: 0,
        hud: true,
        calm: false,
    };
}

/// Who plays an online game. In a game on one device it is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seating<'a> {
    /// By seat.
    pub names: &'a [String],
    /// The seat of the player who sees this picture.
    pub own: Option<usize>,
    /// By seat: how far from their place to draw a player whose place was guessed wrong.
    pub smoothing: &'a [Vec2],
}

impl Seating<'_> {
    pub fn smoothing_of(&self, seat: usize) -> Vec2 {
        self.smoothing.get(seat).copied().unwrap_or_default()
    }
}

/// The world's layers are listed back to front.
pub struct Scene<'a> {
    pub art: &'a Art,
    /// What [`Sheet::Level`] is.
    pub level_art: Option<Arc<LevelArt>>,
    /// How many pixels have been drawn from it.
    pub level_art_px: f32,
    pub viewport: Viewport,
    pub moment: Moment,
    pub seating: Seating<'a>,
    pub looks: Looks,
    pub to_beat: Option<ToBeat>,
    /// Without one, the overlay lies on plain ink.
    pub has_world: bool,
    /// The world position of the picture's top left corner.
    pub camera: IVec2,
    /// Opaque, and never tinted, stretched or on top of each other.
    pub ground: Vec<Sprite>,
    /// Tiles and backdrops, which may have holes.
    pub scenery: Vec<Sprite>,
    /// Shapes that darken the ground.
    pub shadows: Vec<Sprite>,
    /// What lies on the ground, under the swarm.
    pub props: Vec<Sprite>,
    pub swarm: Option<SwarmView<'a>>,
    /// In place of `swarm`, with no shadows or glow.
    pub far_swarm: Option<FarSwarm<'a>>,
    pub actors: Vec<Sprite>,
    pub lighting: Lighting,
    pub parade: Option<Parade>,
    /// Drawn last, unlit, at the screen's own resolution.
    pub overlay: Overlay<'a>,
}

impl<'a> Scene<'a> {
    pub fn new(art: &'a Art, viewport: Viewport, moment: Moment) -> Self {
        Self {
            art,
            level_art: None,
            level_art_px: 0.0,
            viewport,
            moment,
            seating: Seating::default(),
            looks: Looks::default(),
            to_beat: None,
            has_world: true,
            camera: IVec2::ZERO,
            ground: Vec::new(),
            scenery: Vec::new(),
            shadows: Vec::new(),
            props: Vec::new(),
            swarm: None,
            far_swarm: None,
            actors: Vec::new(),
            lighting: Lighting::default(),
            parade: None,
            overlay: Overlay::new(art, viewport.overlay_bounds),
        }
    }

    pub fn sheet_sources(&self) -> SheetSources<'_> {
        SheetSources {
            art: self.art,
            level: self.level_art.as_deref(),
        }
    }

    /// Every sheet that it draws from.
    pub fn sheets(&self) -> BTreeSet<Sheet> {
        let layers = [
            &self.ground,
            &self.scenery,
            &self.shadows,
            &self.props,
            &self.actors,
        ];
        let sprites = layers.into_iter().flatten().chain(&self.overlay.sprites);
        let sprites = sprites.chain(self.parade.iter().flat_map(|parade| &parade.faces));
        let of_swarm = [Sheet::Boo, self.art.flipbooks.boo_shadow.nth(0).sheet];
        let mut sheets = BTreeSet::from_iter(self.swarm.iter().flat_map(|_| of_swarm));
        sheets.extend(self.any_swarm().map(|(_, sheet)| sheet));
        sheets.extend(sprites.filter_map(|sprite| sprite.sheet));
        sheets
    }
}
