//! The animations that `assets/sheets/rooftops.toml` describes.

use std::sync::LazyLock;

use glam::Vec2;
use serde::Deserialize;

use crate::scene::{self, Art, Flipbook, Frame, Sprite};

pub static BOOKS: LazyLock<Books> = LazyLock::new(|| scene::flipbooks("rooftops"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Books {
    pub idle: Flipbook,
    pub blink: Flipbook,
    pub run: Flipbook,
    pub skid: Flipbook,
    pub jump: Flipbook,
    pub fall: Flipbook,
    pub duck: Flipbook,
    pub throw: Flipbook,
    pub grow: Flipbook,
    pub dying: Flipbook,
    pub rat: Flipbook,
    pub rat_squashed: Flipbook,
    pub snail: Flipbook,
    pub shell: Flipbook,
    pub bat: Flipbook,
    pub imp: Flipbook,
    pub imp_squashed: Flipbook,
    pub boss_flying: Flipbook,
    pub boss_roaring: Flipbook,
    pub boss_swooping: Flipbook,
    pub boss_stone: Flipbook,
    pub boss_cracked: Flipbook,
    pub coin: Flipbook,
    pub sign: Flipbook,
    pub arrow: Flipbook,
    pub mushroom: Flipbook,
    pub flower: Flipbook,
    pub fireball: Flipbook,
    pub ember: Flipbook,
    pub moonstone: Flipbook,
    pub dust: Flipbook,
    pub ghost_faint: Flipbook,
    pub ghost_firm: Flipbook,
    pub lift: Flipbook,
    pub shard: Flipbook,
    pub lamp_dark: Flipbook,
    pub lamp_lit: Flipbook,
    pub princess_caged: Flipbook,
    pub princess_free: Flipbook,
    pub empty_block: Flipbook,
    pub icons: Flipbook,
    pub castle: Flipbook,
    pub town: Flipbook,
    pub moon: Flipbook,
    pub cloud: Flipbook,
    pub hall_wall: Flipbook,
    pub cellar_wall: Flipbook,
}

/// A frame with the middle of its bottom edge at `feet`.
pub fn standing(art: &Art, frame: Frame, feet: Vec2) -> Sprite {
    art.sprite(
        frame,
        feet - Vec2::Y * art.cell_size(frame.sheet).y as f32 / 2.0,
    )
}

/// The same, sunk into something by `depth_px` and cut off where it goes in.
pub fn sunk(art: &Art, frame: Frame, feet: Vec2, depth_px: u32) -> Sprite {
    let depth_px = depth_px.min(art.cell_size(frame.sheet).y);
    let mut sprite = standing(art, frame, feet + Vec2::Y * depth_px as f32);
    sprite.place[3] -= depth_px as i16;
    sprite.source[3] -= depth_px as i16;
    sprite
}
