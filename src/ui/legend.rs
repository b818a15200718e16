//! A mode's controls in words and key caps, from the keys that are really bound.

use glam::{Vec2, vec2};

use super::{Device, controls::Seat, profile::Profile, prompt::Prompt};
use crate::{
    files::{Action, KeySet},
    modes::{Control, ModeInfo, Pointing},
    scene::{Align, Overlay, Rect, palette},
};

const ROW_PX: f32 = 30.0;
const NAME_COLUMN_PX: f32 = 126.0;
/// The table of players: its width, and where its first two columns of keys begin.
const TABLE_PX: f32 = 418.0;
const TABLE_COLUMNS_PX: [f32; 2] = [26.0, 142.0];
const PLATE_MARGIN: Vec2 = vec2(14.0, 5.0);
const SPACING_PX: f32 = 16.0;

/// One player's controls.
#[derive(Clone, Copy)]
pub struct Legend<'a> {
    mode: &'a ModeInfo,
    profile: &'a Profile,
    device: Device,
    set: KeySet,
    /// How many of an action's keys to show.
    most_keys: usize,
}

impl<'a> Legend<'a> {
    /// For whatever the player used last.
    pub fn new(mode: &'a ModeInfo, profile: &'a Profile) -> Self {
        Self {
            mode,
            profile,
            device: profile.device,
            set: KeySet::Whole,
            most_keys: 2,
        }
    }

    fn brief(self) -> Self {
        Self {
            most_keys: 1,
            ..self
        }
    }

    fn labels(self, role: Action) -> Vec<String> {
        let roles = self
            .profile
            .settings
            .keys
            .roles(self.set, self.mode.controls);
        let keys = roles.filter(|&(key, bound)| {
            bound == role && key.is_on_pad() == (self.device == Device::Pad)
        });
        let labels = keys.map(|(key, _)| self.profile.label(key));
        labels.take(self.most_keys).collect()
    }

    /// A key for each of `roles`, and then each other such set.
    fn keys(self, roles: &[Action]) -> Option<Prompt> {
        let labels: Vec<Vec<String>> = roles.iter().map(|&role| self.labels(role)).collect();
        let nth = |index: usize| {
            labels
                .iter()
                .filter_map(move |keys| keys.get(index).cloned())
        };
        let first = nth(0).next().map(|_| Prompt::default().keys(nth(0)))?;
        Some(match nth(1).count() == roles.len() {
            true => first.words("or").keys(nth(1)),
            false => first,
        })
    }

    /// `None` if this device has no such control.
    pub fn prompt(self, control: Control) -> Option<Prompt> {
        let key = |label| Some(Prompt::default().key(label));
        let mouse_aims = self.profile.settings.controls.mouse_aim && self.set == KeySet::Whole;
        match (control, self.device) {
            (_, Device::Touch) => self
                .gesture(control)
                .map(|how| Prompt::default().words(how)),
            (Control::Move | Control::LeftAndRight, Device::Pad) => key("Left stick"),
            (Control::Move, _) => {
                self.keys(&[Action::Up, Action::Left, Action::Down, Action::Right])
            }
            (Control::LeftAndRight, _) => self.keys(&[Action::Left, Action::Right]),
            (Control::Down, _) => self.keys(&[Action::Down]),
            (Control::Light, _) => self.keys(&[Action::Light]),
            (Control::Action, _) => self.keys(&[Action::Act]),
            (Control::Fire, _) => self.keys(&[Action::Fire]),
            (Control::Aim, Device::Pad) if self.most_keys == 1 => key("RS"),
            (Control::Aim, Device::Pad) => key("Right stick"),
            (Control::Aim, _) if mouse_aims => key("Mouse"),
            (Control::Aim, _) => self.keys(&[Action::Lock]),
            (Control::Drag, Device::Pad) => None,
            (Control::Drag, _) => Some(key("Mouse")?.words("drag, then let go")),
        }
    }

