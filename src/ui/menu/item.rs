//! One row of a menu: what it shows, and what a click on it means.

use glam::{Vec2, vec2};

use super::RowInput;
use crate::{
    scene::{
        Align, Frame, Overlay, Rect, Sheet, Size,
        palette::{self, Colour},
    },
    ui::prompt::Prompt,
};

/// Room for the cursor, left of a label.
const INDENT_PX: f32 = 34.0;
const CONTROL_WIDTH_PX: f32 = 170.0;

/// Room for the label of a [`Value::Pick`], whose texts are long.
const PICK_LABEL_PX: f32 = 150.0;
const CARD: Vec2 = vec2(128.0, 72.0);
const LINE_PX: f32 = 20.0;

/// What a row shows beside its label.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing: the row is a button.
    None,
    /// One of several, with an arrow to each side.
    Choice(String),
    /// One of a series, with a mark for each. Those from `open` on are locked.
    Pick {
        text: String,
        chosen: usize,
        count: usize,
        open: usize,
    },
    /// A picture, with the label and a line beside it.
    Card {
        sheet: String,
        line: &'static str,
        corner_text: String,
    },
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

impl Value {
    pub fn pick(text: String, chosen: usize, count: usize, open: usize) -> Self {
        Self::Pick {
            text,
            chosen,
            count,
            open,
        }
    }
}

pub struct Item<Choice> {
    pub label: String,
    pub value: Value,
    pub choice: Choice,
    /// Shown under the menu while the row is selected.
    pub hint: String,
    /// Left and right step this row from any other, as they do a row of tabs.
    pub takes_left_right: bool,
}

impl<Choice> Item<Choice> {
    pub fn button(label: &str, choice: Choice) -> Self {
        Self {
            label: label.to_owned(),
            value: Value::None,
            choice,
            hint: String::new(),
            takes_left_right: false,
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
            Value::Choice(_) | Value::Pick { .. } | Value::Slider { .. } | Value::Tabs { .. }
        )
    }

    pub fn draw(&self, overlay: &mut Overlay, row: Rect, is_selected: bool) {
        let colour = if is_selected {
            palette::ACCENT
        } else {
            palette::TEXT
        };
        let at = |x: f32| vec2(x, row.centre().y);
        if is_selected {
            overlay.fill(row.shrunk(1.0), palette::faded(palette::ACCENT, 0.12));
        }
        if !matches!(self.value, Value::Card { .. }) {
            if is_selected {
                let cursor = overlay.art.flipbooks.cursor.nth(0);
                overlay.icon(cursor, at(row.min.x + 17.0), palette::WHITE);
            }
            overlay.label(&self.label, at(row.min.x + INDENT_PX), Align::Left, colour);
        }
        draw_value(overlay, self, row, colour);
    }

    /// As the headings of the rows under it.
    pub fn draw_dimmed(&self, overlay: &mut Overlay, row: Rect) {
        let left = row.centre().with_x(row.min.x + INDENT_PX);
        overlay.label(&self.label, left, Align::Left, palette::DIM);
        draw_value(overlay, self, row, palette::DIM);
    }

    /// What a click or a tap at `x` in the row means.
    pub fn input_at(&self, x: f32, row: Rect) -> Option<RowInput> {
        let share_of = |rect: Rect| ((x - rect.min.x) / rect.size().x).clamp(0.0, 1.0);
        let control = control_rect(row);
        match self.value {
            Value::Slider { .. } => {
                (x > control.min.x - 12.0).then(|| RowInput::Set(share_of(slider_rect(row))))
            }
            Value::Tabs { .. } => Some(RowInput::Set(share_of(rest_of(row, INDENT_PX)))),
            Value::Choice(_) if (control.min.x - 12.0..control.min.x + 40.0).contains(&x) => {
                Some(RowInput::Step(-1))
            }
            Value::Pick { .. } if x < rest_of(row, PICK_LABEL_PX).min.x - 12.0 => None,
            Value::Pick { .. } if share_of(rest_of(row, PICK_LABEL_PX)) < 0.4 => {
                Some(RowInput::Step(-1))
            }
            Value::Pick { .. } => Some(RowInput::Step(1)),
            _ => Some(RowInput::Confirm),
        }
    }
}

/// The row from `left_px` on, less its right margin.
fn rest_of(row: Rect, left_px: f32) -> Rect {
    Rect {
        min: row.min + Vec2::X * left_px,
        max: row.max - Vec2::X * 8.0,
    }
}

fn control_rect(row: Rect) -> Rect {
    rest_of(row, row.size().x - CONTROL_WIDTH_PX - 8.0)
}

fn slider_rect(row: Rect) -> Rect {
    let control = control_rect(row);
    Rect::new(
        vec2(control.min.x, row.centre().y.round() - 3.0),
        vec2(CONTROL_WIDTH_PX - 58.0, 6.0),
    )
}

