//! The one menu that every screen uses: rows that keys, pad, mouse and touch can all work.

mod item;
mod nav;

use glam::{Vec2, vec2};

pub use item::{Item, Value};
pub use nav::{Nav, RowInput};

use crate::scene::{Align, Overlay, Rect, palette};

pub const TALLEST_ROW_PX: f32 = 38.0;
const PADDING_PX: f32 = 18.0;
const HEADING_PX: f32 = 46.0;
pub const HINT_PX: f32 = 30.0;
const HINT_LINE_PX: f32 = 20.0;
const COLUMN_PX: f32 = 430.0;
const COLUMN_GAP_PX: f32 = 12.0;

/// A screen's rows and where they stand.
pub struct Menu<Choice> {
    pub panel: Option<Panel>,
    pub items: Vec<Item<Choice>>,
    /// One for each item. The hint goes under the last.
    rows: Vec<Rect>,
    /// Of all the items but the last, which has a line to itself.
    columns: usize,
}

impl<Choice> Menu<Choice> {
    /// The height that these rows would like, hint included.
    pub fn height_of(items: &[Item<Choice>]) -> f32 {
        items.len() as f32 * TALLEST_ROW_PX + Self::hint_px(items)
    }

    fn hint_px(items: &[Item<Choice>]) -> f32 {
        let has_hints = items.iter().any(|item| !item.hint.is_empty());
        if has_hints { HINT_PX } else { 0.0 }
    }

    /// Fits the rows and their hint into `room`, squeezing them if they must.
    pub fn within(items: Vec<Item<Choice>>, room: Rect) -> Self {
        let share_px = (room.size().y - Self::hint_px(&items)) / items.len().max(1) as f32;
        let size = room.size().with_y(share_px.floor().min(TALLEST_ROW_PX));
        let row = |index| Rect::new(room.min + Vec2::Y * size.y * index as f32, size);
        let rows = (0..items.len()).map(row).collect();
        Self::in_grid(items, rows, 1)
    }

    /// The rows begin at `offset` in the panel's content.
    pub fn in_panel(items: Vec<Item<Choice>>, panel: Panel, offset: Vec2) -> Self {
        let room = Rect {
            min: panel.content().min + offset,
            ..panel.content()
        };
        Self {
            panel: Some(panel),
            ..Self::within(items, room)
        }
    }

    /// In a panel in the middle of the screen, under something of the size `above`.
    pub fn boxed(heading: &str, above: Vec2, items: Vec<Item<Choice>>, bounds: Rect) -> Self {
        let panel = Panel::centred(heading, above + Vec2::Y * Self::height_of(&items), bounds);
        Self::in_panel(items, panel, Vec2::Y * above.y)
    }

    /// In a panel, with room for something `about_px` high: beside it, or else above it.
    pub fn beside(heading: &str, about_px: f32, items: Vec<Item<Choice>>, bounds: Rect) -> Self {
        if bounds.size().x <= 2.0 * COLUMN_PX {
            return Self::boxed(
                heading,
                vec2(COLUMN_PX, about_px + COLUMN_GAP_PX),
                items,
                bounds,
            );
        }
        let offset = vec2(COLUMN_PX + COLUMN_GAP_PX, 0.0);
        let size = offset + vec2(COLUMN_PX, about_px.max(Self::height_of(&items)));
        Self::in_panel(items, Panel::centred(heading, size, bounds), offset)
    }

    pub fn in_grid(items: Vec<Item<Choice>>, rows: Vec<Rect>, columns: usize) -> Self {
        Self {
            panel: None,
            items,
            rows,
            columns,
        }
    }

    #[cfg(test)]
    pub fn without_choices(self) -> Menu<()> {
        let bare = |item: Item<Choice>| {
            Item::button(&item.label, ())
                .showing(item.value)
                .hinting(&item.hint)
        };
        let items = self.items.into_iter().map(bare).collect();
        Menu {
            panel: self.panel,
            ..Menu::in_grid(items, self.rows, self.columns)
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
            Nav::Left if self.columns > 1 => RowInput::Step(-1).pick(index, count),
            Nav::Right if self.columns > 1 => RowInput::Step(1).pick(index, count),
            _ => return None,
        })
    }

    /// The row that left and right change.
    pub fn row_to_step(&self, selected: usize) -> Option<usize> {
        let takes_left_right =
            |item: &Item<Choice>| item.takes_left_right || matches!(item.value, Value::Tabs { .. });
        let own = self.items[selected].is_adjustable().then_some(selected);
        own.or(self.items.iter().rposition(takes_left_right))
    }

    /// Around all its rows.
    pub fn rows_rect(&self) -> Rect {
        let around = |all: Rect, row: Rect| Rect {
            min: all.min.min(row.min),
            max: all.max.max(row.max),
        };
        self.rows.iter().copied().reduce(around).unwrap_or_default()
    }

    /// Its panel, or else its rows.
    pub fn extent(&self) -> Rect {
        self.panel
            .as_ref()
            .map_or(self.rows_rect(), |panel| panel.frame)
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
            let lines = overlay.wrap(&item.hint, last.size().x + 2.0 * PADDING_PX);
            overlay.lines(&lines, under, Align::Centre, HINT_LINE_PX, palette::DIM);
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

    /// The top of the room that [`Menu::beside`] has left.
    pub fn about_rect(&self, height_px: f32) -> Rect {
        let content = self.content();
        Rect::new(
            content.min,
            vec2(COLUMN_PX.min(content.size().x), height_px),
        )
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        overlay.panel(self.frame);
        let down_px = PADDING_PX + HEADING_PX / 2.0 - 4.0;
        let middle = vec2(self.frame.centre().x, self.frame.min.y + down_px);
        overlay.heading(&self.heading, middle, palette::ACCENT);
    }
}
