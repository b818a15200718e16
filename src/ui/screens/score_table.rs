//! How a board's entries read as a table, and where they and the rows that choose a board stand.

use glam::{Vec2, vec2};

use super::wording::score_text;
use crate::{
    files::{Score, clean_name},
    modes::{ModeInfo, Sequence},
    scene::{Rect, clock_text, grouped_digits},
    ui::menu::{HINT_PX, Item, Panel, TALLEST_ROW_PX, Value},
};

const WIDTH_PX: f32 = 640.0;
const HEADINGS_PX: f32 = 26.0;
/// A top ten, and the player's own place below it.
const MOST_ENTRIES: usize = 11;
const MOST_CHOOSERS: usize = 4;
/// On a screen lower than this, the choosers stand beside the table and not above it.
const LOWEST_STACK_PX: f32 = 640.0;
const SIDE_PX: f32 = 372.0;

pub struct Layout {
    pub panel: Panel,
    /// The choosers, the entries and the way back.
    pub rows: Vec<Rect>,
    pub headings: Rect,
}

/// The panel's top stays put however long the board is, and so do the tabs.
pub fn layout(choosers: usize, entries: usize, bounds: Rect) -> Layout {
    let column = |corner: Vec2, size: Vec2, count: usize| {
        (0..count).map(move |nth| Rect::new(corner + Vec2::Y * size.y * nth as f32, size))
    };
    let row_px = |room_px: f32, count: usize| (room_px / count as f32).floor().min(TALLEST_ROW_PX);
    if bounds.size().y < LOWEST_STACK_PX {
        let panel = Panel::centred(
            "Scores",
            bounds.size().min(vec2(SIDE_PX + WIDTH_PX, 500.0)),
            bounds,
        );
        let room = panel.content();
        let corner = room.min + vec2(SIDE_PX, -HEADINGS_PX / 2.0);
        let headings = Rect::new(corner, vec2(room.size().x - SIDE_PX, HEADINGS_PX));
        let entry = headings
            .size()
            .with_y(row_px(room.max.y - headings.max.y, entries.max(10)));
        let mut rows: Vec<Rect> = column(
            room.min,
            vec2(SIDE_PX - 12.0, TALLEST_ROW_PX + 6.0),
            choosers + 1,
        )
        .collect();
        rows.splice(
            choosers..choosers,
            column(corner.with_y(headings.max.y), entry, entries),
        );
        return Layout {
            panel,
            rows,
            headings,
        };
    }
    let (most_rows, rest_px) = (MOST_CHOOSERS + MOST_ENTRIES + 1, HEADINGS_PX + HINT_PX);
    let tallest_px = (most_rows as f32 * TALLEST_ROW_PX + rest_px).min(bounds.size().y - 130.0);
    let mut panel = Panel::centred("Scores", vec2(WIDTH_PX, tallest_px), bounds);
    let room = panel.content();
    let size = room
        .size()
        .with_y(row_px(room.size().y - rest_px, most_rows));
    let headings_px = if entries > 0 { HEADINGS_PX } else { 0.0 };
    let headings = Rect::new(
        room.min + Vec2::Y * size.y * choosers as f32,
        size.with_y(headings_px),
    );
    let below = column(room.min.with_y(headings.max.y), size, entries + 1);
    panel.frame.max.y -= room.max.y - headings.max.y - size.y * (entries + 1) as f32 - HINT_PX;
    Layout {
        panel,
        rows: column(room.min, size, choosers).chain(below).collect(),
        headings,
    }
}

pub struct Table {
    pub mode: &'static ModeInfo,
    /// Its scores were set under an earlier tuning.
    pub is_old: bool,
    pub width_px: f32,
}

impl Table {
    fn is_wide(&self) -> bool {
        self.width_px >= WIDTH_PX
    }

    fn shows_level(&self) -> bool {
        self.is_wide() && self.mode.sequence() == Some(Sequence::AnyOne)
    }

    fn columns(&self, detail: String, date: String, score: String) -> Value {
        Value::Columns(match self.is_wide() {
            true => vec![(detail, 200.0), (date, 84.0), (score, 0.0)],
            false => vec![(detail, 84.0), (score, 0.0)],
        })
    }

    pub fn headings(&self) -> Item<()> {
        let (detail, score) = match self.mode.scores_time {
            true => ("Points", "Time"),
            false if self.shows_level() => ("Level", "Score"),
            false => ("Time", "Score"),
        };
        Item::button("Name", ()).showing(self.columns(detail.into(), "Date".into(), score.into()))
    }

    /// `place` counts from 1.
    pub fn entry<Choice>(
        &self,
        place: u64,
        score: &Score,
        is_bot: bool,
        choice: Choice,
    ) -> Item<Choice> {
        let detail = match self.mode.scores_time {
            true => grouped_digits(score.score),
            false if self.shows_level() => score.level.clone().unwrap_or_default(),
            false => clock_text(score.ticks.into()),
        };
        let mark = match score.speed {
            _ if is_bot => " (bot)".to_owned(),
            100.. if self.is_old => " (old)".to_owned(),
            100.. => String::new(),
            speed => format!(" ({speed}%)"),
        };
        let label = format!(
            "{}. {}{mark}",
            grouped_digits(place),
            clean_name(&score.name)
        );
        let columns = self.columns(
            detail,
            score.date.clone(),
            score_text(self.mode, score.score),
        );
        Item::button(&label, choice).showing(columns)
    }
}