/// A mark for each of a series: bright for the chosen one, and dark for the locked.
fn draw_marks(overlay: &mut Overlay, centre: Vec2, chosen: usize, count: usize, open: usize) {
    for index in 0..count {
        let colour = match index {
            _ if index == chosen => palette::ACCENT,
            _ if index < open => palette::DIM,
            _ => palette::faded(palette::DIM, 0.25),
        };
        let along = (index as f32 - (count - 1) as f32 / 2.0) * 12.0;
        let mark = Rect::around(centre + Vec2::X * along, vec2(8.0, 3.0));
        overlay.fill(mark, colour);
    }
}

fn draw_padlock(overlay: &mut Overlay, centre: Vec2) {
    for (down, size, colour) in [
        (-3.0, vec2(10.0, 10.0), palette::DIM),
        (-2.0, vec2(6.0, 8.0), palette::INK),
        (3.0, vec2(14.0, 10.0), palette::DIM),
        (3.0, vec2(2.0, 4.0), palette::INK),
    ] {
        overlay.fill(Rect::around(centre + Vec2::Y * down, size), colour);
    }
}

fn draw_value<Choice>(overlay: &mut Overlay, item: &Item<Choice>, row: Rect, colour: Colour) {
    let at = |x: f32| vec2(x, row.centre().y);
    let control = control_rect(row);
    match &item.value {
        Value::None => {}
        Value::Choice(text) => {
            overlay.label("←", at(control.min.x), Align::Left, palette::DIM);
            overlay.centred(text, control.centre(), colour);
            overlay.label("→", at(control.max.x), Align::Right, palette::DIM);
        }
        &Value::Pick {
            ref text,
            chosen,
            count,
            open,
        } => {
            let (room, is_locked) = (rest_of(row, PICK_LABEL_PX), chosen >= open);
            let centre = room.centre() - Vec2::Y * 2.0;
            overlay.label("←", at(room.min.x), Align::Left, palette::DIM);
            overlay.label("→", at(room.max.x), Align::Right, palette::DIM);
            overlay.centred(text, centre, if is_locked { palette::DIM } else { colour });
            if is_locked {
                let left_px = overlay.width(text, Size::Small) / 2.0 + 14.0;
                draw_padlock(overlay, centre - Vec2::X * left_px);
            }
            draw_marks(overlay, centre + Vec2::Y * 14.0, chosen, count, open);
        }
        Value::Card {
            sheet,
            line,
            corner_text,
        } => {
            let picture = Rect::around(at(row.min.x + 10.0 + CARD.x / 2.0), CARD);
            let border = if colour == palette::ACCENT {
                colour
            } else {
                palette::INK
            };
            overlay.fill(picture.shrunk(-2.0), border);
            if let Some(sheet) = Sheet::named(sheet) {
                overlay.icon(Frame::whole(sheet), picture.centre(), palette::WHITE);
            }
            let (left, right) = (picture.max.x + 14.0, control.max.x);
            let lines = overlay.wrap(line, right - left);
            let has_label = !item.label.is_empty();
            let height = (lines.len() - 1) as f32 * LINE_PX + if has_label { 26.0 } else { 0.0 };
            let mut y = row.centre().y - height / 2.0;
            if has_label {
                overlay.label(&item.label, vec2(left, y), Align::Left, colour);
                overlay.label(corner_text, vec2(right, y), Align::Right, colour);
                y += 26.0;
            }
            let colour = if has_label { palette::DIM } else { colour };
            overlay.lines(&lines, vec2(left, y), Align::Left, LINE_PX, colour);
        }
        Value::Slider { share, text } => {
            let track = slider_rect(row);
            let filled = track.left_part(*share);
            overlay.fill(track, palette::INK);
            overlay.fill(filled, colour);
            overlay.fill(Rect::around(at(filled.max.x), vec2(6.0, 16.0)), colour);
            overlay.label(text, at(control.max.x), Align::Right, colour);
        }
        Value::Tabs { names, chosen } => {
            let tabs = rest_of(row, INDENT_PX);
            let size = tabs.size() / vec2(names.len() as f32, 1.0);
            for (index, name) in names.iter().enumerate() {
                let tab = Rect::new(tabs.min + Vec2::X * size.x * index as f32, size);
                if index != *chosen {
                    overlay.centred(name, tab.centre(), palette::DIM);
                    continue;
                }
                let size = vec2(overlay.width(name, Size::Small) + 8.0, 2.0);
                let underline = Rect::around(tab.centre() + Vec2::Y * 12.0, size);
                overlay.centred(name, tab.centre(), palette::ACCENT);
                overlay.fill(underline, palette::ACCENT);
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
