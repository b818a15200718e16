//! Swipes and drags, by a finger or the mouse. Everything here is in overlay pixels.

use glam::Vec2;

use crate::{
    scene::{Overlay, Rect, palette},
    sim::{Buttons, Command},
    ui::Phase,
};

const SWIPE_PX: f32 = 18.0;
/// Letting go within this of where a drag began calls the stroke off.
const SLACK_PX: f32 = 14.0;
const FULL_PULL_PX: f32 = 170.0;
const DOT_SPACING_PX: f32 = 10.0;

/// The nearest of the four directions.
pub fn straightened(way: Vec2) -> [i8; 2] {
    match way.x.abs() > way.y.abs() {
        true => [way.x.signum() as i8, 0],
        false => [0, way.y.signum() as i8],
    }
}

#[derive(Default)]
pub struct Swipes {
    /// Where each pointer that is down began, or last turned.
    origins: Vec<(Option<u64>, Vec2)>,
    pub direction: Option<[i8; 2]>,
}

impl Swipes {
    pub fn point(&mut self, finger: Option<u64>, phase: Phase, pos: Vec2) {
        let origin = self.origins.iter_mut().find(|(known, _)| *known == finger);
        // A finger can go on to the next turn without lifting.
        if let Some((_, origin)) = origin.filter(|(_, origin)| origin.distance(pos) >= SWIPE_PX)
            && matches!(phase, Phase::Moved | Phase::Up)
        {
            self.direction = Some(straightened(pos - std::mem::replace(origin, pos)));
        }
        if phase != Phase::Moved {
            self.origins.retain(|(known, _)| *known != finger);
            self.origins
                .extend((phase == Phase::Down).then_some((finger, pos)));
        }
    }
}

/// Pulling back and letting go, as with a slingshot.
#[derive(Default)]
pub struct Drag {
    pointer: Option<(Option<u64>, Vec2)>,
    pull: Vec2,
    /// It has let go, and the next tick is the last with `FIRE` held.
    is_ending: bool,
    has_been_sent: bool,
}

impl Drag {
    pub fn point(&mut self, finger: Option<u64>, phase: Phase, pos: Vec2) {
        match (self.pointer, phase) {
            (None, Phase::Down) if !self.is_ending => {
                (self.pointer, self.pull) = (Some((finger, pos)), Vec2::ZERO);
            }
            (Some((known, _)), Phase::Cancelled) if known == finger => self.cancel(),
            (Some((known, origin)), _) if known == finger => {
                self.pull = origin - pos;
                if phase == Phase::Up {
                    (self.pointer, self.is_ending) = (None, true);
                }
            }
            _ => {}
        }
    }

    /// Ends it with no power, which is no stroke.
    pub fn cancel(&mut self) {
        (self.pointer, self.pull, self.is_ending) = (None, Vec2::ZERO, self.has_been_sent);
    }

    /// The same for a stroke that the game has under way, whatever began it.
    pub fn call_off(&mut self) {
        self.has_been_sent = true;
        self.cancel();
    }

    fn power(&self) -> f32 {
        ((self.pull.length() - SLACK_PX) / (FULL_PULL_PX - SLACK_PX)).clamp(0.0, 1.0)
    }

    pub fn take_command(&mut self) -> Option<Command> {
        let is_going = self.pointer.is_some() || self.is_ending;
        let way = (self.power() > 0.0).then(|| self.pull.normalize());
        let command = (is_going && (way.is_some() || self.has_been_sent)).then(|| Command {
            movement: Command::stick(Vec2::X * self.power()),
            aim: Command::stick(way.unwrap_or_default()),
            buttons: Buttons::FIRE,
        });
        self.has_been_sent = command.is_some() && self.pointer.is_some();
        self.is_ending = false;
        command
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let Some((_, origin)) = self.pointer.filter(|_| self.has_been_sent) else {
            return;
        };
        let band = -self.pull.clamp_length_max(FULL_PULL_PX);
        for dot in 0..(band.length() / DOT_SPACING_PX) as u32 {
            let pos = origin + band.normalize_or_zero() * dot as f32 * DOT_SPACING_PX;
            let size = Vec2::splat(if dot == 0 { 7.0 } else { 3.0 });
            overlay.fill(Rect::around(pos, size), palette::faded(palette::TEXT, 0.6));
        }
        let colour = match self.power() > 0.0 {
            true => palette::ACCENT,
            false => palette::DIM,
        };
        let knob = overlay.art.flipbooks.stick_knob.nth(0);
        overlay.icon(knob, origin + band, palette::faded(colour, 0.7));
    }
}
