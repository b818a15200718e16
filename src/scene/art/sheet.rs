//! The names and shapes of the sprite sheets.

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use image::{DynamicImage, RgbaImage, buffer::ConvertBuffer};
use serde::Deserialize;

use super::{
    catalogue::{Finish, LISTED},
    shrunk_sizes::{FULL_SIZE_PX, SHRUNK_WIDTHS_PX, shrunk_cell},
};
use crate::{assets, scene::picture};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub enum Sheet {
    Boo,
    Room,
    Mario,
    Effects,
    Font,
    FontLarge,
    Logo,
    Ui,
    RoomMoonlight,
    FontExtra,
    FontDoubled,
    FontExtraDoubled,
    /// A mode's own, by its place in the catalogue.
    Listed(u16),
    /// The boos from afar, by its place in [`SHRUNK_WIDTHS_PX`].
    ShrunkBoo(u8),
    /// The pictures that the level brought. The scene holds them, and [`Art`](super::Art) does not.
    Level,
}

const COMMON: [(Sheet, &str, Finish); 12] = [
    (Sheet::Boo, "boo", Finish::Foe),
    (Sheet::Room, "room", Finish::Surface),
    (Sheet::Mario, "mario", Finish::Hero),
    (Sheet::Effects, "effects", Finish::Flat),
    (Sheet::Font, "font", Finish::Overlay),
    (Sheet::FontLarge, "font-large", Finish::Overlay),
    (Sheet::Logo, "logo", Finish::Overlay),
    (Sheet::Ui, "ui", Finish::Overlay),
    (Sheet::RoomMoonlight, "room-moonlight", Finish::Moonlight),
    (Sheet::FontExtra, "font-extra", Finish::Overlay),
    (Sheet::FontDoubled, "font-doubled", Finish::Overlay),
    (
        Sheet::FontExtraDoubled,
        "font-extra-doubled",
        Finish::Overlay,
    ),
];

impl TryFrom<String> for Sheet {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        Self::named(&name).with_context(|| format!("there is no sheet {name}"))
    }
}

impl Sheet {
    /// The boos that are nearest to this width. `None` if they would be too small to have a shape.
    pub fn of_boos(width_px: f32) -> Option<Self> {
        let shrunk = (0..).map(Self::ShrunkBoo).zip(SHRUNK_WIDTHS_PX);
        let mut sheets = [(Self::Boo, FULL_SIZE_PX.x)].into_iter().chain(shrunk);
        let found = sheets.find(|&(_, width)| width_px > 0.9 * width as f32);
        found.map(|(sheet, _)| sheet)
    }

    /// Those that have a file, and so can be in a skin.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::in_order().filter(|sheet| sheet.original().is_none())
    }

    pub(super) fn in_order() -> impl Iterator<Item = Self> {
        let common = COMMON.into_iter().map(|(sheet, ..)| sheet);
        let shrunk = (0..SHRUNK_WIDTHS_PX.len() as u8).map(Self::ShrunkBoo);
        common
            .chain((0..LISTED.len() as u16).map(Self::Listed))
            .chain(shrunk)
    }

    /// For a sheet with no file, the one that it is made from.
    pub(super) fn original(self) -> Option<Self> {
        match self {
            Self::FontDoubled => Some(Self::Font),
            Self::FontExtraDoubled => Some(Self::FontExtra),
            Self::ShrunkBoo(_) => Some(Self::Boo),
            _ => None,
        }
    }

    /// Its place in [`Sheet::in_order`].
    pub fn index(self) -> usize {
        match self {
            Self::Listed(nth) => COMMON.len() + usize::from(nth),
            Self::ShrunkBoo(nth) => COMMON.len() + LISTED.len() + usize::from(nth),
            _ => COMMON.iter().take_while(|entry| entry.0 != self).count(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Listed(nth) => &LISTED[usize::from(nth)].0,
            Self::ShrunkBoo(_) => "boo-shrunk",
            Self::Level => "level",
            _ => COMMON[self.index()].1,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|sheet| sheet.name().eq_ignore_ascii_case(name))
    }

    pub fn file_name(self) -> String {
        format!("{}.png", self.name())
    }

    pub fn from_file_name(name: &str) -> Option<Self> {
        Self::named(name.to_lowercase().strip_suffix(".png")?)
    }

    pub fn built_in_png(self) -> &'static [u8] {
        assets::file(&format!("sprites/{}", self.file_name())).unwrap_or_default()
    }

    pub(super) fn finish(self) -> Finish {
        match self {
            Self::Listed(nth) => LISTED[usize::from(nth)].1.finish,
            Self::ShrunkBoo(_) => Self::Boo.finish(),
            Self::Level => Finish::Surface,
            _ => COMMON[self.index()].2,
        }
    }

    pub(super) fn glow(self) -> f32 {
        match self {
            // Enough that a boo in the dark is a dim shape, and no more.
            Self::Boo => 0.028,
            // Seen from behind, he would be dimmer than the boos in his halo.
            Self::Mario => 0.14,
            Self::Listed(nth) => LISTED[usize::from(nth)].1.glow,
            _ => 0.0,
        }
    }

    pub(super) fn moonlight(self) -> Option<Self> {
        Self::named(&format!("{}-moonlight", self.name()))
    }

    /// Columns and rows of cells.
    #[inline]
    pub fn grid(self) -> UVec2 {
        match self {
            Self::Boo | Self::ShrunkBoo(_) => uvec2(8, 12),
            Self::Mario => uvec2(10, 9),
            Self::Effects => uvec2(8, 6),
            Self::Font | Self::FontDoubled => uvec2(16, 12),
            Self::FontExtra | Self::FontExtraDoubled => uvec2(32, 11),
            Self::FontLarge => uvec2(16, 6),
            Self::Ui => uvec2(8, 1),
            Self::Room | Self::RoomMoonlight | Self::Logo | Self::Level => UVec2::ONE,
            Self::Listed(nth) => LISTED[usize::from(nth)].1.grid,
        }
    }

    pub(super) fn built_in(self) -> RgbaImage {
        let image = image::load_from_memory(self.built_in_png());
        // `into_rgba8` would go through colour spaces, at several times the cost.
        match image.expect("the built-in sheets are valid") {
            DynamicImage::ImageRgb8(image) => image.convert(),
            DynamicImage::ImageLuma8(image) => image.convert(),
            other => other.into_rgba8(),
        }
    }

    pub(super) fn built_in_size(self) -> UVec2 {
        if let Self::ShrunkBoo(nth) = self {
            return shrunk_cell(nth) * self.grid();
        }
        if let Some(original) = self.original() {
            return 2 * original.built_in_size();
        }
        picture::size_of(self.built_in_png()).expect("the built-in sheets are valid")
    }
}
