//! Text, panels and icons over the picture.

use glam::Vec2;

use super::{
    Art, Frame, Rect, Sprite,
    art::Font,
    palette::{self, Colour},
};
use crate::sim::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of a line lies left of its anchor.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

const KEY_CAP_HEIGHT: f32 = 24.0;

pub struct Overlay<'a> {
    pub art: &'a Art,
    pub bounds: Rect,
    /// For a game that asks a question, in the words of the player's device.
    pub how_to_choose: &'static str,
    /// Where prompts go if the field reaches the bottom of the screen and has room beside it.
    pub aside: Option<Rect>,
    pub sprites: Vec<Sprite>,
}

impl<'a> Overlay<'a> {
    pub fn new(art: &'a Art, bounds: Rect) -> Self {
        Self {
            art,
            bounds,
            how_to_choose: "Move, then press Enter. Or click one",
            aside: None,
            sprites: Vec::new(),
        }
    }

    /// As on a phone that is held upright.
    pub fn is_narrow(&self) -> bool {
        self.bounds.size().x < 640.0
    }

    fn font(&self, size: Size) -> Font<'a> {
        match size {
            Size::Small => Font::small(self.art),
            Size::Large => Font::large(self.art),
        }
    }

    pub fn width(&self, text: &str, size: Size) -> f32 {
        self.font(size).width(text)
    }

    /// `anchor` is level with the middle of the capitals.
    pub fn text(&mut self, text: &str, anchor: Vec2, align: Align, size: Size, colour: Colour) {
        let font = self.font(size);
        let start = (anchor - Vec2::X * font.width(text) * align.share()).round();
        let shadow = palette::faded(palette::INK, f32::from(colour[3]) / 255.0);
        for (offset, tint) in [(Vec2::new(1.0, 2.0), shadow), (Vec2::ZERO, colour)] {
            let glyphs = font.lay_out(text, start + offset);
            self.sprites.extend(glyphs.map(|glyph| glyph.tinted(tint)));
        }
    }

    /// Small text, the common case.
    pub fn label(&mut self, text: &str, anchor: Vec2, align: Align, colour: Colour) {
        self.text(text, anchor, align, Size::Small, colour);
    }

    pub fn centred(&mut self, text: &str, centre: Vec2, colour: Colour) {
        self.text(text, centre, Align::Centre, Size::Small, colour);
    }

    /// Small text, from `pen` down. Says where the next line would go.
    pub fn lines(
        &mut self,
        lines: &[String],
        mut pen: Vec2,
        align: Align,
        step_px: f32,
        colour: Colour,
    ) -> Vec2 {
        for line in lines {
            self.label(line, pen, align, colour);
            pen.y += step_px;
        }
        pen
    }

    /// Large text, centred.
    pub fn heading(&mut self, text: &str, centre: Vec2, colour: Colour) {
        self.text(text, centre, Align::Centre, Size::Large, colour);
    }

    /// The width of the longest of these lines of small text.
    pub fn widest(&self, lines: &[String]) -> f32 {
        let widths = lines.iter().map(|line| self.width(line, Size::Small));
        widths.fold(0.0, f32::max)
    }

    /// Breaks small text into lines of at most `width`, between words where it can.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for character in text.chars() {
            line.push(character);
            if self.width(line.trim_end(), Size::Small) > width && line.chars().count() > 1 {
                let after_word = line.trim_end().rfind(' ').map(|space| space + 1);
                let rest = line.split_off(after_word.unwrap_or(line.len() - character.len_utf8()));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
        lines
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.sprites.push(self.art.solid(rect).tinted(colour));
    }

    /// Covers the whole screen, the bars around the picture included.
    pub fn veil(&mut self, opacity: f32) {
        let everywhere = self.bounds.shrunk(-4000.0);
        self.fill(everywhere, palette::faded(palette::INK, opacity));
    }

    /// Makes the sprites from index `first` on more transparent.
    pub fn fade(&mut self, first: usize, opacity: f32) {
        for sprite in &mut self.sprites[first..] {
            sprite.tint[3] = (f32::from(sprite.tint[3]) * opacity) as u8;
        }
    }

    /// The rectangle around the sprites from index `first` on, if there are any.
    pub fn extent(&self, first: usize) -> Option<Rect> {
        let rects = self.sprites[first..].iter().map(|sprite| {
            let [x, y, width, height] = sprite.place.map(f32::from);
            Rect::new(Vec2::new(x, y), Vec2::new(width, height))
        });
        rects.reduce(|all, rect| Rect {
            min: all.min.min(rect.min),
            max: all.max.max(rect.max),
        })
    }

    /// Fades what was drawn along the top from index `first` on, as a player at the height `y`
    /// comes near, so that it hides nothing that matters.
    pub fn make_way(&mut self, first: usize, y: f32, within_px: f32) {
        let opacity = (y - self.bounds.min.y) / within_px;
        self.fade(first, opacity.clamp(0.35, 1.0));
    }

    /// A bar in ten parts, filled to a `level` from 0 to 1.
    pub fn meter(&mut self, rect: Rect, level: f32, filled: Colour, empty: Colour) {
        self.fill(rect, empty);
        self.fill(rect.left_part(level), filled);
        for tenth in 1..10 {
            let left = rect.left_part(tenth as f32 / 10.0).max.x - 1.0;
            let gap = Rect::new(rect.min.with_x(left), rect.size().with_x(2.0));
            self.fill(gap, palette::INK);
        }
    }

    pub fn icon(&mut self, frame: Frame, centre: Vec2, tint: Colour) {
        self.sprites
            .push(self.art.sprite(frame, centre).tinted(tint));
    }

    pub fn panel(&mut self, rect: Rect) {
        self.nine_slice(self.art.flipbooks.panel.nth(0), 16, rect);
    }

    pub fn key_cap_width(&self, label: &str) -> f32 {
        (self.width(label, Size::Small) + 14.0).max(KEY_CAP_HEIGHT)
    }

    /// Draws a key with the middle of its left side at `left`.
    pub fn key_cap(&mut self, label: &str, left: Vec2, colour: Colour) {
        let size = Vec2::new(self.key_cap_width(label), KEY_CAP_HEIGHT);
        let rect = Rect::new(left - Vec2::Y * (KEY_CAP_HEIGHT / 2.0 - 1.0), size);
        self.nine_slice(self.art.flipbooks.key_cap.nth(0), 8, rect);
        self.centred(label, Vec2::new(rect.centre().x, left.y), colour);
    }

    /// Stretches a picture of 3x3 squares over `rect`, keeping the corners as they are.
    fn nine_slice(&mut self, frame: Frame, corner: i16, rect: Rect) {
        let inner = rect.shrunk(f32::from(corner));
        let cuts = [rect.min, inner.min, inner.max, rect.max];
        for row in 0..3 {
            for column in 0..3 {
                let piece = Rect {
                    min: Vec2::new(cuts[column].x, cuts[row].y),
                    max: Vec2::new(cuts[column + 1].x, cuts[row + 1].y),
                };
                let part = [column as i16, row as i16, 1, 1].map(|squares| squares * corner);
                self.sprites.push(self.art.piece(frame, part, piece));
            }
        }
    }
}

/// Ticks as minutes, seconds and tenths: `1:05.3`.
pub fn clock_text(ticks: u64) -> String {
    let tenths = ticks / u64::from(TICKS_PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// `1,234,567`.
pub fn grouped_digits(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped_digits(number / 1000), number % 1000),
    }
}

/// `1 round`, or `1,200 rounds`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        many => format!("{} {noun}s", grouped_digits(many)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_counts_read_as_people_write_them() {
        assert_eq!(clock_text(0), "0:00.0");
        assert_eq!(clock_text(65 * 60 + 20), "1:05.3");
        assert_eq!(grouped_digits(999), "999");
        assert_eq!(grouped_digits(16_000_050), "16,000,050");
    }

    #[test]
    fn wrapping_loses_nothing_and_no_line_overflows() {
        let overlay = Overlay::new(Art::built_in(), Rect::default());
        let text =
            "Could not save to /a/very/long/path/with/no/spaces/in/it/é/scores.json: it is full";
        let lines = overlay.wrap(text, 200.0);
        assert!(
            lines
                .iter()
                .all(|line| overlay.width(line, Size::Small) <= 200.0)
        );
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
