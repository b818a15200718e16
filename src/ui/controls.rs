//! Keys, pad, mouse and thumbs, gathered into one command per tick.

use std::collections::BTreeSet;

use glam::Vec2;

use super::{Input, Phase, touch::Thumbs};
use crate::{
    files::{Action, Key, Settings},
    scene::{Overlay, Viewport},
    sim::{Buttons, Command},
};

#[derive(Default)]
pub struct Controls {
    held: BTreeSet<Key>,
    /// Pressed since the last tick. A tap that is over before the tick comes still counts, once.
    tapped: BTreeSet<Action>,
    left_stick: Vec2,
    right_stick: Vec2,
    thumbs: Thumbs,
    /// In picture pixels.
    mouse: Option<Vec2>,
    mouse_is_down: bool,
    light_is_toggled: bool,
}

impl Controls {
    pub fn input(&mut self, input: &Input, settings: &Settings, viewport: &Viewport) {
        match *input {
            Input::Press {
                key,
                is_repeat: false,
            } => {
                self.held.insert(key);
                self.tapped.extend(settings.keys.actions_of(key));
            }
            Input::Release(key) => drop(self.held.remove(&key)),
            Input::Sticks { left, right } => (self.left_stick, self.right_stick) = (left, right),
            Input::PadUnplugged | Input::Focus(false) => *self = Self::default(),
            Input::Pointer(pointer) => {
                let pressed_light = match pointer.finger {
                    Some(finger) => {
                        self.mouse = None;
                        let pos = viewport.overlay_from_screen(pointer.pos);
                        self.thumbs
                            .touch(finger, pointer.phase, pos, viewport.overlay_bounds)
                    }
                    None if settings.controls.mouse_aim => {
                        self.mouse = Some(viewport.picture_from_screen(pointer.pos));
                        self.mouse_is_down = pointer.phase == Phase::Down
                            || (self.mouse_is_down && pointer.phase == Phase::Moved);
                        pointer.phase == Phase::Down
                    }
                    None => false,
                };
                self.tapped.extend(pressed_light.then_some(Action::Light));
            }
            _ => {}
        }
    }

    /// Forgets presses that were meant for a menu. Keys still held count from here on.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub fn switch_light_off(&mut self) {
        self.light_is_toggled = false;
    }

    /// `mario` is his place in the picture, which the mouse aims from.
    pub fn take_command(&mut self, settings: &Settings, mario: Vec2) -> Command {
        let tapped = std::mem::take(&mut self.tapped);
        let is_on = |action| {
            tapped.contains(&action)
                || self
                    .held
                    .iter()
                    .any(|&key| settings.keys.actions_of(key).any(|bound| bound == action))
        };
        let axis = |back, forth| i8::from(is_on(forth)) - i8::from(is_on(back));
        let direction = [
            axis(Action::Left, Action::Right),
            axis(Action::Up, Action::Down),
        ];

        self.light_is_toggled ^= tapped.contains(&Action::Light);
        self.light_is_toggled &= settings.controls.toggle_light;
        let light = match settings.controls.toggle_light {
            true => self.light_is_toggled,
            false => is_on(Action::Light) || self.thumbs.holds_light() || self.mouse_is_down,
        };
        let buttons = Buttons::NONE
            .with(Buttons::LIGHT, light)
            .with(Buttons::LOCK, is_on(Action::Lock));

        let mut command = Command::keys(direction, buttons);
        if direction == [0, 0] {
            command.movement = Command::stick(self.left_stick + self.thumbs.movement());
        }
        let by_mouse = self
            .mouse
            .filter(|_| settings.controls.mouse_aim)
            .and_then(|mouse| (mouse - mario).try_normalize());
        let aim = self
            .right_stick
            .try_normalize()
            .or(self.thumbs.aim())
            .or(by_mouse);
        command.aim = Command::stick(aim.unwrap_or_default());
        command
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        self.thumbs.draw(overlay);
    }
}