    fn gesture(self, control: Control) -> Option<&'static str> {
        let has_button = self.has_button(control);
        Some(match (control, self.mode.controls.pointing) {
            (Control::LeftAndRight | Control::Down, _) if has_button => "Arrows on the left",
            _ if has_button => "Button on the right",
            (Control::Drag, Pointing::Slingshot) => "Drag anywhere, then let go",
            (Control::Move, Pointing::Swipe) => "Swipe anywhere",
            (Control::Move, Pointing::Sticks) => "Drag on the left",
            (Control::Light, Pointing::Sticks) => match self.profile.settings.controls.toggle_light
            {
                true => "Tap on the right",
                false => "Hold on the right",
            },
            (Control::Aim, Pointing::Sticks) => "Drag on the right",
            _ => return None,
        })
    }

    fn has_button(self, control: Control) -> bool {
        self.device == Device::Touch && self.mode.controls.touch_buttons.contains(&control)
    }

    fn rows(self) -> impl Iterator<Item = (Control, &'static str, Prompt)> {
        let keys_aim = self.device == Device::Keyboard && !self.profile.settings.controls.mouse_aim;
        self.mode
            .controls
            .labels
            .iter()
            .filter_map(move |&(control, name)| {
                let name = match control {
                    Control::Aim if keys_aim => "Keep facing",
                    _ => name,
                };
                Some((control, name, self.prompt(control)?))
            })
    }

    /// The room that [`Legend::draw`] may need, on any device and for any number of players.
    pub fn height_px(mode: &ModeInfo) -> f32 {
        let table_rows = match mode.controls.takes_turns {
            true => 0,
            false => mode.max_players + 1,
        };
        mode.controls.labels.len().max(table_rows) as f32 * ROW_PX
    }

    /// A line for each control, or for each player if they do not all have the same.
    pub fn draw(self, overlay: &mut Overlay, corner: Vec2, seats: &[Seat]) {
        if are_apart(seats) {
            return self.draw_table(overlay, corner, seats);
        }
        for (index, (_, name, prompt)) in self.rows().enumerate() {
            let left = corner + Vec2::Y * (14.0 + ROW_PX * index as f32);
            overlay.label(name, left, Align::Left, palette::DIM);
            prompt.draw(overlay, left + Vec2::X * NAME_COLUMN_PX, Align::Left);
        }
    }

    fn draw_table(self, overlay: &mut Overlay, corner: Vec2, seats: &[Seat]) {
        let controls = self.mode.controls.labels;
        let [first, second] = TABLE_COLUMNS_PX;
        let pitch = (TABLE_PX - second) / (controls.len().max(2) - 1) as f32;
        let at = |x: f32, row: usize| (corner + vec2(x, 14.0 + ROW_PX * row as f32)).round();
        let x_of = |column: usize| match column {
            0 => first,
            _ => second + pitch * (column - 1) as f32,
        };
        for (column, (_, name)) in controls.iter().enumerate() {
            overlay.label(name, at(x_of(column), 0), Align::Left, palette::DIM);
        }
        for (row, seat) in (1..).zip(seats) {
            overlay.label(&format!("P{row}"), at(0.0, row), Align::Left, palette::TEXT);
            let pad = seat.pads.first();
            let legend = Self {
                device: pad.map_or(Device::Keyboard, |_| Device::Pad),
                set: seat.keys.filter(|_| pad.is_none()).unwrap_or(KeySet::Whole),
                ..self.brief()
            };
            if pad.is_none() && seat.has_pointer && self.device == Device::Touch {
                Prompt::default()
                    .words("Touch")
                    .draw(overlay, at(first, row), Align::Left);
                continue;
            }
            for (column, &(control, _)) in controls.iter().enumerate() {
                let prompt = match (column, pad) {
                    (0, Some(pad)) => Some(Prompt::default().key(&format!("Pad {}", pad + 1))),
                    _ => legend.prompt(control),
                };
                if let Some(prompt) = prompt {
                    prompt.draw(overlay, at(x_of(column), row), Align::Left);
                }
            }
        }
    }

    /// The same in as little room as may be, on a plate at the bottom of `room`. The buttons on a
    /// touch screen speak for themselves.
    pub fn draw_plate(self, overlay: &mut Overlay, room: Rect, seats: &[Seat]) {
        if are_apart(seats) {
            let size = vec2(TABLE_PX, (seats.len() + 1) as f32 * ROW_PX);
            let inside = plate(overlay, size, room);
            return self.draw_table(overlay, inside.min, seats);
        }
        let widest = room.size().x - 2.0 * PLATE_MARGIN.x;
        let mut lines: Vec<Prompt> = Vec::new();
        for (_, name, keys) in self.brief().rows().filter(|row| !self.has_button(row.0)) {
            let prompt = Prompt::default().name(name).then(keys);
            match lines.last_mut() {
                Some(line) if line.width(overlay) + SPACING_PX + prompt.width(overlay) < widest => {
                    *line = std::mem::take(line).gap(SPACING_PX).then(prompt);
                }
                _ => lines.push(prompt),
            }
        }
        let widths = lines.iter().map(|line| line.width(overlay));
        if let Some(width) = widths.reduce(f32::max) {
            let inside = plate(overlay, vec2(width, lines.len() as f32 * ROW_PX), room);
            for (index, line) in lines.iter().enumerate() {
                let y = inside.min.y + ROW_PX * (index as f32 + 0.5);
                line.draw(overlay, vec2(inside.centre().x, y), Align::Centre);
            }
        }
    }
}

fn are_apart(seats: &[Seat]) -> bool {
    seats.iter().any(|seat| *seat != seats[0])
}

/// Draws a plate for something of `size` at the bottom of `room`, and says where that goes. It is
/// see-through, since a boo may be behind it.
pub fn plate(overlay: &mut Overlay, size: Vec2, room: Rect) -> Rect {
    let centre = vec2(room.centre().x, room.max.y - PLATE_MARGIN.y - size.y / 2.0);
    let plate = Rect::around(centre, size + 2.0 * PLATE_MARGIN);
    overlay.fill(plate, palette::faded(palette::INK, 0.7));
    Rect::around(centre, size)
}
