//! Gamepads, by gilrs. They cannot wake the event loop, so they are polled.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

use crate::{files::Key, ui::Input};

const DEAD_ZONE: f32 = 0.2;
/// A thumb that lets go flicks the stick past its centre, which must not turn the light.
const AIM_DEAD_ZONE: f32 = 0.35;

/// `None` where the system has no gamepad support, and then the game does without.
pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    /// How often to poll while nothing is being drawn.
    pub fn idle_interval(&self) -> Option<Duration> {
        let is_plugged_in = self.0.as_ref()?.gamepads().next().is_some();
        Some(Duration::from_millis(if is_plugged_in { 20 } else { 250 }))
    }

    pub fn poll(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let Some(gilrs) = &mut self.0 else {
            return inputs;
        };
        let mut moved = None;
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    inputs.extend(key(button).map(|key| Input::Press {
                        key,
                        is_repeat: false,
                    }))
                }
                EventType::ButtonReleased(button, _) => {
                    inputs.extend(key(button).map(Input::Release))
                }
                EventType::AxisChanged(..) => moved = Some(event.id),
                EventType::Disconnected => inputs.push(Input::PadUnplugged),
                _ => {}
            }
        }
        if let Some(pad) = moved.and_then(|id| gilrs.connected_gamepad(id)) {
            let stick = |x, y, dead_zone| {
                without_dead_zone(Vec2::new(pad.value(x), -pad.value(y)), dead_zone)
            };
            inputs.push(Input::Sticks {
                left: stick(Axis::LeftStickX, Axis::LeftStickY, DEAD_ZONE),
                right: stick(Axis::RightStickX, Axis::RightStickY, AIM_DEAD_ZONE),
            });
        }
        inputs
    }
}

/// Worn sticks neither rest at zero nor reach 1, so both ends are cut off.
fn without_dead_zone(tilt: Vec2, dead_zone: f32) -> Vec2 {
    tilt.normalize_or_zero() * ((tilt.length() - dead_zone) / (0.9 - dead_zone)).clamp(0.0, 1.0)
}

fn key(button: Button) -> Option<Key> {
    Key::named(match button {
        Button::South => "PadSouth",
        Button::East => "PadEast",
        Button::West => "PadWest",
        Button::North => "PadNorth",
        Button::LeftTrigger => "PadLeftBumper",
        Button::RightTrigger => "PadRightBumper",
        Button::LeftTrigger2 => "PadLeftTrigger",
        Button::RightTrigger2 => "PadRightTrigger",
        Button::LeftThumb => "PadLeftStick",
        Button::RightThumb => "PadRightStick",
        Button::Start => "PadStart",
        Button::Select => "PadSelect",
        Button::DPadUp => "PadUp",
        Button::DPadDown => "PadDown",
        Button::DPadLeft => "PadLeft",
        Button::DPadRight => "PadRight",
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
