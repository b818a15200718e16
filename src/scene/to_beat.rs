//! The score that a player is trying to beat, as a HUD shows it.

use glam::Vec2;

use super::{Scene, palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToBeat {
    pub score: u64,
}

impl Scene<'_> {
    /// One line of small text, centred on `centre`. `as_text` writes a score as the mode does.
    pub fn show_to_beat(&mut self, _score: u64, centre: Vec2, as_text: fn(u64) -> String) {
        if let Some(to_beat) = self.to_beat {
            let text = format!("Best {}", as_text(to_beat.score));
            self.overlay.centred(&text, centre, palette::DIM);
        }
    }
}
