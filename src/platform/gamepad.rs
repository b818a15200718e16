//! Gamepads, by gilrs. They cannot wake the event loop, so they are polled.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;

use crate::{
    files::Key,
    ui::{Input, PadEvent},
};

const DEAD_ZONE: f32 = 0.2;
/// A thumb that lets go flicks the stick past its centre, which must not turn the light.
const AIM_DEAD_ZONE: f32 = 0.35;

pub struct Gamepads {
    /// `None` where the system has no gamepad support, and then the game does without.
    gilrs: Option<Gilrs>,
    /// The pads that were there before the game, which send no event to say so.
    unannounced: Vec<GamepadId>,
}

impl Gamepads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        Self {
            unannounced: pads.map(|(id, _)| id).collect(),
            gilrs,
        }
    }

    /// How often to poll while nothing is being drawn.
    pub fn idle_interval(&self) -> Option<Duration> {
        let is_plugged_in = self.gilrs.as_ref()?.gamepads().next().is_some();
        Some(Duration::from_millis(if is_plugged_in { 20 } else { 250 }))
    }

    pub fn poll(&mut self) -> Vec<Input> {
        let Some(gilrs) = &mut self.gilrs else {
            return Vec::new();
        };
        let unannounced = self.unannounced.drain(..);
        let mut events: Vec<_> = unannounced.map(|id| (id, PadEvent::Plugged)).collect();
        let mut moved = Vec::new();
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let event = match event {
                EventType::ButtonPressed(button, _) => key(button).map(PadEvent::Press),
                EventType::ButtonReleased(button, _) => key(button).map(PadEvent::Release),
                EventType::Connected => Some(PadEvent::Plugged),
                EventType::Disconnected => Some(PadEvent::Unplugged),
                EventType::AxisChanged(..) if !moved.contains(&id) => {
                    moved.push(id);
                    None
                }
                _ => None,
            };
            events.extend(event.map(|event| (id, event)));
        }
        for pad in moved.iter().filter_map(|&id| gilrs.connected_gamepad(id)) {
            let stick = |x, y, dead_zone| {
                without_dead_zone(Vec2::new(pad.value(x), -pad.value(y)), dead_zone)
            };
            let left = stick(Axis::LeftStickX, Axis::LeftStickY, DEAD_ZONE);
            let right = stick(Axis::RightStickX, Axis::RightStickY, AIM_DEAD_ZONE);
            events.push((pad.id(), PadEvent::Sticks { left, right }));
        }
        let input = |(id, event): (GamepadId, _)| Input::Pad {
            id: id.into(),
            event,
        };
        events.into_iter().map(input).collect()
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
