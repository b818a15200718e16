//! Prompts that show the keys really bound, and the three lessons of a first run.

use glam::{Vec2, vec2};

use super::{Device, profile::Profile};
use crate::{
    files::Action,
    scene::{Align, Overlay, Rect, Size, palette},
    sim::{Ambience, Command, TICKS_PER_SECOND},
};

const GAP_PX: f32 = 4.0;
const WORD_GAP_PX: f32 = 6.0;

/// A line of words and key caps.
#[derive(Default)]
pub struct Prompt(Vec<Piece>);

enum Piece {
    Words(String),
    Key(String),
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

    /// Any one of an action's keys.
    fn either(self, labels: Vec<String>) -> Self {
        labels
            .iter()
            .enumerate()
            .fold(self, |prompt, (index, label)| match index {
                0 => prompt.key(label),
                _ => prompt.words("or").key(label),
            })
    }

    pub fn to_move(profile: &Profile) -> Self {
        let sets = [Action::Up, Action::Left, Action::Down, Action::Right]
            .map(|action| profile.labels(action));
        let nth = |index: usize| {
            sets.iter()
                .filter_map(move |labels| labels.get(index).cloned())
        };
        match profile.device {
            Device::Keyboard if nth(1).count() == sets.len() => {
                Self::default().keys(nth(0)).words("or").keys(nth(1))
            }
            Device::Keyboard => Self::default().keys(nth(0)),
            Device::Pad => Self::default().key("Left stick"),
            Device::Touch => Self::default().words("Drag on the left"),
        }
    }

    pub fn to_shine(profile: &Profile) -> Self {
        match profile.device {
            Device::Touch => Self::default().words(if profile.settings.controls.toggle_light {
                "Tap on the right"
            } else {
                "Hold on the right"
            }),
            _ => Self::default().either(profile.labels(Action::Light)),
        }
    }

    /// What keeps the light pointing one way, and what to call that.
    pub fn to_aim(profile: &Profile) -> (&'static str, Self) {
        match profile.device {
            Device::Keyboard if profile.settings.controls.mouse_aim => {
                ("Aim", Self::default().key("Mouse"))
            }
            Device::Keyboard => (
                "Keep facing",
                Self::default().either(profile.labels(Action::Lock)),
            ),
            Device::Pad => ("Aim", Self::default().key("Right stick")),
            Device::Touch => ("Aim", Self::default().words("Drag on the right")),
        }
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
            match piece {
                Piece::Words(words) => overlay.label(
                    words,
                    pen + Vec2::X * WORD_GAP_PX / 2.0,
                    Align::Left,
                    palette::TEXT,
                ),
                Piece::Key(label) => overlay.key_cap(label, pen, palette::ACCENT),
            }
            pen.x += piece.width(overlay) + GAP_PX;
        }
    }
}

impl Piece {
    fn width(&self, overlay: &Overlay) -> f32 {
        match self {
            Self::Words(words) => overlay.width(words, Size::Small) + WORD_GAP_PX,
            Self::Key(label) => overlay.key_cap_width(label),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Lesson {
    #[default]
    Move,
    Shine,
    Recharge,
    Done,
}

/// Each lesson lasts until the player has done it for a moment.
#[derive(Default)]
pub struct Coach {
    lesson: Lesson,
    practised_ticks: u32,
}

impl Coach {
    pub fn is_done(&self) -> bool {
        self.lesson == Lesson::Done
    }

    pub fn watch(&mut self, command: Command, ambience: &Ambience) {
        let (is_doing_it, ticks, next) = match self.lesson {
            Lesson::Move => (
                command.movement != [0, 0],
                TICKS_PER_SECOND / 2,
                Lesson::Shine,
            ),
            Lesson::Shine => (ambience.light_on, TICKS_PER_SECOND, Lesson::Recharge),
            Lesson::Recharge => (!ambience.light_on, 3 * TICKS_PER_SECOND, Lesson::Done),
            Lesson::Done => return,
        };
        self.practised_ticks += u32::from(is_doing_it);
        if self.practised_ticks >= ticks {
            (self.lesson, self.practised_ticks) = (next, 0);
        }
    }

    pub fn draw(&self, overlay: &mut Overlay, profile: &Profile) {
        let prompt = match self.lesson {
            Lesson::Move => Prompt::to_move(profile).words("to move"),
            Lesson::Shine => Prompt::to_shine(profile).words("to shine at the boos"),
            Lesson::Recharge => {
                Prompt::default().words("The battery recharges while the light is off")
            }
            Lesson::Done => return,
        };
        let centre = vec2(overlay.bounds.centre().x, overlay.bounds.max.y - 70.0);
        // See-through, since a boo may be behind it.
        let plate = Rect::around(centre, vec2(prompt.width(overlay) + 28.0, 40.0));
        overlay.fill(plate, palette::faded(palette::INK, 0.55));
        prompt.draw(overlay, centre, Align::Centre);
    }
}
