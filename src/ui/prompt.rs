//! A line of words and key caps.

use glam::Vec2;

use crate::scene::{Align, Overlay, Size, palette};

const GAP_PX: f32 = 4.0;
const WORD_GAP_PX: f32 = 6.0;

#[derive(Default)]
pub struct Prompt(Vec<Piece>);

enum Piece {
    Words(String),
    Name(String),
    Key(String),
    Gap(f32),
}

impl Prompt {
    pub fn words(mut self, words: &str) -> Self {
        match self.0.last_mut() {
            Some(Piece::Words(before)) => *before = format!("{before} {words}"),
            _ => self.0.push(Piece::Words(words.to_owned())),
        }
        self
    }

    pub fn keys(mut self, labels: impl IntoIterator<Item = String>) -> Self {
        self.0.extend(labels.into_iter().map(Piece::Key));
        self
    }

    pub fn key(self, label: &str) -> Self {
        self.keys([label.to_owned()])
    }

    /// A word in the background, which says what the keys beside it do.
    pub fn name(mut self, name: &str) -> Self {
        self.0.push(Piece::Name(name.to_owned()));
        self
    }

    pub fn gap(mut self, width_px: f32) -> Self {
        self.0.push(Piece::Gap(width_px));
        self
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub fn width(&self, overlay: &Overlay) -> f32 {
        self.0
            .iter()
            .map(|piece| piece.width(overlay) + GAP_PX)
            .sum::<f32>()
            - GAP_PX
    }

    pub fn draw(&self, overlay: &mut Overlay, anchor: Vec2, align: Align) {
        let mut pen = anchor - Vec2::X * (self.width(overlay) * align.share()).round();
        for piece in &self.0 {
            let text = pen + Vec2::X * WORD_GAP_PX / 2.0;
            match piece {
                Piece::Words(words) => overlay.label(words, text, Align::Left, palette::TEXT),
                Piece::Name(name) => overlay.label(name, text, Align::Left, palette::DIM),
                Piece::Gap(_) => {}
                Piece::Key(label) => overlay.key_cap(label, pen, palette::ACCENT),
            }
            pen.x += piece.width(overlay) + GAP_PX;
        }
    }
}

impl Piece {
    fn width(&self, overlay: &Overlay) -> f32 {
        match self {
            Self::Gap(width_px) => *width_px,
            Self::Words(words) | Self::Name(words) => {
                overlay.width(words, Size::Small) + WORD_GAP_PX
            }
            Self::Key(label) => overlay.key_cap_width(label),
        }
    }
}
