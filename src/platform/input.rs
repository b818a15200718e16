//! winit's keyboard, mouse and touch events as the game's own.

use std::collections::BTreeMap;

use glam::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, Ime, KeyEvent, MouseButton, TouchPhase, WindowEvent},
    keyboard::{self, KeyLocation, ModifiersState, NamedKey, PhysicalKey},
};

use crate::{
    files::Key,
    ui::{Input, Phase, Pointer},
};

pub struct Translator {
    /// Surface pixels per window pixel: under 1 if the window is past the texture limit.
    pub pointer_scale: f32,
    mouse: Vec2,
    has_had_focus: bool,
    modifiers: ModifiersState,
    /// What each key meant when it went down, which a modifier may have changed since.
    held: BTreeMap<PhysicalKey, Key>,
}

impl Default for Translator {
    fn default() -> Self {
        Self {
            pointer_scale: 1.0,
            mouse: Vec2::ZERO,
            has_had_focus: false,
            modifiers: ModifiersState::empty(),
            held: BTreeMap::new(),
        }
    }
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Vec<Input> {
        let scale = self.pointer_scale;
        let place = |at: &PhysicalPosition<f64>| Vec2::new(at.x as f32, at.y as f32) * scale;
        let pointer = |finger, phase, pos| vec![Input::Pointer(Pointer { finger, phase, pos })];
        match event {
            // A window that gains focus is told of keys that went down for another window.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } if !(*is_synthetic && event.state.is_pressed()) => self.keyboard(event),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            WindowEvent::Ime(Ime::Preedit(text, _)) => vec![Input::Composing(text.clone())],
            WindowEvent::Ime(Ime::Commit(text)) => vec![Input::Inserted(text.clone())],
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = place(position);
                pointer(None, Phase::Moved, self.mouse)
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => pointer(
                None,
                if state.is_pressed() {
                    Phase::Down
                } else {
                    Phase::Up
                },
                self.mouse,
            ),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Moved,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Cancelled,
                };
                pointer(Some(touch.id), phase, place(&touch.location))
            }
            // Some systems open a window with `Focused(false)`, which is no loss of focus.
            WindowEvent::Focused(has_focus) if *has_focus || self.has_had_focus => {
                self.has_had_focus = true;
                vec![Input::Focus(*has_focus)]
            }
            _ => Vec::new(),
        }
    }

    /// Ctrl+V, Cmd+V or Shift+Insert.
    pub fn is_paste(&self, event: &WindowEvent) -> bool {
        let WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } = event
        else {
            return false;
        };
        event.state.is_pressed()
            && match &event.logical_key {
                keyboard::Key::Named(NamedKey::Insert) => self.modifiers.shift_key(),
                keyboard::Key::Named(named) => *named == NamedKey::Paste,
                keyboard::Key::Character(letter) if letter.is_ascii() => {
                    self.is_shortcut() && letter.eq_ignore_ascii_case("v")
                }
                // A layout with no Latin letters has its shortcuts where a US keyboard does.
                _ => self.is_shortcut() && event.physical_key == keyboard::KeyCode::KeyV,
            }
    }

    /// Windows may report AltGr, which types, as Ctrl and Alt.
    fn is_shortcut(&self) -> bool {
        self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key())
    }

    fn keyboard(&mut self, event: &KeyEvent) -> Vec<Input> {
        if event.state == ElementState::Released {
            return Vec::from_iter(self.held.remove(&event.physical_key).map(Input::Release));
        }
        let held = self.held.get(&event.physical_key).filter(|_| event.repeat);
        let key = held.copied().or(self.key_of(event));
        self.held.extend(key.map(|key| (event.physical_key, key)));
        let text = event.text.iter().filter(|_| !self.is_shortcut());
        let typed = text
            .flat_map(|text| text.chars())
            .filter(|character| !character.is_control());
        let press = key.map(|key| Input::Press {
            key,
            is_repeat: event.repeat,
        });
        press.into_iter().chain(typed.map(Input::Typed)).collect()
    }

    /// A key that types is its place. Any other is what the system says, which people remap.
    fn key_of(&self, event: &KeyEvent) -> Option<Key> {
        // winit's names are the W3C's, which are also the game's.
        let by_meaning = match &event.logical_key {
            keyboard::Key::Named(NamedKey::Enter) if self.modifiers.alt_key() => {
                return Key::named("F11");
            }
            // Num Lock turns the number pad into arrows.
            keyboard::Key::Named(named) if event.location != KeyLocation::Numpad => {
                Key::named(&format!("{named:?}"))
            }
            _ => None,
        };
        by_meaning.or(match event.physical_key {
            PhysicalKey::Code(code) => Key::named(&format!("{code:?}")),
            PhysicalKey::Unidentified(_) => None,
        })
    }
}
