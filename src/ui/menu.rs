//! The one menu that every screen uses: rows that keys, pad, mouse and touch can all work.

use glam::{Vec2, vec2};

use super::{coach::Prompt, screens::Choice};
use crate::{
    files::{Action, Bindings, Key, KeySet},
    scene::{Align, Overlay, Rect, Size, palette},
};

const TALLEST_ROW_PX: f32 = 38.0;
const PADDING_PX: f32 = 18.0;
const HEADING_PX: f32 = 46.0;
const HINT_PX: f32 = 30.0;
/// Room for the cursor, left of a label.
const INDENT_PX: f32 = 34.0;
const CONTROL_WIDTH_PX: f32 = 170.0;

/// What a key or a stick means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// The pad's Start: it pauses, resumes and confirms.
    Start,
}

impl Nav {
    /// The arrows, Enter and Esc always work, so no rebinding can lock a player out.
    pub fn of_key(key: Key, bindings: &Bindings) -> Option<Self> {
        Some(match key.name() {
            "ArrowUp" | "PadUp" => Self::Up,
            "ArrowDown" | "PadDown" => Self::Down,
            "ArrowLeft" | "PadLeft" => Self::Left,
            "ArrowRight" | "PadRight" => Self::Right,
            "Enter" | "Space" | "PadSouth" => Self::Confirm,
            "Escape" | "PadEast" => Self::Back,
            "PadStart" => Self::Start,
            _ => match bindings.actions_of(KeySet::Whole, key).next()? {
                Action::Up => Self::Up,
                Action::Down => Self::Down,
                Action::Left => Self::Left,
                Action::Right => Self::Right,
                _ => return None,
            },
        })
    }

    pub fn of_stick(tilt: Vec2) -> Option<Self> {
        (tilt.length() > 0.6).then(
            || match (tilt.x.abs() > tilt.y.abs(), tilt.x + tilt.y > 0.0) {
                (true, true) => Self::Right,
                (true, false) => Self::Left,
                (false, true) => Self::Down,
                (false, false) => Self::Up,
            },
        )
    }
}

/// What the player did to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Confirm,
    /// One back or forth.
    Step(i32),
    /// Straight to this share of a slider or of a row of tabs.
    Set(f32),
}

impl Gesture {
    /// The new index among `count` choices that wrap around.
    pub fn pick(self, index: usize, count: usize) -> usize {
        match self {
            Self::Confirm => (index + 1) % count,
            Self::Step(step) => (index + count).wrapping_add_signed(step as isize) % count,
            Self::Set(share) => ((share * count as f32) as usize).min(count - 1),
        }
    }
}

/// What a row shows beside its label.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing: the row is a button.
    None,
    /// One of several, with an arrow to each side.
    Choice(String),
    Slider {
        share: f32,
        text: String,
    },
    /// All the choices side by side, in place of a label.
    Tabs {
        names: Vec<String>,
        chosen: usize,
    },
    Keys(Vec<String>),
    /// Columns of text, each ending this far from the row's right end.
    Columns(Vec<(String, f32)>),
}

pub struct Item {
    pub label: String,
    pub value: Value,
    pub choice: Choice,
    /// Shown under the menu while the row is selected.
    pub hint: String,
}

impl Item {
    pub fn button(label: &str, choice: Choice) -> Self {
        Self {
            label: label.to_owned(),
            value: Value::None,
            choice,
            hint: String::new(),
        }
    }

    pub fn showing(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub fn hinting(self, hint: &str) -> Self {
        Self {
            hint: hint.to_owned(),
            ..self
        }
    }

    pub fn is_adjustable(&self) -> bool {
        matches!(
            self.value,
            Value::Choice(_) | Value::Slider { .. } | Value::Tabs { .. }
        )
    }

    /// What a click or a tap at `x` in the row means.
    pub fn gesture_at(&self, x: f32, row: Rect) -> Option<Gesture> {
        let share_of = |rect: Rect| ((x - rect.min.x) / rect.size().x).clamp(0.0, 1.0);
        let control = control_rect(row);
        match self.value {
            Value::Slider { .. } => {
                (x > control.min.x - 12.0).then(|| Gesture::Set(share_of(slider_rect(row))))
            }
            Value::Tabs { .. } => Some(Gesture::Set(share_of(tabs_rect(row)))),
            Value::Choice(_) if (control.min.x - 12.0..control.min.x + 40.0).contains(&x) => {
                Some(Gesture::Step(-1))
            }
            _ => Some(Gesture::Confirm),
        }
    }
}

/// A screen's rows and where they stand.
pub struct Menu {
    pub items: Vec<Item>,
    /// The rows fill this from top to bottom, and the hint goes under it.
    pub area: Rect,
}

impl Menu {
    /// The height that these rows would like, hint included.
    pub fn height_of(items: &[Item]) -> f32 {
        items.len() as f32 * TALLEST_ROW_PX
            + if items.iter().any(|item| !item.hint.is_empty()) {
                HINT_PX
            } else {
                0.0
            }
    }

    /// Fits the rows and their hint into `room`, squeezing them if they must.
    pub fn within(items: Vec<Item>, room: Rect) -> Self {
        let hint_px = Self::height_of(&items) - items.len() as f32 * TALLEST_ROW_PX;
        let row_px = ((room.size().y - hint_px) / items.len().max(1) as f32)
            .floor()
            .min(TALLEST_ROW_PX);
        Self {
            area: Rect::new(room.min, vec2(room.size().x, row_px * items.len() as f32)),
            items,
        }
    }

