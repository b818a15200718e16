//! Turns what the platform says into the top screen's events.

use std::{mem::replace, time::Duration};

use super::{Shell, mouse::Mouse};
use crate::{
    audio::Audio,
    files::Key,
    ui::{
        Device, Input, PadEvent, Phase, Pointer,
        menu::Nav,
        screen::{Event, PointerEvent, ScreenId},
        screens::toggle_fullscreen,
    },
};

#[derive(Default)]
pub struct InputState {
    /// For how long the demo has played since anything was touched.
    pub idle: Duration,
    /// The pointer went down on this screen, so its release is a click and not a leftover.
    pub is_pointer_held: bool,
    pub mouse: Mouse,
    last_key: Option<Key>,
    is_key_repeating: bool,
    /// The pad whose stick is pushed, and which way.
    stick: Option<(usize, Nav)>,
    is_sound_allowed: bool,
}

impl InputState {
    /// Whether a slider may still be on its way.
    pub fn is_anything_held(&self) -> bool {
        self.is_pointer_held || self.is_key_repeating
    }
}

impl Shell {
    /// Keys that a browser would use to move the focus, which the game needs for now.
    pub(super) fn claimed_keys(&self) -> Vec<(&'static str, String)> {
        let is_claimed = |key: &Key| match self.screen() {
            ScreenId::Playing => self.cx.profile.settings.keys.is_bound(*key),
            screen => matches!(screen, ScreenId::Rebinding(..)),
        };
        let keys = ["Tab", "Alt"].into_iter().filter_map(Key::named);
        let names: Vec<&str> = keys.filter(is_claimed).map(Key::name).collect();
        Vec::from_iter((!names.is_empty()).then(|| ("claimed", names.join(" "))))
    }

    /// Says whether the picture may have changed.
    pub(super) fn handle(&mut self, input: Input) -> bool {
        self.input.idle = Duration::ZERO;
        let cx = &mut self.cx;
        // Whatever the system has said, a window that is being used has the focus.
        cx.has_focus |= matches!(
            input,
            Input::Press { .. }
                | Input::Pointer(Pointer {
                    phase: Phase::Down,
                    ..
                })
        );
        cx.controls
            .input(&input, &cx.profile.settings, &cx.viewport);
        match input {
            Input::Press { key, is_repeat } => self.press(key, is_repeat),
            Input::Release(_) => {
                self.input.is_key_repeating = false;
                return false;
            }
            Input::Inserted(text) => _ = self.send(Event::Inserted(text)),
            Input::Composing(text) => _ = self.send(Event::Composing(text)),
            Input::Typed(character) => {
                if let Some(key) = self.input.last_key.take() {
                    cx.profile.learn_label(key, character);
                }
                self.send(Event::Typed(character));
            }
            Input::TextEdited(text) => _ = self.send(Event::TextEdited(text)),
            Input::Pad { id, event } => return self.use_pad(id, event),
            Input::Pointer(pointer) => return self.point(pointer),
            Input::Focus(has_focus) => self.focus(has_focus),
            Input::Fullscreen(is_on) => {
                let was_on = replace(&mut cx.profile.settings.picture.fullscreen, is_on);
                // A browser keeps Esc for leaving fullscreen, and the player meant to pause.
                if cx.is_page && was_on && !is_on {
                    self.send(Event::Interrupted);
                }
            }
            Input::SavedElsewhere => cx.profile.refresh(),
            Input::SoundAllowed => {
                if !replace(&mut self.input.is_sound_allowed, true) {
                    cx.audio = Audio::open(cx.volumes());
                }
            }
            Input::Files(bundle) => self.open_files(*bundle),
        }
        true
    }

    fn focus(&mut self, has_focus: bool) {
        self.input.mouse = Mouse::default();
        self.input.is_key_repeating = false;
        match (replace(&mut self.cx.has_focus, has_focus), has_focus) {
            (false, true) => {
                self.cx.profile.notices.renew();
                self.cx.profile.refresh();
            }
            (true, false) => _ = self.send(Event::Interrupted),
            _ => {}
        }
    }

    /// Says whether the picture may have changed.
    fn use_pad(&mut self, id: usize, event: PadEvent) -> bool {
        match event {
            PadEvent::Press(key) => self.press(key, false),
            PadEvent::Release(_) => return false,
            PadEvent::Sticks { left, right } => {
                if left.length().max(right.length()) > 0.5 {
                    self.cx.profile.device = Device::Pad;
                }
                let Some(nav) = Nav::of_stick(left) else {
                    self.input.stick.take_if(|(pushed, _)| *pushed == id);
                    return false;
                };
                if self.input.stick.replace((id, nav)) == Some((id, nav)) {
                    return false;
                }
                self.send(Event::Stick(nav));
            }
            PadEvent::Plugged => {}
            PadEvent::Unplugged => {
                let is_shared = self
                    .cx
                    .session
                    .game()
                    .is_some_and(|game| game.setup().players > 1);
                if is_shared || self.cx.profile.device == Device::Pad {
                    self.send(Event::Interrupted);
                }
            }
        }
        true
    }

    fn press(&mut self, key: Key, is_repeat: bool) {
        // A phone's keyboard sends keys too, and is still a phone.
        if self.needs().text_field.is_none() || self.cx.profile.device != Device::Touch {
            self.cx.profile.device = if key.is_on_pad() {
                Device::Pad
            } else {
                Device::Keyboard
            };
        }
        (self.input.last_key, self.input.is_key_repeating) = (Some(key), is_repeat);
        self.input.mouse.rest();
        let nav = Nav::of_key(key, &self.cx.profile.settings.keys);
        let is_direction = matches!(nav, Some(Nav::Up | Nav::Down | Nav::Left | Nav::Right));
        let may_repeat = match self.screen() {
            // A key still held from play must not move these menus.
            ScreenId::Over | ScreenId::Paused | ScreenId::GivingUp(_) => false,
            ScreenId::TextEntry(_) => is_direction || key.name() == "Backspace",
            _ => is_direction,
        };
        match key.name() {
            _ if is_repeat && !may_repeat => {}
            "F11" => toggle_fullscreen(&mut self.cx),
            _ => _ = self.send(Event::Key(key, nav)),
        }
    }

    /// Says whether the picture may have changed.
    fn point(&mut self, Pointer { finger, phase, pos }: Pointer) -> bool {
        if phase == Phase::Down {
            self.cx.profile.device = finger.map_or(Device::Keyboard, |_| Device::Touch);
            self.input.is_pointer_held = !self.needs().hiding;
        }
        let is_held = self.input.is_pointer_held;
        self.input.is_pointer_held &= matches!(phase, Phase::Down | Phase::Moved);
        let pos = self.cx.viewport.overlay_from_screen(pos);
        let is_pointing = finger.is_some() || (self.cx.has_focus && self.input.mouse.moved(pos));
        if !is_pointing && !is_held && phase != Phase::Down {
            return false;
        }
        let pointer = PointerEvent {
            pos,
            phase,
            is_finger: finger.is_some(),
            is_held,
        };
        self.send(Event::Pointer(pointer)) || is_held
    }
}
