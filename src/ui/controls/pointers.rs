//! The mouse and the fingers, which mean something else under each [`Pointing`].

use glam::Vec2;

use super::{
    buttons::{Presses, touch_buttons},
    gestures::{Drag, Swipes},
    thumbs::Thumbs,
};
use crate::{
    files::Action,
    modes::{ModeInfo, Pointing},
    scene::{Overlay, Viewport},
    ui::{Phase, Pointer},
};

#[derive(Default)]
pub struct Pointers {
    pub thumbs: Thumbs,
    pub swipes: Swipes,
    pub drag: Drag,
    presses: Presses,
    /// In picture pixels, while it aims the light.
    pub mouse: Option<Vec2>,
    mouse_is_down: bool,
}

impl Pointers {
    pub fn point(&mut self, pointer: Pointer, mode: &ModeInfo, mouse_aims: bool, view: &Viewport) {
        let Pointer { finger, phase, .. } = pointer;
        let (pos, bounds) = (view.overlay_from_screen(pointer.pos), view.overlay_bounds);
        self.mouse = None;
        if finger.is_some_and(|finger| {
            self.presses
                .touch(finger, phase, pos, &touch_buttons(mode, bounds))
        }) {
            return;
        }
        let mut pressed_light = false;
        match (mode.controls.pointing, finger) {
            (Pointing::Slingshot, _) => self.drag.point(finger, phase, pos),
            (Pointing::Swipe, _) => self.swipes.point(finger, phase, pos),
            (Pointing::Sticks, Some(finger)) => {
                pressed_light = self.thumbs.touch(finger, phase, pos, bounds);
            }
            (_, None) if mouse_aims => {
                self.mouse = Some(view.picture_from_screen(pointer.pos));
                pressed_light = phase == Phase::Down;
                self.mouse_is_down = pressed_light || (self.mouse_is_down && phase == Phase::Moved);
            }
            _ => {}
        }
        self.presses
            .tapped
            .extend(pressed_light.then_some(Action::Light));
    }

    /// What is held for this tick, and whether each is newly pressed.
    pub fn actions(&self) -> impl Iterator<Item = (Action, bool)> {
        let light = (self.thumbs.holds_light() || self.mouse_is_down).then_some(Action::Light);
        let held = self.presses.held().chain(light);
        let tapped = self.presses.tapped.iter().map(|&action| (action, true));
        held.map(|action| (action, false)).chain(tapped)
    }

    pub fn forget_taps(&mut self) {
        self.presses.tapped.clear();
    }

    pub fn let_go(&mut self) {
        self.drag.cancel();
        *self = Self {
            drag: std::mem::take(&mut self.drag),
            ..Self::default()
        };
    }

    pub fn draw(&self, overlay: &mut Overlay, mode: &ModeInfo, is_touch: bool) {
        if is_touch {
            self.presses
                .draw(overlay, &touch_buttons(mode, overlay.bounds));
        }
        self.thumbs.draw(overlay);
        self.drag.draw(overlay);
    }
}