    pub fn row(&self, index: usize) -> Rect {
        let height = self.area.size().y / self.items.len() as f32;
        Rect::new(
            self.area.min + Vec2::Y * height * index as f32,
            vec2(self.area.size().x, height),
        )
    }

    pub fn row_at(&self, pos: Vec2) -> Option<usize> {
        (0..self.items.len()).find(|&index| self.row(index).contains(pos))
    }

    pub fn draw(&self, overlay: &mut Overlay, selected: usize) {
        for (index, item) in self.items.iter().enumerate() {
            draw_row(overlay, item, self.row(index), index == selected);
        }
        if let Some(item) = self.items.get(selected) {
            let under = vec2(self.area.centre().x, self.area.max.y + HINT_PX / 2.0 + 2.0);
            overlay.label(&item.hint, under, Align::Centre, palette::DIM);
        }
    }
}

/// A framed box with a heading.
pub struct Panel {
    pub frame: Rect,
    pub heading: String,
}

impl Panel {
    /// As large as `content` needs, as far as `bounds` allow.
    pub fn centred(heading: &str, content: Vec2, bounds: Rect) -> Self {
        let size = (content + 2.0 * PADDING_PX + Vec2::Y * HEADING_PX).min(bounds.size() - 4.0);
        Self {
            frame: Rect::around(bounds.centre(), size),
            heading: heading.to_owned(),
        }
    }

    pub fn content(&self) -> Rect {
        let inside = self.frame.shrunk(PADDING_PX);
        Rect {
            min: inside.min + Vec2::Y * HEADING_PX,
            ..inside
        }
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        overlay.panel(self.frame);
        let middle = vec2(
            self.frame.centre().x,
            self.frame.min.y + PADDING_PX + HEADING_PX / 2.0 - 4.0,
        );
        overlay.text(
            &self.heading,
            middle,
            Align::Centre,
            Size::Large,
            palette::ACCENT,
        );
    }
}

fn control_rect(row: Rect) -> Rect {
    Rect {
        min: vec2(row.max.x - CONTROL_WIDTH_PX - 8.0, row.min.y),
        max: row.max - Vec2::X * 8.0,
    }
}

fn slider_rect(row: Rect) -> Rect {
    let control = control_rect(row);
    Rect::new(
        vec2(control.min.x, row.centre().y.round() - 3.0),
        vec2(CONTROL_WIDTH_PX - 58.0, 6.0),
    )
}

fn tabs_rect(row: Rect) -> Rect {
    Rect {
        min: row.min + Vec2::X * INDENT_PX,
        max: row.max - Vec2::X * 8.0,
    }
}

fn draw_row(overlay: &mut Overlay, item: &Item, row: Rect, is_selected: bool) {
    let colour = if is_selected {
        palette::ACCENT
    } else {
        palette::TEXT
    };
    let at = |x: f32| vec2(x, row.centre().y);
    if is_selected {
        overlay.fill(row.shrunk(1.0), palette::faded(palette::ACCENT, 0.12));
        overlay.icon(
            overlay.art.flipbooks.cursor.nth(0),
            at(row.min.x + 17.0),
            palette::WHITE,
        );
    }
    overlay.label(&item.label, at(row.min.x + INDENT_PX), Align::Left, colour);

    let control = control_rect(row);
    match &item.value {
        Value::None => {}
        Value::Choice(text) => {
            overlay.label("←", at(control.min.x), Align::Left, palette::DIM);
            overlay.label(text, control.centre(), Align::Centre, colour);
            overlay.label("→", at(control.max.x), Align::Right, palette::DIM);
        }
        Value::Slider { share, text } => {
            let track = slider_rect(row);
            let filled = Rect::new(track.min, track.size() * vec2(*share, 1.0));
            overlay.fill(track, palette::INK);
            overlay.fill(filled, colour);
            overlay.fill(Rect::around(at(filled.max.x), vec2(6.0, 16.0)), colour);
            overlay.label(text, at(control.max.x), Align::Right, colour);
        }
        Value::Tabs { names, chosen } => {
            let tabs = tabs_rect(row);
            let size = tabs.size() / vec2(names.len() as f32, 1.0);
            for (index, name) in names.iter().enumerate() {
                let tab = Rect::new(tabs.min + Vec2::X * size.x * index as f32, size);
                overlay.label(
                    name,
                    tab.centre(),
                    Align::Centre,
                    if index == *chosen {
                        palette::ACCENT
                    } else {
                        palette::DIM
                    },
                );
                if index == *chosen {
                    let underline = vec2(overlay.width(name, Size::Small) + 8.0, 2.0);
                    overlay.fill(
                        Rect::around(tab.centre() + Vec2::Y * 12.0, underline),
                        palette::ACCENT,
                    );
                }
            }
        }
        Value::Keys(labels) => {
            Prompt::default()
                .keys(labels.clone())
                .draw(overlay, at(control.max.x), Align::Right)
        }
        Value::Columns(columns) => {
            for (text, from_right) in columns {
                overlay.label(text, at(control.max.x - from_right), Align::Right, colour);
            }
        }
    }
}
