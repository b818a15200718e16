//! winit's keyboard, mouse and touch events as the game's own.

use glam::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, KeyEvent, MouseButton, TouchPhase, WindowEvent},
    keyboard::PhysicalKey,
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
}

impl Default for Translator {
    fn default() -> Self {
        Self {
            pointer_scale: 1.0,
            mouse: Vec2::ZERO,
            has_had_focus: false,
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
            } if !(*is_synthetic && event.state.is_pressed()) => keyboard(event),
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
}

fn keyboard(event: &KeyEvent) -> Vec<Input> {
    // winit's key codes are the W3C's names, which are also the game's.
    let key = match event.physical_key {
        PhysicalKey::Code(code) => Key::named(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    };
    if event.state == ElementState::Released {
        return key.map(Input::Release).into_iter().collect();
    }
    let typed = event
        .text
        .iter()
        .flat_map(|text| text.chars())
        .filter(|character| !character.is_control());
    key.map(|key| Input::Press {
        key,
        is_repeat: event.repeat,
    })
    .into_iter()
    .chain(typed.map(Input::Typed))
    .collect()
}
