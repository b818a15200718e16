//! The score that a player is trying to beat, as a HUD shows it, and the moment of passing it.

use glam::{Vec2, vec2};

use super::{
    Align, Overlay, Rect, Scene, Size,
    medal::MEDALS,
    palette::{self, Colour},
};
use crate::sim::{TICKS_PER_SECOND, scramble};

/// For how long a mark that has been passed stays on show, if there is another.
pub const CHEER_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
const SPARK_TICKS: u32 = TICKS_PER_SECOND;
const SPARKS: u32 = 36;
const ICON_PX: f32 = 22.0;
/// From this share of the mark on, its text is bright.
const NEAR: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Best,
    /// Someone else's score.
    Challenge,
    /// With its place in [`MEDALS`].
    Medal(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToBeat {
    pub mark: Mark,
    pub score: u64,
    /// How many ticks ago it was passed.
    pub passed_ticks: Option<u32>,
}

impl ToBeat {
    pub fn text(&self, as_text: fn(u64) -> String) -> String {
        let score = as_text(self.score);
        match (self.mark, self.passed_ticks) {
            (Mark::Best, None) => format!("Best {score}"),
            (Mark::Best, Some(_)) => "New best!".to_owned(),
            (Mark::Challenge, None) => format!("Beat {score}"),
            (Mark::Challenge, Some(_)) => format!("You beat {score}!"),
            (Mark::Medal(medal), None) => format!("{} {score}", MEDALS[medal]),
            (Mark::Medal(medal), Some(_)) => format!("{}!", MEDALS[medal]),
        }
    }
}

impl Scene<'_> {
    /// The room that [`Scene::show_to_beat`] takes across.
    pub fn to_beat_width(&self, as_text: fn(u64) -> String) -> f32 {
        self.to_beat.map_or(0.0, |to_beat| {
            ICON_PX + self.overlay.width(&to_beat.text(as_text), Size::Small)
        })
    }

    /// One line of small text, centred on `centre`. `as_text` writes a score as the mode does.
    /// It shows once a frame: for a HUD that does not call this, the shell does.
    pub fn show_to_beat(&mut self, score: u64, centre: Vec2, as_text: fn(u64) -> String) {
        let width = self.to_beat_width(as_text);
        let Some(to_beat) = self.to_beat.take() else {
            return;
        };
        let (overlay, line) = (&mut self.overlay, Rect::around(centre, vec2(width, 20.0)));
        let colour = match to_beat.passed_ticks {
            Some(ticks) => cheer(overlay, line, ticks),
            None if score as f32 >= NEAR * to_beat.score as f32 => palette::TEXT,
            None => palette::DIM,
        };
        let icon = centre.with_x(line.min.x + 8.0);
        match to_beat.mark {
            Mark::Medal(medal) => overlay.medal(medal, icon, Size::Small),
            _ => overlay.icon(
                overlay.art.flipbooks.trophy_icon.nth(0),
                icon,
                palette::WHITE,
            ),
        }
        let left = centre.with_x(line.min.x + ICON_PX);
        overlay.label(&to_beat.text(as_text), left, Align::Left, colour);
    }
}

/// A gold ribbon unrolls behind the line, and throws sparks. Gives the colour for the text on it.
fn cheer(overlay: &mut Overlay, line: Rect, ticks: u32) -> Colour {
    if ticks >= CHEER_TICKS {
        return palette::ACCENT;
    }
    let unrolled = (ticks as f32 / 8.0).min(1.0);
    let opacity = ((CHEER_TICKS - ticks) as f32 / 30.0).min(1.0);
    let size = line.size() * vec2(unrolled, 1.0) + vec2(28.0, 0.0);
    let ribbon = Rect::around(line.centre(), size);
    overlay.fill(
        ribbon.shrunk(-2.0),
        palette::faded(palette::ACCENT, opacity),
    );
    overlay.fill(ribbon, palette::faded(palette::SPENT, opacity));

    let done = ticks as f32 / SPARK_TICKS as f32;
    for spark in (0..SPARKS).filter(|_| done < 1.0) {
        let reach = 0.5 + (scramble(spark) % 64) as f32 / 128.0;
        let turn = std::f32::consts::TAU * spark as f32 / SPARKS as f32;
        let flown = Vec2::from_angle(turn) * (line.size() / 2.0 + vec2(130.0, 60.0));
        let eased = 1.0 - (1.0 - done) * (1.0 - done) * (1.0 - done);
        let pos = line.centre() + flown * reach * eased + Vec2::Y * 40.0 * done * done;
        let colour = [palette::ACCENT, palette::FLAME_CORE][spark as usize % 2];
        let dot = Rect::around(pos, Vec2::splat(if done < 0.6 { 4.0 } else { 2.0 }));
        overlay.fill(dot, palette::faded(colour, (3.0 * (1.0 - done)).min(1.0)));
    }
    palette::ACCENT
}
