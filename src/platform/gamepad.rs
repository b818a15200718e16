//! Gamepads, by gilrs. They cannot wake the event loop, so they are polled.

use std::time::Duration;

use gilrs::{
    Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
};
use glam::Vec2;

use crate::{
    files::Key,
    ui::{Input, PadEvent},
};

const DEAD_ZONE: f32 = 0.2;
/// A thumb that lets go flicks the stick past its centre, which must not turn the light.
const AIM_DEAD_ZONE: f32 = 0.35;
/// Shares of a trigger's travel. They differ so that a finger between them does not flutter.
const TRIGGER_PRESSED: f32 = 0.3;
const TRIGGER_RELEASED: f32 = 0.2;

pub struct Gamepads {
    /// `None` where the system has no gamepad support, and then the game does without.
    gilrs: Option<Gilrs>,
    /// The pads that were there before the game, which send no event to say so.
    unannounced: Vec<GamepadId>,
    /// The pads with a stick outside its dead zone.
    tilted: Vec<GamepadId>,
}

impl Gamepads {
    pub fn open() -> Self {
        // gilrs's own filters have a dead zone, which would add to the game's.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED);
        let gilrs = builder.build().ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        Self {
            unannounced: pads.map(|(id, _)| id).collect(),
            tilted: Vec::new(),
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
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let id = event.id;
            let event = match event.event {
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
            // A stick trembles at rest, which is not someone playing.
            let was_tilted = self.tilted.contains(&pad.id());
            let is_tilted = [left, right] != [Vec2::ZERO; 2];
            self.tilted.retain(|&id| id != pad.id());
            self.tilted.extend(is_tilted.then_some(pad.id()));
            if is_tilted || was_tilted {
                events.push((pad.id(), PadEvent::Sticks { left, right }));
            }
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
