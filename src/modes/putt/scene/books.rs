//! Putt's animations, as `assets/sheets/putt.toml` lists them.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::scene::{Flipbook, flipbooks};

pub static BOOKS: LazyLock<Books> = LazyLock::new(|| flipbooks("putt"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Books {
    pub peckish: Flipbook,
    pub hungry: Flipbook,
    pub starving: Flipbook,
    pub ravenous: Flipbook,
    pub chewing: Flipbook,
    pub content: Flipbook,
    pub roaring: Flipbook,
    pub grass: Flipbook,
    pub mud: Flipbook,
    pub ice: Flipbook,
    pub paving: Flipbook,
    pub planks: Flipbook,
    pub water: Flipbook,
    pub wall_tops: Flipbook,
    pub wall_faces: Flipbook,
    pub downhill: Flipbook,
    pub sweet: Flipbook,
    pub splash: Flipbook,
    pub wisp: Flipbook,
    pub gate_bar: Flipbook,
    pub gate_post: Flipbook,
    pub life_icon: Flipbook,
    pub ghost_icon: Flipbook,
    pub rough: Flipbook,
    pub tee: Flipbook,
    pub bumper: Flipbook,
    pub bumper_hit: Flipbook,
    pub grave: Flipbook,
}
