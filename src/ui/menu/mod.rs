//! The one menu that every screen uses: rows that keys, pad, mouse and touch can all work.

mod item;
mod nav;

use glam::{Vec2, vec2};

pub use item::{Item, Value};
pub use nav::{Gesture, Nav};

use crate::scene::{Align, Overlay, Rect, Size, palette};

const TALLEST_ROW_PX: f32 = 38.0;
const PADDING_PX: f32 = 18.0;
const HEADING_PX: f32 = 46.0;
const HINT_PX: f32 = 30.0;

/// A screen's rows and where they stand.
pub struct Menu {
    pub items: Vec<Item>,
    /// One for each item. The hint goes under the last.
    rows: Vec<Rect>,
    /// Of all the items but the last, which has a line to itself.
    columns: usize,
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
        let row = |index| {
            Rect::new(
                room.min + Vec2::Y * row_px * index as f32,
                vec2(room.size().x, row_px),
            )
        };
        let rows = (0..items.len()).map(row).collect();
        Self::in_grid(items, rows, 1)
    }

    pub fn in_grid(items: Vec<Item>, rows: Vec<Rect>, columns: usize) -> Self {
        Self {
            items,
            rows,
            columns,
        }
    }

    pub fn row(&self, index: usize) -> Rect {
        self.rows[index]
    }

    /// Where a direction leads from an item. `None` if it is for the item itself.
    pub fn neighbour(&self, index: usize, nav: Nav) -> Option<usize> {
        let (last, count) = (self.items.len() - 1, self.items.len());
        Some(match nav {
            Nav::Up if index == last => last.saturating_sub(1),
            Nav::Up => index.checked_sub(self.columns).unwrap_or(last),
            Nav::Down if index == last => 0,
            Nav::Down => (index + self.columns).min(last),
            Nav::Left if self.columns > 1 => Gesture::Step(-1).pick(index, count),
            Nav::Right if self.columns > 1 => Gesture::Step(1).pick(index, count),
            _ => return None,
        })
    }

    pub fn row_at(&self, pos: Vec2) -> Option<usize> {
        (0..self.items.len()).find(|&index| self.row(index).contains(pos))
    }

    pub fn draw(&self, overlay: &mut Overlay, selected: usize) {
        for (index, item) in self.items.iter().enumerate() {
            item.draw(overlay, self.row(index), index == selected);
        }
        if let (Some(item), Some(last)) = (self.items.get(selected), self.rows.last()) {
            let under = vec2(last.centre().x, last.max.y + HINT_PX / 2.0 + 2.0);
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
